import igraph
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from hubsieve.evidence.modules.graphml import graphml
from hubsieve.evidence.modules.names import name_modules
from hubsieve.evidence.modules.preservation import preservation
from hubsieve.evidence.modules.proteins import hub_support, protein_support
from hubsieve.evidence.modules.wiring import wiring
from hubsieve.studies.design import Classes, Design
from support.modules import gene_names, modules_of, planted_modules

NULL_MODULES, SIZE = 150, 12


@pytest.fixture(scope="module")
def found():
    return modules_of(planted_modules([50, 30, 20], samples=100)[0])


def genes_of(found, module):
    return found.genes.loc[found.genes["module"] == module, "gene"].tolist()


def design_of(labels, patients=None, batches=None):
    count = len(labels)
    return Design(
        Classes.of(np.asarray(labels).astype(str)),
        np.arange(count) if patients is None else patients,
        np.zeros(count) if batches is None else batches,
        pd.DataFrame(index=range(count)),
    )


def given_modules(values, size=SIZE):
    modules = 1 + np.arange(len(values)) // size
    return pd.DataFrame({"gene": gene_names(values), "module": modules, "membership": 0.7})


def test_a_module_is_named_by_its_best_term_or_else_by_its_hubs(found):
    first, second, rest = (genes_of(found, module) for module in (1, 2, 0))
    collections = [
        {"fair": first[:12], "weak": second[:4] + rest[:6]},
        {"best": first[:25] + rest[:5]},
    ]
    tables = [
        pd.Series(c).explode().rename_axis("term").reset_index(name="gene") for c in collections
    ]
    named = name_modules(found.modules, found.genes, tables)
    assert named["name"].tolist()[:2] == ["best", ", ".join(second[:3])]
    p = stats.hypergeom.sf(24, 300, 30, len(first))
    assert named.at[0, "term_adjusted_p"] == pytest.approx(p * 3 * 3, rel=1e-6, abs=0)
    assert name_modules(found.modules, found.genes, []).at[0, "name"] == ", ".join(first[:3])


def test_protein_support_counts_partners_within_the_module(found):
    first, rest = genes_of(found, 1), genes_of(found, 0)
    pairs = [(first[0], other) for other in [*first[2:8], rest[0], "UNMEASURED"]]
    pairs += zip(rest[1:21], rest[21:41], strict=True)
    edges = pd.DataFrame(pairs, columns=["gene1", "gene2"], dtype="category")
    genes = protein_support(found.genes, edges)
    assert genes["protein_partners"].head(3).tolist() == [6, pd.NA, 1]
    assert genes.at[0, "protein_p"] == pytest.approx(stats.hypergeom.sf(5, 47, 7, 6))
    listed = hub_support(found.modules, genes)["hub_partners"]
    assert listed[0].startswith(f"{first[0]} (6); {first[2]} (1)")
    assert listed[1] == ""
    assert protein_support(found.genes, pd.DataFrame())["protein_partners"].isna().all()


def test_preservation_on_another_platform_with_missing_genes(found, said):
    rng = np.random.default_rng(1)
    values, _ = planted_modules([50], samples=40, seed=1)
    values = values * rng.uniform(0.3, 3, (300, 1)) + rng.normal(0, 4, (300, 1))
    values[0] = 5
    expression = pd.DataFrame(values, gene_names(values)).drop(genes_of(found, 3)[3:]).iloc[::2]
    table = preservation(found.genes, expression, np.zeros(40), "other").set_index("module")
    pairs = expression[expression.index.isin(genes_of(found, 1))].iloc[1:].T.corr().to_numpy()
    assert table.at[1, "n_measured"] == len(pairs)
    assert table.at[1, "correlation"] == pytest.approx(
        pairs[np.triu_indices(len(pairs), 1)].mean(), abs=1e-5
    )
    assert table.at[1, "fdr"] < 0.01 < 0.2 < table.at[2, "p"]
    assert np.isnan(table.at[3, "p"])
    assert "not tested for modules 3" in said()
    assert preservation(found.genes, expression.iloc[:0], np.zeros(40), "none")["p"].isna().all()


def test_what_all_genes_share_and_what_a_batch_adds_is_not_preservation():
    rng = np.random.default_rng(2)
    values, _ = planted_modules([NULL_MODULES * SIZE], NULL_MODULES * SIZE, 30)
    batches = np.arange(30) % 2
    values += np.outer(np.repeat(rng.normal(0, 3, NULL_MODULES), SIZE), batches)
    table = preservation(
        given_modules(values), pd.DataFrame(values, gene_names(values)), batches, "c"
    )
    assert stats.kstest(table["p"], "uniform").pvalue > 0.01


@pytest.mark.parametrize(
    "kind", ["means and spreads", "small class", "pairs", "repeats", "batches"]
)
def test_wiring_is_calibrated(kind):
    rng = np.random.default_rng(3)
    labels, patients, batches = np.arange(48) % 2, np.arange(48), np.zeros(48, int)
    if kind == "small class":
        labels = (np.arange(48) < 6).astype(int)
    elif kind == "pairs":
        patients = np.arange(48) // 2
    elif kind == "repeats":
        patients, labels = np.arange(48) // 3, np.arange(48) // 3 % 2
    elif kind == "batches":
        batches, labels = np.repeat([0, 1], 24), np.repeat([0, 1, 0, 1], [17, 7, 7, 17])

    def draw(rows):
        return rng.normal(size=(rows, 48))[:, patients] + 0.6 * rng.normal(size=(rows, 48))

    genes = NULL_MODULES * SIZE
    # The second batch is wired more tightly, in both classes.
    values = np.repeat(draw(NULL_MODULES), SIZE, axis=0) * (1 + batches) + draw(genes)
    values = (
        values * rng.lognormal(0, 0.5, (genes, 2))[:, labels]
        + rng.normal(0, 3, (genes, 1)) * labels
    )
    design = design_of(labels, patients, batches)
    p = wiring(given_modules(values), values, gene_names(values), design)["p"]
    assert (p < 0.05).mean() < 0.1
    assert 0.4 < p.mean() < 0.65


def test_wiring_finds_a_module_that_one_class_lacks():
    values, _ = planted_modules([20, 20], 40, 90)
    labels = np.array(["a", "b", "c"] * 30)
    values[:20, labels == "b"] = np.random.default_rng(1).normal(size=(20, 30))
    table = wiring(given_modules(values, 20), values, gene_names(values), design_of(labels))
    assert table.at[0, "fdr"] < 0.01 < table.at[1, "p"]
    assert table.at[0, "loosest_class"] == "b"
    own = stats.zscore(values[:20, labels == "b"], axis=1)
    expected = np.mean([stats.pearsonr(gene, own.sum(axis=0) - gene)[0] for gene in own])
    assert table.at[0, "loosest_membership"] == pytest.approx(expected)


def test_wiring_says_when_a_class_is_too_small(said):
    values, _ = planted_modules([12], 12, 20)
    design = design_of(np.arange(20) < 4)
    assert wiring(given_modules(values), values, gene_names(values), design).empty
    assert "6 patients in each of two classes" in said()


def test_graphml_keeps_names_as_text(tmp_path):
    values, _ = planted_modules([20], 40)
    odd = ["007", "NA", "1e5", 'a<b>&"c"', "µ-1", "True"]
    found = modules_of(values, genes=[*odd, *gene_names(values)[6:]])
    genes = protein_support(found.genes, pd.DataFrame({"gene1": ["007"], "gene2": ["NA"]}))
    path = tmp_path / "modules.graphml"
    path.write_text(graphml(genes, found.modules.assign(name="R&D"), found.edges), "utf-8")
    graph = igraph.Graph.Read_GraphML(str(path))
    assert set(odd) < set(graph.vs["name"]) == set(genes_of(found, 1))
    assert graph.degree() == graph.vs["degree"]
    assert graph.vs["hub"] == genes["hub"].head(20).tolist()
    assert graph.vs.find("007")["protein_partners"] == 1
    assert set(graph.vs["module_name"]) == {"R&D"}
    assert graph.es["correlation"] == pytest.approx(found.edges["correlation"].tolist(), abs=1e-4)


def test_a_study_without_modules_gives_empty_evidence():
    values, _ = planted_modules([], 50, 20)
    found, genes = modules_of(values), gene_names(values)
    members = protein_support(found.genes, pd.DataFrame({"gene1": genes[:1], "gene2": genes[1:2]}))
    named = hub_support(name_modules(found.modules, members, []), members)
    assert named.empty
    assert "<node" not in graphml(members, named, found.edges)
    assert preservation(members, pd.DataFrame(values, genes), np.zeros(20), "c").empty
    assert wiring(members, values, genes, design_of(np.arange(20) % 2)).empty
