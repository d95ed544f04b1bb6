"""A real `golf serve`, and its pages as a golfer uses them."""

import contextlib
import http.client
import itertools
import json
import os
import subprocess
from urllib.parse import quote, urlsplit

import pytest

from support.browsers import until
from support.helpers import DOUBLE, GOLF, Shop

WAIT = 60_000  # milliseconds
_NUMBERS = itertools.count(1)


class Server:
    def __init__(self, shop, *words, port=0, env=None, opening=False):
        self.shop, words = shop, [*words, *["--no-open"] * (not opening)]
        self.process = subprocess.Popen(
            [*GOLF, "serve", *map(str, words), "--port", str(port)],
            cwd=shop.root,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        parts = urlsplit(self.url)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")
        self.root = f"http://127.0.0.1:{self.port}/{self.token}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        errors = self.process.communicate(timeout=60)[1]
        assert not errors, errors

    def problem(self, arguments=DOUBLE):
        """The name of a new problem, which no other test uses."""
        self.shop.problem(arguments, name := f"p{next(_NUMBERS)}")
        return name

    def address(self, problem):
        return f"{self.root}problems/{quote(problem)}"

    def get(self, path, method="GET", **headers):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, headers=named)
            response = connection.getresponse()
            response.text = response.read().decode() if response.status != 101 else ""
            return response


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for the tests of a file, each of which makes problems of its own."""
    shop = Shop(tmp_path_factory.mktemp("served") / "work space é")
    with Server(shop) as running:
        yield running


def says(page, selector, text):
    from playwright.sync_api import expect

    expect(page.locator(selector)).to_contain_text(text, timeout=WAIT)


_IN_VIEW = """element => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every(y => element.contains(document.elementFromPoint(middle, y)));
}"""


def in_view(page, selector):
    """Wait until all of it is on the screen and uncovered. Nothing is scrolled to find it."""
    script = f"selector => [...document.querySelectorAll(selector)].some({_IN_VIEW})"
    until(lambda: page.evaluate(script, selector))


def tap(page, selector):
    """Click where it is now. Playwright's own click would scroll to it."""
    in_view(page, selector)
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


class Editor:
    """A problem's page."""

    def __init__(self, page, server, problem):
        self.page, self.server, self.problem = page, server, problem
        page.set_default_timeout(WAIT)
        page.goto(server.address(problem))
        self.loaded()

    def loaded(self):
        self.page.wait_for_selector("#history > *", state="attached")

    @property
    def text(self):
        as_json = self.page.evaluate(  # which carries raw bytes
            "import(new URL('../codemirror/index.js', location)).then(({EditorView}) =>"
            " JSON.stringify(EditorView.findFromDOM(document.querySelector('.cm-editor'))"
            ".state.doc.toString()))"
        )
        return json.loads(as_json)

    def type(self, text):
        """In place of all that is there."""
        self.page.focus(".cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def verdict(self, text=None):
        if text is not None:
            self.type(text)
        shown = self.page.wait_for_selector("#verdict[data-state=current]")
        return shown.get_attribute("data-verdict")

    def says(self, selector, text):
        says(self.page, selector, text)

    def show(self, pane):
        self.page.click(f"#{pane}-tab")

    def click(self, pane, selector):
        self.show(pane)
        self.page.click(f"#{pane}-pane {selector}")

    def from_menu(self, selector):
        self.page.click("#more summary")
        self.page.click(f"#more {selector}")

    def start(self, tool, budget=None):
        self.show("finding")
        if budget:
            self.page.fill("#budget", str(budget))
        self.page.click(f"#tools [value={tool}]")

    def run(self, arguments="", stdin=""):
        self.show("run")
        self.page.fill("#arguments", arguments)
        self.page.fill("#stdin", stdin)
        self.page.click("#run button")

    def holds(self, text):
        until(lambda: self.text == text)

    def submit(self, name=None):
        if name:
            self.page.fill("#name", name)
        self.page.click("#submit button")
        return self.page.wait_for_selector("#submitted :is(.done, .fault)").inner_text()

    def open_file(self, data):
        self.page.set_input_files(
            "#file", {"name": "a.py", "mimeType": "text/x-python", "buffer": data}
        )
        self.says("#shared", "Opened a.py")

    def download(self):
        with self.page.expect_download() as download:
            self.from_menu("#download")
        return download.value.suggested_filename, download.value.path().read_bytes()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def entry(self, name, python="3"):
        return self.server.shop.root / f"solutions/{self.problem}/python{python}/{name}.py"


@pytest.fixture
def edit(page, server):
    """Opens a new problem's page."""
    yield lambda *arguments: Editor(page, server, server.problem(*arguments))
    assert page.faults == []
    assert all(url.startswith((f"http://127.0.0.1:{server.port}/", "data:")) for url in page.urls)
