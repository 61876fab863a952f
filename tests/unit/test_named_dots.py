"""Figures name the dots that matter, and their tables hold what is drawn."""

from itertools import combinations

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from hubsieve.files import store
from hubsieve.report.figures import networks, samples, style
from hubsieve.report.results import Results
from hubsieve.report.subject import Subject
from support.data import study_settings
from support.pages import label_faults

GENES = [f"GENE{number}" for number in range(200)]


@pytest.fixture
def draw(tmp_path):
    def drawn(figure_of, tables):
        tables = {"design": pd.DataFrame({"label": ["a", "b"]}), **tables}
        for name, table in tables.items():
            store.write_tsv(table, tmp_path / f"{name}.tsv")
        paths = [str(path) for path in tmp_path.rglob("*.tsv")]
        with mpl.rc_context(style.RC):
            drawing = figure_of(Results(tmp_path, paths, Subject(study_settings(), True)))
            assert label_faults(FigureCanvasAgg(drawing.figure).figure) == []
        return {text.get_text().strip() for text in drawing.figure.axes[0].texts}, drawing.table

    return drawn


def test_the_volcano_names_the_panel_and_the_leading_genes_even_where_p_is_zero(draw):
    t = np.linspace(-100, 100, 200)
    p = np.where(abs(t) > 50, 0, 0.5)
    tests = pd.DataFrame({"gene": GENES, "log2_fold_change": t / 20, "t": t, "p": p, "fdr": p})
    panel = GENES[160:180]
    tables = {"differential": tests, "signatures/panel": pd.DataFrame({"gene": panel})}
    names, table = draw(samples.volcano, tables)
    assert names == {*GENES[:8], *GENES[-8:], *panel} == set(table.query("named")["gene"])


def test_the_pca_names_its_outliers(draw):
    points = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["pc1", "pc2"])
    points["sample"] = [f"TCGA-AB-{number:04}-01" for number in range(40)]
    points = points.assign(label=["a", "b"] * 20, batch="x", outlier=points.index < 3)
    points = points.assign(stage="after", pc1_share=0.3, pc2_share=0.2)
    names, _ = draw(samples.pca, {"pca": points})
    assert names == set(points["sample"][:3])


def test_a_network_names_its_hubs_and_its_table_has_every_node_and_edge(draw):
    hubs = GENES[:20]
    pairs = [*combinations(hubs, 2), *zip(hubs, GENES[20:40], strict=True)]
    edges = pd.DataFrame(pairs, columns=["gene1", "gene2"])
    tables = {"ppi/fisher/edges": edges, "signatures/fisher_ppi_hubs": pd.DataFrame({"gene": hubs})}
    names, proteins = draw(networks.protein_network, tables)
    assert names == set(hubs) == set(proteins.query("part == 'node' and hub")["gene"])
    nodes = pd.DataFrame({"gene": GENES[:40], "degree": [20] * 20 + [1] * 20, "module": 1})
    _, genes = draw(networks.gene_network, {"network/edges": edges, "network/genes": nodes})
    for table in (proteins, genes):
        assert set(table.query("part == 'node'")["gene"]) == set(GENES[:40])
        assert (
            table.query("part == 'edge'")[["gene1", "gene2"]].agg(tuple, axis=1).tolist() == pairs
        )
