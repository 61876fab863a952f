"""Which cohorts of a series may be pooled, and why the others may not."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from hubsieve.messages import caution, listing
from hubsieve.series.member import Member
from hubsieve.series.names import APART, LEVEL, NO_ANSWER, POOLED
from hubsieve.series.shared_patients import Shared

MOST_SHARED = 0.05  # Of a cohort's samples. So few hardly narrow a pooled interval.
COLUMNS = [
    *("cohort", "status", "reason", "patients", "samples", "events", "comparison", "adjusted_for"),
    *("genes_tested", "genes_found"),
]


def reasons_apart(members: Sequence[Member], shared: Shared) -> dict[str, str]:
    """By cohort. The comparison that most cohorts make is pooled, the largest cohorts first."""
    by_contrast: dict[tuple[str, ...], list[Member]] = {}
    for member in sorted(members, key=lambda member: -member.patients):
        by_contrast.setdefault(member.contrast, []).append(member)
    usual = max(by_contrast.values(), key=len, default=[])
    reasons, pooled = {}, list[Member]()
    for member in usual:
        overlap = {other.cohort: shared[member.cohort, other.cohort] for other in pooled}
        seen = np.any([np.zeros(len(member.design.patients)), *overlap.values()], axis=0)
        others = listing(cohort for cohort, samples in overlap.items() if samples.any())
        sharing = f"{seen.sum():,} of its {len(seen):,} samples are of patients in {others} too"
        if seen.mean() > MOST_SHARED:
            reasons[member.cohort] = f"{sharing}."
            continue
        if seen.any():
            caution(f"{member.cohort} is pooled, though {sharing}.")
        pooled.append(member)
    for member in members:
        if member.contrast != usual[0].contrast:
            reasons[member.cohort] = (
                f"It compares {member.comparison}, but {usual[0].cohort} {usual[0].comparison}. "
                "Name the `case`, and give the cohorts the same classes, as with `where`."
            )
    if len(pooled) == 1:
        reasons[pooled[0].cohort] = "No other cohort answers this question in other patients."
    return reasons


def cohort_table(
    members: Sequence[Member], apart: Mapping[str, str], unanswered: Mapping[str, str]
) -> pd.DataFrame:
    rows: list[Mapping[str, object]] = [
        {"cohort": cohort, "status": NO_ANSWER, "reason": reason}
        for cohort, reason in unanswered.items()
    ]
    rows += [_row(member, apart.get(member.cohort, "")) for member in members]
    return pd.DataFrame(rows, columns=COLUMNS).sort_values("cohort")


def _row(member: Member, reason: str) -> dict[str, object]:
    row = {
        "cohort": member.cohort,
        "status": APART if reason else POOLED,
        "reason": reason,
        "patients": member.patients,
        "samples": len(member.design.patients),
        "comparison": member.comparison,
        "adjusted_for": ";".join(member.covariates),
    }
    if not member.classes:
        row["events"] = int(member.design.follow_up.event.sum())
    if len(member.tests):
        row["genes_tested"] = len(member.tests)
        row["genes_found"] = int((member.tests["fdr"] < LEVEL).sum())
    return row
