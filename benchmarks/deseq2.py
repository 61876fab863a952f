"""DESeq2 beside PyDESeq2's default back end, R's DESeq2, and that with glmGamPoi."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydeseq2.dds import DeseqDataSet

from benchmarks import inputs
from benchmarks.measure import Measured
from benchmarks.steps import THREADS, Sides, Step
from hubsieve.stats.deseq2.fit import CountFit, fit_counts
from hubsieve.stats.linear import one_hot
from hubsieve.studies.dataset import Dataset

IN_R = ("deseq2_r", "deseq2_glmgampoi")


def tumour_counts() -> tuple[np.ndarray, np.ndarray]:
    """Genes with reads, and class codes: real lung if HUBSIEVE_DATA is set, else simulated."""
    if folder := os.environ.get("HUBSIEVE_DATA"):
        parts = [inputs.tcga(Path(folder), c).counts.filter(regex="-01$") for c in ("LUAD", "LUSC")]
        counts = pd.concat(parts, axis=1).to_numpy(int)
        codes = np.repeat([0, 1], [part.shape[1] for part in parts])
    else:
        counts = np.random.default_rng(0).poisson(2 ** inputs.simulated(19_500, 1014))
        codes = np.arange(1014) % 2
    return counts[counts.any(axis=1)], codes


def ours(counts: np.ndarray, codes: np.ndarray) -> CountFit:
    return fit_counts(counts, one_hot(codes), None, THREADS)


def default_back_end(counts: np.ndarray, codes: np.ndarray) -> np.ndarray:
    table = pd.DataFrame(counts.T).rename(index=str, columns=str)
    samples = pd.DataFrame({"label": codes}, table.index)
    model = DeseqDataSet(
        counts=table, metadata=samples, design="~label", n_cpus=THREADS, quiet=True, low_memory=True
    )
    model.deseq2()
    return model.varm["LFC"]["label"].to_numpy() / np.log(2)


def r_deseq2(mode: str, counts: np.ndarray, codes: np.ndarray) -> Measured:
    with tempfile.NamedTemporaryFile() as file:
        np.r_[counts.shape, codes, counts.ravel(order="F")].astype(np.int32).tofile(file.name)
        command = ["Rscript", str(Path(__file__).with_suffix(".R")), mode, file.name, str(THREADS)]
        subprocess.run(command, check=True)
        seconds, megabytes, *changes = np.fromfile(file.name)
    return Measured(np.array(changes), seconds, megabytes)


def beside(peer: Callable[[np.ndarray, np.ndarray], Any], data: Dataset) -> Sides:
    counts, codes = tumour_counts()
    ours(counts[:100], codes)  # Loads the kernels.
    return partial(ours, counts, codes), partial(peer, counts, codes)


def share_alike(fit: CountFit, theirs: np.ndarray, genes: np.ndarray) -> float:
    """2% is the tolerance of PyDESeq2's tests; fold changes near zero may differ by 0.001."""
    change = fit.contrast(np.array([-1, 1]))[0]
    return np.isclose(change, theirs, rtol=0.02, atol=1e-3)[genes].mean()


def all_alike(fit: CountFit, theirs: np.ndarray) -> tuple[bool, str]:
    share = share_alike(fit, theirs, np.isfinite(theirs))
    return share >= 0.99, f"{share:.2%} of fold changes within 2%"


def plain_genes_alike(fit: CountFit, theirs: np.ndarray) -> tuple[bool, str]:
    """The glmGamPoi mode replaces no outliers, and differs at the lowest counts."""
    plain = ~fit.replaced & (fit.means >= 10)
    share = share_alike(fit, theirs, plain)
    which = f"the {plain.sum():,} genes with a mean of 10 or more and no outlier"
    return share >= 0.99, f"{share:.2%} of fold changes within 2%, of {which}"


TITLE = "DESeq2, 19,400 x 1,014"
STEPS = {
    "deseq2": Step(
        TITLE, "PyDESeq2's default back end", partial(beside, default_back_end), all_alike
    ),
    "deseq2_r": Step(
        TITLE, "R DESeq2", partial(beside, partial(r_deseq2, "parametric")), all_alike
    ),
    "deseq2_glmgampoi": Step(
        TITLE,
        "R DESeq2 with glmGamPoi",
        partial(beside, partial(r_deseq2, "glmGamPoi")),
        plain_genes_alike,
    ),
}
