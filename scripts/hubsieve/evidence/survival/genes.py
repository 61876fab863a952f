"""Survival by single genes. Patients are compared only within their stratum."""

import numpy as np
import pandas as pd

from hubsieve.evidence.survival.hazards import hazard_ratios, outcomes_of
from hubsieve.messages import caution, listing, note
from hubsieve.settings.steps import SurvivalSettings
from hubsieve.stats.logrank import CutoffSearch
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.adjustment import covariate_terms, learn_covariates
from hubsieve.studies.dataset import generator


def above_median(patients: pd.DataFrame, markers: pd.DataFrame) -> pd.DataFrame:
    """Patients by genes."""
    return markers.T.groupby(patients["stratum"]).transform("median") < markers.T


def gene_hazards(
    patients: pd.DataFrame, markers: pd.DataFrame, settings: SurvivalSettings, seed: int
) -> pd.DataFrame:
    """A row for each gene, by rising p."""
    outcomes, high = outcomes_of(patients), above_median(patients, markers)
    table = hazard_ratios(patients, markers.to_numpy()).set_axis(markers.index)
    table["logrank_p"] = [outcomes.logrank_p(high[gene].to_numpy()) for gene in high]
    split = hazard_ratios(patients, high.to_numpy(float).T).set_axis(markers.index)
    table = table.join(split.drop(columns="p").add_prefix("median_"))
    if settings.best_cutoff:
        search = CutoffSearch(outcomes, generator(seed, "cutoff"))
        percentiles = markers.T.groupby(patients["stratum"]).rank(pct=True)
        cuts = [search.best(percentiles[gene].to_numpy()) for gene in percentiles]
        table["cutoff_quantile"] = [cut.value for cut in cuts]
        table["cutoff_uncorrected_p"] = [cut.p for cut in cuts]
        table["cutoff_p"] = [cut.corrected_p for cut in cuts]
    table = table.join(_adjusted(patients, markers, settings.covariates or []))
    table["n_high"], table["n_low"] = high.sum(), (~high).sum()
    for name in table.columns.intersection(["p", "logrank_p", "cutoff_p", "adjusted_p"]):
        place = table.columns.get_loc(name) + 1
        table.insert(place, name.removesuffix("p") + "fdr", false_discovery_rate(table[name]))
    if len(failed := table.index[table["p"].isna()]):
        note(f"No hazard ratio for {listing(failed)}: constant, or parting the events perfectly.")
    return table.rename_axis("gene").sort_values(["p", "gene"])


def _adjusted(patients: pd.DataFrame, markers: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """On the patients who have every covariate. No column if there is nothing to adjust for."""
    nothing = pd.DataFrame(index=markers.index)
    if not (covariates := learn_covariates(patients, names)):
        return nothing
    terms, used = covariate_terms(patients, covariates).dropna(), [c.name for c in covariates]
    note(f"Adjusted Cox models leave out {len(patients) - len(terms):,} patients who lack a value.")
    known = patients.loc[terms.index]
    if known["event"].sum() > terms.shape[1]:
        table = hazard_ratios(known, markers[terms.index].to_numpy(), terms)
        if np.isfinite(table["p"]).any():
            table = table.assign(**{"for": ", ".join(used)}).set_axis(markers.index)
            return table.add_prefix("adjusted_")
    caution(
        f"No Cox model could be adjusted for {listing(used)}: {known['event'].sum()} events among "
        f"the {len(known)} patients who have them are too few."
    )
    return nothing
