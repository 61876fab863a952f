"""Survival by a study's hub genes, and by the groups that its signatures make of the patients.

Genes were chosen for telling the classes apart, so wherever the classes differ in survival the
genes would too. They are therefore tested within class, and groups are those predicted held out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import class_of_cluster
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.evidence.accuracy import HELD_OUT_INFLATION
from hubsieve.evidence.survival.genes import above_median, gene_hazards
from hubsieve.evidence.survival.hazards import FIELDS, curves_of, hazard_ratios, outcomes_of
from hubsieve.files.store import stack
from hubsieve.messages import describe, listing, note
from hubsieve.settings.steps import SurvivalSettings
from hubsieve.stats.linear import z_scores
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import generator

MAX_GENES_PER_SIGNATURE = 100
DRAWN_GENES = 10
DRAWN_FROM = ("stable_hubs", "hssg_hubs")
MIN_PATIENTS = 10
LEVEL = 0.05
GENE_COLUMNS = ["gene", *FIELDS.values(), "fdr"]
GROUP_COLUMNS = ["signature", "logrank_p", *FIELDS.values()]
CURVE_COLUMNS = ["subject", "kind", "group", "time", "survival", "low", "high", "at_risk"]


@dataclass(frozen=True)
class Survival:
    genes: pd.DataFrame
    signatures: pd.DataFrame
    curves: pd.DataFrame


@dataclass(frozen=True)
class Findings:
    """What the study learned, to be put to the test of survival."""

    classes: list[str]
    signatures: Mapping[str, list[str]]
    gene_by_gene: list[str]  # The signatures that are short enough for that.
    held_out: pd.DataFrame | None  # Predicted classes, samples by signatures; None if discovered.

    @classmethod
    def of(
        cls,
        classes: list[str],
        signatures: Mapping[str, list[str]],
        gene_by_gene: list[str],
        fold_scores: Sequence[pd.DataFrame],
    ) -> Self:
        if not fold_scores:
            return cls(classes, signatures, gene_by_gene, None)
        scores = pd.concat(fold_scores, axis=1, join="inner")
        predicted = {name: scores.loc[name].idxmax() for name in scores.index.unique("signature")}
        return cls(classes, signatures, gene_by_gene, pd.DataFrame(predicted))


def analyse(
    patients: pd.DataFrame,
    expression: pd.DataFrame,
    findings: Findings,
    settings: SurvivalSettings,
    seed: int,
) -> Survival:
    """`expression` has the patients' columns, with batches removed."""
    measured = _measured(findings.signatures, expression.index)
    if len(patients) < MIN_PATIENTS or not patients["event"].any() or not measured:
        note("Survival was not tested: it needs 10 patients, an event, and a signature's gene.")
        empty = (pd.DataFrame(columns=c) for c in (GENE_COLUMNS, GROUP_COLUMNS, CURVE_COLUMNS))
        return Survival(*empty)
    short = {
        n: g[:MAX_GENES_PER_SIGNATURE] for n, g in measured.items() if n in findings.gene_by_gene
    }
    listed = [gene for genes in short.values() for gene in genes]
    markers = expression.loc[list(dict.fromkeys(listed or measured[min(measured)][:DRAWN_GENES]))]
    within = patients.assign(stratum=patients["cohort"] + "/" + patients["batch"])
    if findings.held_out is not None:
        within["stratum"] += "/" + patients["label"]
    genes = gene_hazards(within, markers, settings, seed)
    _describe(within, genes, settings)
    groups = _groups(patients, expression, measured, findings, seed)
    rows = []
    for name, own in groups.items():
        predicted = name != "label" and _are_predicted(patients, findings)
        inflation = HELD_OUT_INFLATION if predicted else 1
        row = {"signature": name, **_compare_groups(patients.loc[own.index], own, inflation)}
        if name in short:
            row |= _joint_hazard(within, expression.loc[short[name]], genes)
        rows.append(row)
    table = pd.DataFrame(rows) if rows else pd.DataFrame(columns=GROUP_COLUMNS)
    table.insert(2, "logrank_fdr", false_discovery_rate(table["logrank_p"]))
    lead = next((short[name] for name in DRAWN_FROM if name in short), markers.index)
    halves = above_median(within, markers.loc[lead[:DRAWN_GENES]])
    curves = [
        _curves(patients, "gene", g, halves[g].map({True: "high", False: "low"})) for g in halves
    ]
    curves += [_curves(patients, "signature", name, own) for name, own in groups.items()]
    return Survival(genes.reset_index(), table, stack(curves)[CURVE_COLUMNS])


def _describe(patients: pd.DataFrame, genes: pd.DataFrame, settings: SurvivalSettings) -> None:
    horizon = f", censored at {settings.horizon_years:g} years" if settings.horizon_years else ""
    text = (
        f"Survival ({settings.endpoint}{horizon}) used one tumour from each of {len(patients):,} "
        f"patients of {listing(patients['cohort'].unique())}, with {patients['event'].sum():,} "
        "events. Hub and panel genes were tested by Cox regression (Cox 1972) and by a log-rank "
        "test at the median, within cohort, batch and any given class"
    )
    if "adjusted_for" in genes:
        text += f", and by Cox regression adjusted for {genes['adjusted_for'].iloc[0]}"
    if settings.best_cutoff:
        text += ". The p of the best cut-off between the quartiles was corrected by permutation"
    describe("Survival", text + ".")


def _measured(signatures: Mapping[str, list[str]], genes: pd.Index) -> dict[str, list[str]]:
    known = set(genes)
    if absent := sorted({gene for listed in signatures.values() for gene in listed} - known):
        note(f"Survival: {len(absent):,} signature genes were not measured: {listing(absent)}.")
    kept = {name: [g for g in listed if g in known] for name, listed in signatures.items()}
    return {name: listed for name, listed in kept.items() if listed}


def _are_predicted(patients: pd.DataFrame, findings: Findings) -> bool:
    return findings.held_out is not None and len(set(patients["label"]) - {""}) > 1


def _groups(
    patients: pd.DataFrame,
    expression: pd.DataFrame,
    signatures: Mapping[str, list[str]],
    findings: Findings,
    seed: int,
) -> dict[str, pd.Series]:
    """Each signature's group for each patient. Patients of one class, or of none, are clustered."""
    labels = patients.loc[patients["label"] != "", "label"]
    if findings.held_out is not None and _are_predicted(patients, findings):
        predicted = findings.held_out.loc[patients.loc[labels.index, "study_sample"]]
        predicted = predicted.set_axis(labels.index)
        groups = {name: predicted[name] + "-like" for name in signatures if name in predicted}
    else:
        groups = {
            name: _cluster(patients, expression.loc[genes].to_numpy(), findings.classes, seed)
            for name, genes in signatures.items()
        }
    return groups | {"label": labels} if labels.nunique() > 1 else groups


def _cluster(
    patients: pd.DataFrame, values: np.ndarray, classes: list[str], seed: int
) -> pd.Series:
    """k-means clusters, named after classes if the patients have them all, else by mean level."""
    clusters = kmeans(SampleSpace(values), len(classes), generator(seed, "kmeans"))[0]
    codes = pd.Index(classes).get_indexer(patients["label"])
    if set(codes) == set(range(len(classes))):
        names = np.char.add(classes, "-like")[class_of_cluster(codes, clusters)]
        return pd.Series(names[clusters], patients.index)
    levels = pd.Series(values.mean(axis=0)).groupby(clusters).mean().rank(method="first")
    return pd.Series(clusters, patients.index).map(levels.map("cluster {:.0f}".format))


def _compare_groups(
    patients: pd.DataFrame, groups: pd.Series, inflation: float
) -> dict[str, object]:
    """With two groups, the hazard ratio is that of the later name against the earlier."""
    patients, names = patients.assign(stratum=patients["batch"]), sorted(set(groups))
    fit = dict.fromkeys(FIELDS.values(), np.nan)
    if len(names) == 2:
        later = (groups == names[-1]).to_numpy(float)
        fit = hazard_ratios(patients, later, inflation=inflation).iloc[0].to_dict()
    logrank_p = outcomes_of(patients).logrank_p(groups.to_numpy(str), inflation)
    return {"logrank_p": logrank_p, **fit, "groups": " vs ".join(names[::-1])}


def _joint_hazard(patients: pd.DataFrame, hubs: pd.DataFrame, genes: pd.DataFrame) -> dict:
    """How many genes go with shorter or longer survival, and a Cox fit of their mean z-score."""
    ratios = genes.loc[hubs.index].query("p < @LEVEL")["hazard_ratio"]
    score = z_scores(z_scores(hubs.to_numpy()).mean(axis=0, keepdims=True))
    counts = {"n_genes": len(hubs), "n_shorter": (ratios > 1).sum(), "n_longer": (ratios < 1).sum()}
    return counts | hazard_ratios(patients, score).add_prefix("score_").iloc[0].to_dict()


def _curves(patients: pd.DataFrame, kind: str, subject: str, groups: pd.Series) -> pd.DataFrame:
    return curves_of(patients, groups).assign(kind=kind, subject=subject)
