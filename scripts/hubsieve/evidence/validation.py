"""A study's model on an independent cohort, sample by sample. Its labels only keep the score."""

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from hubsieve.clustering.agreement import confusion, metrics
from hubsieve.cohorts.tissue import fold
from hubsieve.evidence.accuracy import with_intervals
from hubsieve.evidence.baselines import balanced_weights
from hubsieve.files.store import stack
from hubsieve.files.tables import find_column
from hubsieve.messages import caution, describe, listing
from hubsieve.models.calls import Calls, call_classes
from hubsieve.models.portable import Portable
from hubsieve.settings.studies import StudySettings
from hubsieve.studies.design import Classes, Design
from hubsieve.studies.selection import choose_case

PREDICTION_COLUMNS = ["cohort", "sample", "label", "signature", "predicted", "model"]


def known_labels(samples: pd.DataFrame, classes: list[str], settings: StudySettings) -> pd.Series:
    """In the study's spelling; '' for a sample that has none of its classes."""
    column = find_column(samples, *filter(None, (settings.validate_label, settings.label)))
    labels = pd.Series("", samples.index)
    if column:
        spelling = {fold(name): name for name in classes}
        labels = samples[column].map(lambda value: spelling.get(fold(value), ""))
    if not labels.any():
        caution(
            f"No sample of {samples['cohort'].iloc[0]} has one of the study's classes "
            f"({listing(classes)}), so classes are predicted but not scored. `validate_label` can "
            "name its column of classes."
        )
    return labels


def validate(
    portable: Portable, expression: pd.DataFrame, samples: pd.DataFrame, settings: StudySettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Scores by signature, and each sample's prediction."""
    classifiers, cohort = portable.model.classifiers, samples["cohort"].iloc[0]
    classes = classifiers["panel"].classes
    samples = samples.assign(label=known_labels(samples, classes, settings))
    case, scores, predictions = choose_case(classes, settings.case), [], []
    for name, calls in call_classes(portable, expression[samples.index], list(classifiers)).items():
        called = samples.assign(predicted=calls.predicted).query("predicted != ''")
        if called.empty:
            if name == "panel":
                caution(f"Validation in {cohort} was skipped: it has too few of the study's genes.")
            continue
        details = calls.details.loc[called.index]
        predictions.append(
            called.assign(signature=name, model=details["model"])[PREDICTION_COLUMNS]
        )
        row = {
            "cohort": cohort,
            "signature": name,
            "model": details["model"].mode()[0],
            "n_genes": int(details["n_genes"].mode()[0]),
            "n_missing": len(set(classifiers[name].genes) - set(expression.index)),
        }
        scores.append(pd.DataFrame([row | _score(calls, called.query("label != ''"), case)]))
    describe(
        "Prediction",
        "In validation each sample was predicted by itself: by the stored model if it fits "
        "the study's platform, and else by a linear discriminant on its genes' ranks.",
    )
    return stack(scores, ["cohort", "signature"]), stack(predictions, PREDICTION_COLUMNS)


def _score(calls: Calls, samples: pd.DataFrame, case: str) -> dict[str, float]:
    if samples.empty:
        return {"n_samples": 0}
    classes = calls.scores.columns.tolist()
    truth = Classes.of(samples["label"].to_numpy(str), classes)
    one_batch = np.full(len(samples), "")
    design = Design(truth, samples["patient"].to_numpy(str), one_batch, samples[[]])
    scores = calls.scores.loc[samples.index].to_numpy().clip(min=-1e300)
    predicted = scores.argmax(axis=1)
    row = metrics(confusion(truth.codes, predicted, len(classes)), classes.index(case))
    row["balanced_accuracy"] = (predicted == truth.codes) @ balanced_weights(design)
    areas = [
        roc_auc_score(truth.codes == code, scores[:, code] - np.delete(scores, code, 1).max(axis=1))
        for code in np.unique(truth.codes)
        if (truth.codes != code).any()
    ]
    figures = with_intervals(pd.DataFrame([row]), design).iloc[0].to_dict()
    return {"n_samples": len(samples), "auc": float(np.mean(areas)) if areas else np.nan, **figures}
