"""File formats: users' tables, GEO's formats and our own results."""
