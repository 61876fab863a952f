"""Statistics on arrays, with no knowledge of cohorts or studies."""
