"""False-positive rates and power of every statistic: `make calibrate`."""
