"""From the HSSG ranking to its three signatures."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import confusion, metrics
from hubsieve.clustering.kmeans import SampleSpace
from hubsieve.messages import caution, describe
from hubsieve.networks.gene_network import GeneNetwork, build_network
from hubsieve.settings.steps import NetworkSettings
from hubsieve.signatures.curves import cluster_classes, grid, prefix_clusters, smallest_best
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.studies.dataset import Dataset

WEAK_MODULARITY = 0.3


@dataclass(frozen=True)
class Chain:
    network: GeneNetwork
    modules: pd.DataFrame
    signatures: dict[str, list[str]]


def learn(material: Material, variant: str) -> Lesson:
    ranking, settings = material.rankings["hssg"], material.settings.network
    chain = run_chain(material.data, ranking, settings, material.seed, material.threads)
    if not material.with_tables:
        return Lesson(chain.signatures)
    summary = chain.network.summary()
    explain_weakness(summary)
    describe(
        "Networks",
        f"The top {summary['genes']:,} HSSG genes were joined where their normalised distance "
        f"was below {settings.threshold:g}, and split into modules by walktrap with "
        f"{settings.steps} steps (Pons and Latapy 2005). Modules were kept in turn if they "
        "improved k-means clustering of the samples.",
    )
    tables = {
        "network/genes": chain.network.genes,
        "network/edges": chain.network.strongest_edges(per_gene=3),
        "network/modules": chain.modules,
        "network/summary": pd.DataFrame([summary]),
    }
    return Lesson(chain.signatures, tables)


def run_chain(
    data: Dataset, ranking: pd.DataFrame, settings: NetworkSettings, seed: int, threads: int
) -> Chain:
    top = ranking.head(settings.genes or gene_count(data, ranking, settings, seed))
    network = build_network(
        data.rows(top["gene"]), top, settings.threshold, settings.steps, threads
    )
    linked = network.genes.query("degree > 0")
    modules = select_modules(data, linked, seed)
    kept = linked["module"].isin(modules.loc[modules["kept"], "module"])
    signatures = {
        "hssg_top": top["gene"].tolist(),
        "hssg_hubs": linked.loc[linked["degree"] == linked["degree"].max(), "gene"].tolist(),
        "hssg_modules": linked.loc[kept, "gene"].tolist(),
    }
    return Chain(network, modules, signatures)


def gene_count(data: Dataset, ranking: pd.DataFrame, settings: NetworkSettings, seed: int) -> int:
    """Equation 4: the smallest size of best accuracy between the floor and the cap."""
    cap = min(settings.max_genes, len(ranking))
    floor = min(settings.min_genes, cap)
    sizes = [size for size in grid(cap, floor, cap) if size >= floor]
    rows = data.genes.get_indexer(ranking["gene"])
    return smallest_best(prefix_clusters(data, rows, sizes, seed), data.codes)


def select_modules(data: Dataset, genes: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Equation 8: go through the modules in order and keep each that improves the clustering."""
    criterion = "matthews" if len(data.classes) == 2 else "rand"
    kept_space, best, rows = SampleSpace(data.values[:0]), -np.inf, []
    every_space = SampleSpace(data.values[:0])

    def quality(space: SampleSpace) -> dict[str, float]:
        found = metrics(confusion(data.codes, cluster_classes(space, data, seed)), case=0)
        return {name: float(value) for name, value in found.items()}

    for module, members in genes.groupby("module"):
        values = data.rows(members["gene"])
        every_space.add(values)
        trial = kept_space.extended(values)
        tried = quality(trial)
        keep = tried[criterion] > best
        if keep:
            kept_space, best = trial, tried[criterion]
        rows.append(
            {
                "module": module,
                "n_genes": len(members),
                "mean_score": members["score"].mean(),
                criterion: tried[criterion],
                "accuracy": tried["accuracy"],
                "kept": keep,
                "accuracy_keeping_all": quality(every_space)["accuracy"],
            }
        )
    columns = f"module n_genes mean_score {criterion} accuracy kept accuracy_keeping_all"
    return pd.DataFrame(rows, columns=columns.split()).astype({"kept": bool})


def explain_weakness(summary: Mapping[str, float]) -> None:
    if not summary["edges"]:
        caution("The HSSG network has no edges, so it has no hubs and no modules.")
    elif summary["modularity"] < WEAK_MODULARITY:
        caution(
            f"The HSSG network's modules are weak: modularity is {summary['modularity']:.3f} "
            f"and {summary['density']:.0%} of pairs are joined. Do not read them as pathways."
        )
