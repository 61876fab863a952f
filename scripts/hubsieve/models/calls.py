"""The class of each new sample. No sample's call depends on another sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.models.portable import Portable, Ranked, by_ranks, place
from hubsieve.models.ranks import marker_genes, rank_classifier
from hubsieve.models.trust import Trust

AS_STORED, BY_RANKS = "stored", "ranks"
WIDE = "panel"  # On another platform a few genes cannot carry a call, so many markers stand in.


@dataclass(frozen=True)
class Calls:
    scores: pd.DataFrame  # Samples by classes; missing where no call can be made.
    details: pd.DataFrame  # By sample: model, n_genes and unlike.

    @property
    def predicted(self) -> pd.Series:
        called = self.scores.dropna().idxmax(axis=1)
        return called.reindex(self.scores.index, fill_value="")

    @property
    def probabilities(self) -> pd.DataFrame:
        return pd.DataFrame(special.softmax(self.scores, axis=1), *self.scores.axes)


def call_classes(
    portable: Portable, values: pd.DataFrame, signatures: Sequence[str]
) -> dict[str, Calls]:
    """By signature. `values` are log2, genes by samples, and may have gaps."""
    places, model = place(portable, values), portable.model
    found = {name: _no_calls(model.classifiers[name].classes, places) for name in signatures}
    for name, calls in found.items():
        genes = values.reindex(model.classifiers[name].genes)
        own = places[places["own"] & genes.notna().all()]
        scores = model.scores(name, genes[own.index] - own["shift"], own["batch"].to_numpy())
        calls.scores.loc[own.index] = portable.trust.scale * scores.T
        calls.details.loc[own.index, ["model", "n_genes"]] = AS_STORED, len(genes)
    uncalled = np.any([calls.details["model"] == "" for calls in found.values()], axis=0)
    for ranked in by_ranks(portable.profile, values.loc[:, uncalled]):
        for name, calls in found.items():
            _call_by_ranks(
                calls, ranked, model.classifiers[name].genes, name == WIDE, portable.trust
            )
    return found


def _no_calls(classes: list[str], places: pd.DataFrame) -> Calls:
    details = pd.DataFrame({"model": "", "n_genes": 0, "unlike": places["unlike"]})
    return Calls(pd.DataFrame(np.nan, places.index, classes), details)


def _call_by_ranks(
    calls: Calls, ranked: Ranked, listed: list[str], wide: bool, trust: Trust
) -> None:
    genes = ranked.profile.genes.intersection(listed, sort=False)
    if wide:
        genes = genes.union(marker_genes(ranked.profile))
    waiting = (calls.details.loc[ranked.values.columns, "model"] == "").to_numpy()
    if genes.empty or not waiting.any():
        return
    samples = ranked.values.columns[waiting]
    classifier = rank_classifier(ranked.profile, genes.tolist(), calls.scores.columns.tolist())
    scale = trust.rank_scale(
        classifier.scores(ranked.profile.means[ranked.profile.genes.get_indexer(genes)])
    )
    scores = classifier.scores(ranked.values.loc[genes, samples].to_numpy())
    calls.scores.loc[samples] = scale * scores.T
    calls.details.loc[samples, ["model", "n_genes"]] = BY_RANKS, len(genes)
    calls.details.loc[samples, "unlike"] |= ranked.unlike[waiting]
