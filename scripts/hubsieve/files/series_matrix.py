"""GEO's series matrix: sample fields on top, then a table of probes by samples."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from hubsieve.files.matrices import matrix_of
from hubsieve.files.rows import Row
from hubsieve.files.text import read_text
from hubsieve.messages import InputError

BEGIN, END = "!series_matrix_table_begin", "!series_matrix_table_end"


class SeriesMatrix:
    def __init__(self, path: Path):
        self.path = path
        text = read_text(path)
        # Bare carriage returns occur inside quoted cells; only a line feed ends a line.
        self.lines = text.replace("\r", "").split("\n") if "\n" in text else text.split("\r")
        marks = {line.strip('"\t ').lower(): n for n, line in enumerate(self.lines) if "!" in line}
        if BEGIN not in marks or END not in marks:
            raise InputError(
                f"{path} is not a whole GEO series matrix: it lacks the line "
                f"{END if BEGIN in marks else BEGIN}. Fetch it again."
            )
        self.begin, self.end = marks[BEGIN], marks[END]

    @property
    def has_values(self) -> bool:
        return sum(bool(line.strip()) for line in self.lines[self.begin + 1 : self.end]) > 1

    @property
    def platform(self) -> str:
        fields = self.fields()
        if "platform_id" not in fields:
            raise InputError(f"{self.path} names no platform. Give the cohort an annotation file.")
        return fields["platform_id"].iloc[0]

    def fields(self) -> pd.DataFrame:
        """A row per sample. Each `key: value` characteristic goes under its own lower-case key."""
        columns: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for _, (key, *cells) in self._rows(0, self.begin):
            if not key.lower().startswith("!sample_"):
                continue
            field = key.lower().removeprefix("!sample_").removesuffix("_ch1")
            for sample, cell in enumerate(cells):
                name, value = field, cell
                if field.startswith("characteristics") and ":" in cell:
                    name, value = cell.split(":", 1)
                    name = name.strip().lower() + field.removeprefix("characteristics")
                if value.strip():
                    columns[name][sample].append(value.strip())
        if "geo_accession" not in columns:
            raise InputError(f"{self.path} has no !Sample_geo_accession line. Fetch it again.")
        joined = {
            name: {sample: "; ".join(values) for sample, values in column.items()}
            for name, column in columns.items()
        }
        table = pd.DataFrame(joined).sort_index().fillna("")
        return table.set_index(table["geo_accession"].rename(None))

    def values(self) -> pd.DataFrame:
        rows = self._rows(self.begin + 1, self.end)
        return matrix_of([cell.strip() for cell in next(rows)[1]], rows, self.path)

    def _rows(self, start: int, stop: int) -> Iterator[Row]:
        for number in range(start, stop):
            if self.lines[number].strip():
                yield number + 1, next(csv.reader([self.lines[number]], delimiter="\t"))
