"""The report of a series."""
