"""How far a model's scores deserve belief, judged by how it did on held-out patients."""

from dataclasses import dataclass

import numpy as np
from scipy import special

SCALES = np.geomspace(0.01, 3, 200)
BEST_ACCURACY = 0.99


@dataclass(frozen=True)
class Trust:
    scale: float = 1.0  # Multiplies the panel's scores.
    accuracy: float = BEST_ACCURACY  # Balanced, held out. The model of ranks may claim no more.

    def rank_scale(self, scores_of_means: np.ndarray) -> float:
        """For a discriminant with these scores at the class means, classes by classes."""
        others = np.where(np.eye(len(scores_of_means)), -np.inf, scores_of_means).max(axis=0)
        claimed = np.median(np.diag(scores_of_means) - others)
        # Normal classes that are told apart with this accuracy lie so far apart in log odds.
        earned = 2 * special.ndtri(np.clip(self.accuracy, 0.55, BEST_ACCURACY)) ** 2
        return float(min(1, earned / claimed)) if claimed > 0 else 1.0


def learn_trust(scores: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> Trust:
    """The scale of least log loss. `scores` are held out, classes by samples.

    As in Platt's method, one imagined error keeps a perfect record from meaning certainty.
    """
    doubt = 1 / (len(codes) + 2)
    truth = codes == np.arange(len(scores))[:, None]
    targets = np.where(truth, 1 - doubt, doubt / (len(scores) - 1)) * weights
    losses = [-(targets * special.log_softmax(scale * scores, axis=0)).sum() for scale in SCALES]
    accuracy = (scores.argmax(axis=0) == codes) @ weights
    return Trust(float(SCALES[np.argmin(losses)]), float(accuracy))
