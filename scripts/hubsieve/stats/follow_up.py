"""What happened to each patient, and when."""

from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True)
class FollowUp:
    time: np.ndarray  # years
    event: np.ndarray  # 1 for an event at that time, 0 for censoring

    def subset(self, keep: np.ndarray) -> Self:
        return type(self)(self.time[keep], self.event[keep])
