"""All the evidence on a study's risk models, as the tables of `prognosis/`."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.prognosis import calibration, discrimination, hazards, random_sets
from hubsieve.prognosis.nomogram import nomogram_table
from hubsieve.prognosis.predictions import HELD_OUT, IN_SAMPLE, trials
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.studies.design import Design

MAIN_MODELS = ("genes", "panel", "clinical", "genes+clinical")
TABLES = (
    *("concordance", "gains", "auc", "roc", "calibration", "brier", "risk_curves", "risk_groups"),
    *("score_hazards", "multivariable", "random_draws", "random_sets", "nomogram"),
)


def evidence_tables(
    predictions: pd.DataFrame,
    random_scores: pd.DataFrame,
    models: Mapping[str, RiskModel],
    design: Design,
    endpoint: str,
) -> dict[str, pd.DataFrame]:
    """From every protocol's predictions, every fold's random sets, and the whole study's fit."""
    every = list(trials(predictions))
    unseen = [trial for trial in every if trial.protocol != IN_SAMPLE]
    main = [trial for trial in unseen if trial.model in MAIN_MODELS]
    molecular = [trial for trial in unseen if trial.model not in ("clinical", "genes+clinical")]
    held_out = [trial for trial in molecular if trial.protocol == HELD_OUT]
    covariates = design.covariates.groupby(design.patients).first()
    curves, groups = hazards.risk_group_tables(unseen)
    draws = random_sets.random_draws_table(random_scores)
    cohort = held_out[0].cohort
    fullest = "genes+clinical" if "genes+clinical" in models else "genes"
    fitted = next(trial for trial in every if (trial.model, trial.protocol) == (fullest, IN_SAMPLE))
    nomogram = nomogram_table(models[fullest], fitted.rows["gene_risk"].to_numpy(), covariates)
    tables = {
        "concordance": discrimination.concordance_table(every),
        "gains": discrimination.gains_table(every),
        "auc": discrimination.auc_table(unseen),
        "roc": discrimination.roc_table(main),
        "calibration": calibration.calibration_table(main),
        "brier": calibration.brier_table(unseen),
        "risk_curves": curves,
        "risk_groups": groups,
        "score_hazards": hazards.score_hazards_table(molecular),
        "multivariable": hazards.multivariable_table(held_out, covariates),
        "random_draws": draws.assign(cohort=cohort),
        "random_sets": random_sets.random_sets_table(draws).assign(cohort=cohort),
        "nomogram": nomogram.assign(model=fullest, cohort=cohort),
    }
    return {name: table.assign(endpoint=endpoint) for name, table in tables.items()}
