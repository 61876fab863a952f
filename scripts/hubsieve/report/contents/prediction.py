"""Tables of how well signatures and risk models predict."""

from collections.abc import Iterator

from hubsieve.report.results import Results
from hubsieve.report.sections import COMPARED, GENES, HOLDS, MULTIOMICS, OWN, SURVIVAL
from hubsieve.report.table import Table, titled

METRICS = [
    *("accuracy", "accuracy_low", "accuracy_high"),
    *("balanced_accuracy", "balanced_accuracy_low", "balanced_accuracy_high"),
    *("sensitivity", "specificity", "matthews", "rand", "adjusted_rand"),
]
# Name, section, path and meaning.
RISK_TABLES = (
    ("Concordance", HOLDS, "concordance", "Harrell's and Uno's C; chance is 0.5."),
    ("Gains", HOLDS, "gains", "Paired differences in C between two models."),
    ("Random gene sets", HOLDS, "random_sets", "Each signature among random sets of its size."),
    ("AUC by time", HOLDS, "auc", "Areas under the time-dependent ROC curves."),
    ("Brier score", HOLDS, "brier", "The error of predicted survival; lower is better."),
    ("Hazard by cohort", HOLDS, "score_hazards", "Per standard deviation of each score."),
    ("Risk groups", SURVIVAL, "risk_groups", "High against low risk."),
    ("Multivariable model", SURVIVAL, "multivariable", "The held-out score with the covariates."),
    ("Stability", COMPARED, "stability", "Jaccard overlap of each signature between folds."),
)


def tables(results: Results) -> Iterator[Table]:
    for name, section, path, about in RISK_TABLES:
        rows = titled(results[f"prognosis/{path}"])
        yield Table(name, section, about, rows, path in ("concordance", "gains"))
    if results.classes:
        yield from _accuracy(results)
        yield from _comparisons(results)


def _accuracy(results: Results) -> Iterator[Table]:
    scores = results["comparison/accuracy"]
    own, rivals = scores.query("size == 'own'"), scores.query("size != 'own'")
    if results.discovered:
        own = own[["method", "n_genes", "accuracy", "adjusted_rand"]]
        about = "How far each signature gives the discovered clusters back. This is no validation."
        yield Table(
            "Agreement", GENES, about, titled(own.rename(columns={"accuracy": "agreement"}))
        )
    else:
        about = (
            "The panel, the modules and your lists use logistic regression; the others, k-means."
        )
        rows = titled(own[["method", "n_genes", "protocol", *METRICS]])
        yield Table("Signature accuracy", HOLDS, about, rows, True)
        about = "Each ranking at its best size and at the sizes of HSSG's signatures."
        rows = titled(rivals[["method", "size", "n_genes", "protocol", *METRICS]])
        yield Table("Ranking accuracy", COMPARED, about, rows)
    about = (
        "Independent cohorts, whose labels only keep the score. On another platform the model is "
        "one of ranks, and many markers join the panel's genes."
    )
    yield Table("Validation", HOLDS, about, titled(results["validation/accuracy"]), True)
    about = "Held out; p is the share of random lists that do as well."
    yield Table("Among random lists", OWN, about, results["lists/random_lists"], True)


def _comparisons(results: Results) -> Iterator[Table]:
    about = "Jaccard overlap between folds, for signatures and each ranking's top 100."
    yield Table("Stability", COMPARED, about, titled(results["comparison/stability"]))
    about = "Each ranking at its best size. For random genes the overlap is the expected one."
    yield Table("Overlap with HSSG", COMPARED, about, titled(results["comparison/overlap"]))
    about = "Clusters are matched with classes; seconds are for one core."
    rows = titled(results["multiomics/accuracy"])
    yield Table("Multi-omics accuracy", MULTIOMICS, about, rows, True)
