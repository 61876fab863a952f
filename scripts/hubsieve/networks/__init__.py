"""Chosen genes joined by HSSG distance or protein interaction."""
