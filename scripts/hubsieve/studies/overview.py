"""A study at a glance: its principal components, and each gene's levels."""

import numpy as np
import pandas as pd

from hubsieve.stats.linear import centre, most_variable, sample_axes
from hubsieve.studies.assembly import Study
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Classes

GENES = 2000
BOX = {"low": 0.05, "q1": 0.25, "median": 0.5, "q3": 0.75, "high": 0.95}


def principal_components(study: Study) -> pd.DataFrame:
    """The first two, on the most variable genes. `after` is there only if there are batches."""
    stages = {"before": study.uncorrected}
    if study.samples["batch"].nunique() > 1:
        stages["after"] = study.corrected
    parts = []
    for stage, data in stages.items():
        values = centre(most_variable(data.values[data.expressed], GENES))
        singular, axes = sample_axes(values, 2)
        shares = singular**2 / (values**2).sum()
        part = study.checks[["sample", "label", "batch", "outlier"]].assign(stage=stage)
        part[["pc1", "pc2"]] = (axes * singular).round(6)
        parts.append(part.assign(pc1_share=shares[0].round(6), pc2_share=shares[1].round(6)))
    return pd.concat(parts)


def gene_levels(data: Dataset) -> pd.DataFrame:
    """Every gene's box plot in each class, or among the patients with and without an event."""
    outcome = data.design.outcome
    if isinstance(outcome, Classes):
        names, codes = outcome.names, outcome.codes
    else:
        names, codes = ["no event", "event"], outcome.event
    parts = []
    for code in np.unique(codes):
        ordered = np.sort(data.values[:, codes == code], axis=1)
        boxes = np.quantile(ordered, list(BOX.values()), axis=1).round(3)
        part = pd.DataFrame({"group": names[code], "gene": data.genes, "n": ordered.shape[1]})
        parts.append(part.assign(**dict(zip(BOX, boxes, strict=True))))
    return pd.concat(parts, ignore_index=True)
