"""Classes on another platform, from the ranks within a sample.

Each gene reads too high or too low there by an amount that one sample cannot show. The linear
discriminant counts that as noise, so it leans on genes that differ greatly, and on many of them.
"""

import numpy as np

from hubsieve.models.profile import Profile
from hubsieve.signatures.classifier import Classifier

GENES_PER_CLASS = 100
PROBE_ERROR = 0.5  # As a share of the spread between genes' levels: levels correlate at about 0.9.
RANK_ERROR = 0.25  # Likewise, for an error of level or slope that all of a sample's genes share.


def marker_genes(profile: Profile) -> list[str]:
    """For each class, the genes that set it furthest above and below the others."""
    spread = np.sqrt(_probe_error(profile) ** 2 + profile.spread**2 - profile.means.var(axis=1))
    contrasts = (profile.means - profile.level[:, None]) / spread[:, None]
    order, half = np.argsort(contrasts, axis=0, kind="stable"), GENES_PER_CLASS // 2
    return profile.genes[np.union1d(order[:half], order[-half:])].tolist()


def rank_classifier(profile: Profile, genes: list[str], classes: list[str]) -> Classifier:
    """For values from `profile.by_rank`. Every class counts as equally likely."""
    own, error = profile.only(profile.genes.get_indexer(genes)), _probe_error(profile)
    from_middle = own.level - profile.level.mean()
    shared = RANK_ERROR * np.c_[np.full(len(genes), profile.level.std()), from_middle]
    factors, variances = np.c_[own.loadings, shared], own.noise**2 + error**2
    # Woodbury's identity gives the inverse covariance without a genes-by-genes matrix.
    weighted = factors / variances[:, None]
    core = np.eye(factors.shape[1]) + factors.T @ weighted
    gaps = own.means - own.level[:, None]
    slopes = gaps / variances[:, None] - weighted @ np.linalg.solve(core, weighted.T @ gaps)
    intercepts = -(slopes * (own.level[:, None] + gaps / 2)).sum(axis=0)
    return Classifier(genes, classes, slopes.T, intercepts)


def _probe_error(profile: Profile) -> float:
    return PROBE_ERROR * float(profile.level.std())
