"""The tables of a report, by topic."""
