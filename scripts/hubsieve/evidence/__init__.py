"""How well signatures hold: accuracy, enrichment and survival."""
