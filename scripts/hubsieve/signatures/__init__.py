"""Named gene lists."""
