"""The tables of a series' page and workbook."""

import pandas as pd

from hubsieve.report.series.results import SeriesResults
from hubsieve.report.table import Table, titled


def main_tables(results: SeriesResults) -> list[Table]:
    """Those that have rows."""
    effects = results["genes"].pivot(index="gene", columns="cohort", values="effect")
    cautions = [(c, text) for c, study in results.studies.items() for text in study["cautions"]]
    held_out = "Harrell's C of the gene model" if results.outcome else "The panel's accuracy"
    tables = [
        Table(
            "Pooled genes",
            "Genes",
            f"The {results.effect}. n_up and n_down count the cohorts where the gene passes a 5% "
            "false discovery rate. The common columns speak of these cohorts alone.",
            results["pooled"],
            open=True,
        ),
        Table(
            "Genes by cohort",
            "Genes",
            f"Each cohort's {results.effect}. genes.tsv has the errors and p.",
            effects.round(3).reset_index(allow_duplicates=True),
        ),
        Table("Held out", "Models", f"{held_out} in held-out patients.", results["held_out"]),
        Table(
            "Carried models",
            "Models",
            f"Each cohort's model in each other cohort, by its {results.carried_measure}. Coverage "
            "is the share of its weight on genes that are measured there.",
            results["transfer"],
        ),
        Table("Hubs", "Hubs", "The cohorts in which each gene is a hub.", titled(results["hubs"])),
        Table(
            "Modules",
            "Modules",
            "Every cohort's modules, by family. jaccard is with the family's first module.",
            results["modules"],
        ),
        Table(
            "Gene sets",
            "Gene sets",
            "The pooled cohorts in which each set is up or down. gene_sets.tsv has every test.",
            results["gene_set_tally"],
        ),
        Table(
            "Cohorts",
            "Cohorts",
            "Each cohort's part in the series. genes_found pass its own 5% false discovery rate.",
            results["cohorts"].dropna(axis=1, how="all"),
        ),
        Table(
            "The studies' cautions",
            "Cohorts",
            "What each study's own report warns of.",
            pd.DataFrame(cautions, columns=["cohort", "caution"]),
        ),
    ]
    return [table for table in tables if len(table.rows)]
