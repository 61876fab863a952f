"""A report's first screen: what was compared, which genes, how well they hold, and the cautions."""

from collections.abc import Iterable, Mapping
from typing import Any

from hubsieve.files import store
from hubsieve.report.results import TITLES, Results

HEADLINE_SIGNATURES = ("panel", "hssg_hubs", "hssg_modules", "fisher_ppi_hubs")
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
            said[level].append(layer + text)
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
        return summary | {"skipped": ["Every later step, as there are no classes to compare"]}
    samples = results["samples"]
    signatures = [_signature(results, name) for name in HEADLINE_SIGNATURES if results.genes(name)]
    return summary | {
        "classes": samples["label"].value_counts().sort_index().to_dict(),
        "case": results.case,
        "patients": samples["patient"].nunique(),
        "genes": len(results["rankings/hssg"]),
        "network_genes": len(results["network/genes"]),
        "baseline": samples["label"].value_counts().max() / len(samples),
        "signatures": signatures,
        "validation": _validation(results),
        "survival": _survival(results),
        "cautions": [*_cautions(results, signatures[0]), *summary["cautions"]],
    }


def _signature(results: Results, name: str) -> dict[str, Any]:
    genes, scores = results.genes(name), results["comparison/accuracy"]
    own = scores[(scores["method"] == name) & (scores["size"] == "own")].set_index("protocol")
    figures = own[["accuracy", "accuracy_low", "accuracy_high", "balanced_accuracy"]]
    entry = {"title": TITLES[name], "size": len(genes), "genes": genes[:NAMED_GENES]}
    return entry | ({} if results.discovered else figures.to_dict("index"))


def _validation(results: Results) -> list[dict[str, Any]]:
    table = results["validation/accuracy"]
    if "accuracy" not in table:
        return []
    own = table.query("signature == 'panel' and n_samples > 0").astype(object)
    return own.where(own.notna(), None).to_dict("records")


def _survival(results: Results) -> dict[str, int] | None:
    if (genes := results["survival/genes"]).empty:
        return None
    patients = results["survival/patients"]
    counts = {"patients": len(patients), "events": int(patients["event"].sum())}
    return counts | {"tested": len(genes), "significant": int((genes["fdr"] < 0.05).sum())}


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
    chance, held_out = 1 / len(sizes), panel["held_out"]
    if held_out["accuracy_low"] <= chance or held_out["balanced_accuracy"] < chance + 0.1:
        yield "Held out, the panel does little or no better than chance. Its genes may be noise."
    stability = results["comparison/stability"].set_index("method")["jaccard"]
    if stability["panel"] < UNSTABLE:
        yield (
            f"The panel's genes change from fold to fold (Jaccard {stability['panel']:.2f}). Its "
            "accuracy is that of the procedure; other genes would serve as well."
        )
