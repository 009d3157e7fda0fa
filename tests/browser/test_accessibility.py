"""axe-core on every chapter and on each other kind of page, with all that can be unfolded in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.project import KINDS_OF_PAGE, ROOT

pytestmark = pytest.mark.site

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Every rule runs once. Then those run again whose verdict a theme or a width can change.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
WIDTH_RULES = ["scrollable-region-focusable", "button-name"]
GRAVE = """async (runOnly) => {
  await document.fonts.ready;
  document.getAnimations().forEach((animation) => animation.finish());
  const { violations } = await axe.run({ resultTypes: ["violations"], ...(runOnly && { runOnly }) });
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 150)} ${failureSummary}`));
}"""
# KaTeX writes most of a chapter's elements, all alike, and axe weighs each one. So a formula
# in the line becomes its text, in the same colour, unless it is the first or sets a colour.
PLAIN_FORMULAS = """() => {
  const inline = document.querySelectorAll("span.math .katex:not(:has([style*=color]))");
  for (const formula of [...inline].slice(1)) {
    formula.replaceChildren(formula.querySelector(".katex-html").textContent);
  }
}"""
DELAY_THE_LOAD_EVENT = """addEventListener("DOMContentLoaded", () => {
  document.body.append(Object.assign(new Image(), { src: "../_static/icon.svg?late", alt: "" }));
});"""


def grave_violations(tour):
    page, found = tour.page, {}
    page.add_script_tag(path=AXE)
    page.evaluate(PLAIN_FORMULAS)
    tour.unfold()
    tour.wait_for_tab_stops()
    expect(page.locator("i.fa-solid, i.fas")).to_have_count(0)
    for theme, rules in [("light", None), ("dark", COLOUR_RULES)]:
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        found[theme] = page.evaluate(GRAVE, rules)
    page.set_viewport_size(PHONE)
    tour.wait_for_tab_stops()
    found["phone"] = page.evaluate(GRAVE, WIDTH_RULES)
    return {view: violations for view, violations in found.items() if violations}


@pytest.mark.parametrize("path", KINDS_OF_PAGE)
def test_axe_finds_nothing_serious_in_either_theme(tour, path):
    tour.go(path)
    assert grave_violations(tour) == {}


def test_axe_finds_nothing_serious_in_search_results(tour):
    page = tour.go("search.html?q=Kraft")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    expect(page.locator("#search-results .context .highlighted").first).to_be_visible()
    assert grave_violations(tour) == {}


def test_axe_finds_nothing_serious_when_the_page_loads_slowly(visit):
    """The icons are then drawn before the load event, and otherwise mostly after it."""
    page, release = visit.page, visit.hold("**/icon.svg?late")
    page.add_init_script(DELAY_THE_LOAD_EVENT)
    page.goto(visit.site + "nbs/02_kraft.html", wait_until="domcontentloaded")
    expect(page.locator("svg.theme-switch")).to_have_count(3)
    assert page.evaluate("document.readyState") == "interactive"
    release()
    page.wait_for_load_state()
    assert grave_violations(visit) == {}


def test_a_fault_in_one_theme_or_at_one_width_is_caught(tour):
    tour.open("bibliography").locator("article").evaluate("""(article) => {
      article.innerHTML = `<p style="color: #222">Dark on dark</p>
        <div style="overflow: auto"><p style="width: 500px">${"wide ".repeat(50)}</p></div>`;
    }""")
    found = grave_violations(tour)
    assert {view: first.split(":")[0] for view, (first, *_) in found.items()} == {
        "dark": "color-contrast",
        "phone": "scrollable-region-focusable",
    }


@pytest.mark.parametrize("part", ["span.math", "span.math .mop"])
def test_a_formula_that_is_too_pale_is_caught(tour, part):
    logarithm = tour.open("notation").locator(part, has_text="log").last
    logarithm.evaluate("(element) => (element.style.color = '#eee')")
    assert grave_violations(tour)["light"][0].startswith("color-contrast")
