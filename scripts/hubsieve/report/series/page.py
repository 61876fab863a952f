"""The page of a series."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hubsieve.report.page import lay_out, report_page
from hubsieve.report.series.results import SeriesResults
from hubsieve.report.table import Table

SECTIONS = {
    "Genes": ["gene_heatmap", "particular_genes", "pooled_genes"],
    "Models": ["held_out", "transfer"],
    "Hubs": ["hubs"],
    "Modules": ["modules"],
    "Gene sets": ["gene_sets"],
    "Cohorts": [],
}
MARKS = "A dot marks a cohort's own 5% false discovery rate; grey is not tested there."
CAPTIONS = {
    "gene_heatmap": f"The genes with the smallest pooled p, in each pooled cohort. {MARKS}",
    "particular_genes": "The strongest genes of each cohort among those that pass there and in no "
    f"other cohort that tests them. A larger cohort finds more such genes. {MARKS}",
    "pooled_genes": "The leading genes' pooled effects with 95% intervals, filled if they pass a "
    "5% false discovery rate. Grey dots are the cohorts.",
    "held_out": "Each cohort's own model on its held-out patients, with 95% intervals. A filled "
    "dot is clearly above chance, which the grey tick marks.",
    "transfer": "Each cohort's model (rows) in each other cohort (columns), never on its own "
    "training patients. The framed diagonal is held out; 0.5 is chance, and grey has no figure.",
    "hubs": "The hubs that recur in the most cohorts, then some that are particular to one.",
    "modules": "The families of co-expression modules that span the most cohorts, then each "
    "cohort's largest particular module. A triangle points the way of a module that follows the "
    "cohort's outcome at a 5% false discovery rate.",
    "gene_sets": f"The gene sets that pass in the most cohorts, by collection. {MARKS}",
}


def series_page(
    results: SeriesResults, summary: Mapping[str, Any], tables: Sequence[Table], figures: Path
) -> str:
    members = [
        {"cohort": cohort, "status": own["status"], "study": results.studies[str(cohort)]["name"]}
        | {"words": own["reason"] or results.studies[str(cohort)]["answer"][0]}
        for cohort, own in results.cohorts.iterrows()
    ]
    return report_page(
        "series.html",
        results.name,
        lay_out(SECTIONS, CAPTIONS, figures, tables),
        simulated=results.simulated,
        study=summary,
        members=members,
    )
