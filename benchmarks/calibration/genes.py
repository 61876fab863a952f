"""Tests of genes and of gene sets between classes."""

from functools import partial

import numpy as np

from benchmarks.calibration.check import Check, Verdicts, p_and_fdr, rejected
from benchmarks.calibration.designs import LAYOUTS, draw
from benchmarks.calibration.sources import Source
from hubsieve.evidence.counts import count_table
from hubsieve.evidence.differential import GeneTests, trend_weights
from hubsieve.evidence.enrichment import enrich
from hubsieve.evidence.gsea import run_gsea
from hubsieve.evidence.set_scores import score_sets
from hubsieve.settings.steps import GseaSettings
from hubsieve.signatures.over_representation import Collection
from hubsieve.studies.association import OVERALL

LISTED = 200
COUNTED = ("30 against 30", "5 against 5", "8 against 100", "four samples a patient", "14 pairs")


def differences(layout: str, source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    drawn = draw(layout, source, planted, rng)
    data = drawn.study.corrected
    tests, case = GeneTests(data), data.classes[-1]
    genes = tests.of_class(case)
    statistic = genes.set_index("gene")["t"]
    between = score_sets(data, {"sets": source.gene_sets}, 1)
    of_case, overall = (between[between["contrast"] == name] for name in (case, OVERALL))
    sets = run_gsea(statistic, source.gene_sets, of_case, GseaSettings(), 1)[0]
    collection = Collection(source.gene_sets, statistic.index)
    top = statistic.abs().nlargest(LISTED).index.tolist()
    terms = enrich(top, statistic, {"sets": collection}, overall, ease=False)["all"]
    tables = {"limma": genes, "GSEA": sets, "Over-representation": terms}
    if len(data.classes) > 2:
        tables["Trend"] = tests.table(trend_weights(data.design.classes))
    found: dict[str, float] = {}
    for name, table in tables.items():
        true = table["gene"].isin(drawn.planted) if "gene" in table else table["term"] == drawn.term
        found |= p_and_fdr(name, table, true if planted else None)
    if not planted:  # Fisher's p asks only whether the list is a random one.
        overlaps = collection.test(rng.choice(statistic.index, LISTED, replace=False))["p"]
        found["Over-representation p"] = rejected(overlaps) * len(overlaps) / len(collection.terms)
    return found


def counts(layout: str, source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    drawn = draw(layout, source, planted, rng)
    data = drawn.study.corrected
    table = count_table(data, data.classes[-1], 1)
    return p_and_fdr("DESeq2", table, table["gene"].isin(drawn.planted) if planted else None)


CHECKS = [
    *(Check(layout, partial(differences, layout), 60) for layout in LAYOUTS),
    *(Check(layout, partial(counts, layout), 20) for layout in COUNTED),
]
