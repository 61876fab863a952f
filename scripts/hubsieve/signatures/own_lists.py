"""The user's own signatures: matched to the study's genes, and otherwise taken as they are."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from hubsieve.messages import InputError, caution, listing
from hubsieve.references.gene_lists import read_gene_list
from hubsieve.references.symbols import settle_names
from hubsieve.settings.steps import OwnList
from hubsieve.signatures.lesson import Lesson, Material


def match_lists(
    lists: Mapping[str, OwnList], genes: pd.Index, symbols: pd.DataFrame
) -> pd.DataFrame:
    """signature, given, weight, gene and measured."""
    parts = []
    for name, own in lists.items():
        table = pd.DataFrame({"given": own.genes or [], "weight": float("nan")})
        if own.file:
            table = read_gene_list(Path(own.file))
        table["gene"] = settle_names(pd.Index(table["given"]), symbols, f"The signature {name}")
        table["gene"] = table["gene"].mask(table["gene"] == "", table["given"])
        table = table.drop_duplicates(["gene", "weight"])
        if (twice := table["gene"].duplicated()).any():
            raise InputError(
                f"The signature {name} gives {listing(table.loc[twice, 'gene'])} two weights. "
                "Keep one for each gene."
            )
        table["measured"] = table["gene"].isin(genes)
        if len(absent := table.loc[~table["measured"], "given"]):
            caution(
                f"{len(absent):,} of the {len(table):,} genes of {name} are not measured here: "
                f"{listing(absent, 20)}."
            )
        parts.append(table.assign(signature=name))
    return pd.concat(parts)[["signature", "given", "gene", "weight", "measured"]]


def take(material: Material, name: str) -> Lesson:
    return Lesson({name: material.lists[name].index.tolist()})
