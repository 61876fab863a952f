"""Protein interactions: STRING's bulk files, its web export, SIF and plain edge lists."""

from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.files.grids import PREVIEW
from hubsieve.files.numbers import is_number, parse_column
from hubsieve.files.rows import plain, read_rows, split_header
from hubsieve.files.tables import find_column, read_table, require_column, table_of
from hubsieve.files.text import unpacked
from hubsieve.messages import InputError, note
from hubsieve.references.symbols import settle_names

ENDS = (
    *(("preferrednamea", "preferrednameb"), ("node1", "node2"), ("protein1", "protein2")),
    *(("gene1", "gene2"), ("genea", "geneb"), ("symbol1", "symbol2"), ("source", "target")),
    *(("from", "to"), ("officialsymbolinteractora", "officialsymbolinteractorb")),
)
SCORES = ("combinedscore", "score", "confidence", "weight")


def read_interactions(
    path: Path, info: Path | None, min_score: float, symbols: pd.DataFrame
) -> pd.DataFrame:
    """gene1, gene2 and a score from 0 to 1, without loops or repeats.

    `info` is STRING's table of protein names. Scores and `min_score` may be 0-1 or 0-1000.
    """
    if info:
        edges = _string_links(path, info)
    else:
        edges = _sif(path) if ".sif" in path.name.lower() else _edge_list(path)
    if min_score and edges["score"].isna().all():
        raise InputError(f"{path} has no scores. Add a score column, or remove ppi.min_score.")
    total, edges = len(edges), edges[(edges["gene1"] != "") & (edges["gene2"] != "")]
    if edges.empty:
        raise InputError(f"{path} has no row with two genes. Check its columns.")
    if edges["score"].max() > 1:
        if edges["score"].between(0, 1, "neither").any():
            raise InputError(f"{path} has scores below and above 1. Use 0 to 1, or 0 to 1000.")
        edges = edges.assign(score=edges["score"] / 1000)
    edges = edges[~(edges["score"] < (min_score / 1000 if min_score > 1 else min_score))]
    names = pd.concat([edges["gene1"], edges["gene2"]]).astype(object)
    if names.head(1).str.fullmatch(r"\d+\.[A-Z]\S+").any():
        raise InputError(
            f"{path} names proteins by STRING id ({names.iloc[0]}). Give STRING's protein.info "
            "file as references.ppi.info."
        )
    ends = settle_names(names, symbols, path.name).to_numpy().reshape(2, -1)
    first, second = np.sort(ends, axis=0)
    edges = pd.DataFrame({"gene1": first, "gene2": second, "score": edges["score"].to_numpy()})
    edges = edges[(first != second) & (first != "")]
    edges = edges.groupby(["gene1", "gene2"], as_index=False)["score"].max()
    note(
        f"{path.name}: {len(edges):,} interactions from {total:,} rows; the rest are repeats, "
        "loops, incomplete, or below the minimum score."
    )
    return edges.astype({"gene1": "category", "gene2": "category"})


def _string_links(path: Path, info: Path) -> pd.DataFrame:
    proteins = read_table(info, {"preferredname"}, quoted=False)
    names = proteins[require_column(proteins, ["preferred_name"], info, "Use protein.info.")]
    names.index = pd.Index(proteins.iloc[:, 0])
    ids = pd.CategoricalDtype(names.index)
    kinds = {"protein1": "category", "protein2": "category", "combined_score": float}
    with unpacked(path) as stream:
        try:
            links = pd.read_csv(stream, sep=" ", usecols=list(kinds), dtype=kinds)
        except ValueError as error:
            raise InputError(f"{path} is not STRING's protein.links file: {error}.") from None
    first, second = (links[end].astype(ids).cat.codes.to_numpy() for end in list(kinds)[:2])
    named = (first >= 0) & (second >= 0)
    if not named.all():
        if not named.any():
            raise InputError(f"{info} names no pair in {path}. Use one species and version.")
        note(f"{path.name}: {(~named).sum():,} rows with a protein that has no name were dropped.")
    columns = {"gene1": names.to_numpy()[first[named]], "gene2": names.to_numpy()[second[named]]}
    return pd.DataFrame({**columns, "score": links["combined_score"].to_numpy()[named]})


def _sif(path: Path) -> pd.DataFrame:
    pairs = [
        (cells[0].strip(), target.strip())
        for _, cells in read_rows(path)
        for target in cells[2:]
        if target.strip()
    ]
    if not pairs:
        raise InputError(f"{path} has no edges. Each line needs a gene, a relation and a gene.")
    return pd.DataFrame(pairs, columns=["gene1", "gene2"]).assign(score=np.nan)


def _edge_list(path: Path) -> pd.DataFrame:
    known = {*chain.from_iterable(ENDS), *SCORES}
    header, rows = split_header(read_rows(path), path, known)
    head = list(islice(rows, PREVIEW))
    while not header[-1]:  # Separators at the ends of the lines.
        header.pop()
    if not any(plain(cell) in known for cell in header):
        scored = len(header) == 3 and bool(head) and is_number("".join(head[0][1][2:]))
        if len(header) != 2 and not scored:
            raise InputError(f"{path}: name the columns gene1, gene2 and, if there is one, score.")
        if not scored or is_number(header[2]):
            head.insert(0, (1, header))  # There is no header: that row is an edge.
        header = ["gene1", "gene2", "score"][: len(header)]
    table = table_of(header, chain(head, rows), path)
    named = ([find_column(table, end) for end in pair] for pair in ENDS)
    column = find_column(table, *SCORES)
    ends = next((pair for pair in named if all(pair)), [c for c in table if c != column][:2])
    if len(ends) < 2:
        raise InputError(f"{path} needs two columns of genes. Name them gene1 and gene2.")
    edges = table[ends].set_axis(["gene1", "gene2"], axis=1)
    edges["score"] = parse_column(table[column], path) if column else np.nan
    if not edges["score"].dropna().between(0, 1000).all():
        raise InputError(f"{path}, column '{column}': give scores from 0 to 1 or from 0 to 1000.")
    return edges
