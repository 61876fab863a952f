"""Figures, pages and the workbook, drawn from result tables."""
