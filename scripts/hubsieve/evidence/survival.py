"""Survival by single genes, and by the clusters that signatures make of the patients."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import class_of_cluster
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.evidence.cox import FIELDS, cox, kaplan_meier
from hubsieve.evidence.patients import covariate_table
from hubsieve.files.store import stack
from hubsieve.messages import listing, note
from hubsieve.stats.linear import z_scores
from hubsieve.stats.logrank import CutoffSearch, Outcomes
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import generator

MAX_GENES_PER_SIGNATURE = 100
DRAWN_GENES = 10
MIN_PATIENTS = 10
LEVEL = 0.05
GENE_COLUMNS = ["gene", *FIELDS, "fdr"]
CLUSTER_COLUMNS = ["signature", "logrank_p", *FIELDS]
CURVE_COLUMNS = ["subject", "kind", "group", "time", "survival", "low", "high", "at_risk"]


@dataclass(frozen=True)
class Survival:
    genes: pd.DataFrame
    signatures: pd.DataFrame
    curves: pd.DataFrame


def analyse(
    patients: pd.DataFrame,
    expression: pd.DataFrame,
    signatures: Mapping[str, list[str]],
    classes: list[str],
    settings: Mapping[str, Any],
    seed: int,
) -> Survival:
    """`expression` has the patients' columns, with batches removed; `patients` has `batch`."""
    measured = _measured(signatures, expression)
    if len(patients) < MIN_PATIENTS or not patients["event"].any() or not measured:
        empty = (pd.DataFrame(columns=c) for c in (GENE_COLUMNS, CLUSTER_COLUMNS, CURVE_COLUMNS))
        return Survival(*empty)
    expression = expression.set_axis(expression.index.str.upper())
    values = {
        n: expression.loc[[g.upper() for g in genes]].set_axis(genes)
        for n, genes in measured.items()
    }
    hubs = {
        n: v.head(MAX_GENES_PER_SIGNATURE)
        for n, v in values.items()
        if n.endswith(("hubs", "panel"))
    }
    markers = pd.concat(hubs.values() or [values[min(values)].head(DRAWN_GENES)])
    markers = markers[~markers.index.duplicated()]
    genes, high = _test_genes(patients.assign(stratum=patients["cohort"]), markers, settings, seed)
    groups = {n: _cluster(patients, v.to_numpy(), classes, seed) for n, v in values.items()}
    if patients["label"].nunique() > 1:
        groups["label"] = patients["label"].to_numpy()
    by_batch = patients.assign(stratum=patients["batch"])
    rows = [
        {
            "signature": name,
            **_test_groups(by_batch, own),
            **_prognosis(by_batch, hubs.get(name), genes),
        }
        for name, own in groups.items()
    ]
    table = pd.DataFrame(rows)
    table.insert(2, "logrank_fdr", false_discovery_rate(table["logrank_p"]))
    lead = next((hubs[n] for n in ("fisher_ppi_hubs", "hssg_hubs") if n in hubs), markers)
    drawn = [
        ("gene", gene, np.where(high[gene], "high", "low")) for gene in lead.index[:DRAWN_GENES]
    ]
    drawn += [("signature", name, own) for name, own in groups.items()]
    curves = (
        kaplan_meier(patients, own).assign(kind=kind, subject=name) for kind, name, own in drawn
    )
    return Survival(genes.reset_index(), table, stack(curves)[CURVE_COLUMNS])


def _measured(
    signatures: Mapping[str, list[str]], expression: pd.DataFrame
) -> dict[str, list[str]]:
    known = set(expression.index.str.upper())
    absent = sorted({g for genes in signatures.values() for g in genes if g.upper() not in known})
    if absent:
        note(f"Survival: {len(absent):,} signature genes were not measured: {listing(absent)}.")
    kept = {name: [g for g in genes if g.upper() in known] for name, genes in signatures.items()}
    return {name: genes for name, genes in kept.items() if genes}


def _test_genes(
    patients: pd.DataFrame, markers: pd.DataFrame, settings: Mapping[str, Any], seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table of genes, and who is above the median. Patients are compared within cohorts."""
    outcomes, by_cohort = _outcomes(patients), markers.T.groupby(patients["stratum"])
    high, percentiles = by_cohort.transform("median") < markers.T, by_cohort.rank(pct=True)
    search = CutoffSearch(outcomes, generator(seed, "cutoff"))
    covariates = covariate_table(patients, settings["covariates"])
    rows = {}
    for gene, marker in markers.iterrows():
        row = cox(patients, marker.to_numpy())
        row["logrank_p"] = outcomes.logrank_p(high[gene].to_numpy())
        if settings["best_cutoff"]:
            best = search.best(percentiles[gene].to_numpy())
            row |= {"cutoff_quantile": best.value, "cutoff_uncorrected_p": best.p}
            row["cutoff_p"] = best.corrected_p
        if not covariates.empty:
            adjusted = cox(patients, marker.to_numpy(), covariates)
            row |= {f"adjusted_{name}": value for name, value in adjusted.items()}
        rows[gene] = row | {"n_high": high[gene].sum(), "n_low": (~high[gene]).sum()}
    table = pd.DataFrame.from_dict(rows, "index").rename_axis("gene")
    for name in table.columns.intersection(["p", "logrank_p", "cutoff_p", "adjusted_p"]):
        place = table.columns.get_loc(name) + 1
        table.insert(place, name.removesuffix("p") + "fdr", false_discovery_rate(table[name]))
    return table.sort_values(["p", "gene"]), high


def _cluster(
    patients: pd.DataFrame, values: np.ndarray, classes: list[str], seed: int
) -> np.ndarray:
    """k-means clusters, named after classes if the patients have them all, else by mean level."""
    clusters = kmeans(SampleSpace(values), len(classes), generator(seed, "kmeans"))[0]
    codes = pd.Index(classes).get_indexer(patients["label"])
    if set(codes) == set(range(len(classes))):
        return np.char.add(classes, "-like")[class_of_cluster(codes, clusters)[clusters]]
    levels = pd.Series(values.mean(axis=0)).groupby(clusters).mean().rank(method="first")
    return levels.map("cluster {:.0f}".format).to_numpy()[clusters]


def _test_groups(patients: pd.DataFrame, groups: np.ndarray) -> dict[str, Any]:
    """With two groups, the hazard ratio is that of the later name against the earlier."""
    names = np.unique(groups)
    fit = cox(patients, 1.0 * (groups == names[-1])) if len(names) == 2 else dict.fromkeys(FIELDS)
    compared = " vs ".join(names[::-1])
    return {"logrank_p": _outcomes(patients).logrank_p(groups), **fit, "groups": compared}


def _prognosis(patients: pd.DataFrame, hubs: pd.DataFrame | None, genes: pd.DataFrame) -> dict:
    """How many hubs go with shorter or longer survival, and a Cox fit of their mean z-score."""
    if hubs is None:
        return {}
    ratios = genes.loc[hubs.index].query("p < @LEVEL")["hazard_ratio"]
    score = z_scores(z_scores(hubs.to_numpy()).mean(axis=0, keepdims=True))[0]
    fit = cox(patients.assign(stratum=patients["cohort"]), score)
    counts = {"n_genes": len(hubs), "n_shorter": (ratios > 1).sum(), "n_longer": (ratios < 1).sum()}
    return counts | {f"score_{name}": value for name, value in fit.items()}


def _outcomes(patients: pd.DataFrame) -> Outcomes:
    return Outcomes(*(patients[column].to_numpy() for column in ("time", "event", "stratum")))
