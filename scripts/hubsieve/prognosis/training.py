"""A training part made ready for Cox models, and the way back from weights to a stored model."""

import numpy as np
import pandas as pd

from hubsieve.messages import InputError
from hubsieve.prognosis.risk_model import DECIMALS, YEARS, RiskModel
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.partial_likelihood import risk_sets
from hubsieve.stats.ridge_cox import RidgeCox
from hubsieve.studies.design import Design

CLIPPED_SHARE = 0.025  # At each end of each gene.
FEWEST_EVENTS = 20
FEWEST_AT_RISK = 10  # No survival is estimated for a time that fewer patients reach.


def too_few_events(follow_up: FollowUp, cohort: str, fewest: int = FEWEST_EVENTS) -> str:
    """Why the cohort cannot answer a question of survival, or "" if it can."""
    events = int(follow_up.event.sum())
    if events >= fewest:
        return ""
    return (
        f"{cohort} has too few events: {events} among {len(follow_up.event):,} patients, where "
        f"{fewest} are needed. Choose an endpoint with more events, such as PFI, or add patients."
    )


def reached_years(follow_up: FollowUp) -> list[int]:
    return [years for years in YEARS if (follow_up.time >= years).sum() >= FEWEST_AT_RISK]


def clipping_limits(values: np.ndarray, share: float) -> tuple[np.ndarray, np.ndarray]:
    """Each row's values that leave this share of the row outside, at each end."""
    outside = int(np.ceil(share * (values.shape[1] - 1)))
    lower, upper = np.sort(values, axis=1)[:, [outside, -1 - outside]].T
    return lower, upper


class Training:
    """Clipped, standardised genes and standardised covariates, in the risk sets' order."""

    def __init__(
        self,
        values: np.ndarray,
        genes: pd.Index,
        design: Design,
        expressed: np.ndarray | None = None,
    ):
        self.genes, self.sets = genes, risk_sets(design.follow_up, design.batches)
        self.design = design.subset(self.sets.order)
        self.lower, self.upper = clipping_limits(values, CLIPPED_SHARE)
        clipped = values.take(self.sets.order, axis=1).astype(float, copy=False)
        clipped.clip(self.lower[:, None], self.upper[:, None], out=clipped)
        self.centres, self.spreads = _standardise(clipped)
        self.values = clipped.astype(np.float32)
        self.clinical = np.array(self.design.covariates.T, dtype=float, order="C")
        self.clinical_centres, self.clinical_spreads = _standardise(self.clinical)
        self.varies = self.upper > self.lower
        # The genes that a model may choose. A named list may use the others too.
        self.candidates = np.flatnonzero(self.varies & (True if expressed is None else expressed))
        if not len(self.candidates):
            raise InputError("No expressed gene varies among the patients. Check the matrix.")

    def ridge(self, rows: np.ndarray) -> RidgeCox:
        """A gene that varies more is measured more surely, so it may take more weight."""
        return RidgeCox(self.values[rows], self.spreads[rows], self.sets)

    def model(
        self, rows: np.ndarray, weights: np.ndarray, clinical: np.ndarray | None = None
    ) -> RiskModel:
        """From weights on the standardised rows, and perhaps on all the clinical terms."""
        rows, weights = rows[weights != 0], weights[weights != 0].astype(float)
        clinical = np.empty(0) if clinical is None else clinical
        terms = slice(len(clinical))
        gene_risk = weights.astype(np.float32) @ self.values[rows]
        risk = (gene_risk + clinical @ self.clinical[terms]).round(DECIMALS)
        return RiskModel(
            genes=self.genes[rows].tolist(),
            lower=self.lower[rows],
            upper=self.upper[rows],
            centres=self.centres[rows],
            weights=weights / self.spreads[rows],
            covariates=self.design.covariates.columns[terms].tolist(),
            covariate_centres=self.clinical_centres[terms],
            covariate_weights=clinical / self.clinical_spreads[terms],
            baseline=_baseline_survival(risk, self.design.follow_up),
            cut=float(np.median(risk)),
            spread=float(risk.std()),
        )


def _standardise(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In place; returns the centres and spreads. A constant row becomes zeros."""
    centres = rows.mean(axis=1)
    rows -= centres[:, None]
    spreads = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1])
    spreads[np.ptp(rows, axis=1) == 0] = np.inf
    rows /= spreads[:, None]
    return centres, spreads


def _baseline_survival(risk: np.ndarray, follow_up: FollowUp) -> np.ndarray:
    """Breslow's estimate over all batches together, as a new sample belongs to none."""
    times, slots = np.unique_inverse(follow_up.time)
    at_risk = np.bincount(slots, np.exp(risk))[::-1].cumsum()[::-1]
    jumps = np.bincount(slots, follow_up.event) / at_risk
    survival = np.exp([-jumps[times <= years].sum() for years in YEARS])
    return np.where(np.isin(YEARS, reached_years(follow_up)), survival, np.nan)
