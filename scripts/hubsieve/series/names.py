"""The words that the rules, the tables and the report of a series share."""

TABLES = (
    *("cohorts", "genes", "pooled", "held_out", "transfer", "hubs", "modules", "gene_sets"),
    "gene_set_tally",
)
HUB_SIGNATURES = ("stable_hubs", "cox_ppi_hubs", "coexpression_hubs", "hssg_hubs")
POOLED, APART, NO_ANSWER = "pooled", "not pooled", "no answer"  # A cohort's status.
RECURRENT, PARTICULAR, UNCLEAR = "recurrent", "particular", "unclear"  # A hub's or module's scope.
HELD_OUT, CARRIED = "held_out", "carried"  # A model in its own cohort, and in another.
LEVEL = 0.05
