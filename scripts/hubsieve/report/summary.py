"""A report's first screen: what was compared, which genes, how well they hold, and the cautions."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hubsieve.files import store
from hubsieve.report.results import TITLES, Results
from hubsieve.studies.design import COVARIATE
from hubsieve.studies.discovery import is_continuum

HEADLINE_SIGNATURES = ("panel", "hssg_hubs", "hssg_modules", "stable_hubs")
NAMED_GENES = 20
SMALL_CLASS = 15
UNSTABLE = 0.3


def summarise(
    results: Results, record: Mapping[str, Any], note_files: Iterable[str], skipped: list[str]
) -> dict[str, Any]:
    said: dict[str, list[str]] = {"caution": [], "note": []}
    for path in note_files:
        layer = "miRNA: " if path.rpartition("/notes/")[0].endswith(f"{results.name}/mirna") else ""
        for level, text in store.read_tsv(path).itertuples(index=False):
            if not Path(path).stem.startswith("fold_"):
                said[level].append(layer + text)
            elif level == "caution" and text not in said[level]:
                said[level].append(f"In a held-out fold: {text}")
    summary = {
        "name": results.name,
        "simulated": results.simulated,
        "discovered": results.discovered,
        "cohorts": record["config"]["studies"][results.name]["cohorts"],
        "classes": {},
        "batches": len(set(results["samples"].get("batch", []))),
        "cautions": list(dict.fromkeys(said["caution"])),
        "notes": list(dict.fromkeys(said["note"])),
        "skipped": skipped,
    }
    if not results.classes:
        continuum = is_continuum(results["discovery/evidence"])
        skipped = ["Every later step, as there are no classes to compare"]
        return summary | {"continuum": continuum, "skipped": skipped}
    samples, baselines = results["samples"], results["comparison/baselines"].to_dict("records")[0]
    signatures = [_signature(results, name) for name in HEADLINE_SIGNATURES if results.genes(name)]
    return summary | {
        "classes": samples["label"].value_counts()[results.classes].to_dict(),
        "case": results.case,
        "patients": samples["patient"].nunique(),
        "genes": len(results["rankings/hssg"]),
        "network_genes": len(results["network/genes"]),
        "expressed": len(results["differential"]),
        "pairs": int((samples.groupby("patient")["label"].nunique() > 1).sum()),
        "differing": int((results["differential"]["fdr"] < 0.05).sum()),
        "adjusted_for": _adjusted_for(results),
        "baseline": baselines["largest_class"],
        "baselines": baselines,
        "headline": results.headline,
        "hubs": _hubs(results),
        "signatures": signatures,
        "validation": _validation(results),
        "survival": _survival(results),
        "cautions": [*_cautions(results, signatures[0]), *summary["cautions"]],
    }


def _signature(results: Results, name: str) -> dict[str, Any]:
    genes, scores = results.genes(name), results["comparison/accuracy"]
    own = scores[(scores["method"] == name) & (scores["size"] == "own")].set_index("protocol")
    figures = own.filter(like="accuracy")
    entry = {"name": name, "title": TITLES[name], "size": len(genes), "genes": genes[:NAMED_GENES]}
    return entry | ({} if results.discovered else figures.to_dict("index"))


def _adjusted_for(results: Results) -> list[str]:
    terms = [name for name in results["design"] if name.startswith(COVARIATE)]
    return list(dict.fromkeys(term.removeprefix(COVARIATE).partition("=")[0] for term in terms))


def _hubs(results: Results) -> list[dict[str, Any]]:
    return results["ppi/stability"].head(len(results.genes("stable_hubs"))).to_dict("records")


def _validation(results: Results) -> list[dict[str, Any]]:
    table = results["validation/accuracy"]
    if "accuracy" not in table:
        return []
    own = table.query("signature == 'panel' and n_samples > 0").astype(object)
    return own.where(own.notna(), None).to_dict("records")


def _survival(results: Results) -> dict[str, Any] | None:
    if (genes := results["survival/genes"]).empty:
        return None
    patients = results["survival/patients"]
    counts = {"patients": len(patients), "events": int(patients["event"].sum())}
    counts |= {"tested": len(genes), "significant": int((genes["fdr"] < 0.05).sum())}
    found: dict[str, Any] = counts | {"cohorts": patients["cohort"].unique().tolist()}
    if "adjusted_for" in genes:
        found["adjusted_for"] = genes["adjusted_for"].iloc[0]
        found["adjusted_significant"] = int((genes["adjusted_fdr"] < 0.05).sum())
    return found


def _cautions(results: Results, panel: Mapping[str, Any]) -> Iterable[str]:
    if results.discovered:
        yield (
            "The classes were discovered in these same values. Scores and agreement describe "
            "them; only survival or other data can confirm them."
        )
        return
    sizes = results["samples"].groupby("label")["patient"].nunique()
    if sizes.min() < SMALL_CLASS:
        yield f"The class {sizes.idxmin()} has only {sizes.min()} patients."
    chance, held_out = results["comparison/baselines"]["chance"].iloc[0], panel["held_out"]
    if held_out["balanced_accuracy_low"] <= chance or held_out["balanced_accuracy"] < chance + 0.1:
        yield "Held out, the panel does little or no better than chance. Its genes may be noise."
    stability = results["comparison/stability"].set_index("method")["jaccard"]
    if stability["panel"] < UNSTABLE:
        yield (
            f"The panel's genes change from fold to fold (Jaccard {stability['panel']:.2f}). Its "
            "accuracy is that of the procedure; other genes would serve as well."
        )
