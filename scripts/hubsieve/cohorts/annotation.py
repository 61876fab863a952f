"""From probes, transcripts or gene ids to genes, by a platform's table or one's own."""

import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd

from hubsieve.files.layouts.columns import ENTREZ_COLUMNS, SYMBOL_COLUMNS
from hubsieve.files.numbers import is_missing
from hubsieve.files.platforms import ID_COLUMNS, read_platform_table
from hubsieve.files.rows import plain
from hubsieve.files.tables import find_column
from hubsieve.messages import InputError, listing, note
from hubsieve.references.identifiers import ENSEMBL_GENE, ENTREZ, GENBANK, TRANSCRIPT, lookup_key

SYMBOLS = (*SYMBOL_COLUMNS, "orf", "ucscrefgenename", "mirnaid", "mirnaidlist")
DATABASE_ID = re.compile(rf"({ENSEMBL_GENE}|{TRANSCRIPT})[\d.]*|\d+(\.0)?|.*_[as]t|ILMN_\d+")
SEVERAL = re.compile(r"///|//|[;,|]")
# RefSeq's titles read "... tumor protein p53 (TP53), transcript variant 1, mRNA".
REFSEQ_TITLE = re.compile(
    r"\(([\w.@-]+)\), (?:transcript|mRNA|RefSeqGene|micro|[\w -]*RNA\b|nuclear gene|partial)"
)
ENSEMBL = re.compile(rf"\b{ENSEMBL_GENE}")
ACCESSION = re.compile(rf"\b(?:{TRANSCRIPT}|{GENBANK}\b)")
HGNC_ID = re.compile(r"\bHGNC:\d+")

Reading = tuple[str, Callable[[str], list[str]]]  # A column, and the names in one of its cells.


def to_genes(ids: pd.Index, path: Path, symbols: pd.DataFrame, where: str) -> pd.Index:
    """Empty where the id has no gene or several, or is not listed."""
    keys = pd.Series([_key(name) for name in ids])
    genes = keys.map(read_annotation(path, symbols, set(keys)))
    if genes.notna().mean() < 0.05:
        raise InputError(
            f"{path} does not list the ids of {where} ({listing(ids, 3)}). Give the annotation "
            "of this platform."
        )
    note(
        f"{where}: of {len(ids):,} ids, {(genes == '').sum():,} have no gene or several, and "
        f"{genes.isna().sum():,} are not in the annotation."
    )
    return pd.Index(genes.fillna(""), dtype=str)


def read_annotation(
    path: Path, symbols: pd.DataFrame | None = None, wanted: Set[str] = frozenset()
) -> pd.Series:
    """The gene of each id. `wanted` tells which of several columns of ids a matrix uses."""
    hgnc = {} if symbols is None or symbols.empty else symbols["symbol"].to_dict()
    annotation = _Annotation(path, read_platform_table(path), hgnc)
    return annotation.genes(annotation.id_column(wanted))


@dataclass(frozen=True)
class _Annotation:
    path: Path
    table: pd.DataFrame
    hgnc: dict[str, str]

    def genes(self, id_column: str) -> pd.Series:
        """By id. Each row takes the first of its columns that names any gene."""
        named = pd.Series([frozenset()] * len(self.table), self.table.index)
        used = []
        for column, names_in in self._readings(id_column):
            cells = self.table.loc[named == frozenset(), column]
            found = cells.map({cell: frozenset(names_in(cell)) for cell in cells.unique()})
            if any(found):
                named[found.index] = found
                used.append(column)
        if not used:
            raise self._no_genes()
        note(f"{self.path.name}: genes come from {listing(dict.fromkeys(used))}.")
        genes = [min(names) if len(names) == 1 else "" for names in named]
        pairs = pd.DataFrame({"id": self.table[id_column].map(_key), "gene": genes})
        pairs = pairs.drop_duplicates()
        pairs.loc[pairs["id"].duplicated(keep=False), "gene"] = ""
        return pairs.drop_duplicates("id").set_index("id")["gene"]

    def id_column(self, keys: Set[str]) -> str:
        """The column that lists the most of a matrix's ids; of equals, the one named for it."""
        first = find_column(self.table, *ID_COLUMNS) or self.table.columns[0]
        if 2 * len(keys & set(self.table[first].map(_key))) >= len(keys):
            return first
        return max([first, *self.table], key=lambda c: len(keys & set(self.table[c].map(_key))))

    def _readings(self, id_column: str) -> list[Reading]:
        """Symbols if the table states them; else RefSeq's titles. Then ids that HGNC knows."""
        stated = list(islice(self._symbol_columns(id_column), 1))
        titled = self._holding(REFSEQ_TITLE.search)
        titles: list[Reading] = [(column, REFSEQ_TITLE.findall) for column in titled]
        gene_ids = list(self._gene_id_columns())
        if not self.hgnc:
            return stated or titles or gene_ids[:1]
        if not stated:
            gene_ids += [(column, HGNC_ID.findall) for column in self._holding(HGNC_ID.search)]
            gene_ids += [(column, ACCESSION.findall) for column in self._holding(ACCESSION.search)]
        known = [(column, self._through_hgnc(names_in)) for column, names_in in gene_ids]
        if not stated:
            known += [(column, _listed) for column in self._holding(self._is_symbol, share=0.5)]
        return [*(stated or titles), *known]

    def _symbol_columns(self, id_column: str) -> Iterator[Reading]:
        worded = self._holding(_lists_symbols, share=0.5)
        for name in SYMBOLS:
            yield from ((c, _listed) for c in worded if plain(c) == name and c != id_column)
        if column := find_column(self.table, "gene_assignment"):
            yield column, _assigned
        yield from ((c, _listed) for c in worded if "symbol" in plain(c) and c != id_column)

    def _gene_id_columns(self) -> Iterator[Reading]:
        for column in self._holding(re.compile(rf"{ENTREZ}(\.0)?($|\s*[/;,|])").match, share=0.5):
            if ENTREZ_COLUMNS.fullmatch(plain(column)) or plain(column) in ("gene", "orf"):
                yield column, _listed
        yield from ((column, ENSEMBL.findall) for column in self._holding(ENSEMBL.search))

    def _holding(self, fits: Callable[[str], object], share: float = 0.1) -> list[str]:
        """The columns in which over this share of the filled cells fit."""
        columns = []
        for column in self.table:
            filled = self.table.loc[~self.table[column].isin(["", "---"]), column]
            probed = [c for c in filled.iloc[:: len(filled) // 300 + 1] if not is_missing(c)]
            if sum(bool(fits(cell)) for cell in probed) > share * len(probed):
                columns.append(column)
        return columns

    def _is_symbol(self, cell: str) -> bool:
        return self.hgnc.get(cell.upper(), "").upper() == cell.upper()

    def _through_hgnc(self, names_in: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
        def symbols_in(cell: str) -> list[str]:
            symbols = (self.hgnc.get(lookup_key(name)) for name in names_in(cell))
            return [symbol for symbol in symbols if symbol]

        return symbols_in

    def _no_genes(self) -> InputError:
        mend = "Give the cohort an `annotation` with the columns ID and Gene symbol."
        if not self.hgnc and self._holding(ACCESSION.search):
            mend = "Add `symbols: true` under `references` to name its accessions through HGNC."
        return InputError(
            f"{self.path} has no column of gene symbols, or of ids that lead to them. Its columns "
            f"are {listing(self.table, 25)}. {mend}"
        )


def _key(name: str) -> str:
    """A transcript's id may be followed by more, as in GENCODE's FASTA files."""
    return lookup_key(name.partition("|")[0] if name.startswith("ENS") else name)


def _listed(cell: str) -> list[str]:
    names = (name.strip() for name in SEVERAL.split(cell))
    return [name for name in names if name != "---" and not is_missing(name)]


def _lists_symbols(cell: str) -> bool:
    names = _listed(cell)
    return bool(names) and not any(" " in name or DATABASE_ID.fullmatch(name) for name in names)


def _assigned(cell: str) -> list[str]:
    """Affymetrix's gene_assignment: each entry reads "transcript // symbol // title // ..."."""
    entries = (entry.split("//") for entry in cell.split("///"))
    return [name for entry in entries if len(entry) > 1 for name in _listed(entry[1])]
