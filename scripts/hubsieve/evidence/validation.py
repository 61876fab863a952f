"""Apply a study's signatures to an independent cohort. Its labels serve only to keep score."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from hubsieve.clustering.agreement import metrics
from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.cohorts.tissue import fold
from hubsieve.evidence.alignment import align, class_shares
from hubsieve.evidence.predictions import centroid_classifier
from hubsieve.files.tables import find_column
from hubsieve.messages import caution, listing, note
from hubsieve.signatures.panel import fit_logistic
from hubsieve.stats.significance import wilson_interval
from hubsieve.studies import selection
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.twins import find_twins

MIN_SAMPLES = 6


def independent_samples(
    expression: pd.DataFrame,
    table: pd.DataFrame,
    study: pd.DataFrame,
    uncorrected: pd.DataFrame,
    settings: Mapping[str, Any],
) -> pd.DataFrame:
    """The cohort's samples that pass the study's filter and played no part in the study."""
    cohort = table["cohort"].iloc[0]
    samples = selection.pool_samples({cohort: table})
    where = {name: v for name, v in settings["where"].items() if find_column(table, name)}
    if (table["tissue"] != "").any():
        selection.apply_filter(samples, {**settings, "where": where})
    else:
        where = {name: v for name, v in where.items() if fold(name) != "tissue"}
        selection.apply_filter(samples, {"where": where})
    genes = uncorrected.index.intersection(expression.index)
    both = np.hstack([uncorrected.loc[genes], expression.loc[genes, samples.index]])
    sides = np.repeat(["study", "new"], [len(study), len(samples)])
    twins = samples.index[find_twins(both, sides, sides)[:, 1] - len(study)]
    seen = samples["patient"].isin(study["patient"]) & samples["patient"].map(as_barcode).notna()
    if (seen := seen | samples.index.isin(twins)).any():
        caution(f"Validation in {cohort} leaves out {seen.sum():,} samples seen in the study.")
    selection.leave_out(samples, seen, "in the study")
    kept = selection.taken(samples)
    note(f"Validation in {cohort} uses {len(kept):,} of its {len(samples):,} samples.")
    column = find_column(table, *filter(None, map(settings.get, ("validate_label", "label"))))
    names = {fold(name): name for name in study["label"].unique()}
    labels = kept[column].map(fold).map(names) if column else pd.Series(np.nan, kept.index)
    if labels.isna().all():
        caution(
            f"No sample of {cohort} has one of the study's classes ({listing(names.values())}), so "
            "classes are predicted but not scored, on the assumption that it holds more than one. "
            "`validate_label` can name its column of classes."
        )
    return kept.assign(label=labels.astype(object).fillna(""))


def validate(
    train: Dataset,
    signatures: Mapping[str, list[str]],
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    case: str,
    seed: int,
) -> tuple[list[dict[str, Any]], list[pd.DataFrame]]:
    """Scores and predictions by signature. Each model uses the genes that both sides have."""
    scores: list[dict[str, Any]] = []
    predictions: list[pd.DataFrame] = []
    if len(samples) < MIN_SAMPLES:
        caution(f"A validation cohort with fewer than {MIN_SAMPLES} usable samples was skipped.")
        return scores, predictions
    if samples["label"].nunique() == 1 and samples["label"].all():
        caution(
            f"Validation in {samples['cohort'].iloc[0]} was skipped: all its samples are "
            f"{samples['label'].iloc[0]}, and one class cannot be told from a shift of platform."
        )
        return scores, predictions
    expression = expression[samples.index].set_axis(expression.index.str.upper())
    shares = None
    for name, listed in signatures.items():
        if not (genes := [gene for gene in listed if gene.upper() in expression.index]):
            continue
        values = expression.loc[[gene.upper() for gene in genes]].to_numpy()
        # The panel comes first. Weak signatures would misjudge the shares, so all use its estimate.
        shares = class_shares(values, train, genes) if shares is None else shares
        is_panel = name == "panel"
        model = fit_logistic(train, genes) if is_panel else centroid_classifier(train, genes, seed)
        class_scores = model.scores(align(values, train, genes, shares))
        predicted = np.array(train.classes)[class_scores.argmax(axis=0)]
        own = samples[["cohort", "sample", "label"]]
        predictions.append(own.assign(signature=name, predicted=predicted))
        row = {"cohort": own["cohort"].iloc[0], "signature": name, "n_genes": len(genes)}
        row["n_missing"] = len(listed) - len(genes)
        scores.append(row | _score(class_scores, samples, train.classes, case))
    return scores, predictions


def _score(
    class_scores: np.ndarray, samples: pd.DataFrame, classes: list[str], case: str
) -> dict[str, float]:
    truth = pd.Index(classes).get_indexer(samples["label"])
    known = truth >= 0
    if not known.any():
        return {"n_samples": 0}
    truth, class_scores = truth[known], class_scores[:, known].clip(min=-1e300)
    row = metrics(truth, class_scores.argmax(axis=0), classes.index(case), len(classes))
    patients = samples.loc[known, "patient"].nunique()
    row["accuracy_low"], row["accuracy_high"] = wilson_interval(row["accuracy"], patients)
    areas = [
        roc_auc_score(
            truth == code, class_scores[code] - np.delete(class_scores, code, 0).max(axis=0)
        )
        for code in np.unique(truth)
        if (truth != code).any()
    ]
    return {"n_samples": len(truth), "auc": float(np.mean(areas)) if areas else np.nan, **row}
