"""Real Chromium, and the built site on a plain file server under a sub-path."""

import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.project import SITE

PREFIX = "/some/course/book/"
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 800}
# The shell draws the same pages, and builds no window around each.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
# No other host can be reached, and drawing needs no emulated graphics card.
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
expect.set_options(timeout=60_000)  # starting Python takes a while on a busy machine


class SubPathHandler(SimpleHTTPRequestHandler):
    def __init__(self, *args):
        super().__init__(*args, directory=SITE)

    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(path[len(PREFIX) :] if inside else "missing")

    def log_message(self, *args):
        pass


@pytest.fixture(scope="package")
def browser():
    found = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not found:
        pytest.skip("Chromium is not on PATH, so the browser tests did not run.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture(scope="package")
def site():
    if not (SITE / "index.html").exists():
        pytest.skip("The site is not built. Run `make book`, or `make test`.")
    with ThreadingHTTPServer(("127.0.0.1", 0), SubPathHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        server.shutdown()


class Visit:
    """A tab that notes every request and every error, its worker's too."""

    def __init__(self, context, site, saves_data=True):
        if saves_data:  # so Python starts only when a test asks for it
            context.add_init_script(SAVE_DATA)
        self.site, self.requests, self.errors = site, [], []
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("console", self._note)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = context.new_page()

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location}")

    def open(self, name):
        """Open the page of the notebook with this name."""
        return self.go(f"nbs/{name}.html")

    def go(self, path):
        self.page.goto(self.site + path)
        return self.page

    def check(self):
        """Fail if the page has logged an error or left the site, and start afresh."""
        errors, self.errors = self.errors, []
        requests, self.requests = self.requests, []
        assert errors == []
        inside = (self.site, "blob:")  # the worker imports its scripts from memory
        assert [url for url in requests if not url.startswith(inside)] == []

    def hold(self, pattern):
        """Delay a request. Return a function that waits for it and lets it through."""
        held = []
        self.page.context.route(pattern, lambda route: held.append(route))

        def release():
            while not held:
                self.page.wait_for_timeout(50)
            held[0].continue_()

        return release

    def wait_for_tab_stops(self):
        """A wide box gets its tab stop a moment after it is unfolded or resized."""
        self.page.wait_for_function("""() => [...document.querySelectorAll(
          "article :is(pre, div.math, .cell_output > .output, .pst-scrollable-table-container)"
        )].every((box) => box.scrollWidth <= box.clientWidth || box.tabIndex === 0)""")

    def unfold(self):
        """Open all the folded code and solutions on the page."""
        self.page.evaluate("""() => {
          document.querySelectorAll("article details").forEach((d) => (d.open = true));
          document.querySelectorAll(".toggle-button-hidden").forEach((b) => b.click());
        }""")


@pytest.fixture
def visit(browser, site):
    """Fail any test during which the page logs an error or leaves the site."""
    with browser.new_context(viewport=DESKTOP) as context:
        tab = Visit(context, site)
        yield tab
    tab.check()


@pytest.fixture(scope="module")
def long_visit(browser, site):
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        yield Visit(context, site)


@pytest.fixture
def tour(long_visit):
    """Like `visit`, but cheaper: one tab, with its cache, serves a module's tests."""
    long_visit.page.set_viewport_size(DESKTOP)
    long_visit.page.emulate_media(color_scheme="light")
    yield long_visit
    long_visit.page.goto("about:blank")
    long_visit.check()
