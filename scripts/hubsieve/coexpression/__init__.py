"""Modules of co-expressed genes, from a sparse graph of nearest neighbours."""
