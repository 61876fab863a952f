"""One data source, read into the common form."""
