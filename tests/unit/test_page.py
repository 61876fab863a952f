"""A report's page in a browser, on simulated tables of a real study's size."""

import shutil

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from hubsieve.files import store
from hubsieve.report.gene_search import BOX, packed_genes
from hubsieve.report.index import index_page
from hubsieve.report.page import lay_out, report_page
from hubsieve.report.table import Table
from hubsieve.report.workbook import write_workbook
from support.pages import chromium, lay_out_for_a4, tab, wait_for_tables

pytestmark = pytest.mark.xdist_group("page")

MARKUP = ['<img src=x onerror="console.log(1)">', "=1+1", "</script>#a&b=c"]
NAMES = ["PARP1", "ARID1A", "METTL3", "YES1", "SOX21", "SOX2", "AR", "MET", "RARE", *MARKUP]
TITLES = ["Genes that differ", "Modules and hubs", "Pathways of the genes", "Methods compared"]
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def genes():
    rng, count = np.random.default_rng(0), 20_000
    names = NAMES + [f"G{number}" for number in range(count - len(NAMES))]
    table = pd.DataFrame({"gene": names, "log2_fold_change": rng.normal(size=count)})
    table["p"] = [0.0, 0.049996, 0.050004, *rng.random(count - 3)]
    table["hub"] = table["gene"].isin(["AR", "G7"])
    table.loc[table["gene"] == "RARE", ["log2_fold_change", "p"]] = np.nan
    return table


@pytest.fixture(scope="module")
def report(tmp_path_factory, genes):
    results = tmp_path_factory.mktemp("results")
    folder = results / "studies/s"
    (folder / "figures").mkdir(parents=True)
    (results / "index.html").write_text("<h1>Studies</h1>")
    Image.new("RGB", (1440, 600)).save(folder / "figures/dots.png")
    for kind in ("pdf", "tsv"):
        (folder / f"figures/dots.{kind}").write_text(kind)
    many = ";".join(genes["gene"].tail(200))
    terms = {"term": ["late", "alike", "alone"], "genes": [f"{many};SOX2", f"SOX21;{many}", "SOX2"]}
    wide = pd.DataFrame({f"adjusted_hazard_{n}": np.arange(60) / 7 + 100 for n in range(24)})
    tables = [
        Table("Genes", TITLES[0], "", genes, open=True),
        Table("Wide", TITLES[1], "", wide),
        Table("Terms", TITLES[2], "", pd.DataFrame(terms), open=True),
        Table("Rivals", TITLES[3], "", wide.head(20), open=True),
    ]
    facts = genes.set_index("gene").assign(rank_hssg=np.arange(len(genes)) + 1)
    facts = facts.assign(expressed=facts["p"].notna(), signatures="panel;mine")
    boxes = {"low": [1, 2, 3, 4, 5], "<b>high</b>": [5, 6, 7.25, 8, 9]}
    levels = pd.concat(
        genes[["gene"]].assign(group=group, n=30, **dict(zip(BOX, box, strict=True)))
        for group, box in boxes.items()
    )
    figures = {title: [] for title in TITLES} | {TITLES[0]: ["dots", "not_drawn"]}
    sections = lay_out(figures, {"dots": "Dots."}, folder / "figures", tables)
    search = packed_genes(facts, levels)
    page = report_page("report.html", "s", sections, simulated=True, gene_search=search)
    (folder / "report.html").write_text(page, encoding="utf-8")
    write_workbook([Table("Genes", "", "", genes.head(12))], True, folder / "tables.xlsx")
    return folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, report):
    with tab(browser, report) as opened:
        yield opened


def table_of(page, name, search=None):
    table = page.locator(f"[data-name='{name}']")
    if search is not None:
        table.get_by_role("searchbox").fill(search)
    return table


def column(table, number=1):
    return table.locator(f".on-screen td:nth-child({number})").all_inner_texts()


def test_filters_find_the_rows_that_pandas_finds(page, genes):
    queries = {
        "p<0.05": "p < 0.05",
        "P >= 5e-2 log2_fold_change<-1": "p >= 0.05 and log2_fold_change < -1",
        "g1 p<0.5": "gene.str.contains('G1') and p < 0.5",
        "yes": "hub",
        "hub=no": "not hub",
        "gene!=met": "gene != 'MET'",
    }
    for search, query in queries.items():
        status = table_of(page, "Genes", search).locator("output").inner_text()
        assert status == f"{len(genes.query(query)):,} of 20,000 rows", search
    assert "No column is named padj" in table_of(page, "Genes", "padj<0.05").inner_text()
    assert "with a number" in table_of(page, "Genes", "p<0,05").inner_text()


def test_a_search_puts_the_exact_gene_first_and_reads_whole_lists(page):
    assert column(table_of(page, "Genes", "ar")) == ["AR", "PARP1", "ARID1A", "RARE"]
    assert column(table_of(page, "Genes", "MET")) == ["MET", "METTL3"]
    terms = table_of(page, "Terms", "SOX2")
    assert column(terms) == ["late", "alone"]
    assert column(terms, 2)[0].startswith("SOX2; ")
    assert len(column(table_of(page, "Terms", "SOX"))) == 3


def test_paging_reaches_the_last_gene_and_draws_one_page_only(page, genes):
    table = table_of(page, "Genes")
    table.get_by_role("button", name="Next").click()
    assert column(table) == genes["gene"][15:30].tolist()
    table.get_by_role("button", name="log2_fold_change").click()
    table.get_by_label("Page").fill("9999")
    table.get_by_label("Page").press("Enter")
    assert column(table) == genes.sort_values("log2_fold_change")["gene"].tail(5).tolist()


def test_back_from_the_index_or_a_gene_returns_to_the_filtered_rows(page):
    table = table_of(page, "Genes", "p<0.01")
    table.get_by_role("button", name="Next").click()
    before = column(table)
    for link, arrival in (("All studies", "Studies"), (before[0], f"{before[0]} was measured")):
        table.locator("tbody").scroll_into_view_if_needed()
        page.get_by_role("link", name=link, exact=True).click()
        page.get_by_text(arrival).wait_for()
        page.go_back()
        wait_for_tables(page)
        assert table.get_by_role("searchbox").input_value() == "p<0.01"
        assert column(table) == before


def test_no_link_is_dead_in_the_folder_or_when_mailed_alone(browser, page, report, tmp_path):
    def files_linked(opened):
        links = opened.locator("a[href]").evaluate_all(
            "all => all.map(a => a.attributes.href.value)"
        )
        return {link for link in links if not link.startswith(("#", "data:"))}

    beside = {"../../index.html", "tables.xlsx", "figures/dots.pdf", "figures/dots.tsv"}
    assert files_linked(page) == beside
    assert "folder of results" not in page.locator("body").inner_text()
    shutil.copy(report, tmp_path)
    with tab(browser, tmp_path / report.name) as alone:
        assert files_linked(alone) == set()
        assert "need the folder of results" in alone.locator("figcaption").inner_text()
        with alone.expect_download() as saved:
            alone.get_by_role("link", name="PNG").click()
        assert saved.value.path().read_bytes() == (report.parent / "figures/dots.png").read_bytes()


def test_print_unfolds_tables_and_fits_every_column_on_a4(page):
    assert lay_out_for_a4(page) == 0
    wide = table_of(page, "Wide").inner_text()
    assert all(f"adjusted_hazard_{n}" in wide for n in range(24))
    assert wide.count("108.4") >= 24  # The last row.
    assert "G19987; SOX2" in table_of(page, "Terms").inner_text()
    assert "20,000 rows. These are the first 40" in table_of(page, "Genes").inner_text()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert table_of(page, "Wide").get_attribute("open") is None


def test_a_table_printed_alone_has_all_the_rows_found(page, genes):
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    table_of(page, "Genes", "p<0.03").get_by_role("button", name="Print").click()
    page.emulate_media(media="print")
    assert page.locator(".on-paper tbody tr").count() == (genes["p"] < 0.03).sum() > 300
    assert not page.locator("figure").is_visible()


def test_a_phone_needs_no_sideways_scroll_and_opens_long_cells(browser, report):
    with tab(browser, report, **PHONE) as page:
        page.get_by_role("searchbox", name="Find a gene").fill("SOX2")
        cell = table_of(page, "Terms").locator("td.prose").first
        cell.get_by_role("button").tap()
        assert cell.inner_text().count(";") == 200
        cell.get_by_role("button").press("Enter")
        assert cell.inner_text().endswith("all 201")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.get_by_role("link", name=TITLES[1]).tap()
        heading = page.get_by_role("heading", name=TITLES[1]).bounding_box()
        assert page.locator("nav").bounding_box()["height"] <= heading["y"] < 100


def test_the_gene_search_tells_not_measured_from_not_tested(page):
    search = page.locator("#gene-search")

    def told(name):
        search.get_by_role("searchbox").fill(name)
        return search.inner_text()

    assert "TP53 was not measured" in told("TP53")
    assert search.locator("svg").count() == 0
    assert "RARE was measured but not tested" in told("rare")
    assert search.locator("svg").count() == 1
    for words in ("SOX2 was measured, and is expressed", "HSSG\n6", "TERMS: 2 ROWS", "SOX21"):
        assert words in told(" sox2 ")
    assert "Panel; mine" in search.inner_text()
    plot = search.locator("svg")
    assert "<b>high</b> (n = 30, median 7.25)" in plot.text_content()
    box, ticks = plot.locator("rect").last, plot.locator("text")
    assert box.get_attribute("x") == ticks.get_by_text("6", exact=True).get_attribute("x")


def test_names_stay_text_in_tables_links_and_the_gene_search(page):
    for name in MARKUP:
        table_of(page, "Genes", name).get_by_role("link", name=name).click()
        page.get_by_text(f"{name} was measured, and").wait_for()


def test_names_stay_text_in_the_index(browser, tmp_path):
    summary = tmp_path / "studies/s/summary.json"
    store.write_json({"name": "s", "answer": MARKUP, "cautions": []}, summary)
    store.write_text(index_page([summary], [], failed={}), tmp_path / "index.html")
    with tab(browser, tmp_path / "index.html") as page:
        assert "\n\n".join(MARKUP) in page.locator("table").first.inner_text()


def test_no_p_is_shown_as_zero(page, report):
    assert column(table_of(page, "Genes"), 3)[0] == "<1e-300"
    sheet = openpyxl.load_workbook(report.with_name("tables.xlsx"))["Genes"]
    assert (sheet["C2"].value, sheet["C2"].number_format) == (1e-300, '"<"0E+00')
    assert (sheet["C3"].value, sheet["C10"].value, sheet["D8"].value) == (0.049996, None, True)
