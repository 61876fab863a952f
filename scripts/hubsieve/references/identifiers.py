"""Database ids of genes, and names that join an id to a symbol."""

import re
import unicodedata

from hubsieve.files.numbers import is_missing

ENTREZ = r"[1-9]\d*"
ENSEMBL_GENE = r"ENS[A-Z]*GR?\d+"
TRANSCRIPT = r"(?:ENS[A-Z]*T|[NX][MR]_)\d+"
GENBANK = r"[A-Z]{1,2}\d{5,6}"
VERSION = r"(?:\.\d+(?:_\d+)?)?"
GENE_ID = re.compile(rf"{ENTREZ}|{ENSEMBL_GENE}|HGNC:\d+")
VERSIONED = re.compile(rf"({ENSEMBL_GENE}|{TRANSCRIPT}){VERSION}|({ENTREZ})\.0+")
# Ids that name no gene by themselves: transcripts, Havana's, and those that StringTie makes up.
OTHER_ID = re.compile(rf"{TRANSCRIPT}|OTT[A-Z]+\d+{VERSION}|(MSTRG|STRG)\.[\d.]+|XLOC_\d+")
JOINED = (
    re.compile(r"(\S+) \((\d+|ENS\S+)\)"),
    re.compile(rf"({ENSEMBL_GENE}{VERSION})[_:](?!PAR_Y)([A-Za-z]\S*)"),
    re.compile(rf"(\S+)[_:]({ENSEMBL_GENE}{VERSION})"),
)
GENCODE_PARTS, GENCODE_SYMBOL = 6, 5  # Transcript, gene, two Havana ids, transcript name, symbol.


def lookup_key(name: str) -> str:
    """Upper case, without an id's version or the decimals that a spreadsheet gave it."""
    name = unicodedata.normalize("NFKC", name).upper()
    match = VERSIONED.fullmatch(name)
    return match[1] or match[2] if match else name


def symbol_and_id(name: str) -> tuple[str, str]:
    """The two sides of `TP53|7157`, `ENSG…|TP53` or `TP53 (7157)`; a side may be empty.

    Any other name is taken for a symbol.
    """
    parts = _parts(name)
    keys = [lookup_key(part) for part in parts]
    gene_id = next((key for key in keys if GENE_ID.fullmatch(key)), "")
    words = [
        part
        for part, key in zip(parts, keys, strict=True)
        if not (GENE_ID.fullmatch(key) or OTHER_ID.fullmatch(key) or is_missing(part))
    ]
    if len(parts) >= GENCODE_PARTS and OTHER_ID.fullmatch(keys[0]):
        return parts[GENCODE_SYMBOL], gene_id
    if len(set(words)) == 1 or (gene_id and not words):
        return (words[0] if words else ""), gene_id
    return name, ""


def _parts(name: str) -> list[str]:
    if "|" in name:
        # RefSeq's annotation gives TP53 the id gene-TP53.
        return [part.strip().removeprefix("gene-") for part in name.split("|")]
    if "ENS" in name or "(" in name:
        for pattern in JOINED:
            if match := pattern.fullmatch(name):
                return list(match.groups())
    return [name]
