"""The site in a real browser, the pictures, and the census."""

import json
import re
import runpy
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import DOUBLE, ROOT

from golfbench.problem.environment import ProblemEnvironment

pytestmark = pytest.mark.usefixtures("lean_python")
SPIRAL = ROOT / "solutions/spiral-knight"
HTML = '</code></pre><img src=x onerror="document.title=1"><script>alert(1)</script>&amp;'


def test_the_report_in_chromium(shop, page):

    shop.problem(DOUBLE + f", statement={HTML!r}, sized=lambda n: (n,), max_size=3", name="p é")
    nasty = f"lambda n:n*2+0\t#{HTML}\x1b é  "
    shop.submit("lambda n:n*2+0", "short")
    shop.submit("lambda n:n*2", "short")
    shop.submit(nasty, "nasty", "--author", HTML, "--technique", HTML)
    shop.golf("bench")
    shop.entry("<b>wrong", f"lambda n:{HTML!r}", problem="p é")
    shop.golf("report", "-o", "site")
    page.goto((shop.root / "site/index.html").as_uri())
    page.click("text=p é")
    names = page.locator("#ranking tbody a")
    assert names.all_inner_texts() == ["short", "nasty"]
    page.click("th:has-text('Bytes')")
    assert names.all_inner_texts() == ["short", "nasty"]
    page.click("th:has-text('Bytes')")
    assert names.all_inner_texts() == ["nasty", "short"]
    names.first.click()
    page.click(":target [data-copy]")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == nasty
    assert HTML + "\\x1b" in page.inner_text(":target pre")
    assert page.locator("main img, main script, main b").count() == 0
    assert (page.title(), page.locator("svg.plot").count()) == ("p é", 3)
    assert page.inner_text(".cut") == "+0"
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("text=All problems")
    assert page.title() == "Leaderboard"
    assert page.faults == []
    assert all(url.startswith("file:") for url in page.urls)


def test_a_report_overwrites_only_a_report(shop):
    shop.problem()
    shop.write("mine/index.html", "mine")
    assert "not part of a report" in shop.golf("report", "-o", "mine", status=2).stderr
    shop.golf("report", "-o", "site")
    shop.golf("report", "-o", "site")


def test_the_spiral_picture_marks_start_end_and_blockers(shop):
    shop.bundled("spiral-knight")
    assert "f(34) = 15" in shop.golf("show", "spiral-knight", "34", "--svg", "a.svg").stdout
    shapes = list(ElementTree.parse(shop.root / "a.svg").iter())
    centres = {(s.get("x"), s.get("y")): s.text for s in shapes if s.tag.endswith("text")}

    def marked(attribute, colour):
        boxes = [shape for shape in shapes if shape.get(attribute) == colour]
        middles = [[int(b.get(axis)) + int(b.get("width")) // 2 for axis in "xy"] for b in boxes]
        return sorted(int(centres[str(x), str(y + 4)]) for x, y in middles)

    assert (marked("fill", "#5fd068"), marked("fill", "#ff6b61")) == ([34], [15])
    assert marked("stroke", "#1560e8") == [2, 6, 18, 34]
    for words in (["-1"], ["x"], ["1", "2"]):
        assert "not an input" in shop.golf("show", "spiral-knight", *words, status=2).stderr
    assert shop.json("show", "spiral-knight", "1000000")["expected"] == 143


def test_arc_grids_stand_side_by_side(shop):
    pairs = [{"input": [[1, 2]], "output": [[2, 1], [0, 0]]}]
    shop.write("flip.json", json.dumps({"train": pairs, "test": []}))
    shop.golf("new", "flip", "--cases", "flip.json")
    shop.entry("a", "p=lambda g:[[2,2],[0,0]]", problem="flip")
    expected = ["input   expected   actual", "1 2     2 1        2 2*", "0 0        0 0"]
    for output in (shop.golf("check", status=1), shop.golf("show", "flip", "--svg", "a.svg")):
        assert set(expected) <= {line.strip() for line in output.stdout.split("\n")}
    assert (shop.root / "a.svg").read_text().count("h19v19") == 10


@pytest.mark.parametrize("bound", [0, 63, 64, 900, 40_000])
def test_the_census_agrees_with_the_oracle(bound):
    with ProblemEnvironment(SPIRAL):
        names = runpy.run_path(str(SPIRAL / "census.py"))
    found = names["census"](bound)
    assert len(found.last) == bound + 1
    for start in {*range(min(bound, 2000)), *range(bound, 0, -37), bound}:
        path = names["walk"](start)
        assert (found.last[start], found.length[start]) == (path[-1], len(path))


def test_the_census_confirms_the_claims_only_where_they_hold(tmp_path):
    def run(*words):
        command = [sys.executable, "-B", SPIRAL / "census.py", *words]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    assert run().count(": confirmed") == 6
    assert run("400", "--b-files", ".", "--map", "map.png").count(": differs") >= 3
    assert (tmp_path / "b393472.txt").read_text().startswith("0 24\n1 24\n2 24\n3 16\n")
    assert (tmp_path / "b393473.txt").read_text().startswith("0 53\n1 44\n2 111\n")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_disproved_version_is_no_record_and_other_files_stay(shop):
    shop.problem("oracle=lambda n: n < 9 or n == 642, domain=[(n,) for n in range(900)], quick=20")
    shop.entry("hasty", "lambda n:n<9")
    shop.golf("rank")
    shop.golf("check", "--deep", status=1)
    shop.submit("lambda n:n<9or n==642", "hasty")
    shop.golf("report", "-o", "site")
    mine = shop.write("site/problems/p/notes.txt", "mine")
    shop.golf("report", "-o", "site")
    page = (shop.root / "site/problems/p/index.html").read_text()
    assert re.findall("<li><strong>([0-9]+)", page) == ["21"]
    assert mine.exists()


def test_show_takes_digits_as_text_where_the_cases_have_text(shop):
    shop.problem("oracle=lambda s: s[::-1], domain=[('ab',), ('123',)]")
    shown = shop.json("show", "p", "123", "--entry", shop.write("a.py", "lambda s:1/0"))
    assert (shown["expected"], shown["verdict"]) == ("321", "error")
