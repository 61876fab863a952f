"""Rows of scores, such as gene sets or eigengenes, against the outcome of a design."""

import numpy as np
import pandas as pd

from hubsieve.studies.design import Classes, Design
from hubsieve.studies.differences import against_rest, any_difference, fit_design

OVERALL = "(overall)"  # The contrast that asks about the outcome as a whole.


def associate(scores: np.ndarray, design: Design, threads: int = 1) -> dict[str, pd.DataFrame]:
    """effect, t and p of each row: for each class against the rest, and OVERALL.

    For survival the effect is a log hazard ratio. Over several classes it is the largest one's.
    """
    if not isinstance(design.outcome, Classes):
        return {OVERALL: _hazards(scores, design, threads)}
    classes, fit = design.outcome, fit_design(scores, design, moderated=False)
    tests = {}
    for name in classes.names:
        found = fit.contrast(against_rest(classes, name))
        tests[name] = pd.DataFrame({"effect": found.effect, "t": found.t, "p": found.p})
    overall = tests[classes.names[-1]]
    if len(classes.names) > 2:
        every = np.stack(list(tests.values()))
        strongest = every[np.abs(every[..., 0]).argmax(axis=0), np.arange(len(scores))]
        overall = pd.DataFrame(strongest, columns=overall.columns)
        overall["p"] = fit.joint_p(any_difference(classes))
    return tests | {OVERALL: overall}


def _hazards(scores: np.ndarray, design: Design, threads: int) -> pd.DataFrame:
    from hubsieve.stats.cox import cox_each  # Loads compiled code that a class study can spare.

    covariates = design.covariates.to_numpy(float).T
    found = cox_each(scores, design.follow_up, design.batches, covariates, threads)
    columns = found.columns()
    return pd.DataFrame({"effect": found.coefficients, "t": columns["z"], "p": columns["p"]})
