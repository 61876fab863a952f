"""Look at reports: in a browser, and at each figure's text."""

import shutil
from contextlib import contextmanager
from itertools import combinations

import pytest
from matplotlib.text import Text
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def tab(browser, path, **device):
    """The open page. Afterwards it must have raised no error and asked the network for nothing."""
    page, faults = browser.new_page(**{"viewport": {"width": 1366, "height": 768}} | device), []
    # A report looks for its folder, which a mailed one lacks.
    page.on("console", lambda said: "ERR_FILE_NOT_FOUND" in said.text or faults.append(said.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda asked: asked.url.startswith("file:") or faults.append(asked.url))
    page.goto(path.as_uri())
    wait_for_tables(page)
    yield page
    page.close()
    assert faults == []


@contextmanager
def browser_page(path):
    with chromium() as browser, tab(browser, path) as page:
        yield page


def wait_for_tables(page):
    if page.locator("script[type=module]").count():
        page.wait_for_selector("body[data-ready]")


def lay_out_for_a4(page):
    """As when printing. Returns by how many pixels the page is too wide for the paper."""
    between_margins = 703
    page.set_viewport_size({"width": between_margins, "height": 1000})
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    return page.evaluate("document.documentElement.scrollWidth") - between_margins


def label_faults(figure):
    """Texts that overlap or leave the figure."""
    drawn, original = {}, Text.draw

    def record(text, renderer):
        original(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[text] = text.get_window_extent(renderer).padded(-1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.canvas.draw()
    inside = figure.bbox.contains
    faults = [t.get_text() for t, box in drawn.items() if not (inside(*box.p0) and inside(*box.p1))]
    pairs = combinations(drawn.items(), 2)
    return faults + [(a.get_text(), b.get_text()) for (a, x), (b, y) in pairs if x.overlaps(y)]
