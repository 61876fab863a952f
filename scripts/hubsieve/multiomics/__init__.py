"""Clustering over several layers: one module per method, listed in registry.py."""
