"""What the Snakefile, the rule scripts and the command line need."""
