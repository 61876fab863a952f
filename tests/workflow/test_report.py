import numpy as np
import openpyxl
import pandas as pd
import pytest

from hubsieve.files import store
from hubsieve.report.captions import CAPTIONS
from hubsieve.report.figures.gallery import FIGURES, drawings
from hubsieve.report.results import Results
from hubsieve.report.sections import SECTIONS
from hubsieve.report.subject import Subject
from hubsieve.workflow.configuration import resolve
from support.data import frame, planted
from support.pages import browser_page, label_faults, lay_out_for_a4
from support.runs import Project

HOSTILE = ['<img src=x onerror="console.log(1)">', "=1+1", "</script>$x^$"]
EXAMPLE = "results/example/studies/simulated_subtypes"
SURVIVAL = "results/example/studies/simulated_survival"
NEED_ANOTHER_STUDY = {
    *("discovery", "discovery_consensus", "trend", "class_gene_sets", "prognosis_cohorts"),
    "enrichment_hssg_hubs",  # The example has one such hub.
}


@pytest.fixture(scope="module")
def ten_classes(tmp_path_factory):
    """A study of ten classes, with markup and formulas among the names of classes and genes."""
    folder, rng = tmp_path_factory.mktemp("ten"), np.random.default_rng(0)
    data = planted(classes=10, samples=120, markers=60, effect=5)
    matrix = frame(data.values).rename(index=dict(zip(data.genes, HOSTILE, strict=False)))
    matrix.to_csv(folder / "m.csv")
    classes = np.array(
        [*HOSTILE, *(f"a rather long name for the subtype number {n}" for n in range(7))]
    )
    columns = {
        "kind": classes[data.codes],
        "time": rng.integers(1, 3000, 120),
        "status": np.arange(120) % 3 > 0,
    }
    pd.DataFrame(columns, matrix.columns).to_csv(folder / "s.csv")
    cohort = {"source": "local", "expression": "m.csv", "scale": "log2", "samples": "s.csv"}
    study = {"cohorts": ["C"], "label": "kind", "methods": ["limma"], "panel": {"genes": 20}}
    Project(
        folder,
        {"cohorts": {"C": cohort | {"survival": {}, "simulated": True}}, "studies": {"ten": study}},
    ).run()
    return folder / "results/studies/ten"


def faults_by_figure(folder):
    paths = [str(p) for p in folder.rglob("*.*") if p.suffix in (".tsv", ".parquet")]
    settings = resolve(store.read_json(folder / "provenance.json")["config"]).studies[folder.name]
    results = Results(folder, paths, Subject(settings, simulated=True))
    return {name: label_faults(drawing.figure) for name, drawing in drawings(results)}


def test_every_figure_has_a_caption_and_a_place():
    assert set(FIGURES) == set(CAPTIONS) == {name for names in SECTIONS.values() for name in names}


def test_no_label_overlaps_or_is_cut_with_survival_or_two_classes_or_ten(example, ten_classes):
    folders = (example.folder / EXAMPLE, example.folder / SURVIVAL, ten_classes)
    faults = [faults_by_figure(folder) for folder in folders]
    assert set(FIGURES).difference(*faults) == NEED_ANOTHER_STUDY
    for found in faults:
        assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_first_screen_answers_and_tables_search_sort_and_print(example):
    folder = example.folder / EXAMPLE
    with browser_page(folder / "report.html") as page:
        first = page.locator(".first")
        assert first.bounding_box()["y"] + first.bounding_box()["height"] < 768
        for words in ("alpha", "of held-out samples", "SIMHUB", "BE CAREFUL"):
            assert words in first.inner_text()
        for figure in page.locator("figure").all():
            assert figure.locator("img").evaluate("image => image.naturalWidth") > 500
        for link in page.locator("[data-file], [data-index]").all():
            assert (folder / link.get_attribute("href")).stat().st_size
        table = page.locator("[data-name='Genes']")
        column = lambda n: table.locator(f"tbody td:nth-child({n})").all_inner_texts()  # noqa: E731
        table.get_by_role("searchbox").fill("simhub")
        assert len(column(1)) == 10
        assert all(gene.startswith("SIMHUB") for gene in column(1))
        table.get_by_role("searchbox").fill("")
        table.get_by_role("button", name="rank", exact=True).click()
        assert column(3)[:11] == list(map(str, range(1, 12)))
        table.get_by_role("button", name="rank", exact=True).click()
        assert column(3)[:2] == ["500", "499"]
        assert lay_out_for_a4(page) == 0


@pytest.mark.parametrize(
    ("study", "tests", "group"),
    [(EXAMPLE, "differential", "beta"), (SURVIVAL, "prognosis/genes", "no event")],
)
def test_a_gene_shows_the_studys_numbers_and_hubs_are_marked(example, study, tests, group):
    p = example.table(f"{study}/{tests}.tsv").set_index("gene").loc["SIMHUB01", "p"]
    with browser_page(example.folder / study / "report.html") as page:
        search = page.locator("#gene-search")
        search.get_by_role("searchbox").fill("simhub01")
        shown = search.locator("dt:text-is('p') + dd").inner_text()
        assert float(shown) == pytest.approx(p, rel=0.05, abs=0)
        assert f"{group} (n = " in search.locator("svg").text_content()
        hubs = page.locator("[data-name='Protein hubs'] tr.hub a").all_text_contents()
        assert sorted(hubs) == [f"SIMHUB{number:02}" for number in range(1, 11)]


def test_markup_and_formulas_stay_text(ten_classes):
    with browser_page(ten_classes / "report.html") as page:
        table = page.locator("[data-name='Genes']")
        for name in HOSTILE:
            assert name in page.locator(".first").inner_text()
            table.get_by_role("searchbox").fill(name)
            assert table.locator("tbody td").first.inner_text() == name
            table.locator("tbody a").first.click()
            page.get_by_text(f"{name} was measured").wait_for()
    book = openpyxl.load_workbook(ten_classes / "tables.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
