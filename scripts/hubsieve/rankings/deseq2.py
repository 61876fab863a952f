"""PyDESeq2 (Muzellec et al. 2023) on raw counts, ranked by the Wald chi-square of the classes.

With two classes that is the square of DESeq2's Wald statistic.
"""

import numpy as np
import pandas as pd
from pydeseq2.dds import DeseqDataSet

from hubsieve.messages import caution, note
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    scores = np.full(len(data.genes), np.nan)
    if data.counts is None:
        note("DESeq2 was skipped, as not every cohort has counts.")
        return scores
    if (data.counts % 1).any():
        caution(
            "DESeq2 was skipped: it needs whole counts, and these are fractional. Use the limma "
            "ranking, which tests the log values, or set round_counts: true on the cohorts if the "
            "values are read estimates such as RSEM's."
        )
        return scores
    seen = data.counts.any(axis=1)
    classes = len(data.classes)
    design = data.design()
    design[:, 0] = 1
    samples = pd.RangeIndex(len(design)).astype(str)
    model = DeseqDataSet(
        counts=pd.DataFrame(data.counts[seen].T.astype(int), samples).rename(columns=str),
        metadata=pd.DataFrame(index=samples),
        design=pd.DataFrame(design, samples).rename(columns=str),
        size_factors_fit_type="ratio" if data.counts.all(axis=1).any() else "poscounts",
        n_cpus=threads,
        quiet=True,
        low_memory=True,
    )
    model.deseq2()
    coefficients = model.varm["LFC"].to_numpy()
    mean = np.exp(coefficients @ design.T) * model.obs["size_factors"].to_numpy()
    weights = mean / (1 + model.var["dispersions"].to_numpy()[:, None] * mean)
    products = (design[:, :, None] * design[:, None]).reshape(len(design), -1)
    information = np.nan_to_num(weights @ products).reshape(len(weights), design.shape[1], -1)
    covariance = np.linalg.inv(information + 1e-6 * np.eye(design.shape[1]))
    effects = coefficients[:, 1:classes]
    solved = np.linalg.solve(covariance[:, 1:classes, 1:classes], effects[..., None])
    scores[seen] = np.vecdot(effects, solved[..., 0])
    return scores
