"""Co-expression modules against an outcome and fields that are drawn at random."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.calibration.check import Check, Verdicts, p_and_fdr, rejected
from benchmarks.calibration.designs import draw
from benchmarks.calibration.sources import Source
from hubsieve.coexpression.eigengenes import eigengenes
from hubsieve.coexpression.modules import find_modules
from hubsieve.evidence.modules.preservation import preservation
from hubsieve.evidence.modules.traits import module_traits, outcome_traits
from hubsieve.evidence.modules.wiring import wiring

GENES = 1000
LAYOUTS = ("batches of 86:14 and 14:86", "four samples a patient", "14 pairs")


def modules(layout: str, source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    """Planted, the patients' weight follows the first module."""
    study = draw(layout, source, False, rng).study
    data = study.corrected.only(study.corrected.expressed)
    design = data.design
    members = find_modules(data.values, data.genes, design.patients, design.batches, GENES).genes
    if (scores := eigengenes(members, data.values, data.genes)).empty:
        return {}
    patients = np.unique_inverse(design.patients).inverse_indices
    weight = pd.DataFrame({"weight": rng.normal(70, 9, len(patients))[patients].round(1)})
    if planted:
        weight["weight"] += 12 * scores.iloc[0].groupby(patients).transform("mean").round(1)
    samples = weight.astype(str).set_axis(design.samples).assign(patient=design.patients)
    outcome = outcome_traits(scores.to_numpy(), design, None, "")
    traits = module_traits(scores, scores.index.to_series(), outcome, design, samples)
    if planted:
        own = (traits["trait"] == "weight") & (traits["module"] == scores.index[0])
        return p_and_fdr("Module-trait", traits, own)
    unrelated = data.frame().set_axis(rng.permutation(data.genes))
    return {
        **p_and_fdr("Module-trait", traits, None),
        "Wiring p": rejected(wiring(members, data.values, data.genes, design)["p"]),
        "Preservation p": rejected(preservation(members, unrelated, design.batches, "C")["p"]),
    }


CHECKS = [Check(layout, partial(modules, layout), 20) for layout in LAYOUTS]
