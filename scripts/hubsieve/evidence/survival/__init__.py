"""Survival by the genes and groups of a study of classes."""
