"""Look at reports: in a browser, and at each figure's text."""

import shutil
from contextlib import contextmanager
from itertools import combinations

import pytest
from matplotlib.text import Text
from playwright.sync_api import sync_playwright


@contextmanager
def browser_page(path):
    """The open page. Afterwards it must have raised no error and asked for nothing but itself."""
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page, faults = browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url == path.as_uri() or faults.append(request.url)
        )
        page.goto(path.as_uri())
        yield page
        browser.close()
    assert faults == []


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
