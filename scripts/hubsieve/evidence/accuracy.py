"""From predictions to accuracy tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import metrics
from hubsieve.stats.significance import wilson_interval

SAME_MODEL = ["method", "size", "draw"]


def pool_folds(folds: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Every sample's held-out prediction, for the models that all folds have."""
    sizes = pd.concat([f.index.to_frame().set_index(SAME_MODEL) for f in folds], axis=1)
    pooled = pd.concat([fold.droplevel("n_genes") for fold in folds], axis=1, join="inner")
    typical = sizes.loc[pooled.index].median(axis=1).round().astype(int).rename("n_genes")
    return pooled.set_index(typical, append=True)


def score_predictions(
    predictions: pd.DataFrame, samples: pd.DataFrame, classes: list[str], case: str
) -> pd.DataFrame:
    """A row per method and size; random draws are averaged.

    The interval counts patients, not samples, since a patient's samples are not independent.
    """
    truth = pd.Index(classes).get_indexer(samples["label"])
    rows = [
        metrics(truth, row, classes.index(case)) for row in predictions[samples.index].to_numpy()
    ]
    scores = pd.DataFrame(rows, predictions.index).reset_index("n_genes")
    how = dict.fromkeys(scores, "mean") | {"n_genes": "median"}
    table = scores.groupby(["method", "size"], sort=False).agg(how).reset_index()
    patients = samples["patient"].nunique()
    intervals = [wilson_interval(share, patients) for share in table["accuracy"]]
    table[["accuracy_low", "accuracy_high"]] = intervals
    return table.astype({"n_genes": int})


def sample_predictions(
    predictions: pd.DataFrame, samples: pd.DataFrame, classes: list[str]
) -> pd.DataFrame:
    """sample, label, signature and predicted class."""
    own = predictions.xs("own", level="size").droplevel(["draw", "n_genes"])[samples.index]
    return pd.concat(
        samples[["sample", "label"]].assign(signature=name, predicted=np.array(classes)[codes])
        for name, codes in zip(own.index, own.to_numpy(), strict=True)
    )
