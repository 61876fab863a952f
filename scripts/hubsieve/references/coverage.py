"""How many of a study's genes a reference knows."""

from collections.abc import Iterable

from hubsieve.messages import caution, listing, note

POOR = 0.1


def report_coverage(name: str, known: Iterable[str], measured: set[str]) -> None:
    known = set(known)
    shared = len(known & measured)
    text = (
        f"{name}: {shared:,} of its {len(known):,} genes are among the {len(measured):,} measured."
    )
    if shared > POOR * min(len(known), len(measured)):
        note(text)
    else:
        caution(f"{text} It has {listing(sorted(known), 3)}; check that both use gene symbols.")
