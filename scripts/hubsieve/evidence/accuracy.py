"""From predictions to accuracy tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import confusion, metrics
from hubsieve.evidence.baselines import balanced_weights, effective_patients
from hubsieve.stats.contingency import association_p
from hubsieve.stats.significance import wilson_interval
from hubsieve.studies.design import Design

# Each patient helps to predict the others, so held-out errors are correlated between the folds.
HELD_OUT_INFLATION = 1.5
SAME_MODEL = ["method", "size", "draw"]


def pool_folds(folds: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Every sample's held-out prediction, for the models that all folds have."""
    sizes = pd.concat([f.index.to_frame().set_index(SAME_MODEL) for f in folds], axis=1)
    pooled = pd.concat([fold.droplevel("n_genes") for fold in folds], axis=1, join="inner")
    typical = sizes.loc[pooled.index].median(axis=1).round().astype(int).rename("n_genes")
    return pooled.set_index(typical, append=True)


def score_predictions(predictions: pd.DataFrame, design: Design, case: str) -> pd.DataFrame:
    """A row per method and size; random draws are averaged."""
    classes, predicted = design.classes, predictions[design.samples].to_numpy()
    case_code, count = classes.names.index(case), len(classes.names)
    tables = np.array([confusion(classes.codes, row, count) for row in predicted])
    scores = pd.DataFrame(metrics(tables, case_code), predictions.index).reset_index("n_genes")
    scores["balanced_accuracy"] = (predicted == classes.codes) @ balanced_weights(design)
    how = dict.fromkeys(scores, "mean") | {"n_genes": "median"}
    table = scores.groupby(["method", "size"], sort=False).agg(how).reset_index()
    return table.astype({"n_genes": int})


def with_intervals(table: pd.DataFrame, design: Design, inflation: float = 1) -> pd.DataFrame:
    """Wilson's, counting patients and not samples. `inflation` multiplies the variance."""
    table, plain = table.copy(), np.ones(len(design.patients))
    for column, weights in (("accuracy", plain), ("balanced_accuracy", balanced_weights(design))):
        patients = effective_patients(weights, design.patients) / inflation
        intervals = [wilson_interval(share, patients) for share in table[column]]
        table[[f"{column}_low", f"{column}_high"]] = np.reshape(intervals, (-1, 2))
    return table


def sample_predictions(predictions: pd.DataFrame, design: Design) -> pd.DataFrame:
    """sample, label, signature and predicted class."""
    own = predictions.xs("own", level="size").droplevel(["draw", "n_genes"])[design.samples]
    samples = pd.DataFrame({"sample": design.samples, "label": design.classes.labels})
    return pd.concat(
        samples.assign(signature=name, predicted=np.array(design.classes.names)[codes])
        for name, codes in zip(own.index, own.to_numpy(), strict=True)
    )


def separation_p(folds: Sequence[pd.DataFrame], design: Design, method: str) -> float:
    """Whether a signature, or a ranking at its best size, tells held-out patients' classes apart.

    Folds are not independent, so the smallest of their p is multiplied by their number.
    """
    found = []
    for fold in folds:
        keys = fold.index
        rows = fold[keys.isin([method], "method") & keys.isin(["own", "best"], "size")]
        if len(rows):
            held = design.subset(design.samples.get_indexer(fold.columns))
            once = held.first_of_units()
            predicted = rows.to_numpy()[0]
            found.append(association_p(held.groups[once], predicted[once], held.batches[once]))
    return min(1.0, min(found) * len(found)) if found else np.nan
