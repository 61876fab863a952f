"""One recogniser for each way in which tools lay out expression values."""
