"""GEO's series matrix: sample fields on top, then a table of probes by samples."""

import csv
import re
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path

import pandas as pd

from hubsieve.files.grids import PREVIEW, TextGrid
from hubsieve.files.layouts.layout import GeneColumns, Layout, Preview
from hubsieve.files.matrices import matrix_of
from hubsieve.files.soft import marker_line, soft_lines
from hubsieve.files.text import decode, read_bytes, unpacked
from hubsieve.messages import InputError

BEGIN, END = "!series_matrix_table_begin", "!series_matrix_table_end"
KEY = r"\s*[^\W\d](?:[^:=;,()]|\([^():]*\)){0,60}"
# Submitters also put several `key: value` pairs in one cell.
NEXT_PAIR = re.compile(rf";(?={KEY}[:=](?!/))|,(?={KEY}: )(?![^(]*\))")
PAIR = re.compile(rf"([^:]+):(?!//)(.*)|({KEY})=(.*)")
NEEDED_FIELDS = ("geo_accession", "platform_id")


class SeriesMatrix:
    def __init__(self, path: Path):
        self.path = path
        self.lines = soft_lines(decode(read_bytes(path), path), path)
        begin, end = marker_line(self.lines, BEGIN), marker_line(self.lines, END)
        if begin is None or end is None:
            raise InputError(
                f"{path} is not a whole GEO series matrix: it lacks the line "
                f"{BEGIN if begin is None else END}. Fetch it again."
            )
        self.begin, self.end = begin, end

    @property
    def has_values(self) -> bool:
        return sum(bool(line.strip()) for line in self.lines[self.begin + 1 : self.end]) > 1

    def scale_meant_by(self, scale: str) -> str:
        """Linear values are an array's intensities, unless the samples were sequenced."""
        kinds = self._sample_lines.get("type", [])
        sequenced = "library_strategy" in self._sample_lines or any("SRA" in row for row in kinds)
        return "intensity" if scale == "linear" and not sequenced else scale

    @property
    def platform(self) -> str:
        fields = self.fields()
        if "platform_id" not in fields:
            raise InputError(f"{self.path} names no platform. Give the cohort an annotation file.")
        return fields["platform_id"].iloc[0]

    def fields(self) -> pd.DataFrame:
        """A row per sample. Each `key: value` characteristic goes under its own lower-case key.

        Where GEO has a field of that name too, such as `type`, GEO's becomes `geo_type`.
        """
        if "geo_accession" not in self._sample_lines:
            raise InputError(f"{self.path} has no !Sample_geo_accession line. Fetch it again.")
        entries = []
        for field, rows in self._sample_lines.items():
            for cells in rows:
                for sample, cell in enumerate(cells):
                    entries += [(sample, *entry) for entry in _entries(field, cell)]
        stated = {name for _, name, _, is_stated in entries if is_stated}
        columns: dict[str, dict[int, str]] = defaultdict(dict)
        for sample, name, value, is_stated in entries:
            if name in stated and is_stated == (name in NEEDED_FIELDS):
                name = f"stated_{name}" if is_stated else f"geo_{name}"
            if value:
                earlier = columns[name].get(sample)
                columns[name][sample] = f"{earlier}; {value}" if earlier else value
        table = pd.DataFrame(columns).sort_index().fillna("")
        return table.set_index(table["geo_accession"].rename(None))

    def values(self) -> pd.DataFrame:
        if not self.has_values:
            raise InputError(f"{self.path} has no values. Use the series' counts file.")
        # Blank lines in place of the fields keep the table's line numbers.
        lines = [""] * (self.begin + 1) + self.lines[self.begin + 1 : self.end]
        grid = TextGrid(lines, self.path)
        (_, first), *body = islice(grid.rows(), PREVIEW)
        header = [cell.strip() for cell in first]
        samples = {index: name for index, name in enumerate(header) if index and name}
        layout = Layout(Preview(self.path, header, body), GeneColumns(0), samples)
        return matrix_of(grid, layout, own_ids=True).values

    @cached_property
    def _sample_lines(self) -> dict[str, list[list[str]]]:
        """Each field's lines, with a cell for each sample."""
        found = defaultdict(list)
        for line in filter(str.strip, self.lines[: self.begin]):
            key, *cells = next(csv.reader([line.strip(" ")], delimiter="\t", skipinitialspace=True))
            key = key.strip().lower()
            if key.startswith("!sample_"):
                field = key.removeprefix("!sample_").removesuffix("_ch1")
                found[field].append([cell.strip() for cell in cells])
        return dict(found)


def is_series_matrix(path: Path) -> bool:
    with unpacked(path) as stream:
        return b"!series_" in stream.read(200).lower()


def _entries(field: str, cell: str) -> list[tuple[str, str, bool]]:
    """A cell's names and values, and whether the submitter chose the name."""
    if not field.startswith("characteristics"):
        return [(field, cell, False)]
    entries = []
    for part in NEXT_PAIR.split(cell):
        if match := PAIR.fullmatch(part):
            key, value = (group.strip() for group in match.groups() if group is not None)
            entries.append((key.lower() + field.removeprefix("characteristics"), value, True))
        else:
            entries.append((field, part.strip(), False))
    return entries
