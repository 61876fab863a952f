"""Cohorts assembled around one question."""
