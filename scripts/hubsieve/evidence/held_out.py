"""One fold: everything from batch offsets to centroids is learned on the training part alone."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from hubsieve.evidence.predictions import Learned
from hubsieve.networks.centralities import hub_order
from hubsieve.rankings.ranking import rank_genes, top_genes
from hubsieve.rankings.registry import METHODS
from hubsieve.signatures.hssg_chain import run_chain
from hubsieve.signatures.panel import fit_panel
from hubsieve.signatures.protein_hubs import ProteinChain
from hubsieve.signatures.top import top_signatures
from hubsieve.studies.dataset import Dataset

STABILITY_TOP = 100


def learn(
    train: Dataset,
    methods: Sequence[str],
    settings: Mapping[str, Any],
    proteins: ProteinChain | None,
    seed: int,
    threads: int,
) -> Learned:
    """What the rules learn from all samples, here from some. `settings` is the study's."""
    rankings = {method: rank_genes(method, train, seed, threads) for method in methods}
    signatures = run_chain(train, rankings["hssg"], settings["network"], seed, threads).signatures
    signatures |= top_signatures(rankings, settings["ppi"]["top"], signatures["hssg_hubs"])
    for method, ranking in rankings.items():
        if proteins and METHODS[method].protein_hubs:
            order = hub_order(proteins.edges(proteins.genes(ranking)))
            signatures[f"{method}_ppi_hubs"] = proteins.hubs(order)
    panel = fit_panel(train, settings["panel"], seed)
    return Learned(rankings, signatures | {"panel": panel.genes}, panel)


def chosen_genes(learned: Learned) -> pd.DataFrame:
    """method and gene: each signature, and the top of each ranking."""
    tops = {name: top_genes(table, STABILITY_TOP) for name, table in learned.rankings.items()}
    tops.pop("random", None)  # Its one draw is the same in every fold.
    lists = {**tops, **learned.signatures}
    pairs = [(name, gene) for name, genes in lists.items() for gene in genes]
    return pd.DataFrame(pairs, columns=["method", "gene"])
