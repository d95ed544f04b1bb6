"""The report's files, the pictures, and the census. test_report_pages.py has the browsers."""

import base64
import itertools
import json
import math
import random
import re
import runpy
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import pytest

from golfbench.board import listing, plots
from golfbench.board.asked import Example, asked
from golfbench.problem.environment import ProblemEnvironment
from golfbench.workflow import problems
from support.helpers import DOUBLE, ROOT

SPIRAL = ROOT / "solutions/spiral-knight"


def test_a_report_overwrites_only_a_report(shop):
    shop.problem()
    shop.write("mine/index.html", "mine")
    assert "not part of a report" in shop.golf("report", "-o", "mine", status=2).stderr
    shop.golf("report", "-o", "site")
    shop.golf("report", "-o", "site")


def test_the_spiral_picture_marks_start_end_and_blockers_and_has_a_key(shop):
    shop.bundled("spiral-knight")
    assert "f(34) = 15" in shop.golf("show", "spiral-knight", "34", "--svg", "a.svg").stdout
    drawing = ElementTree.parse(shop.root / "a.svg").getroot()
    shapes = drawing.findall("{*}rect")
    centres = {(s.get("x"), s.get("y")): s.text for s in drawing.findall("{*}g/{*}text")}

    def marked(attribute, colour):
        boxes = [shape for shape in shapes if shape.get(attribute) == colour]
        middles = [[int(b.get(axis)) + int(b.get("width")) // 2 for axis in "xy"] for b in boxes]
        return sorted(int(centres[str(x), str(y + 4)]) for x, y in middles)

    assert (marked("fill", "#5fd068"), marked("fill", "#ff6b61")) == ([34], [15])
    assert marked("stroke", "#1560e8") == [2, 6, 18, 34]
    key = {each[1].text: each[0].attrib for each in drawing.find("*[@id='key']").findall("{*}g")}
    assert (key["start"]["fill"], key["last square"]["fill"]) == ("#5fd068", "#ff6b61")
    assert key["blocks the last square"]["stroke"] == "#1560e8"
    assert key["path"]["stroke"] == drawing.find("{*}polyline").get("stroke")
    assert (shop.root / "a.svg").read_text() == (ROOT / "docs/spiral-34.svg").read_text()
    for words in (["-1"], ["x"], ["1", "2"]):
        assert "not an input" in shop.golf("show", "spiral-knight", *words, status=2).stderr
    assert shop.json("show", "spiral-knight", "1000000")["expected"] == 143


def test_arc_grids_stand_side_by_side(shop):
    pairs = [{"input": [[1, 2]], "output": [[2, 1], [0, 0]]}]
    shop.write("flip.json", json.dumps({"train": pairs, "test": []}))
    shop.golf("new", "flip", "--cases", "flip.json")
    shop.entry("a", "p=lambda g:[[2,2],[0,0]]", problem="flip")
    expected = [
        "input   expected   actual: 1 wrong cell (*)",
        "1 2     2 1        2 2*",
        "0 0        0 0",
    ]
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

    def without_pixels(path):  # zlib's output varies with its version
        return re.sub('base64,[^"]*', "", path.read_text())

    assert run("--appendix", ".").count(": confirmed") == 6
    for name in ("appendix.md", "census.svg", "census-corner.svg"):
        assert without_pixels(tmp_path / name) == without_pixels(SPIRAL / name)
    assert run("400", "--b-files", ".", "--map", "map.png").count(": differs") >= 3
    assert (tmp_path / "b393472.txt").read_text().startswith("0 24\n1 24\n2 24\n3 16\n")
    assert (tmp_path / "b393473.txt").read_text().startswith("0 53\n1 44\n2 111\n")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["census.svg", "census-corner.svg"])
def test_the_key_of_a_census_map_names_the_colour_of_each_start(name):
    drawing = ElementTree.parse(SPIRAL / name).getroot()
    key = {each[0].get("fill"): int(each[1][0].text) for each in drawing.findall("{*}g/{*}g")}
    png = base64.b64decode(drawing.find("{*}image").get("href").partition(",")[2])
    side, palette = int.from_bytes(png[16:20]), png.partition(b"PLTE")[2]
    pixels = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    with ProblemEnvironment(SPIRAL):
        names = runpy.run_path(str(SPIRAL / "problem.py"))
    for start in (0, 26, 34, 48, 413, side * side - 1):
        x, y = names["position"](start)
        shade = pixels[(side - 1 - y) * (side + 1) + 1 + x]
        assert key[f"#{palette[3 * shade : 3 * shade + 3].hex()}"] == names["last_square"](start)
    assert len(key) == 29


def test_an_appendix_stays_text_and_publishes_only_the_problems_own_pictures(shop):
    shop.problem()
    shop.write("solutions/p/my map.svg", "<svg>mine</svg>")
    (shop.root / "solutions/p/link.svg").symlink_to(shop.write("other.svg", "<svg>other</svg>"))
    pictures = '![a "map"](<my map.svg>) ![<up>](../../other.svg) ![linked](link.svg)'
    shop.write("solutions/p/appendix.md", f"# <i>More\n\n<script>1</script> {pictures}")
    assert shop.golf("report", "-o", "site").stderr.count("is left out") == 2
    folder = shop.root / "site/problems/p"
    (file,), page = folder.glob("*.svg"), (folder / "index.html").read_text()
    assert file.read_text() == "<svg>mine</svg>"
    assert f'<img src="{file.name}" alt="a &#34;map&#34;">' in page
    assert "<h2>&lt;i&gt;More</h2>\n<p>&lt;script&gt;" in page
    assert "&lt;up&gt; linked</p>" in page
    (shop.root / "solutions/p/appendix.md").write_bytes(b"\xff")
    assert "appendix.md: it is not UTF-8" in shop.golf("report", "-o", "site", status=2).stderr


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


@pytest.mark.parametrize(
    ("arguments", "summary", "first"),
    [
        (DOUBLE, "There are 20 cases in all.", Example("f(0)", "0")),
        (DOUBLE + ", entry_point='g'", "Write a function g that", Example("g(0)", "0")),
        ("oracle=abs, inputs=st.tuples(st.integers())", "each input.", Example("f(0)", "0")),
        ("examples=[(('1\\n2\\n',), '3\\n')], io='stdin'", "standard input", Example("1\n2", "3")),
        ("examples=[((), [1, 2])], random='uniform'", "", Example("", "at random, one of [1, 2]")),
        ("examples=[((), 'a\\nb\\n')]", "takes no input", Example("", "a\nb")),
        ("examples=[(([[10]],), [[1]])], compare='grid'", "grid", Example("f([[10]])", "[[1]]")),
    ],
)
def test_a_problem_without_a_statement_says_what_it_asks(shop, arguments, summary, first):
    shop.problem(arguments)
    it = asked(*problems.opened(shop.workspace, "p"))
    assert summary in it.summary
    assert it.examples[0] == first
    assert len(it.examples) <= 6


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("a=1\nprint(a)", "a=1;print(a)", "a=1[⏎\n]{;}print(a)"),
        ("print(1 if a else 2)", "print(1if a else 2)", "print(1[␣]if a else 2)"),
        ("print(1)#" + "x" * 99, "print(1)", f"print(1)[#{'x' * 99}]"),
        ("def f(n):return n+n", "lambda x:2*x", "[def f(n):return n+n]\n\n{lambda x:2*x}"),
    ],
)
def test_changes_show_white_space_and_never_interleave_two_programs(old, new, shown):
    marks = {"cut": "[%s]", "added": "{%s}"}
    runs = listing.changes(old.encode(), new.encode())
    assert "".join(marks.get(kind, "%s") % text for kind, text in runs) == shown


@pytest.mark.parametrize(
    "lengths", [[1], [9] * 40, [1, 2], [65, 66, 778], [65, 70, 80, 94, 900, 90_000], range(50, 110)]
)
def test_labels_never_overlap_and_ticks_are_in_order(lengths):
    series = [plots.Series("", [(n, 1e-3)], plots.letters(at)) for at, n in enumerate(lengths)]
    plot = plots.Plot(series, "bytes", "time", "dots")
    places = [each.label for each in plot.drawn]
    assert len({each.label for each in series}) == len(lengths)
    assert all(math.dist(*pair) > 2 * plots.RADIUS for pair in itertools.combinations(places, 2))
    assert all(0 < x < plots.WIDTH and 0 < y < plots.HEIGHT for x, y in places)
    for axis in (plot.x, plot.y):
        shares = [share for _, share in axis.ticks]
        assert shares
        assert all(b - a > 0.06 for a, b in itertools.pairwise(shares))


@pytest.mark.parametrize("seed", range(12))
def test_no_label_is_left_of_a_shorter_entrys_or_moves_among_the_untimed(seed):
    dice = random.Random(seed)
    times = [1e-6, 1e-3, 1.1e-3, 1.2e-3, plots.UNTIMED]
    points = [(dice.randint(80, 90), dice.choice(times)) for _ in range(16)]
    points += [(65, 1e-3), (120, plots.UNTIMED)]
    plot = plots.Plot([plots.Series("", [each], "A") for each in points], "bytes", "time", "dots")
    for a, b in itertools.permutations(plot.drawn, 2):
        assert math.dist(a.label, b.label) > 2 * plots.RADIUS
        assert a.label[0] < b.label[0] or a.series.points[0][0] >= b.series.points[0][0]
    for each in plot.drawn:
        assert (each.points[0][1] < plot.up(plot.y.end)) == each.series.untimed
        assert each.label[1] > plot.up(plot.y.end) or each.series.untimed


def test_an_unfinished_oracle_gives_no_examples(shop):
    shop.problem("oracle=lambda n: 1 / 0, domain=[(1,)]")
    assert asked(*problems.opened(shop.workspace, "p")).examples == []
