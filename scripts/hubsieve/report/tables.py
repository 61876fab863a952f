"""The main tables, as the page and the workbook show them."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from hubsieve.files.store import stack
from hubsieve.multiomics.registry import METHODS as MULTIOMICS
from hubsieve.report.results import TITLES, Results

TERMS_PER_COLLECTION = 10
METRICS = ["accuracy", "accuracy_low", "accuracy_high", "balanced_accuracy"]
METRICS += [
    "balanced_accuracy_low",
    "balanced_accuracy_high",
    "sensitivity",
    "specificity",
    "matthews",
    "rand",
    "adjusted_rand",
]


@dataclass(frozen=True)
class Table:
    name: str  # Also the sheet's name.
    section: str
    about: str
    rows: pd.DataFrame
    open: bool = False  # Whether the page shows it unfolded.


def main_tables(results: Results) -> list[Table]:
    tables = [
        Table(
            "Number of clusters",
            "Discovery",
            "p is corrected for trying several k.",
            results["discovery/evidence"],
            True,
        )
    ]
    if results.classes:
        tables += [*_genes(results), *_comparisons(results), *_biology(results), *_samples(results)]
    return [table for table in tables if len(table.rows)]


def _titled(table: pd.DataFrame) -> pd.DataFrame:
    columns = table.columns.intersection(["method", "signature", "other", "size"])
    return table.replace({column: {**TITLES, **MULTIOMICS} for column in columns})


def _genes(results: Results) -> Iterator[Table]:
    genes = results["rankings/hssg"].rename(columns={"score": "hssg_score"})
    tests = ["log2_fold_change"] + ["p", "fdr"] * (not results.discovered)
    genes = genes.merge(results["differential"][["gene", *tests]], how="left", on="gene")
    signatures = results.within("signatures")
    member = stack(t.assign(signature=name) for name, t in signatures.items())
    genes["signatures"] = genes["gene"].map(member.groupby("gene")["signature"].agg(" ".join))
    about = (
        f"Every gene by HSSG score. Fold changes are {results.case} over the other classes; genes "
        "without one are too rarely expressed to test."
    )
    yield Table("Genes", "Genes", about, genes.fillna({"signatures": ""}), True)
    about = "Fold changes by DESeq2. p is one that both its Wald test and limma support."
    if not results.discovered:
        yield Table("DESeq2", "Genes", about, results["deseq2"])
    about = "A class's score is its intercept plus these weights times the log2 values."
    yield Table("Panel classifier", "Genes", about, results["panel/classifier"])
    yield Table("Network genes", "Networks", "The HSSG network.", results["network/genes"])
    yield Table("Modules", "Networks", "Each module's trial.", results["network/modules"])
    about = (
        "Every method's protein hubs, with the share of resamples and of methods that find each."
    )
    yield Table("Hub stability", "Networks", about, results["ppi/stability"], True)
    about = "The Fisher score's protein network, with cytoHubba's scores."
    yield Table("Protein hubs", "Networks", about, results["ppi/fisher/hubs"])
    yield Table(
        "Shared hubs", "Networks", "By pair of methods.", _titled(results["comparison/hub_overlap"])
    )
    mirnas = results["mirna/rankings/hssg"]
    if len(mirnas):
        mirnas = mirnas.assign(
            selected=mirnas["gene"].isin(results["mirna/signatures/hssg_modules"]["gene"])
        )
    yield Table("miRNAs", "Multi-omics", "By HSSG score.", mirnas, True)


def _comparisons(results: Results) -> Iterator[Table]:
    scores = results["comparison/accuracy"]
    if results.discovered:
        own = scores.query("size == 'own'")[["method", "n_genes", "accuracy", "adjusted_rand"]]
        about = "How far each signature gives the discovered clusters back. This is no validation."
        yield Table(
            "Agreement", "Genes", about, _titled(own.rename(columns={"accuracy": "agreement"}))
        )
    else:
        own = scores.query("size == 'own'")[["method", "n_genes", "protocol", *METRICS]]
        about = "The panel uses its classifier; the others use k-means centroids."
        yield Table("Signature accuracy", "Accuracy", about, _titled(own), True)
        rivals = scores.query("size != 'own'")[["method", "size", "n_genes", "protocol", *METRICS]]
        about = "Each ranking at its best size and at the sizes of HSSG's signatures."
        yield Table("Ranking accuracy", "Accuracy", about, _titled(rivals))
    about = "Independent cohorts. Their labels were used only to keep score."
    yield Table("Validation", "Accuracy", about, _titled(results["validation/accuracy"]), True)
    about = "Jaccard overlap between folds, for signatures and each ranking's top 100."
    yield Table("Stability", "Accuracy", about, _titled(results["comparison/stability"]))
    about = "Each ranking at its best size. For random genes the overlap is the expected one."
    yield Table("Overlap with HSSG", "Genes", about, _titled(results["comparison/overlap"]))
    about = "Clusters are matched with classes; seconds are for one core."
    yield Table(
        "Multi-omics accuracy", "Multi-omics", about, _titled(results["multiomics/accuracy"]), True
    )


def _biology(results: Results) -> Iterator[Table]:
    leading = (
        table.groupby("collection").head(TERMS_PER_COLLECTION).assign(signature=name)
        for name, table in results.within("enrichment").items()
    )
    columns = [
        "signature",
        "collection",
        "term",
        "overlap",
        "set_size",
        "background",
        "p",
        "sample_p",
        "fdr",
        "genes",
    ]
    about = f"The first {TERMS_PER_COLLECTION} terms for each signature and collection."
    yield Table(
        "Over-representation", "Enrichment", about, _titled(stack(leading, columns)[columns]), True
    )
    columns = ["collection", "term", "set_size", "nes", "p", "fdr"]
    gsea = stack((t.assign(collection=name) for name, t in results.within("gsea").items()), columns)
    about = f"A positive NES means higher in {results.case}."
    yield Table("GSEA", "Enrichment", about, gsea[columns].sort_values("nes", ascending=False))
    about = "Hazard ratios are per doubling, within class. cutoff_p is corrected for the search."
    yield Table("Survival by gene", "Survival", about, results["survival/genes"], True)
    about = "Clusters of each signature; n_shorter and n_longer count its hubs with Cox p < 0.05."
    yield Table("Survival by signature", "Survival", about, _titled(results["survival/signatures"]))


def _samples(results: Results) -> Iterator[Table]:
    columns = ["sample", "patient", "cohort", "tissue", "label", "batch"]
    yield Table("Samples", "Samples", "The samples used.", results["samples"][columns])
    about = "Depth, shift and distance from the class; outliers, and samples that repeat another."
    yield Table("Sample checks", "Samples", about, results["sample_checks"])
    yield Table("Left out", "Samples", "With the reason.", results["left_out"])
    yield Table("Left out of multi-omics", "Samples", "With the reason.", results["mirna/left_out"])
    about = "Samples that the panel puts in another class than their label's."
    yield Table("Disagreements", "Samples", about, results["comparison/disagreements"])
