"""Samples that a tool named after their files: `bam/T1.sorted.bam`, or `T1/quant.sf`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

import pandas as pd

from hubsieve.cohorts.matching import id_columns, match_key
from hubsieve.files.layouts.measures import MEASURES, sample_and_measure
from hubsieve.files.rows import plain
from hubsieve.messages import listing, note

ALIGNMENT = re.compile(r".*\.(bam|sam|cram)", re.IGNORECASE)
ENDING = re.compile(
    r"(^|[._-])(gz|bz2|xz|bam|sam|cram|tsv|csv|txt|tab|ctab|out|sf|results|gct|xlsx?|parquet"
    r"|sort(ed)?|sortedByCoord|markdup|dedup|rmdup|unique|trimmed|star|hisat2?|accepted_hits"
    r"|quant|genes?|abund(ance)?s?|t_data|fpkm_tracking|htseq|featurecounts|counts?|rsem|raw"
    r"|rna_seq|augmented|stringtie|fpkm|tpm)$|[._-]?(Aligned|ReadsPerGene)$",
    re.IGNORECASE,
)
GEO_SAMPLE = re.compile(r"GSM\d+")


def tidy_names(names: Sequence[str], tables: Sequence[pd.DataFrame], where: str) -> list[str]:
    """A matrix's sample names, without what tools add, unless a table lists them with it."""
    paths = [name for name in names if ALIGNMENT.fullmatch(name)]
    renamed = dict(zip(paths, names_of_files(paths, tables, where), strict=True))
    if not paths and all(plain(sample_and_measure(name)[1]) in MEASURES for name in names):
        listed = _listed_ids(tables)
        renamed = {n: sample_and_measure(n)[0] for n in names if match_key(n) not in listed}
    return [renamed.get(name, name) for name in names]


def names_of_files(paths: Sequence[str], tables: Sequence[pd.DataFrame], where: str) -> list[str]:
    """What a table calls each file's sample; else the file's name without its endings."""
    if not paths:
        return []
    files = [PurePosixPath(path.replace("\\", "/")) for path in paths]
    stems = [_stem(file) for file in files]
    if len(set(stems)) < len(stems):
        folders = [file.parent.name for file in files]
        stems = folders if len(set(folders)) == len(folders) else list(paths)
    stems = _listed_parts(stems, _listed_ids(tables))
    in_tables = listed_files(paths, tables)
    names = [in_tables.get(path, stem) for path, stem in zip(paths, stems, strict=True)]
    examples = (f"{path} is {name}" for path, name in zip(paths, names, strict=True))
    if len(paths) > 1:  # Else a folder would give a note for each of its files.
        note(f"{where}: samples are named after their files: {listing(examples, 3)}.")
    return names


def listed_files(paths: Sequence[str], tables: Sequence[pd.DataFrame]) -> dict[str, str]:
    """The sample of each file that a table names, as GDC's sample sheet does."""
    spellings: dict[str, list[str]] = {}
    for path in paths:
        file = PurePosixPath(path.replace("\\", "/"))
        for spelling in {path, file.name, f"{file.parent.name}/{file.name}"}:
            spellings.setdefault(spelling.removesuffix(".gz"), []).append(path)
    files = {spelling: found[0] for spelling, found in spellings.items() if len(found) == 1}

    def file_of(cell: str) -> str | None:
        cell = cell.removesuffix(".gz")
        return files.get(cell) or files.get(cell.rpartition("/")[2])

    samples: dict[str, str] = {}
    for table in tables:
        for column in table:
            found = table[column].map(file_of)
            if found.notna().any():
                ids = table[_id_column(table, column)]
                samples |= dict(zip(found.dropna(), ids[found.notna()], strict=True))
    return samples


def _id_column(table: pd.DataFrame, file_column: str) -> str:
    first, *others = id_columns(table)
    unnamed = first == file_column and "file" in first.lower()
    return others[0] if unnamed and others else first


def _stem(file: PurePosixPath) -> str:
    for name in (file.name, *(parent.name for parent in file.parents)):
        while (shorter := ENDING.sub("", name)) != name:
            name = shorter
        if name:
            return name
    return file.name


def _listed_ids(tables: Sequence[pd.DataFrame]) -> dict[str, str]:
    return {match_key(name): name for table in tables for name in table[id_columns(table)[0]]}


def _listed_parts(stems: list[str], listed: dict[str, str]) -> list[str]:
    """`T1_S3_L001` is T1 if a table lists T1, and no other file's name holds it too.

    So is `X.data.T1`, which R makes of a path.
    """

    def listed_part(stem: str) -> str:
        marks = [mark.start() for mark in re.finditer(r"[._-]", stem)]
        parts = [stem, *(stem[:mark] for mark in reversed(marks))]
        parts += [stem[mark + 1 :] for mark in marks if stem[mark] == "."]
        return next((p for p in parts if match_key(p) in listed or GEO_SAMPLE.fullmatch(p)), stem)

    parts = [listed_part(stem) for stem in stems]
    uses = Counter(parts)
    return [part if uses[part] == 1 else stem for part, stem in zip(parts, stems, strict=True)]
