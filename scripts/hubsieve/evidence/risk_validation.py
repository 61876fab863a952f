"""A study's risk models on an independent cohort."""

from collections.abc import Sequence

import pandas as pd

from hubsieve.messages import caution, note
from hubsieve.models.portable import Portable, by_ranks, place
from hubsieve.models.risks import MAIN_MODEL, as_trained
from hubsieve.prognosis.predictions import predict_validation
from hubsieve.settings.steps import SurvivalSettings
from hubsieve.studies import selection
from hubsieve.studies.adjustment import covariate_terms
from hubsieve.studies.covariates import Covariate
from hubsieve.studies.design import COVARIATE, Design
from hubsieve.studies.outcomes import apply_follow_up

OWN_SHARE = 0.9


def validate_risks(
    portable: Portable,
    covariates: Sequence[Covariate],
    expression: pd.DataFrame,
    samples: pd.DataFrame,
    follow_up: pd.DataFrame,
    settings: SurvivalSettings,
) -> pd.DataFrame:
    """Each model's risk for each patient. `samples` has `left_out`.

    Risks by rank and risks as stored are not on one scale, so a whole cohort takes one route.
    """
    cohort = samples["cohort"].iloc[0]
    apply_follow_up(samples, {cohort: follow_up}, settings.endpoint, settings.horizon_years)
    kept = selection.taken(samples)
    values = expression[kept.index]
    places = place(portable, values)
    own_platform = bool(places["own"].mean() >= OWN_SHARE)
    if own_platform:
        values = as_trained(portable, values, places)
    elif parts := [ranked.values for ranked in by_ranks(portable.profile, values)]:
        values = pd.concat(parts, axis=1)[kept.index]
    else:
        caution(f"Validation in {cohort} was skipped: it has no patient or gene to work with.")
        return pd.DataFrame()
    share = portable.model.risks[MAIN_MODEL].coverage(values.index)
    route = "as stored" if own_platform else "to the ranks within each sample"
    note(f"In {cohort} the models apply {route}; it has genes for {share:.0%} of their weight.")
    terms = covariate_terms(kept, covariates).dropna(axis=1, how="all").add_prefix(COVARIATE)
    design = Design.from_table(kept[["patient", "time", "event"]].join(terms))
    models = portable.model.risks
    return predict_validation(models, values.to_numpy(), values.index, design, cohort, own_platform)
