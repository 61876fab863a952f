"""Every check, by topic."""

from benchmarks.calibration import accuracy, discovery, genes

TOPICS = {"genes": genes.CHECKS, "accuracy": accuracy.CHECKS, "discovery": discovery.CHECKS}
