"""Marker and hub genes from cancer cohorts. For notebooks, see hubsieve.api."""
