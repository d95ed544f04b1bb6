"""ARC grids with their faults, in words, in the terminal and as SVG."""

import re
from xml.etree import ElementTree

import click
import pytest

from golfbench.base.values import Stream
from golfbench.board import grids
from golfbench.judge.verdict import Counterexample
from golfbench.rules.compare import matches

EXPECTED = [[1, 0], [3, 4]]
LARGE = [[x * y % 10 for x in range(30)] for y in range(30)]


def panels(got, expected=EXPECTED):
    return grids.panels(Counterexample((expected,), expected, got))


def actual_svg(shown):
    return ElementTree.fromstring(grids.svg(shown)).find("*[@id='actual']")


def terminal(shown, columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    return click.unstyle(grids.text(shown)).split("\n")


@pytest.mark.parametrize(
    ("got", "counts", "rows"),
    [
        ([[1, 10], [-1, 4]], ["2 wrong cells (*)"], [" 1 10*", "-1* 4"]),
        ([[1, None], ["3", 4]], ["2 wrong cells (*)"], ["  1 None*", "'3'*   4"]),
        ([(True, -0.0), (3.0, 4)], ["1 wrong cell (*)"], ["1 -0.0*", "3    4"]),
        ([[1, 0]], ["1 missing row (_)"], ["1 0", "____"]),
        ([[1, 0], [3, 4], [5, 5]], ["1 extra row (+)"], ["1 0", "3 4", "5+5+"]),
        ([[1], [3, 4, 5]], ["1 missing cell (_)", "1 extra cell (+)"], ["1 __", "3 4 5+"]),
        ([[]], ["1 missing row (_)", "2 missing cells (_)"], ["____", "____"]),
        (
            [[1, 0], 3],
            ["1 wrong cell (*)", "1 missing cell (_)"],
            ["1 0", "?*__", "? at [1][0] is 3, in place of a row"],
        ),
        (
            [[1, "<b>&\x1b"], [3, 4]],
            ["1 wrong cell (*)"],
            ["1 ?*", "3 4", "? at [0][1] is '<b>&\\x1b'"],
        ),
    ],
)
def test_every_fault_is_drawn_and_counted(got, counts, rows, monkeypatch):
    assert not matches("grid", EXPECTED, got)
    shown = panels(got)
    lines = terminal(shown, 120, monkeypatch)
    start = lines[0].index("actual")
    assert [line[start:].rstrip() for line in lines] == [f"actual: {', '.join(counts)}", *rows]
    drawn = actual_svg(shown)
    for words in (each[:-4] for each in counts):
        assert words in [each.text for each in drawn.findall("{*}text")]
        assert words in grids.describe(shown)
    marks, text = "".join(rows), "".join(counts)
    cells = {"wrong": marks.count("*"), "missing": marks.count("__"), "extra": marks.count("+")}
    for fault, number in cells.items():  # each line of the key has a mark too
        assert len(drawn.findall(f"*[@class='{fault}']")) == number + text.count(fault)


def test_an_odd_cell_shows_its_value_in_the_picture():
    texts = [each.text for each in actual_svg(panels([[10, 0], [-1, None]])).findall("{*}text")]
    assert {"10", "-1?", "? at [1][1] is None"} <= set(texts)


def test_a_right_answer_has_no_marks_and_is_not_dimmed():
    drawn = actual_svg(panels([(True, 0.0), (3, 4)]))
    assert (drawn.find("*[@class]"), drawn.find("{*}g").get("opacity")) == (None, "1")


def test_three_wrong_cells_of_900_stand_out(monkeypatch):
    got, places = [row[:] for row in LARGE], {(0, 0), (11, 17), (29, 4)}
    for y, x in places:
        got[y][x] = 5
    shown = panels(got, LARGE)
    drawn = actual_svg(shown)
    circles = drawn.findall("{*}circle")
    assert {(int(each.get("cy")) // 14, int(each.get("cx")) // 14) for each in circles} == places
    dimmed = drawn.find("{*}g")
    assert float(dimmed.get("opacity")) < 0.5
    assert sum(each.get("d").count("M") for each in dimmed.findall("{*}path")) == 897
    for columns, height in ((80, 93), (140, 62), (200, 31)):
        lines = terminal(shown, columns, monkeypatch)
        assert len(lines) == height
        assert max(map(len, lines)) <= columns - 8
    bright = re.findall(r"48;2;170;170;170m5\*?", grids.text({"actual": shown["actual"]}))
    assert [each[-1] for each in bright] == ["*"] * 3


@pytest.mark.parametrize("got", [None, [], [1, 0], ["10", "34"], Stream(([1, 0],)), [[0] * 65]])
def test_an_answer_that_is_no_grid_is_left_to_be_printed(got):
    assert list(panels(got)) == ["input", "expected"]


def test_a_matrix_of_floats_is_not_compared_as_colours():
    assert panels([[1.0000001]], [[1.0]]) == {}
