"""The user's signatures in a study of classes: their genes by class, and their rivals."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.evidence.baselines import balanced_weights
from hubsieve.files.store import stack
from hubsieve.messages import describe
from hubsieve.signatures.logistic import fit_logistic
from hubsieve.studies.batches import remove_offsets, without_batches
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.folds import split

DRAWS = 99
PLOTTED_GENES = 12
RANDOM_COLUMNS = ["signature", "n_genes", "draw", "balanced_accuracy"]
STANDING_COLUMNS = [
    "signature",
    "n_genes",
    "balanced_accuracy",
    "random_median",
    "random_high",
    "p",
]


def list_values(data: Dataset, lists: Mapping[str, pd.Series]) -> pd.DataFrame:
    """signature, gene, sample, patient, label and value, for each list's first genes."""
    design = data.design
    samples = {"sample": design.samples, "patient": design.patients, "label": design.classes.labels}
    parts = (
        pd.DataFrame({"signature": name, "gene": gene, **samples, "value": data.rows([gene])[0]})
        for name, own in lists.items()
        for gene in own.index[:PLOTTED_GENES]
    )
    return stack(parts, ["signature", "gene", *samples, "value"])


def random_lists(
    data: Dataset, lists: Mapping[str, pd.Series], folds: np.ndarray, seed: int
) -> pd.DataFrame:
    """Held-out accuracy of each list (draw 0) and of random expressed genes, all weighted alike.

    `data` is uncorrected. A draw holds the same genes in every fold.
    """
    describe(
        "Prediction",
        f"Each given signature was set among {DRAWS} random lists of as many expressed genes, all "
        "weighted by ridge logistic regression in the same folds.",
    )
    rng, pool = generator(seed, "random lists"), data.genes[data.expressed]
    drawn = {}
    for name, own in lists.items():
        if 0 < len(own) <= len(pool):
            drawn[name, 0] = own.index.tolist()
            for draw in range(1, DRAWS + 1):
                drawn[name, draw] = rng.choice(pool, len(own), replace=False).tolist()
    right, weights = dict.fromkeys(drawn, 0.0), balanced_weights(data.design)
    for fold in np.unique(folds):
        held = folds == fold
        train, test = split(replace(data, counts=None), held)
        train, offsets = without_batches(train)
        test = remove_offsets(test, offsets)
        for key, genes in drawn.items():
            predicted = fit_logistic(train, genes).predict(test.rows(genes))
            right[key] += (predicted == data.codes[held]) @ weights[held]
    rows = [(name, len(drawn[name, draw]), draw, share) for (name, draw), share in right.items()]
    return pd.DataFrame(rows, columns=RANDOM_COLUMNS).round(10)


def standing(draws: pd.DataFrame) -> pd.DataFrame:
    """`p` is the share of the lists, the user's among them, that do as well as it does."""
    rows = []
    for name, own in draws.groupby("signature", sort=False):
        shares = own["balanced_accuracy"].to_numpy()
        usual, high = np.quantile(shares[1:], [0.5, 0.95])
        rows.append(
            (name, own["n_genes"].iloc[0], shares[0], usual, high, np.mean(shares >= shares[0]))
        )
    return pd.DataFrame(rows, columns=STANDING_COLUMNS)
