"""Ridge Cox regression whose penalty comes from the marginal likelihood.

The ridge is a normal prior on the weights, and its one unknown is the spread of the log hazard
that the genes cause. That spread has a half-normal prior, the weights are integrated out by
Laplace's method, and its posterior mean sets the penalty. This needs no inner folds, so it has
none of their noise.
"""

import numpy as np

from hubsieve.stats.linear import sample_axes
from hubsieve.stats.partial_likelihood import RiskSets, derivatives, maximise

COMPONENTS = 100
SPREADS = np.linspace(0.01, 3, 150)
CLINICAL_PENALTY = 1.0  # A standard normal prior: it matters only for a level with few events.
ROUNDS = 2  # Laplace's method is applied without the genes, then again at the first fit.


class RidgeCox:
    """Takes centred genes by patients, in the risk sets' order, and fits on their leading axes.

    The prior variance of each gene's weight is in proportion to its `freedom`.
    """

    def __init__(self, genes: np.ndarray, freedom: np.ndarray, sets: RiskSets):
        self.genes, self.freedom, self.sets = genes, freedom.astype(genes.dtype), sets
        scaled = genes * np.sqrt(self.freedom)[:, None]
        singular, axes = (part.astype(float) for part in sample_axes(scaled, COMPONENTS))
        real = singular > 1e-2 * singular[0]
        self.singular, self.axes = singular[real], axes[:, real]

    def fit(self, clinical: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights of the genes, and of the standardised clinical terms."""
        count, unweighted = len(self.singular), np.ones(len(self.sets.events))
        total_spread = np.sqrt((self.singular**2).sum() / len(self.axes))
        components = (self.axes * self.singular / total_spread).T
        terms = np.ascontiguousarray(np.vstack([components, clinical]))
        fitted = np.r_[np.zeros(count), clinical_weights(clinical, self.sets)]
        penalty = np.full(len(terms), CLINICAL_PENALTY)
        for _ in range(ROUNDS):
            _, score, information = derivatives(terms, fitted, self.sets, unweighted)
            penalty[:count] = _spread(score + information @ fitted, information, count) ** -2
            fitted = maximise(terms, self.sets, penalty, fitted)[0]
        by_patient = self.axes @ (fitted[:count] / self.singular / total_spread)
        return self.freedom * (self.genes @ by_patient.astype(self.genes.dtype)), fitted[count:]


def clinical_weights(clinical: np.ndarray, sets: RiskSets) -> np.ndarray:
    count = len(clinical)
    return maximise(clinical, sets, np.full(count, CLINICAL_PENALTY), np.zeros(count))[0]


def _spread(score: np.ndarray, information: np.ndarray, count: int) -> float:
    """The spread's posterior mean, from a quadratic likelihood with the genes' terms first."""
    clinical = information[count:, count:] + CLINICAL_PENALTY * np.eye(len(score) - count)
    explained = np.linalg.solve(clinical, information[count:, :count]).T
    own_information = information[:count, :count] - explained @ information[count:, :count]
    strengths, directions = np.linalg.eigh(own_information)
    signals = (score[:count] - explained @ score[count:]) @ directions
    variances = SPREADS[:, None] ** 2
    widening = 1 + variances * strengths
    evidence = (variances * signals**2 / widening - np.log(widening)).sum(axis=1) / 2
    log_posterior = evidence - SPREADS**2 / 2
    return float(np.average(SPREADS, weights=np.exp(log_posterior - log_posterior.max())))
