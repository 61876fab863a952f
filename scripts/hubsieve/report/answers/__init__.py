"""The first screen's words and figures, for each kind of question."""
