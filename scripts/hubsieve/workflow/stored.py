"""Read a job's inputs into the library's types."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.files import store
from hubsieve.signatures.registry import Recipe
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Design


def design(path: str) -> Design:
    return Design.from_table(store.read_samples(path))


def dataset(inputs: Any, prefix: str = "") -> Dataset:
    """From the inputs `expression`, `design`, `genes` and perhaps `counts`."""
    expression, counts = store.read_frame(inputs[f"{prefix}expression"]), None
    if path := inputs.get(f"{prefix}counts"):
        counts = store.read_frame(path)
    return Dataset(
        np.ascontiguousarray(expression, dtype=float),
        expression.index,
        design(inputs[f"{prefix}design"]),
        store.read_tsv(inputs[f"{prefix}genes"])["expressed"].to_numpy(),
        None if counts is None or counts.empty else counts.to_numpy(float),
    )


def write_dataset(uncorrected: Dataset, corrected: Dataset, outputs: Any) -> None:
    store.write_matrix(uncorrected.frame(), outputs.uncorrected)
    store.write_matrix(corrected.frame(), outputs.expression)
    store.write_tsv(corrected.design.to_table().rename_axis("sample").reset_index(), outputs.design)
    genes = {"gene": corrected.genes, "expressed": corrected.expressed}
    store.write_tsv(pd.DataFrame(genes), outputs.genes)


def expressed_genes(path: str) -> pd.Index:
    return pd.Index(store.read_tsv(path).query("expressed")["gene"])


def write_tables(tables: Mapping[str, pd.DataFrame], outputs: Any) -> None:
    """Each to the output of its name."""
    for name, table in tables.items():
        write = store.write_frame if outputs[name].endswith(".parquet") else store.write_tsv
        write(table, outputs[name])


def by_name[Content](paths: Iterable[str], read: Callable[[str], Content]) -> dict[str, Content]:
    return {Path(path).stem: read(path) for path in paths}


def by_cohort[Content](job: Any, name: str, read: Callable[[str], Content]) -> dict[str, Content]:
    """An input with a file for each of `params.cohorts`, or with none."""
    if not job.input[name]:
        return {}
    return dict(zip(job.params.cohorts, map(read, job.input[name]), strict=True))


def source_files(inputs: Any) -> Mapping[str, Path]:
    """By role. A link to a download is followed, so that messages name the real file."""
    roles = {role: Path(path) for role, path in inputs.items() if role != "symbols"}
    return {r: p.resolve() if p.name == r and p.is_symlink() else p for r, p in roles.items()}


def symbols(inputs: Any) -> pd.DataFrame:
    return store.read_frame(inputs.symbols) if inputs.get("symbols") else pd.DataFrame()


def folds(path: str, samples: pd.Index) -> np.ndarray:
    """The fold of each of the samples."""
    return store.read_samples(path).loc[samples, "fold"].to_numpy(int)


def layers(inputs: Any) -> list[Dataset]:
    """RNA and miRNA of the samples that have both."""
    rna, mirna = dataset(inputs), dataset(inputs, "mirna_")
    rna = rna.subset(rna.design.samples.isin(mirna.design.samples))
    return [replace(rna, design=replace(rna.design, outcome=mirna.design.outcome)), mirna]


def own_lists(inputs: Any) -> dict[str, pd.Series]:
    """Each of the user's signatures as its measured genes' weights, from the input `lists`."""
    if not inputs.get("lists"):
        return {}
    table = store.read_tsv(inputs.lists).set_index("gene")
    by_name = table.groupby("signature", sort=False)
    return {str(name): own.loc[own["measured"], "weight"] for name, own in by_name}


def recipe(job: Any) -> Recipe:
    return job.params.recipe._replace(lists=own_lists(job.input))
