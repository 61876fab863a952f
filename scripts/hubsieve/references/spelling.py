"""One spelling for each gene, whatever letter case a file gave it."""

import re
import string
import unicodedata

NAME = re.compile(r"\w[\w.@/#*:-]*")
MICRO_RNA = re.compile(r"([A-Z]{3,4}-)?(MIR|LET)-(.+)")
MATURE_STRAND = ("-3P", "-5P", "*")
READING_FRAME = re.compile(r"\b(C(?:\d+|X|Y))ORF(?=\d)")
PROBE_SET = re.compile(r"(_[A-Z])?_[AS]T$")
ASCII_CAPITALS = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)  # β stays β.


def usual_spelling(name: str) -> str:
    """Capitals, but for C1orf112, hsa-mir-205, hsa-miR-205-5p and 1007_s_at.

    Text that is not shaped like a gene's name stays as it is.
    """
    normal = unicodedata.normalize("NFKC", name)  # Some keyboards type full-width letters.
    if not NAME.fullmatch(normal):
        return name
    name = normal.translate(ASCII_CAPITALS)
    if match := MICRO_RNA.fullmatch(name):
        species, family, number = match.groups(default="")
        family = "miR" if family == "MIR" and number.endswith(MATURE_STRAND) else family.lower()
        return f"{species.lower()}{family}-{number.lower()}"
    if "ORF" in name:
        name = READING_FRAME.sub(r"\1orf", name)
    return PROBE_SET.sub(lambda suffix: suffix[0].lower(), name) if "_" in name else name
