"""At 390 pixels: long formulas, boxes that scroll, and the drawers."""

import io
import subprocess

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from publishing.line_breaks import breakable
from tests.browser.conftest import PHONE
from tests.support.project import ROOT

pytestmark = pytest.mark.site

LONG = (
    r"\mathbb{E}\,R(\hat f) \le \inf_f \left\{ R(f) + \sqrt{\frac{2 R(f - g) L}{n}}"
    r" + \frac{2L}{n} + (a + b)^2 + \mathrm{pen}(f) \right\} + \delta, \qquad L = c + 1"
)
PLACES = """(formula) => [...formula.querySelectorAll(".katex-html :is(.mord, .mbin, .mrel, .mclose)")]
  .map((symbol) => symbol.getBoundingClientRect())
  .flatMap(({ x, y }) => [x, y - formula.getBoundingClientRect().y])"""


@pytest.fixture(scope="module")
def long_formula():
    script = "console.log(require('katex').renderToString(process.argv[1], {displayMode: true}))"
    return subprocess.check_output(["node", "-e", script, LONG], cwd=ROOT, text=True)


def show(page, html):
    page.locator("article").evaluate("(e, html) => (e.innerHTML = html)", html)
    page.evaluate("document.body.offsetWidth, document.fonts.ready")
    return page.locator("article > *")


def test_cutting_a_formula_moves_no_symbol_on_a_wide_page(tour, long_formula):
    page = tour.open("notation")
    whole, cut = (
        show(page, f'<div class="math">{html}</div>').evaluate(PLACES)
        for html in (long_formula, breakable(long_formula))
    )
    assert len(whole) > 50 and cut == pytest.approx(whole, abs=0.5)


def test_a_formula_breaks_within_braces_but_not_within_brackets(tour, long_formula):
    tour.page.set_viewport_size(PHONE)
    page = tour.open("notation")
    formula = show(page, f'<div class="math">{breakable(long_formula)}</div>')
    assert formula.evaluate("(e) => e.scrollWidth <= e.clientWidth")
    assert "(a+b)2+" in formula.locator(".base").all_text_contents()
    assert formula.locator(".srm-clause").last.text_content() == "L=c+1"


WIDE = "wide&nbsp;" * 3 + "&nbsp;" * 80 + "end"
BOXES = {
    "formula": f'<div class="math">{WIDE}</div>',
    "code": f'<div class="highlight"><pre>{WIDE}</pre></div>',
    "table": '<div class="pst-scrollable-table-container"><table class="table">'
    f"<tbody><tr><td>{WIDE}</td></tr></tbody></table></div>",
    "output": '<div class="cell_output"><div class="output text_html">'
    f'<table class="dataframe"><tr><td>{WIDE}</td></tr></table></div></div>',
}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_edge_that_hides_something_is_seen_to(tour, theme):
    def shaded_edges(box):
        row = imread(io.BytesIO(box.screenshot()), format="png")[14, :, :3]
        tint = row.max(axis=1) - row.min(axis=1)  # the page's own colours are greys
        return tint[2] > 0.2, tint[-3] > 0.2

    tour.page.set_viewport_size(PHONE)
    tour.page.emulate_media(color_scheme=theme)
    page = tour.open("notation")
    for kind, html in BOXES.items():
        show(page, html)
        box = page.locator("[data-more]")
        assert shaded_edges(box) == (False, True), kind
        box.evaluate("(box) => box.scrollTo(box.scrollWidth, 0)")
        expect(box).to_have_attribute("data-more", "left")
        assert shaded_edges(box) == (True, False), kind


def test_the_contents_drawer_closes_on_the_chosen_section(visit):
    visit.page.set_viewport_size(PHONE)
    page = visit.open("08_srm")
    for title in ("Exercises", "Summary"):
        page.get_by_role("button", name="Toggle secondary sidebar").click()
        page.get_by_role("dialog").get_by_role("link", name=title).click()
        assert page.get_by_role("dialog").count() == 0
        expect(page.locator(f"#{title.lower()}")).to_be_focused()
        expect(page.locator(f"#{title.lower()} > h2")).to_be_in_viewport()


def test_the_books_drawer_closes_on_the_page_that_is_open(visit):
    visit.page.set_viewport_size(PHONE)
    page = visit.open("08_srm")
    page.get_by_role("button", name="Toggle primary sidebar").click()
    page.get_by_role("dialog").locator("a.current").click()
    assert page.get_by_role("dialog").count() == 0
