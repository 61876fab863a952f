"""Principal components of a study, before and after batch correction."""

import pandas as pd

from hubsieve.stats.linear import centre, most_variable, sample_axes
from hubsieve.studies.assembly import Study

GENES = 2000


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
