"""Every gene's Cox test under the design."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.prognosis.training import clipping_limits
from hubsieve.stats.cox import cox_each, proportional_hazards_p
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.design import Design

CLIPPED_SHARE = 0.05


def gene_tests(
    values: np.ndarray, genes: pd.Index, design: Design, threads: int = 1
) -> pd.DataFrame:
    """Hazard ratios per doubling, within batches and adjusted for the covariates; best first.

    The ratio, its interval, `z` and `p` are those of R's coxph. A few extreme values can make that
    p far too small, so each gene is tested again with its extremes clipped. `robust_p` is the
    larger p, and gives `fdr` and the order. A gene that varies only in its extremes has neither.
    """
    model = (design.follow_up, design.batches, design.covariates.to_numpy(float).T)
    table = pd.DataFrame({"gene": genes, **cox_each(values, *model, threads).columns()})
    lower, upper = clipping_limits(values, CLIPPED_SHARE)
    clipped = cox_each(values.clip(lower[:, None], upper[:, None]), *model, threads)
    direction = np.sign(table["z"])
    strength = np.minimum(table["z"].abs(), direction * clipped.coefficients / clipped.errors)
    strength = strength.clip(lower=0)
    table["robust_p"] = 2 * special.ndtr(-strength)
    table["fdr"] = false_discovery_rate(table["robust_p"].to_numpy())
    return table.iloc[np.argsort(-strength.to_numpy(), kind="stable")].reset_index(drop=True)


def with_hazard_checks(
    tests: pd.DataFrame, shown: Iterable[str], values: np.ndarray, genes: pd.Index, design: Design
) -> pd.DataFrame:
    """Adds `proportional_hazards_p` for these genes. A small one says the ratio drifts."""
    covariates, checks = design.covariates.to_numpy(float).T, {}
    for gene in genes.intersection(list(shown)):
        terms = np.vstack([covariates, values[genes.get_loc(gene)]])
        checks[gene] = proportional_hazards_p(terms, design.follow_up, design.batches)[-1]
    return tests.assign(proportional_hazards_p=tests["gene"].map(checks).astype(float))
