"""What every kind of answer says of signatures and modules."""

from collections.abc import Iterator
from typing import Any

from hubsieve.report.results import TITLES, Results
from hubsieve.studies.design import COVARIATE

LEVEL = 0.05
NAMED_GENES = 20
SHOWN_GENES = 10
NAMED_MODULES = 3


def signature_entry(results: Results, name: str) -> dict[str, Any]:
    genes = results.genes(name)
    shown = genes[: NAMED_GENES if name == "panel" else SHOWN_GENES]
    entry = {"name": name, "title": TITLES[name], "size": len(genes)}
    if name == "stable_hubs":
        again = results["ppi/stability"].set_index("gene")["over_patients"]
        shown = [f"{gene} ({again[gene]:.0%})" for gene in shown]
        entry["title"] = "Protein hubs (share of resamples)"
    return entry | {"genes": genes[:NAMED_GENES], "shown": shown}


def adjusted_for(results: Results) -> list[str]:
    terms = [name for name in results["design"] if name.startswith(COVARIATE)]
    return list(dict.fromkeys(term.removeprefix(COVARIATE).partition("=")[0] for term in terms))


def module_sentences(results: Results) -> Iterator[str]:
    modules = results["coexpression/modules"]
    if modules.empty or results.discovered:
        return
    following = modules[modules["fdr"] < LEVEL].sort_values("p")
    count = "1 follows" if len(following) == 1 else f"{len(following) or 'none'} follow"
    text = f"Of {len(modules)} co-expression modules, {count} the outcome"
    if len(following):
        names = following["name"].head(NAMED_MODULES).str.replace(r" \(GO:\d+\)", "", regex=True)
        text += ", led by " + "; ".join(names.str.replace("_", " "))
    yield text + "."
