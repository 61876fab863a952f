"""Survival as the outcome: prognostic genes, risk models, and the evidence for them."""
