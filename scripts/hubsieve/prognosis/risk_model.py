"""A fitted risk model: plain data that predicts each sample by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import pandas as pd

MODEL_TITLES = {
    "genes": "Genes",
    "panel": "Panel",
    "clinical": "Clinical",
    "genes+clinical": "Genes and clinical",
    "lasso": "Lasso",
    "elastic_net": "Elastic net",
    "signed_mean": "Signed mean",
}
YEARS = (1, 3, 5)
DECIMALS = 10  # Rounding in a sum must not break a tie between equal patients.


@dataclass(frozen=True)
class RiskModel:
    """Risk is the log hazard against the average training patient."""

    genes: list[str]
    lower: np.ndarray  # Each gene's log2 values are clipped to these limits.
    upper: np.ndarray
    centres: np.ndarray
    weights: np.ndarray  # Per log2 unit.
    covariates: list[str]
    covariate_centres: np.ndarray
    covariate_weights: np.ndarray
    baseline: np.ndarray  # Survival at YEARS for a risk of 0; NaN beyond the follow-up.
    cut: float  # The training patients' median risk; the high-risk group lies above it.
    spread: float  # The standard deviation of their risks.

    def gene_risk(self, values: np.ndarray, genes: pd.Index, clip: bool = True) -> np.ndarray:
        """The genes' part of the risk. An absent gene or value counts as average."""
        rows = genes.get_indexer(self.genes)
        found = rows >= 0
        own = np.asarray(values[rows[found]], dtype=float)
        if clip:
            own.clip(self.lower[found, None], self.upper[found, None], out=own)
        own -= self.centres[found, None]
        own[np.isnan(own)] = 0
        return self.weights[found] @ own

    def clinical_risk(self, covariates: pd.DataFrame) -> np.ndarray:
        """The covariates' part of the risk. An absent term or value counts as average."""
        terms = covariates.reindex(columns=self.covariates).to_numpy(float)
        return np.nan_to_num(terms - self.covariate_centres) @ self.covariate_weights

    def predict(
        self,
        values: np.ndarray,
        genes: pd.Index,
        covariates: pd.DataFrame | None = None,
        own_platform: bool = True,
    ) -> pd.DataFrame:
        """For each column of `values`: risk, gene_risk, score, risk_group, and survival at YEARS.

        The score is the risk's distance above the cut, in training standard deviations. Another
        platform shifts each gene by an unknown amount. That leaves the order of the risks alone
        unless values are clipped, so they are not; but no group or survival can be given.
        """
        gene_risk = self.gene_risk(values, genes, clip=own_platform)
        clinical_risk = 0 if covariates is None else self.clinical_risk(covariates)
        risk = (gene_risk + clinical_risk).round(DECIMALS)
        score = (risk - self.cut) / (self.spread or 1)
        table = pd.DataFrame({"risk": risk, "gene_risk": gene_risk, "score": score})
        table["risk_group"] = np.where(risk > self.cut, "high", "low") if own_platform else ""
        for years, survival in zip(YEARS, self.baseline, strict=True):
            table[f"survival_{years}y"] = survival ** np.exp(risk) if own_platform else np.nan
        return table

    def coverage(self, genes: pd.Index) -> float:
        """The share of the model's weight that these genes carry; 1 if it uses no gene."""
        sizes = np.abs(self.weights) * (self.upper - self.lower)
        found = genes.get_indexer(self.genes) >= 0
        return float(sizes[found].sum() / sizes.sum()) if self.genes else 1.0

    def to_dict(self) -> dict[str, Any]:
        """Strict JSON's types: a missing number is None."""
        return {
            name: np.where(np.isnan(value), np.array(None), value).tolist()
            if isinstance(value, np.ndarray)
            else value
            for name, value in vars(self).items()
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        arrays = [field.name for field in fields(cls) if field.type is np.ndarray]
        return cls(**{**stored, **{name: np.array(stored[name], dtype=float) for name in arrays}})
