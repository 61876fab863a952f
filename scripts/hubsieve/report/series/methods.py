"""The Methods of a series. Each study's own are in its report."""

from collections.abc import Iterator
from typing import Any

from hubsieve.report.bibliography import works_cited
from hubsieve.report.series.results import SeriesResults
from hubsieve.series.modules import MEASURED, SAME, UNLIKE


def methods(results: SeriesResults) -> dict[str, Any]:
    paragraphs = dict(_paragraphs(results))
    return {"paragraphs": paragraphs, "references": works_cited(" ".join(paragraphs.values()))}


def _paragraphs(results: SeriesResults) -> Iterator[tuple[str, str]]:
    data = "The data are simulated. " if results.simulated else ""
    yield (
        "Studies",
        f"{data}One study, with the same settings, was run in each of {len(results.cohorts)} "
        f"cohorts, and {len(results.answering)} had an answer. Each study's report gives its "
        "samples, input files and methods.",
    )
    if len(results["pooled"]):
        yield (
            "Pooling",
            f"A gene's effect is its {results.effect}. It was pooled over the cohorts that "
            "express it, if two or more do, by a random-effects model with the variance of Paule "
            "and Mandel (1982), and tested as by Knapp and Hartung (2003) with their scale kept "
            "at 1 or more. Heterogeneity is I². "
            "To guard against extreme values, the effects were pooled again after shrinking each "
            "to the p behind its study's false discovery rate, and false discovery rates "
            "(Benjamini and Hochberg 1995) come from the larger pooled p. The common effect is the "
            "inverse-variance mean; its p is the larger of its own and that of Stouffer's test of "
            "those guarded p, with each cohort weighted by the inverse of its median error.",
        )
    if len(results.carried):
        model, measure = "panel", "the area under the ROC curve of the case against the rest"
        if results.outcome:
            model, measure = "gene model", "Harrell's C"
        yield (
            "Carried models",
            f"Each cohort's {model} was applied, with its weights unchanged, to the log2 values "
            "of every other cohort that makes the same comparison; genes not measured there were "
            f"left out. The scores were judged by {measure}, within batches, with intervals from "
            "the infinitesimal jackknife over patients. This judges their order, and no cut-off. "
            "Patients of the model's own cohort, known by TCGA barcode or by near-identical "
            "values, were left out.",
        )
    if len(results["hubs"]):
        yield (
            "Hubs",
            "A hub recurs if it is a hub of the same kind in two or more cohorts, and is "
            "particular if it is one in a single cohort though measured in others. These are "
            "counts and no tests: all cohorts share one protein network, which favours its "
            "best-connected genes.",
        )
    if len(results["modules"]):
        yield (
            "Modules",
            "Two cohorts' modules match if each is the other's closest, their Jaccard index on "
            f"the genes that both cohorts measure is {SAME} or more, and their overlap passes a "
            "hypergeometric test at 5% after Bonferroni's correction. A family is a module with "
            f"its matches. A module is particular if no other reaches an index of {UNLIKE}, though "
            f"another cohort measures at least {MEASURED:.0%} of its genes.",
        )
    if len(results["gene_set_tally"]):
        yield (
            "Gene sets",
            "Each study's GSEA (Subramanian et al. 2005) is shown as it is. A set counts as up or "
            "down in the pooled cohorts where it passes that study's 5% false discovery rate.",
        )
