"""Small simulated cohorts, assembled into studies."""

import numpy as np
import pandas as pd

from hubsieve.cohorts.scale import log2_of_counts
from hubsieve.studies.assembly import assemble
from hubsieve.studies.question import pose
from support.data import frame, study_settings


def cohort(name, labels="aaaabbbb", values=None, **fields):
    """A matrix, by default of noise, and its sample table with the classes in `kind`."""
    if values is None:
        values = np.random.default_rng(ord(name)).normal(8, 1, (300, len(labels)))
    matrix = frame(values).add_prefix(name)
    ids = matrix.columns
    columns = {"sample": ids, "patient": ids, "cohort": name, "tissue": "tumor"}
    return matrix, pd.DataFrame(columns | {"kind": list(labels)} | fields, ids).astype(str)


def study(*cohorts, counts=False, **settings):
    given, tables = ({c[1]["cohort"].iloc[0]: c[part] for c in cohorts} for part in (0, 1))
    question = pose(tables, study_settings(**{"label": "kind", **settings}))
    if counts:
        return assemble(question, {n: log2_of_counts(m) for n, m in given.items()}, given)
    return assemble(question, given, dict.fromkeys(given, pd.DataFrame()))
