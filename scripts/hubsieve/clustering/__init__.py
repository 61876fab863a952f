"""Clustering algorithms, and how clusters are scored against classes."""
