"""Each gene's effect in each cohort, and pooled over the cohorts."""

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.evidence.differential import GeneTests
from hubsieve.series.names import LEVEL
from hubsieve.stats.linear import group_means
from hubsieve.stats.pooling import pool_effects
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.differences import against_rest

EFFECT_COLUMNS = ["gene", "cohort", "effect", "p", "fdr", "standard_error", "robust_p"]
POOLED_COLUMNS = [
    *("gene", "effect", "p", "fdr", "heterogeneity", "n_cohorts", "n_up", "n_down", "low", "high"),
    *("standard_error", "tau2", "robust_p", "common_effect", "common_p", "common_fdr"),
]
SMALLEST_P = 1e-300


def class_effects(tests: pd.DataFrame, data: Dataset, case: str) -> pd.DataFrame:
    """Log2 fold changes. `robust_p` is the p that the study's own FDR came from."""
    again = GeneTests(data)
    robust = pd.Series(again.cautious_p(against_rest(data.design.classes, case)), again.genes)
    robust_p = np.maximum(tests["p"], tests["gene"].map(robust))
    return tests.assign(effect=tests["log2_fold_change"], robust_p=robust_p)


def hazard_effects(tests: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Log hazard ratios per standard deviation within batches.

    A doubling is a smaller step in sequencing than on an array, so ratios per doubling would
    differ by platform.
    """
    values, batches = data.rows(tests["gene"]), np.unique_inverse(data.design.batches)[1]
    deviations = values - group_means(values, batches)[:, batches]
    spread = np.sqrt(np.vecdot(deviations, deviations) / (len(batches) - batches.max() - 1))
    error = tests["standard_error"] * spread
    return tests.assign(effect=tests["z"] * error, standard_error=error)


def pooled_genes(effects: pd.DataFrame) -> pd.DataFrame:
    """The genes that two or more cohorts tested, best first.

    A cohort's p can be far too small for a gene with a few extreme values, and pooling would pass
    that on. So the effects are pooled again, each shrunk to the strength of its `robust_p`, and
    the false discovery rates come from the larger of the two pooled p.
    """
    usable = effects[effects["effect"].notna() & (effects["standard_error"] > 0)]
    usable = usable[usable["gene"].duplicated(keep=False)]
    if usable.empty:
        return pd.DataFrame(columns=POOLED_COLUMNS)
    wide = usable.pivot(index="gene", columns="cohort", values=EFFECT_COLUMNS[2:])
    effect, error, fdr = (wide[name].to_numpy() for name in ("effect", "standard_error", "fdr"))
    strength, robust = _z(wide["p"].to_numpy()), _z(wide["robust_p"].fillna(1).to_numpy())
    kept = np.divide(robust, strength, out=np.ones_like(effect), where=robust < strength)
    table = pool_effects(effect, error).assign(gene=wide.index)
    shrunk = pool_effects(effect * kept, error)
    # A small cohort's errors are noisy, and weights made of them make the common p too small.
    # Stouffer's test of the cohorts' z, with one weight for all of a cohort's genes, does not.
    typical = np.broadcast_to(np.nanmedian(error, axis=0), error.shape)
    stouffer = pool_effects(np.sign(effect) * robust * typical, typical)
    table["robust_p"] = _larger_p(table, shrunk, "")
    table["fdr"] = false_discovery_rate(table["robust_p"].to_numpy())
    table["common_p"] = _larger_p(table, stouffer, "common_")
    table["common_fdr"] = false_discovery_rate(table["common_p"].to_numpy())
    table["n_up"] = ((fdr < LEVEL) & (effect > 0)).sum(axis=1)
    table["n_down"] = ((fdr < LEVEL) & (effect < 0)).sum(axis=1)
    return table.sort_values(["robust_p", "gene"], ignore_index=True)[POOLED_COLUMNS]


def _z(p: np.ndarray) -> np.ndarray:
    return -special.ndtri(p.clip(min=SMALLEST_P) / 2)


def _larger_p(pooled: pd.DataFrame, guarded: pd.DataFrame, prefix: str) -> np.ndarray:
    agree = pooled[f"{prefix}effect"] * guarded[f"{prefix}effect"] > 0
    return np.where(agree, np.maximum(pooled[f"{prefix}p"], guarded[f"{prefix}p"]), 1)
