"""The site without a mouse. The widgets' controls are worked in test_widgets.py."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.project import KINDS_OF_PAGE

pytestmark = pytest.mark.site

# Note the controls on view, and strike each off when it shows that it has the focus.
WATCH = """() => {
  const controls = "a[href], button, input, select, textarea, summary, [role=button]";
  const shown = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.disabled;
  const ringed = (e) => ["outlineStyle", "boxShadow"].some((p) => getComputedStyle(e)[p] !== "none");
  window.unreached = new Set([...document.querySelectorAll(controls)].filter(shown));
  const strikeOff = () => {
    const control = document.activeElement;
    control.getAnimations().forEach((animation) => animation.finish());
    const framed = getComputedStyle(control.parentElement).outlineStyle !== "none";
    const marked = framed || [control, ...control.children].some(ringed) || control.type === "search";
    if (marked && getComputedStyle(control).opacity > 0) unreached.delete(control);
  };
  addEventListener("keyup", strikeOff);
  // CodeMirror may have taken a textarea's place by the time that the key comes up.
  addEventListener("focus", strikeOff, true);
  return unreached.size + document.querySelectorAll("[tabindex='0']").length;
}"""


@pytest.mark.parametrize("path", KINDS_OF_PAGE)
def test_tab_reaches_every_control_and_shows_where_it_is(tour, path):
    page = tour.go(path)
    tour.unfold()
    tour.wait_for_tab_stops()
    for _ in range(page.evaluate(WATCH) + 10):
        page.keyboard.press("Tab")
    missed = page.evaluate("[...unreached].map((e) => e.outerHTML.slice(0, 150))")
    assert not missed, "\n".join(missed)


def test_enter_and_space_fold_and_unfold(visit):
    page = visit.open("02_kraft")
    folds = [
        (page.get_by_role("button", name="Solution").first, ".solution > section"),
        (page.locator("details.hide > summary").first, "details.hide pre"),
    ]
    for control, selector in folds:
        content = page.locator(selector).first
        expect(content).to_be_hidden()
        control.press("Enter")
        expect(content).to_be_visible()
        page.keyboard.press("Space")
        expect(content).to_be_hidden()


def test_the_sidebar_opens_the_readers_own_section_and_keys_fold_it(visit):
    page = visit.open("02_kraft")
    sidebar = page.locator(".bd-sidebar-primary")
    sidebar.get_by_role("link", name="API reference").press("Enter")
    entry = sidebar.get_by_role("link", name="kraft_sum", exact=True)
    expect(entry).to_be_visible()
    page.get_by_label("Pages of API reference").press("Enter")
    expect(entry).to_be_hidden()
    page.keyboard.press("Space")
    expect(entry).to_be_visible()


def test_the_theme_switch_keeps_the_focus_through_all_its_modes(visit):
    page = visit.open("notation")
    switch = page.get_by_role("button", name="Color mode")
    switch.focus()
    for mode in ("dark", "light", "auto"):
        page.keyboard.press("Enter")
        expect(page.locator("html")).to_have_attribute("data-mode", mode)
        expect(switch).to_be_focused()


def test_a_phones_menus_open_and_close(visit):
    visit.page.set_viewport_size(PHONE)
    page = visit.open("02_kraft")
    for side, link in [("primary", "Bibliography"), ("secondary", "Complete codes")]:
        page.get_by_role("button", name=f"Toggle {side} sidebar").press("Enter")
        expect(page.get_by_role("dialog").get_by_text(link)).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_code_is_copied(visit):
    visit.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = visit.go("reference/api/unary.html")
    page.get_by_role("button", name=re.compile("Copy")).first.press("Enter")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == "from srm_book import unary"


def test_a_chapter_downloads_as_a_readers_notebook(visit):
    page = visit.open("02_kraft")
    page.get_by_role("button", name="Download this page").press("Enter")
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "02_kraft.ipynb"
    cells = json.loads(download.value.path().read_bytes())["cells"]
    assert "chapter 2 of “Short Codes, Honest Bounds”" in cells[0]["source"]
    assert f"[Install page](<{visit.site}reference/install.html>)" in cells[0]["source"]
