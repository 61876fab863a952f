from collections import defaultdict

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from hubsieve.evidence.modules.preservation import preservation
from hubsieve.report.captions import CAPTIONS
from hubsieve.report.figures import modules as figures
from hubsieve.report.figures import style
from support.modules import modules_of, planted_modules
from support.pages import label_faults

LONG_NAME = "REACTOME_IMMUNOREGULATORY_INTERACTIONS_BETWEEN_A_LYMPHOID_AND_A_NON_LYMPHOID_CELL"


def results_with(sizes, tested):
    rng = np.random.default_rng(0)
    values, _ = planted_modules(sizes, 2 * sum(sizes), 100)
    genes = [f"ENSG{number:011}" for number in range(len(values))]
    found = modules_of(values, genes=genes)
    modules = found.modules.assign(name=LONG_NAME, effect=np.nan, p=np.nan, fdr=np.nan)
    if tested:
        modules = modules.assign(effect=1.0, p=0.01 / modules["module"], fdr=0.04)
    traits = modules[["module", "name"]].merge(
        pd.DataFrame({"trait": [f"a long name of sample field {n}" for n in range(len(sizes))]}),
        how="cross",
    )
    kept = preservation(found.genes, pd.DataFrame(values, genes), np.zeros(100), "")
    tables = vars(found) | {
        "modules": modules,
        "links": found.links.assign(correlation=rng.uniform(-1, 0.6, len(found.links))),
        "traits": traits.assign(t=rng.normal(0, 3, len(traits)), fdr=rng.random(len(traits))),
        "preservation": pd.concat(kept.assign(cohort=f"GSE1452{n}_GPL3921_B") for n in range(5)),
    }
    return {f"coexpression/{name}": table for name, table in tables.items()}


@pytest.fixture(scope="module", params=[([14], False), ([40] * 4 + [14] * 60, True)])
def results(request):
    return results_with(*request.param)


@pytest.mark.parametrize("name", [name for name in CAPTIONS if hasattr(figures, name)])
def test_labels_neither_overlap_nor_leave_the_figure(results, name):
    with mpl.rc_context(style.RC):
        figure = getattr(figures, name)(results).figure
        assert label_faults(FigureCanvasAgg(figure).figure) == []


@pytest.mark.parametrize("name", [name for name in CAPTIONS if hasattr(figures, name)])
def test_nothing_is_drawn_without_modules(name):
    assert getattr(figures, name)(defaultdict(pd.DataFrame)) is None


def test_the_table_holds_what_is_drawn_of_the_leading_modules(results):
    drawing, modules = figures.module_networks(results), results["coexpression/modules"]
    nodes, edges = (drawing.table[drawing.table["drawn"] == kind] for kind in ("node", "edge"))
    assert nodes["module"].unique().tolist() == modules["module"].tolist()[::-1][:6]
    assert len(edges) == sum(len(a.collections[0].get_segments()) for a in drawing.figure.axes)
    assert nodes["hub"].sum() == sum(len(axes.texts) for axes in drawing.figure.axes)
