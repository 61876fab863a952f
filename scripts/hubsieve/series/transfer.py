"""How well one cohort's model orders the patients of another.

A model's score is a weighted sum of a sample's log2 values. Another tissue or platform shifts each
gene, and so every score alike: the order can carry over where the cut-off does not. The order is
what is judged.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.models.model import Model
from hubsieve.models.risks import MAIN_MODEL
from hubsieve.series.member import Member
from hubsieve.series.names import CARRIED, HELD_OUT
from hubsieve.series.shared_patients import Shared
from hubsieve.stats.concordance import harrell_c
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.significance import Z_95
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.differences import against_rest

COLUMNS = [
    *("trained_on", "cohort", "protocol", "score", "low", "high", "patients", "shared_patients"),
    *("coverage", "reason"),
]
FEWEST_CASES = 3


def gene_weights(member: Member, model: Model) -> pd.Series:
    """Towards a higher risk in the gene model, or towards the case in the panel."""
    if not member.classes:
        risk = model.risks[MAIN_MODEL]
        return pd.Series(risk.weights, risk.genes, dtype=float)
    panel = model.classifiers["panel"]
    contrast = pd.Series(against_rest(member.design.classes, member.case), member.classes)
    return pd.Series(contrast[panel.classes].to_numpy() @ panel.slopes, panel.genes)


def model_scores(weights: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Samples by models, from genes by models. A gene that is not measured counts for nothing."""
    own = weights.reindex(data.genes).fillna(0)
    return pd.DataFrame(data.values.T @ own.to_numpy(), data.design.samples, weights.columns)


def transfer_table(
    members: Sequence[Member],
    weights: pd.DataFrame,
    scores: Mapping[str, pd.DataFrame],
    shared: Shared,
) -> pd.DataFrame:
    """Harrell's C, or the case's AUC. In its own cohort a model has its held-out figure."""
    rows, sizes = [], weights.abs().fillna(0)
    for target in members:
        coverage = sizes[sizes.index.isin(target.genes)].sum() / sizes.sum()
        for source in members:
            row: dict[str, object] = {"trained_on": source.cohort, "cohort": target.cohort}
            if source is target:
                rows.append(row | _held_out(target))
            elif source.contrast == target.contrast:
                row |= {"protocol": CARRIED, "coverage": coverage[source.cohort]}
                unseen = ~shared[target.cohort, source.cohort]
                own = scores[target.cohort][source.cohort].to_numpy()
                rows.append(row | _carried(target, own, unseen))
    return pd.DataFrame(rows, columns=COLUMNS)


def _held_out(member: Member) -> dict[str, object]:
    names = {"score": "c_index", "low": "low", "high": "high"}
    if member.classes:
        names = {"score": "auc"}
    figures = {column: member.held_out.get(name) for column, name in names.items()}
    return {"protocol": HELD_OUT, "patients": member.patients, **figures}


def _carried(target: Member, scores: np.ndarray, unseen: np.ndarray) -> dict[str, object]:
    patients = target.design.patients
    row: dict[str, object] = {
        "patients": len(set(patients[unseen])),
        "shared_patients": len(set(patients[~unseen])),
    }
    if not scores.any():
        return row | {"reason": "The cohort measures no gene that the model uses."}
    follow_up = _as_follow_up(target).subset(unseen)
    too_few = row | {"reason": "Too few of the cohort's patients are new to the model."}
    if follow_up.event.sum() < FEWEST_CASES:
        return too_few
    share = harrell_c(scores[unseen], follow_up, target.design.batches[unseen])
    if not share.pairs:
        return too_few
    row["score"] = share.value
    if 0 < share.value < 1:
        margin = Z_95 * share.error(patients[unseen]) / (share.value * (1 - share.value))
        row["low"], row["high"] = special.expit(special.logit(share.value) + np.r_[-margin, margin])
    return row


def _as_follow_up(member: Member) -> FollowUp:
    """With the cases as events and the others as survivors, C is the area under the ROC curve."""
    if not member.classes:
        return member.design.follow_up
    is_case = member.design.classes.labels == member.case
    return FollowUp(np.where(is_case, 1.0, 2.0), is_case.astype(int))
