"""What the studies of a series show together."""
