"""Every gene with a score: one module per method, listed in registry.py."""
