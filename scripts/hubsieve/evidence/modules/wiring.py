"""Does a module's wiring differ between the classes?

Wiring is how closely each of a module's central genes follows the module. That is a correlation
within a class, so neither a mean nor a spread counts as wiring. Genes are centred in each class of
each batch before the classes are permuted; scaling them too would make small studies' p too small.
"""

import numpy as np
import pandas as pd

from hubsieve.coexpression.profiles import places_by_group
from hubsieve.messages import listing, note
from hubsieve.stats.linear import centre, z_scores
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import generator
from hubsieve.studies.design import Design

CENTRAL_GENES = 30
MIN_PATIENTS = 6  # Of a class, in a batch.
PERMUTATIONS = 999
COLUMNS = [
    *("module", "tightest_class", "tightest_membership", "loosest_class", "loosest_membership"),
    *("statistic", "p", "fdr", "n"),
]


def wiring(
    members: pd.DataFrame, values: np.ndarray, genes: pd.Index, design: Design, seed: int = 1
) -> pd.DataFrame:
    """A row for each module, with p from permuting the patients' classes within batches."""
    central = members[members["module"] > 0].sort_values("membership", ascending=False)
    central = central.groupby("module").head(CENTRAL_GENES)
    samples = _comparable_samples(design) if len(central) else pd.DataFrame()
    if samples.empty:
        return pd.DataFrame(columns=COLUMNS)
    scores = values[np.ix_(genes.get_indexer(central["gene"]), samples.index)]
    by_class = np.empty_like(scores)
    for cell in samples.groupby(["batch", "code"]).indices.values():
        scores[:, cell], by_class[:, cell] = centre(scores[:, cell]), z_scores(scores[:, cell])
    scores = z_scores(scores)
    labellings = _labellings(samples, generator(seed, "wiring"))
    batches = places_by_group(samples["batch"].to_numpy())
    rows = []
    for module, own in central.groupby("module").indices.items():
        profile = scores[own]
        statistics = np.sum([_spread(profile[:, b], labellings[b]) for b in batches], axis=0)
        p = np.mean(statistics >= statistics[0] * (1 - 1e-9))
        extremes = _extreme_classes(by_class[own], samples["code"].to_numpy(), design.classes.names)
        rows.append((module, *extremes, statistics[0], p, np.nan, len(samples)))
    table = pd.DataFrame(rows, columns=COLUMNS).sort_values("module", ignore_index=True)
    return table.assign(fdr=false_discovery_rate(table["p"].to_numpy()))


def _comparable_samples(design: Design) -> pd.DataFrame:
    """One sample of each patient in each class, in the batches that can compare classes.

    Averaging a patient's samples would tighten the wiring of the class that has more of them.
    """
    classes = design.classes
    samples = pd.DataFrame({"patient": design.patients, "batch": design.batches})
    samples = samples.assign(code=classes.codes).drop_duplicates(["patient", "code"])
    samples = samples[samples.groupby(["batch", "code"])["code"].transform("size") >= MIN_PATIENTS]
    samples = samples[samples.groupby("batch")["code"].transform("nunique") > 1]
    absent = [name for code, name in enumerate(classes.names) if code not in set(samples["code"])]
    if absent:
        note(
            f"The modules' wiring was not compared for {listing(absent)}: that takes a batch with "
            f"{MIN_PATIENTS} patients in each of two classes."
        )
    return samples


def _labellings(samples: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Samples by labellings, the true one first.

    A patient with several classes exchanges them among their own samples; the other patients of
    a batch exchange theirs with each other.
    """
    paired = samples.duplicated(["batch", "patient"], keep=False)
    patient = samples.groupby("patient").ngroup().where(paired, -1)
    labellings = np.tile(samples[["code"]].to_numpy(), 1 + PERMUTATIONS)
    for block in samples.groupby(["batch", patient]).indices.values():
        labellings[block, 1:] = rng.permuted(labellings[block, 1:], axis=0)
    return labellings


def _spread(profile: np.ndarray, labellings: np.ndarray) -> np.ndarray:
    """By labelling: Cochran's Q of a gene's Fisher-transformed memberships, averaged over genes."""
    codes, sizes = np.unique(labellings[:, 0], return_counts=True)
    fisher = np.array([np.arctanh(_memberships(profile, labellings == code)) for code in codes])
    weights = sizes - 3
    gaps = fisher - np.average(fisher, axis=0, weights=weights)
    return np.tensordot(weights, gaps**2, axes=1).mean(axis=0)


def _memberships(profile: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Genes by choices: each gene's correlation with the sum of the others, in chosen samples."""
    others = profile.sum(axis=0) - profile
    terms = np.stack([profile, others, profile**2, others**2, profile * others])
    gene, rest, gene_square, rest_square, product = terms @ (chosen / chosen.sum(axis=0))
    variances = (gene_square - gene**2) * (rest_square - rest**2)
    return ((product - gene * rest) / np.sqrt(variances.clip(min=1e-12))).clip(-0.9999, 0.9999)


def _extreme_classes(
    profile: np.ndarray, codes: np.ndarray, names: list[str]
) -> tuple[str, float, str, float]:
    present = np.unique(codes)
    means = _memberships(profile, codes[:, None] == present).mean(axis=0)
    return names[present[means.argmax()]], means.max(), names[present[means.argmin()]], means.min()
