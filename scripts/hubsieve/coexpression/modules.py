"""Find a study's co-expression modules, and describe them in tables."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from hubsieve.coexpression import graph, profiles, refinement
from hubsieve.coexpression.eigengenes import first_component, fit_loadings
from hubsieve.messages import note
from hubsieve.parallel import cache_blocks
from hubsieve.studies.dataset import generator

GENES = 8000
MIN_FREEDOM = 7  # Each half of the patients needs four to give a correlation.
MIN_STABILITY = 0.25
MOST_HUBS = 10
FEWEST_HUBS = 3


@dataclass(frozen=True)
class Modules:
    genes: pd.DataFrame  # gene, module (0 for none), membership, degree, hub, mean, loading
    modules: pd.DataFrame  # module, n_genes, hubs, stability
    edges: pd.DataFrame  # gene1, gene2, module, correlation, weight
    links: pd.DataFrame  # module1, module2, and the correlation of their eigengenes


def find_modules(
    values: np.ndarray,
    genes: pd.Index,
    patients: np.ndarray,
    batches: np.ndarray,
    count: int = GENES,
    seed: int = 1,
    threads: int = 1,
) -> Modules:
    """Modules among the `count` genes that vary most within batches. No outcome is seen.

    `values` holds log2 values of expressed genes, by samples.
    """
    variation = profiles.variation_within_batches(values, batches)
    varying = min(count, np.count_nonzero(variation))
    rows = np.sort(np.argsort(-variation, kind="stable")[:varying])
    unit = np.empty((len(rows), values.shape[1]), np.float32)
    for block in cache_blocks(*unit.shape):
        unit[block] = profiles.unit_within_batches(values[rows[block]], batches)
    # Sums that BLAS shares among threads round differently, which could move a gene.
    with threadpool_limits(1):
        labels, stability, edges = _search(unit, patients, batches, seed, threads)
        edges = _edge_table(edges, unit, labels, genes[rows])
        members, components = _gene_table(values, rows, unit, labels, genes[rows])
        links = _link_table(components)
    members = _with_hubs(members, edges)
    return Modules(members, _module_table(members, stability), edges, links)


def _search(
    unit: np.ndarray, patients: np.ndarray, batches: np.ndarray, seed: int, threads: int
) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    """Each gene's module, each module's stability, and the graph."""
    freedom = profiles.degrees_of_freedom(patients, batches)
    no_edges = pd.DataFrame({"first": 0, "second": 0, "weight": 0.0}, index=[])
    nothing = np.zeros(len(unit), int), np.empty(0), no_edges
    if freedom < MIN_FREEDOM or len(unit) < refinement.MIN_GENES:
        note(
            f"No co-expression modules were sought: that takes {refinement.MIN_GENES} genes that "
            f"vary and {MIN_FREEDOM + 1} patients, with one more for each further batch."
        )
        return nothing
    rng = generator(seed, "coexpression")
    robust = profiles.robust_profiles(unit, patients, batches)
    spots = graph.embed(robust, rng)
    edges = graph.neighbour_graph(robust, spots, freedom, threads)
    labels = refinement.refine(robust, graph.communities(edges, len(unit), rng), freedom)
    labels = refinement.trim(spots, labels)
    del robust
    if not labels.any():
        note(f"No group among {len(unit):,} genes is more co-expressed than chance allows.")
        return nothing
    stability = refinement.stability(unit, labels, patients, batches, rng)
    stable = stability >= MIN_STABILITY
    labels = refinement.by_size(np.where(np.isin(labels, np.flatnonzero(stable) + 1), labels, 0))
    note(
        f"Co-expression: {stable.sum():,} stable modules hold {np.count_nonzero(labels):,} of "
        f"{len(unit):,} genes; {(~stable).sum():,} more did not hold over resampled patients."
    )
    return labels, stability[stable], edges


def _edge_table(
    edges: pd.DataFrame, unit: np.ndarray, labels: np.ndarray, genes: pd.Index
) -> pd.DataFrame:
    """The edges that lie within a module."""
    module = labels[edges["first"]]
    edges = edges[(module > 0) & (module == labels[edges["second"]])]
    first, second = edges["first"].to_numpy(), edges["second"].to_numpy()
    correlation = np.empty(len(edges))
    for block in cache_blocks(len(edges), unit.shape[1]):
        correlation[block] = np.vecdot(unit[first[block]], unit[second[block]])
    table = pd.DataFrame({"gene1": genes[first], "gene2": genes[second], "module": labels[first]})
    table = table.assign(correlation=correlation.clip(max=1), weight=edges["weight"].to_numpy())
    return table.sort_values("module", kind="stable", ignore_index=True)


def _gene_table(
    values: np.ndarray, rows: np.ndarray, unit: np.ndarray, labels: np.ndarray, genes: pd.Index
) -> tuple[pd.DataFrame, np.ndarray]:
    """The genes with what scoring a sample takes, and each module's first component."""
    membership, mean, loading = np.full((3, len(rows)), np.nan)
    components = np.empty((labels.max(initial=0), unit.shape[1]))
    for number in range(len(components)):
        inside = labels == number + 1
        components[number] = first_component(unit[inside])
        membership[inside] = (unit[inside] @ components[number]).clip(max=1)
        own = values[rows[inside]]
        mean[inside], loading[inside] = own.mean(axis=1), fit_loadings(own, membership[inside])
    table = pd.DataFrame({"gene": genes, "module": labels, "membership": membership})
    return table.assign(mean=mean, loading=loading), components


def _with_hubs(members: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """Module by module, the most central gene first; the genes of no module last."""
    degrees = pd.concat([edges["gene1"], edges["gene2"]]).value_counts()
    members = members.assign(
        degree=degrees.reindex(members["gene"], fill_value=0).to_numpy(),
        outside=members["module"] == 0,
    )
    members = members.sort_values(
        ["outside", "module", "membership"], ascending=[True, True, False], ignore_index=True
    )
    modules = members.groupby("module")["gene"]
    hubs = (modules.transform("size") // 4).clip(FEWEST_HUBS, MOST_HUBS)
    members["hub"] = (modules.cumcount() < hubs) & ~members["outside"]
    return members[["gene", "module", "membership", "degree", "hub", "mean", "loading"]]


def _module_table(members: pd.DataFrame, stability: np.ndarray) -> pd.DataFrame:
    sizes = members[members["module"] > 0].groupby("module").size()
    hubs = members[members["hub"]].astype({"gene": str}).groupby("module")["gene"].agg(";".join)
    return pd.DataFrame({"n_genes": sizes, "hubs": hubs, "stability": stability}).reset_index()


def _link_table(components: np.ndarray) -> pd.DataFrame:
    first, second = np.triu_indices(len(components), 1)
    correlation = (components @ components.T)[first, second]
    return pd.DataFrame({"module1": first + 1, "module2": second + 1, "correlation": correlation})
