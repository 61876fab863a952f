"""Every expressed gene's test under the design: the case, each class, and a trend."""

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.messages import describe
from hubsieve.stats.linear import z_scores
from hubsieve.stats.linear_model import LinearFit
from hubsieve.stats.ranks import midranks
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Classes, Design
from hubsieve.studies.differences import against_rest, fit_design, paired_patients

HEATMAP_GENES = 40
SMALL_CLASS = 30
SMALL_SHARE = 1 / 3
TINY_STUDY = 10  # Samples, once a patient's repeats are averaged.
ODD_SHAPE = 9.21  # The Jarque-Bera statistic that 1% of large normal samples exceed.
ODD_SHARE_IF_NORMAL = 0.025


class GeneTests:
    """limma's moderated t.

    In a small class set against a large one, a few extreme values make the smallest p far too
    small, and the FDR feeds on those. In a tiny study, so does moderating the variance of genes
    that vary far more than the rest. The FDR is then taken from the larger of p and a guard's p.
    """

    def __init__(self, data: Dataset):
        self.genes, self.design = data.genes[data.expressed], data.design
        values = data.values if data.expressed.all() else data.values[data.expressed]
        self.mean, self.fit = values.mean(axis=1), fit_design(values, data.design)
        self.guards: dict[str, LinearFit] = {}
        if _is_lopsided(data.design) and not _look_normal(values, data.design):
            scores = special.ndtri((midranks(values) - 0.5) / values.shape[1])
            self.guards["the same test's p on normal scores"] = fit_design(scores, data.design)
        if data.design.units().max() < TINY_STUDY:
            self.guards["the ordinary t's p"] = fit_design(values, data.design, moderated=False)

    def table(self, weights: np.ndarray) -> pd.DataFrame:
        found = self.fit.contrast(weights)
        columns = {
            "gene": self.genes,
            "log2_fold_change": found.effect,
            "t": found.t,
            "p": found.p,
            "fdr": false_discovery_rate(self._guarded(found.p, weights)),
            "mean": self.mean,
            "standard_error": found.standard_error,
        }
        return pd.DataFrame(columns)

    def cautious_p(self, weights: np.ndarray) -> np.ndarray:
        return self._guarded(self.fit.contrast(weights).p, weights)

    def _guarded(self, p: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.max([p, *(fit.contrast(weights).p for fit in self.guards.values())], axis=0)

    def of_class(self, name: str) -> pd.DataFrame:
        """Against the mean of the other classes."""
        return self.table(against_rest(self.design.classes, name))


def difference_tables(data: Dataset, case: str) -> dict[str, pd.DataFrame]:
    """`differential`, `markers`, `heatmap`, and `trend`, which needs ordered classes."""
    tests, classes = GeneTests(data), data.design.classes
    by_class = {name: tests.of_class(name) for name in classes.names}
    markers = pd.concat(by_class, names=["class", None]).reset_index("class")
    trend = tests.table(trend_weights(classes)) if classes.ordered else by_class[case][:0]
    _describe(data.design, list(tests.guards))
    tables = {"differential": by_class[case], "markers": markers, "trend": trend}
    return tables | {"heatmap": _marker_heatmap(data, markers)}


def _marker_heatmap(data: Dataset, markers: pd.DataFrame) -> pd.DataFrame:
    """z-scores of each class's strongest raised genes, with the samples class by class."""
    raised = markers.query("fdr < 0.05 and log2_fold_change > 0").sort_values("t", ascending=False)
    each = max(1, HEATMAP_GENES // len(data.classes))
    shown = raised.drop_duplicates("gene").groupby("class").head(each)
    shown = shown.sort_values(
        "class", key=lambda names: names.map(data.classes.index), kind="stable"
    )
    order = np.argsort(data.codes, kind="stable")
    scores = z_scores(data.rows(shown["gene"]))[:, order].round(2)
    rows = pd.MultiIndex.from_frame(shown[["class", "gene"]])
    return pd.DataFrame(scores, rows, data.design.samples[order])


def _describe(design: Design, guards: list[str]) -> None:
    terms = ["class", *design.covariates]
    if len(set(design.batches)) > 1:
        terms.insert(1, "batch")
    text = (
        "Each class was tested against the mean of the others by limma's moderated t (Smyth 2004), "
        f"in a linear model of {', '.join(terms)}."
    )
    if design.units().max() + 1 < len(design.patients):
        text += " A patient's samples of one class were averaged."
    if pairs := paired_patients(design):
        text += (
            f" The {pairs:,} patients with several classes were compared within themselves, and "
            "any evidence between patients was added by its precision."
        )
    if design.classes.ordered:
        text += " The trend is the linear contrast over the classes in their order."
    text += " False discovery rates follow Benjamini and Hochberg (1995)"
    if guards:
        text += f", on the larger of that p and {' or '.join(guards)}"
    describe("Genes", text + ".")


def trend_weights(classes: Classes) -> np.ndarray:
    """The slope of the class means, for each step along their order."""
    steps = np.arange(len(classes.names)) - (len(classes.names) - 1) / 2
    return steps / (steps @ steps)


def _is_lopsided(design: Design) -> bool:
    sizes = np.bincount(design.groups[design.first_of_units()])
    return bool(sizes.min() < SMALL_CLASS and sizes.min() <= SMALL_SHARE * sizes.sum())


def _look_normal(values: np.ndarray, design: Design) -> bool:
    """Whether skewed or heavy-tailed residuals are about as rare as in normal data."""
    matrix, values = design.matrix(), values[:: len(values) // 5000 + 1]
    residuals = z_scores(values - values @ np.linalg.pinv(matrix).T @ matrix.T)
    squares = residuals**2
    skew, kurtosis = (squares * residuals).mean(axis=1), (squares**2).mean(axis=1) - 3
    odd = len(matrix) / 6 * (skew**2 + kurtosis**2 / 4) > ODD_SHAPE
    return bool(special.bdtrc(odd.sum() - 1, len(odd), ODD_SHARE_IF_NORMAL) > 0.001)
