"""Co-expression modules beside R's WGCNA: `python -m benchmarks.modules [PART...]`.

quality  BRCA, HNSC, LUAD and LUSC, with WGCNA at the best of four settings for each measure
time     the time alone, on LUAD
large    20,000 simulated genes by 10,000 samples

With no part named, all but `time` run. The first two need HUBSIEVE_DATA and R.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import measure
from benchmarks.module_quality import Judge, agreement, agreement_where_placed
from hubsieve.coexpression.modules import GENES, find_modules
from hubsieve.cohorts.scale import log2_of_counts
from hubsieve.parallel import blocks

CANCERS = ("BRCA", "HNSC", "LUAD", "LUSC")
THREADS = int(os.environ.get("OMP_NUM_THREADS", "2"))
LARGE = (20_000, 10_000)
PROGRAMMES = 100
TARGETS = {
    "F1 against STRING": "2.5x",
    "Gene sets enriched": "1.15x",
    "Agreement of halves": "Higher",
}


def variable_genes(folder: Path, cancer: str) -> pd.DataFrame:
    """Primary tumours, on the most variable of the genes with 10 reads in half of them."""
    counts = pd.read_csv(folder / f"tcga/{cancer}.counts.tsv.gz", sep="\t", index_col=0)
    counts = counts.filter(regex="-01$").sort_index().sort_index(axis=1)
    expressed = log2_of_counts(counts)[counts.median(axis=1) >= 10]
    return expressed.loc[expressed.var(axis=1).nlargest(GENES).index].sort_index()


def halves(values: np.ndarray) -> list[np.ndarray]:
    """The files hold one primary tumour of each patient."""
    count = values.shape[1]
    order = np.random.default_rng(0).permutation(count)
    return [values[:, np.sort(half)] for half in np.split(order, [count // 2])]


def ours(values: np.ndarray, count: int = GENES) -> Callable[[], np.ndarray]:
    genes, samples = pd.RangeIndex(len(values)), np.arange(values.shape[1])

    def call() -> np.ndarray:
        found = find_modules(values, genes, samples, np.zeros(len(samples)), count, 1, THREADS)
        return found.genes.set_index("gene")["module"].reindex(genes, fill_value=0).to_numpy()

    return call


def wgcna(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each of four settings: the seconds for the power and for the rest, and the modules."""
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "numbers")
        for kind in ("signed", "unsigned"):
            np.r_[values.shape, values.ravel(order="F")].tofile(path)
            script = Path(__file__).with_suffix(".R")
            subprocess.run(["Rscript", script, kind, path], check=True, stdout=subprocess.DEVNULL)
            answers.append(np.fromfile(path).reshape(2, -1))
    settings = np.vstack(answers)
    return settings[:, :2], settings[:, 2:].astype(int)


def compare(folder: Path, cancer: str) -> pd.DataFrame:
    """Measures by side."""
    expression = variable_genes(folder, cancer)
    values, judge = np.ascontiguousarray(expression), Judge(folder, expression.index)

    def scores(whole: np.ndarray, first: np.ndarray, second: np.ndarray) -> pd.Series:
        named = {
            "F1 against STRING": judge.f1(whole),
            "Gene sets enriched": judge.enriched(whole),
            "Agreement of halves": agreement(first, second),
            "The same, for genes placed in both": agreement_where_placed(first, second),
            "Modules": whole.max(),
            "Genes in modules": np.count_nonzero(whole),
        }
        return pd.Series(named)

    timed, (seconds, settings) = measure(ours, values), wgcna(values)
    our_scores = scores(timed.answer, *(ours(half)() for half in halves(values)))
    by_setting = map(scores, settings, *(wgcna(half)[1] for half in halves(values)), strict=True)
    table = pd.DataFrame({"ours": our_scores, "theirs": pd.DataFrame(by_setting).max()})
    return pd.concat([table, times(timed.seconds, seconds)])


def times(our_seconds: float, seconds: np.ndarray) -> pd.DataFrame:
    theirs = {"Seconds": seconds.sum(axis=1).min(), "Seconds, given the power": seconds[:, 1].min()}
    return pd.DataFrame({"ours": our_seconds, "theirs": pd.Series(theirs)})


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n| {title} | hubsieve | WGCNA | Ratio | Target |\n" + "|---" * 5 + "|")
    for name, our, their in table.itertuples():
        ratio = their / our if name.startswith("Seconds") else our / their
        target = "5x" if name == "Seconds" else TARGETS.get(name, "")
        print(f"| {name} | {our:.4g} | {their:.4g} | {ratio:.2f}x | {target} |", flush=True)


def quality(folder: Path) -> None:
    tables = []
    for cancer in CANCERS:
        tables.append(compare(folder, cancer))
        show(cancer, tables[-1])
    show("Mean", pd.concat(tables).groupby(level=0, sort=False).mean())


def time_alone(folder: Path) -> None:
    values = np.ascontiguousarray(variable_genes(folder, "LUAD"))
    show("LUAD", times(measure(ours, values).seconds, wgcna(values)[0]))


def ours_on_large(count: int) -> Callable[[], np.ndarray]:
    """Each gene follows one programme, at a correlation of 0.5 with its fellows."""
    rng = np.random.default_rng(0)
    programmes, values = rng.normal(size=(PROGRAMMES, LARGE[1])), rng.normal(size=LARGE)
    for rows in blocks(len(values), PROGRAMMES):
        values[rows] += programmes
    return ours(values, count)


def large() -> None:
    print("\n| Simulated, 20,000 x 10,000 | Seconds | GB, with the input | Modules of 100 |")
    print("|---" * 4 + "|")
    for count in (GENES, LARGE[0]):
        found = measure(ours_on_large, count)
        gigabytes = (found.megabytes * 2**20 + 8 * LARGE[0] * LARGE[1]) / 1e9
        cells = f"{found.seconds:.0f} | {gigabytes:.1f} | {found.answer.max()}"
        print(f"| Network of {count:,} genes | {cells} |", flush=True)


def main() -> None:
    on_real_data = {"quality": quality, "time": time_alone}
    folder = os.environ.get("HUBSIEVE_DATA")
    for part in sys.argv[1:] or ("quality", "large"):
        if part == "large":
            large()
        elif part not in on_real_data:
            sys.exit(__doc__)
        elif folder and shutil.which("Rscript"):
            on_real_data[part](Path(folder))
        else:
            print(f"Modules, {part}: skipped, as it needs HUBSIEVE_DATA and R.")


if __name__ == "__main__":
    main()
