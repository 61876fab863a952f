"""Each eigengene against the outcome, survival and the other sample fields."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from hubsieve.evidence.survival.hazards import follow_up_of
from hubsieve.files.store import stack
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.association import OVERALL, associate
from hubsieve.studies.covariates import Covariate, known_values, learn_covariate
from hubsieve.studies.design import Classes, Design
from hubsieve.studies.differences import fit_terms
from hubsieve.studies.selection import choose_case

COLUMNS = ["module", "name", "trait", "effect", "t", "p", "fdr", "n"]
MOST_LEVELS = 8
FEWEST_SAMPLES = 10
FEWEST_EVENTS = 10
# What names a sample, and follow-up, which means nothing without its censoring.
NO_TRAIT = re.compile(
    r"(?i)(source_)?(sample|patient|cohort_sample|label|batch|event|status|vital.status"
    r"|(os|dss|pfi|dfi|pfs|dfs|rfs)([._ ].*)?|.*(time|days|months|[._ ]id|barcode|uuid).*)"
)
Trait = tuple[str, pd.DataFrame]


def module_traits(
    scores: pd.DataFrame,
    names: pd.Series,
    outcome: list[Trait],
    design: Design,
    samples: pd.DataFrame,
) -> pd.DataFrame:
    """`scores` are eigengenes by samples. The outcome comes first, then fields by their best p."""
    if scores.empty:
        return pd.DataFrame(columns=COLUMNS)
    fields = sorted(_fields(scores.to_numpy(), design, samples), key=lambda t: t[1]["p"].min())
    table = stack(
        (
            tests.assign(module=scores.index, name=names[scores.index].to_numpy(), trait=trait)
            for trait, tests in (*outcome, *fields)
        ),
        COLUMNS,
    )
    return table.assign(fdr=false_discovery_rate(table["p"]))[COLUMNS]


def outcome_traits(
    scores: np.ndarray, design: Design, case: str | None, endpoint: str
) -> list[Trait]:
    tests = {
        name: table.assign(n=len(design.patients))
        for name, table in associate(scores, design).items()
    }
    if not isinstance(design.outcome, Classes):
        return [(f"{endpoint} hazard", tests[OVERALL])]
    classes = design.outcome.names
    shown = classes if len(classes) > 2 else [choose_case(classes, case)]
    return [(name, tests[name]) for name in shown]


def survival_traits(scores: np.ndarray, patients: pd.DataFrame, endpoint: str) -> list[Trait]:
    """In a study of classes: within class, on the patients who have follow-up."""
    if patients["event"].sum() < FEWEST_EVENTS or np.isnan(scores).all():
        return []
    strata = (patients["cohort"] + "/" + patients["batch"] + "/" + patients["label"]).to_numpy(str)
    design = Design(follow_up_of(patients), patients["patient"].to_numpy(), strata, patients[[]])
    tests = associate(np.nan_to_num(scores), design)[OVERALL]
    return [(f"{endpoint} hazard", tests.assign(n=len(patients)))]


def _fields(scores: np.ndarray, design: Design, samples: pd.DataFrame) -> Iterator[Trait]:
    """Each is fitted beside the design's other terms. One that repeats them is passed over."""
    for column in samples.columns:
        if NO_TRAIT.fullmatch(column) or not (covariate := _as_covariate(samples, column)):
            continue
        terms = covariate.encode(samples[column])
        known = terms.notna().all(axis=1).to_numpy()
        if known.sum() < FEWEST_SAMPLES:
            continue
        own, matrix = design.subset(known), terms[known].to_numpy()
        adjusted = own.covariates.columns.difference(terms.columns)
        own = Design(own.outcome, own.patients, own.batches, own.covariates[adjusted])
        rank = np.linalg.matrix_rank(np.c_[matrix, own.matrix()])
        is_new = rank == np.linalg.matrix_rank(own.matrix()) + terms.shape[1]
        if not is_new or len(set(own.patients)) <= rank + 1:
            continue
        fit = fit_terms(scores[:, known], matrix, own)
        for term, weights in zip(terms, np.eye(terms.shape[1]), strict=True):
            found = fit.contrast(weights)
            columns = {"effect": found.effect, "t": found.t, "p": found.p, "n": known.sum()}
            yield str(term), pd.DataFrame(columns)


def _as_covariate(samples: pd.DataFrame, column: str) -> Covariate | None:
    values = known_values(samples[column])
    distinct = values[values != ""].nunique()
    is_numeric = pd.to_numeric(values[values != ""], errors="coerce").notna().all()
    if distinct < 2 or (
        distinct > MOST_LEVELS and not is_numeric and "stage" not in column.lower()
    ):
        return None
    covariate = learn_covariate(column, values, samples["patient"])
    return covariate if covariate.terms else None
