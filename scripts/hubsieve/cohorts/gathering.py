"""The values of a file, or of a folder of files, as genes by named samples."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.matching import id_columns
from hubsieve.cohorts.orientation import genes_in_rows, say_if_unlike_samples
from hubsieve.cohorts.sample_names import listed_files, names_of_files, tidy_names
from hubsieve.files import limits
from hubsieve.files.folders import sample_files
from hubsieve.files.matrices import Matrix, read_matrix
from hubsieve.messages import InputError, caution, listing, note


@dataclass(frozen=True)
class Gatherer:
    scale: str
    own_ids: bool  # Whether an annotation will name the genes.
    tables: Sequence[pd.DataFrame] = ()  # Those that describe the samples.
    samples_in: str | None = None

    def read_file(self, path: Path) -> Matrix:
        matrix = self._read(path, path.name)
        if matrix.of_one_sample:
            raise InputError(
                f"{path} holds the values of one sample. To merge such files, put every sample's "
                "in a folder, and name that folder in place of the file."
            )
        return matrix

    def read_files(self, paths: Sequence[Path], where: str) -> list[Matrix]:
        """A matrix for each list of genes that the files have: usually one."""
        matrices: list[Matrix] = []
        gene_lists: dict[bytes, pd.Index] = {}
        size = 0
        for path in paths:
            matrix = self._read(path, where)
            size += matrix.values.size
            limits.require_at_most(limits.MAX_VALUES, size, "values", Path(where))
            # Thousands of files share one list of genes, which is kept once.
            values = matrix.values.sort_index(kind="stable")
            key = hashlib.sha256("\n".join(values.index).encode()).digest()
            values.index = gene_lists.setdefault(key, values.index)
            matrices.append(replace(matrix, values=values))
        self._name_lone_samples(dict(zip(map(str, paths), matrices, strict=True)), where)
        groups = [[m for m in matrices if m.values.index is genes] for genes in gene_lists.values()]
        return [
            replace(group[0], values=pd.concat([m.values for m in group], axis=1))
            for group in groups
        ]

    def _read(self, path: Path, where: str) -> Matrix:
        matrix = read_matrix(path, self.scale, self.own_ids)
        if matrix.reading:
            note(f"{where}: {matrix.reading}.")
        values = matrix.values
        if matrix.may_be_transposed:
            listed = [name for table in self.tables for name in table[id_columns(table)[0]]]
            values = genes_in_rows(values, listed, self.samples_in, path.name)
        elif self.samples_in == "rows" and not matrix.of_one_sample:
            values = values.T
        values.columns = pd.Index(tidy_names(list(values.columns), self.tables, where))
        say_if_unlike_samples(values.columns, path.name)
        return replace(matrix, values=values)

    def _name_lone_samples(self, matrices: dict[str, Matrix], where: str) -> None:
        """A file's only sample takes the file's name, unless it has one of its own."""
        lone = {path: m.values for path, m in matrices.items() if m.values.shape[1] == 1}
        uses = Counter(values.columns[0] for values in lone.values())
        listed = listed_files(list(lone), self.tables)
        unnamed = [
            path
            for path, values in lone.items()
            if path in listed or not values.columns[0] or uses[values.columns[0]] > 1
        ]
        for path, name in zip(unnamed, names_of_files(unnamed, self.tables, where), strict=True):
            lone[path].columns = pd.Index([name])


def files_in(folder: Path, others: Sequence[Path] = (), mirna: bool = False) -> list[Path]:
    """The samples' files, apart from `others`, which the config gives another role."""
    taken = {path.resolve() for path in others}
    files = [path for path in sample_files(folder, mirna) if path.resolve() not in taken]
    if not files:
        raise InputError(
            f"The folder {folder} holds no table of a sample's values. Unpack any archive in it, "
            "and give the files an ending such as .tsv or .txt."
        )
    note(f"{folder.name}: {len(files):,} files were read, such as {files[0].name}.")
    return files


def side_by_side(matrices: list[Matrix], where: str) -> Matrix:
    """On all the genes that any has."""
    if len(matrices) == 1:
        return matrices[0]
    frames = [matrix.values for matrix in matrices]
    numbered = [f.set_index(f.groupby(level=0).cumcount(), append=True) for f in frames]
    values = pd.concat(numbered, axis=1).droplevel(1)
    sizes = (f"{frame.columns[0]} has {len(frame):,}" for frame in sorted(frames, key=len))
    caution(
        f"{where}: the files do not all list the same genes. Of {len(values):,}, "
        f"{listing(sizes, 4)}. Check that none is cut off, and that all share one annotation."
    )
    return replace(matrices[0], values=values)
