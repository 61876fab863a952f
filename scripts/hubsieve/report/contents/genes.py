"""Tables of genes, modules and hubs."""

from collections.abc import Iterator

import pandas as pd

from hubsieve.report.gene_facts import gene_facts
from hubsieve.report.results import TITLES, Results
from hubsieve.report.sections import COMPARED, GENES, HSSG, MODULES, MULTIOMICS, OWN
from hubsieve.report.table import Table, titled

MARKERS_PER_CLASS = 200


def tables(results: Results) -> Iterator[Table]:
    yield from _of_classes(results) if results.classes else _of_survival(results)
    yield from _modules(results)
    yield from _hubs(results)
    about = "Each gene as you gave it and as the study names it."
    yield Table("Your signatures", OWN, about, results["lists/genes"])


def _with_signatures(genes: pd.DataFrame, results: Results) -> pd.DataFrame:
    return genes.join(gene_facts(results)["signatures"], on="gene")


def _of_classes(results: Results) -> Iterator[Table]:
    genes = results["rankings/hssg"].rename(columns={"score": "hssg_score"})
    tests = ["log2_fold_change"] if results.discovered else ["log2_fold_change", "p", "fdr"]
    genes = genes.merge(results["differential"][["gene", *tests]], how="left", on="gene")
    about = (
        f"Every gene by HSSG score. Fold changes are {results.case} over the other classes; genes "
        "without one are too rarely expressed to test."
    )
    yield Table("Genes", GENES, about, _with_signatures(genes, results), True)
    if len(results.classes) > 2:
        raised = results["markers"].query("log2_fold_change > 0").sort_values("t", ascending=False)
        best = raised.groupby("class").head(MARKERS_PER_CLASS)[["class", "gene", *tests]]
        about = f"The {MARKERS_PER_CLASS} most clearly raised genes of each class against the rest."
        yield Table("Markers", GENES, about, best, True)
    about = "The change in log2 expression for each step along the classes' order."
    yield Table("Trend", GENES, about, results["trend"].sort_values("p"), True)
    if not results.discovered:
        about = "Fold changes by DESeq2. p is one that both its Wald test and limma support."
        yield Table("DESeq2", GENES, about, results["deseq2"])
    about = "A class's score is its intercept plus these weights times the log2 values."
    yield Table("Panel classifier", GENES, about, results["panel/classifier"])
    yield Table("Network genes", HSSG, "The HSSG network.", results["network/genes"])
    yield Table("HSSG modules", HSSG, "Each module's trial.", results["network/modules"])
    if len(mirnas := results["mirna/rankings/hssg"]):
        selected = mirnas["gene"].isin(results["mirna/signatures/hssg_modules"]["gene"])
        yield Table("miRNAs", MULTIOMICS, "By HSSG score.", mirnas.assign(selected=selected), True)


def _of_survival(results: Results) -> Iterator[Table]:
    genes = results["prognosis/genes"].drop(columns=["standard_error", "z"])
    about = "Every expressed gene's Cox test, per doubling, adjusted for the covariates."
    yield Table("Genes", GENES, about, _with_signatures(genes, results), True)


def _modules(results: Results) -> Iterator[Table]:
    if (modules := results["coexpression/modules"]).empty:
        return
    about = "Co-expression modules; effect, p and fdr are their eigengene's against the outcome."
    yield Table("Modules", MODULES, about, modules.sort_values("p"), True)
    members = results["coexpression/genes"].query("module > 0").drop(columns=["mean", "loading"])
    about = "Membership is the correlation with the eigengene; protein partners lie in the module."
    yield Table("Module genes", MODULES, about, members)
    about = "Each eigengene against the outcome and the other sample fields, under the design."
    yield Table("Module traits", MODULES, about, results["coexpression/traits"])
    about = "Each module's mean correlation in other cohorts, against random gene sets."
    yield Table("Module preservation", MODULES, about, results["coexpression/preservation"])
    about = "Whether a module's genes hang together differently in the classes."
    yield Table("Module wiring", MODULES, about, results["coexpression/wiring"])


def _hubs(results: Results) -> Iterator[Table]:
    about = "Every method's protein hubs, with the share of resamples and of methods finding each."
    yield Table("Hub stability", MODULES, about, results["ppi/stability"], True)
    method = results.lead_method
    if len(nodes := results[f"ppi/{method}/hubs"].copy()):
        nodes["MCC"] = nodes["MCC"].astype(float)  # The file keeps every digit, as text.
        nodes.insert(1, "hub", nodes["gene"].isin(results.genes(f"{method}_ppi_hubs")))
        if len(chosen := results["prognosis/gene_stability"]):
            folds = chosen[chosen["method"] == f"{method}_ppi_hubs"].set_index("gene")["folds"]
            nodes.insert(2, "hub_in_folds", folds.reindex(nodes["gene"], fill_value=0).to_numpy())
        about = (
            f"The protein network of the top genes by {TITLES[method]}, with cytoHubba's scores."
        )
        yield Table("Protein hubs", MODULES, about, nodes, not results.classes)
    shared = titled(results["comparison/hub_overlap"])
    yield Table("Shared hubs", COMPARED, "By pair of methods.", shared)
