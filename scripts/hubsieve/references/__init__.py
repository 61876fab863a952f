"""Gene symbols, gene sets and protein interactions."""
