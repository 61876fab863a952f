"""Tables of gene sets and of survival."""

from collections.abc import Iterator

from hubsieve.files.store import stack
from hubsieve.report.results import Results
from hubsieve.report.sections import PATHWAYS, SURVIVAL
from hubsieve.report.table import Table, titled

TERMS_PER_COLLECTION = 10
SETS_PER_CLASS = 25
TERM_COLUMNS = [
    *("signature", "collection", "term", "overlap", "set_size", "background"),
    *("p", "sample_p", "fdr", "genes"),
]
SET_COLUMNS = ["collection", "term", "set_size", "nes", "p", "fdr"]


def tables(results: Results) -> Iterator[Table]:
    sets = (table.assign(collection=name) for name, table in results.within("gsea").items())
    gsea = stack(sets, SET_COLUMNS)[SET_COLUMNS].sort_values("nes", ascending=False)
    rises = f"higher in {results.case}" if results.classes else "a higher hazard"
    yield Table("GSEA", PATHWAYS, f"A positive NES means {rises}.", gsea, True)
    if len(results.classes) > 2:
        leading = (
            table.groupby("class").head(SETS_PER_CLASS).assign(collection=name)
            for name, table in results.within("gsea/classes").items()
        )
        columns = ["class", *SET_COLUMNS]
        about = f"The {SETS_PER_CLASS} most raised sets of each collection in each class."
        yield Table("Gene sets by class", PATHWAYS, about, stack(leading, columns)[columns])
    terms = (
        table.groupby("collection").head(TERMS_PER_COLLECTION).assign(signature=name)
        for name, table in results.within("enrichment").items()
    )
    about = (
        f"The first {TERMS_PER_COLLECTION} terms for each signature and collection. p is that of "
        "the overlap, and sample_p that between samples; fdr comes from the larger."
    )
    rows = titled(stack(terms, TERM_COLUMNS)[TERM_COLUMNS])
    yield Table("Over-representation", PATHWAYS, about, rows, True)
    about = "Hazard ratios are per doubling, within class. cutoff_p is corrected for the search."
    yield Table("Survival by gene", SURVIVAL, about, results["survival/genes"], True)
    about = "Groups of each signature; n_shorter and n_longer count its genes with Cox p < 0.05."
    yield Table("Survival by signature", SURVIVAL, about, titled(results["survival/signatures"]))
