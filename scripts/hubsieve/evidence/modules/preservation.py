"""Are a module's genes co-expressed in another cohort too, more than random genes are?"""

import numpy as np
import pandas as pd

from hubsieve.coexpression.eigengenes import first_component
from hubsieve.coexpression.profiles import coherence, degrees_of_freedom, unit_within_batches
from hubsieve.messages import listing, note
from hubsieve.stats.linear import unit_rows
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import generator

MIN_GENES = 5
MIN_FREEDOM = 3
DRAWS = 999
COLUMNS = [
    *("cohort", "module", "n_genes", "n_measured", "correlation", "random_mean", "random_high"),
    *("z", "membership_agreement", "p", "fdr"),
]


def preservation(
    members: pd.DataFrame, expression: pd.DataFrame, batches: np.ndarray, cohort: str, seed: int = 1
) -> pd.DataFrame:
    """Each module's mean correlation in a cohort, beside that of random sets of the same size.

    `expression` is log2, genes by samples, from any platform. The random sets are drawn from the
    network's genes that vary in it. `random_high` is their 95th percentile.
    """
    sizes = members[members["module"] > 0].groupby("module").size()
    measured = members[members["gene"].isin(expression.index)]
    unit = unit_within_batches(expression.loc[measured["gene"]].to_numpy(float), batches)
    varies = unit.any(axis=1)
    measured, unit = measured[varies], unit[varies]
    counts = measured["module"].value_counts().reindex(sizes.index, fill_value=0)
    tested = counts[(counts >= MIN_GENES) & (2 * counts <= len(unit))]
    if degrees_of_freedom(np.arange(len(batches)), batches) < MIN_FREEDOM:
        note(f"{cohort} has too few samples to show whether modules are preserved.")
        tested = tested.iloc[:0]
    elif len(untested := sizes.index.difference(tested.index)):
        note(
            f"{cohort}: preservation was not tested for modules {listing(untested)}. That takes "
            f"{MIN_GENES} measured genes, and as many outside the module to draw random sets from."
        )
    chance = _random_coherence(unit, tested.to_numpy(), generator(seed, "preservation", cohort))
    rows = {}
    for module, random in zip(tested.index, chance.T, strict=True):
        inside = (measured["module"] == module).to_numpy()
        rows[module] = _compare(unit[inside], measured["membership"].to_numpy()[inside], random)
    table = pd.DataFrame.from_dict(rows, orient="index").reindex(sizes.index, columns=COLUMNS)
    table = table.assign(cohort=cohort, module=sizes.index, n_genes=sizes, n_measured=counts)
    return table.assign(fdr=false_discovery_rate(table["p"].to_numpy())).reset_index(drop=True)


def _random_coherence(unit: np.ndarray, sizes: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draws by sizes. One draw serves every size, through its first genes."""
    if not len(sizes):
        return np.empty((DRAWS, 0))
    steps, step_of = np.unique(sizes, return_inverse=True)
    squares = np.empty((DRAWS, len(steps)))
    for draw in range(DRAWS):
        genes = rng.choice(len(unit), steps[-1], replace=False)
        parts = [unit[part].sum(axis=0) for part in np.split(genes, steps[:-1])]
        sums = np.cumsum(parts, axis=0, dtype=float)
        squares[draw] = np.vecdot(sums, sums)
    return ((squares - steps) / (steps * (steps - 1)))[:, step_of]


def _compare(unit: np.ndarray, membership: np.ndarray, random: np.ndarray) -> dict[str, float]:
    observed = coherence(unit)
    before, now = unit_rows(np.stack([membership, unit @ first_component(unit)]))
    return {
        "correlation": observed,
        "random_mean": random.mean(),
        "random_high": np.quantile(random, 0.95),
        "z": (observed - random.mean()) / random.std(ddof=1),
        "membership_agreement": before @ now,
        "p": (1 + np.count_nonzero(random >= observed - 1e-6)) / (1 + DRAWS),
    }
