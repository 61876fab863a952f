"""Held-out calls in detail: ROC curves and the confusion matrix."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special
from sklearn.metrics import roc_curve

from hubsieve.evidence.baselines import balanced_weights
from hubsieve.files.store import stack
from hubsieve.studies.design import Design

ROC_COLUMNS = ["signature", "class", "false_positive_rate", "sensitivity", "auc"]


def roc_table(
    fold_scores: Sequence[pd.DataFrame], design: Design, signatures: Sequence[str], case: str
) -> pd.DataFrame:
    """Each class against the rest, with classes weighing the same within each batch."""
    if not fold_scores:
        return pd.DataFrame(columns=ROC_COLUMNS)
    scores, classes = pd.concat(fold_scores, axis=1, join="inner")[design.samples], design.classes
    weights, parts = balanced_weights(design), []
    for name in scores.index.unique("signature").intersection(signatures, sort=False):
        chances = special.log_softmax(scores.loc[name].to_numpy(), axis=0)
        for shown in classes.names if len(classes.names) > 2 else [case]:
            code = classes.names.index(shown)
            odds = chances[code] - special.logsumexp(np.delete(chances, code, 0), axis=0)
            false, true, _ = roc_curve(classes.codes == code, odds, sample_weight=weights)
            columns = (name, shown, false, true, np.trapezoid(true, false))
            parts.append(pd.DataFrame(dict(zip(ROC_COLUMNS, columns, strict=True))))
    return stack(parts, ROC_COLUMNS)


def confusion_table(predictions: pd.DataFrame, classes: list[str]) -> pd.DataFrame:
    """label, predicted, samples, and their share of the label. Held out, where that is possible."""
    own = predictions[predictions["signature"] == "panel"]
    own = own[own["protocol"] == own["protocol"].iloc[0]]
    cells = pd.MultiIndex.from_product([classes, classes], names=["label", "predicted"])
    table = own.value_counts(["label", "predicted"]).reindex(cells, fill_value=0)
    shares = table / table.groupby("label").transform("sum")
    return pd.DataFrame({"samples": table, "share": shares}).reset_index()
