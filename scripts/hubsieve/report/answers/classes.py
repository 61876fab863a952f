"""The answer of a study of classes."""

from collections.abc import Iterator, Mapping
from typing import Any

from hubsieve.report.answers.shared import LEVEL, adjusted_for, module_sentences, signature_entry
from hubsieve.report.results import Results

HEADLINE_SIGNATURES = ("panel", "stable_hubs", "coexpression_hubs", "hssg_hubs")
SMALL_CLASS = 15
UNSTABLE = 0.3


def summarise(results: Results) -> dict[str, Any]:
    samples, baselines = results["samples"], results["comparison/baselines"].to_dict("records")[0]
    names = [name for name in (*HEADLINE_SIGNATURES, *results.own_lists) if results.genes(name)]
    found = {
        "classes": samples["label"].value_counts()[results.classes].to_dict(),
        "case": results.case,
        "patients": samples["patient"].nunique(),
        "genes": len(results["genes"]),
        "baseline": baselines["largest_class"],
        "baselines": baselines,
        "headline": results.headline,
        "signatures": [_signature(results, name) for name in names],
        "validation": _validation(results),
        "survival": _survival(results),
    }
    return found | {
        "question": _question(results, found),
        "answer": list(_answer(results, found)),
        "cautions": list(_cautions(results, found["signatures"][0])),
    }


def _signature(results: Results, name: str) -> dict[str, Any]:
    scores, entry = results["comparison/accuracy"], signature_entry(results, name)
    if results.discovered:
        return entry
    own = scores[(scores["method"] == name) & (scores["size"] == "own")].set_index("protocol")
    figures = own[results.headline].map("{:.1%}".format).to_dict()
    return entry | own.filter(like="accuracy").to_dict("index") | {"figures": figures}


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
    found = {
        "cohorts": patients["cohort"].unique().tolist(),
        "patients": len(patients),
        "events": int(patients["event"].sum()),
        "tested": len(genes),
        "significant": int((genes["fdr"] < LEVEL).sum()),
    }
    if "adjusted_for" in genes:
        found["adjusted_for"] = genes["adjusted_for"].iloc[0]
        found["adjusted_significant"] = int((genes["adjusted_fdr"] < LEVEL).sum())
    return found


def _question(results: Results, found: Mapping[str, Any]) -> str:
    sizes = [f"{name} ({size:,} samples)" for name, size in found["classes"].items()]
    return (
        f"{(' against ' if len(sizes) == 2 else ', ').join(sizes)}, from {found['patients']:,} "
        f"patients of {', '.join(results.settings.cohorts)}, on {found['genes']:,} genes."
    )


def _answer(results: Results, found: Mapping[str, Any]) -> Iterator[str]:
    if results.discovered:
        yield f"Discovered classes: {len(results.classes)}, with gaps between them."
    else:
        yield _accuracy(found["signatures"][0], found["baselines"])
    for cohort in found["validation"]:
        model = "the panel"
        if cohort["model"] == "ranks":
            model = f"a model of ranks within the sample, on {cohort['n_genes']:.0f} genes,"
        area = "" if cohort["auc"] is None else f" and an AUC of {cohort['auc']:.3f}"
        yield (
            f"In the independent cohort {cohort['cohort']} ({cohort['n_samples']:,.0f} samples), "
            f"{model} reaches {cohort['accuracy']:.1%}{area}."
        )
    if not results.discovered:
        yield " ".join([_differences(results), *module_sentences(results)])
    for own in results["lists/random_lists"].itertuples():
        verdict = "beats" if own.p <= LEVEL else "does not beat"
        yield f"{own.signature} {verdict} random lists of its size (p = {own.p:.2g})."
    if survival := found["survival"]:
        adjusted = ""
        if "adjusted_for" in survival:
            adjusted = (
                f", and {survival['adjusted_significant']} when adjusted for "
                f"{survival['adjusted_for']}"
            )
        yield (
            f"Survival in {', '.join(survival['cohorts'])} ({survival['patients']:,} patients, "
            f"{survival['events']:,} events): {survival['significant']} of {survival['tested']} "
            f"hub and panel genes pass a 5% false discovery rate{adjusted}."
        )


def _accuracy(panel: Mapping[str, Any], baselines: Mapping[str, Any]) -> str:
    held_out = panel["held_out"]
    column = "balanced_accuracy" if baselines["confounded"] else "accuracy"
    text = (
        f"panel of {panel['size']} genes classifies {held_out[column]:.1%} of held-out samples "
        f"correctly (95% interval {held_out[f'{column}_low']:.1%} to "
        f"{held_out[f'{column}_high']:.1%}"
    )
    if baselines["confounded"]:
        return (
            f"With classes weighed equally within each batch, a {text}; chance is "
            f"{baselines['chance']:.1%}). The batch alone would name "
            f"{baselines['batch_alone']:.1%} of all samples rightly."
        )
    return (
        f"A {text}; balanced {held_out['balanced_accuracy']:.1%}; always guessing the largest "
        f"class gives {baselines['largest_class']:.1%})."
    )


def _differences(results: Results) -> str:
    markers, samples = results["markers"], results["samples"]
    tests = len(results.classes) if len(results.classes) > 2 else 1  # Each has its own FDR.
    differing = markers.loc[markers["fdr"] < LEVEL / tests, "gene"].nunique()
    text = (
        f"{differing:,} of {len(results['differential']):,} expressed genes set a class apart at a "
        "5% false discovery rate"
    )
    if pairs := (samples.groupby("patient")["label"].nunique() > 1).sum():
        text += f", with {pairs:,} patients paired"
    if covariates := adjusted_for(results):
        text += f", adjusted for {', '.join(covariates)}"
    if len(trend := results["trend"]):
        text += f"; {(trend['fdr'] < LEVEL).sum():,} follow the classes' order"
    return text + "."


def _cautions(results: Results, panel: Mapping[str, Any]) -> Iterator[str]:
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
