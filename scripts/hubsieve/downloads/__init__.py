"""Fetching public data into the cache."""
