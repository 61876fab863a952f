"""Read a job's inputs into the library's types."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from hubsieve.files import store
from hubsieve.studies.dataset import Dataset

Content = TypeVar("Content")


def dataset(inputs: Any, prefix: str = "") -> tuple[Dataset, pd.DataFrame]:
    """From the inputs `expression`, `samples` and perhaps `counts`; with the sample table."""
    samples = store.read_samples(inputs[f"{prefix}samples"])
    counts = store.read_frame(paths[0]) if (paths := inputs.get(f"{prefix}counts")) else None
    return Dataset.of(store.read_frame(inputs[f"{prefix}expression"]), samples, counts), samples


def by_name(paths: Iterable[str], read: Callable[[str], Content]) -> dict[str, Content]:
    return {Path(path).stem: read(path) for path in paths}


def by_cohort(job: Any, name: str, read: Callable[[str], Content]) -> dict[str, Content]:
    """An input with a file for each of `params.cohorts`."""
    return dict(zip(job.params.cohorts, map(read, job.input[name]), strict=True))


def source_files(inputs: Any) -> Mapping[str, Path]:
    """By role. A link to a download is followed, so that messages name the real file."""
    roles = {role: Path(path) for role, path in inputs.items() if role != "symbols"}
    return {r: p.resolve() if p.name == r and p.is_symlink() else p for r, p in roles.items()}


def symbols(inputs: Any) -> pd.DataFrame:
    return store.read_frame(inputs.symbols) if inputs.get("symbols") else pd.DataFrame()


def folds(inputs: Any, samples: pd.DataFrame) -> np.ndarray:
    """The fold of each of the samples."""
    return store.read_samples(inputs.folds).loc[samples.index, "fold"].to_numpy(int)


def layers(inputs: Any) -> tuple[list[Dataset], pd.DataFrame]:
    """RNA and miRNA of the samples that have both, with their sample table."""
    (rna, every), (mirna, shared) = dataset(inputs), dataset(inputs, "mirna_")
    rna = replace(
        rna.subset(every.index.isin(shared.index)), classes=mirna.classes, codes=mirna.codes
    )
    return [rna, mirna], shared
