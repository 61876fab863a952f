"""DESeq2's table for the case against the rest."""

import pandas as pd

from hubsieve.evidence.differential import GeneTests
from hubsieve.messages import describe
from hubsieve.rankings.deseq2 import fit_expressed
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.differences import against_rest

COLUMNS = ["gene", "mean", "log2_fold_change", "standard_error", "p", "fdr"]


def count_table(data: Dataset, case: str, threads: int) -> pd.DataFrame:
    """Wald's p finds genes in every shuffle of real tumours, so p is one that limma shares."""
    if (fit := fit_expressed(data, threads)) is None:
        return pd.DataFrame(columns=COLUMNS)
    weights = against_rest(data.design.classes, case)
    change, error, _ = fit.contrast(weights)
    p = fit.guarded_p(weights, GeneTests(data).cautious_p(weights))
    describe(
        "Genes",
        "DESeq2 was fitted to the counts under that design, with terms for the patients where"
        " most samples are paired. Its p is the larger of limma's and of Wald's statistic "
        "read as Student's t.",
    )
    columns = (data.genes[data.expressed], fit.means, change, error, p, false_discovery_rate(p))
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
