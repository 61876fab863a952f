"""What tools call their measures, and which of a file's measures a scale asks for."""

import re
from collections.abc import Iterable

from hubsieve.files.layouts.layout import Head
from hubsieve.files.rows import plain
from hubsieve.messages import InputError, listing

# Plain names, best first.
COUNTS = (
    *("unstranded", "expectedcount", "estcounts", "numreads", "rawcount", "rawcounts"),
    *("rawreadcount", "readcount", "readcounts", "count", "counts"),
)
ABUNDANCES = (
    *("tpm", "tpmunstranded", "scaledestimate", "fpkm", "fpkmunstranded", "rpkm", "cpm", "rpm"),
    *("readspermillionmirnamapped", "normalizedcount", "normalizedcounts", "normalizedreadcount"),
)
SIGNALS = ("avgsignal", "signal", "intensity")
UNDECLARED = ("value", "values", "expression", "expr", "exp", "abundance")
NEVER_WANTED = re.compile(
    r"stranded(first|second)|fpkmuq\w*|(fpkm)?conf(lo|hi)|cov|coverage|isopct|medianlengthnormalized"
    r"|posterior\w+|pme\w+|(tpm|fpkm)c(i|oefficient)\w+"
)
MEASURES = (*COUNTS, *ABUNDANCES, *SIGNALS, *UNDECLARED)
FACTORS = {"scaledestimate": 1e6}  # RSEM's shares of one, as TPM.
# The measures that are joined to samples' names. A space stands for any mark, or none.
AFFIX = (
    "(?:tpm |fpkm |fpkm uq )?unstranded|stranded (?:first|second)|reads per million mirna mapped"
    "|(?:raw |read |expected |est |normalized )?counts?|numreads|scaled estimate"
    "|(?:fpkm )?conf (?:lo|hi)|tpm|[fr]pkm|cpm|cov|(?:avg )?signal"
).replace(" ", "[ ._]?")
MEASURE_FIRST = re.compile(rf"(?P<measure>{AFFIX})[ ._:-]+(?P<sample>.+)", re.IGNORECASE)
MEASURE_LAST = re.compile(rf"(?P<sample>.+?)[ ._:(-]+(?P<measure>{AFFIX})\)?", re.IGNORECASE)


def is_measure(name: str) -> bool:
    return plain(name) in MEASURES or NEVER_WANTED.fullmatch(plain(name)) is not None


def sample_and_measure(name: str) -> tuple[str, str]:
    """The parts of `S1_FPKM` or `AVG_Signal-S1`. The measure is empty if the name has none."""
    match = MEASURE_LAST.fullmatch(name) or MEASURE_FIRST.fullmatch(name)
    return (match["sample"], match["measure"]) if match else (name, "")


def choose_measure(offered: Iterable[str], head: Head) -> str:
    names = {plain(name): name for name in offered}
    wanted = {
        "counts": (*COUNTS, *UNDECLARED),
        "log2": MEASURES if len(names) == 1 else UNDECLARED,
    }.get(head.scale, (*ABUNDANCES, *SIGNALS, *UNDECLARED))
    if chosen := [names[name] for name in wanted if name in names]:
        return chosen[0]
    mend = "Keep one column of values for each sample."
    if any(name in COUNTS for name in names):
        mend = "Set the scale to counts."
    elif any(name in MEASURES for name in names):
        mend = "Set the scale to linear."
    raise InputError(
        f"{head.grid.path}: the scale is {head.scale}, but the file holds "
        f"{listing(names.values())}. {mend}"
    )
