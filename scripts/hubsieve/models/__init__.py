"""All that was learned from some samples, and its predictions for others, one by one."""
