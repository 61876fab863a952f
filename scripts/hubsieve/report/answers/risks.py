"""The answer of a study of survival."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hubsieve.report.answers.shared import LEVEL, adjusted_for, module_sentences, signature_entry
from hubsieve.report.results import TITLES, Results

HEADLINE_SIGNATURES = ("panel", "cox_ppi_hubs", "coexpression_hubs")
FEW_EVENTS = 50


def summarise(results: Results) -> dict[str, Any]:
    design, concordance = results["design"], results["prognosis/concordance"]
    events, cohorts = int(design["event"].sum()), ", ".join(results.settings.cohorts)
    names = [name for name in (*HEADLINE_SIGNATURES, *results.own_lists) if results.genes(name)]
    main = concordance.query("model == 'genes' and protocol != 'in_sample'")
    return {
        "question": f"Which genes predict {results.settings.outcome} in {len(design):,} patients "
        f"of {cohorts}, with {events:,} events?",
        "patients": len(design),
        "events": events,
        "genes": len(results["genes"]),
        "concordance": main[["protocol", "cohort", "c_index", "low", "high"]].to_dict("records"),
        "signatures": [_signature(results, name) for name in names],
        "answer": [*_predicts(results, main), _gain(results), *_standing(results), _genes(results)],
        "cautions": [f"The study rests on only {events} events."] if events < FEW_EVENTS else [],
    }


def _signature(results: Results, name: str) -> dict[str, Any]:
    table = results["prognosis/concordance"]
    own = table[(table["model"] == name) & (table["protocol"] != "validation")]
    figures = own.set_index("protocol")["c_index"].map("C {:.2f}".format).to_dict()
    return signature_entry(results, name) | {"figures": figures}


def _interval(row: pd.Series, column: str, form: str = ".2f") -> str:
    return f"{row[column]:{form}} (95% interval {row['low']:{form}} to {row['high']:{form}})"


def _predicts(results: Results, main: pd.DataFrame) -> Iterator[str]:
    held_out = main[main["protocol"] == "held_out"].iloc[0]
    verdict = "predict" if held_out["low"] > 0.5 else "do not clearly predict"
    yield (
        f"The genes {verdict} {results.settings.outcome}: in held-out patients, C is "
        f"{_interval(held_out, 'c_index')}; chance is 0.5."
    )
    for _, row in main[main["protocol"] == "validation"].iterrows():
        yield f"In the independent cohort {row['cohort']}, C is {_interval(row, 'c_index')}."


def _gain(results: Results) -> str:
    gains = results["prognosis/gains"].query("baseline == 'clinical' and protocol == 'held_out'")
    if gains.empty:
        return "Whether they add to stage and age is unknown: the study has no `covariates`."
    gain, covariates = gains.iloc[0], " and ".join(adjusted_for(results))
    scores = results["prognosis/concordance"].query("protocol == 'held_out'").set_index("model")
    verdict = "Yes" if gain["low"] > 0 else "No, not clearly"
    return (
        f"Do the genes add to {covariates}? {verdict}: C goes from "
        f"{scores.at['clinical', 'c_index']:.2f} to {scores.at['genes+clinical', 'c_index']:.2f}, "
        f"a change of {_interval(gain, 'gain', '+.3f')}."
    )


def _standing(results: Results) -> Iterator[str]:
    table = results["prognosis/random_sets"]
    for own in table[table["model"].isin(["panel", *results.own_lists])].itertuples():
        name = "the panel" if own.model == "panel" else TITLES[own.model]
        yield (
            f"Does {name} beat random gene sets of its size? {'Yes' if own.p <= LEVEL else 'No'}: "
            f"C is {own.c_index:.2f} against their {own.random_median:.2f} (p = {own.p:.2g})."
        )


def _genes(results: Results) -> str:
    genes, covariates = results["prognosis/genes"], adjusted_for(results)
    adjusted = f", adjusted for {', '.join(covariates)}" if covariates else ""
    passing = f"{(genes['fdr'] < LEVEL).sum():,} of {len(genes):,} expressed genes"
    return " ".join(
        [f"{passing} pass a 5% false discovery rate{adjusted}.", *module_sentences(results)]
    )
