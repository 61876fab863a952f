"""Figures. Each function reads result tables and gives a Drawing, or None if there is nothing."""
