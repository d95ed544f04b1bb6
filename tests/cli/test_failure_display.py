"""A failure shows where it differs."""

import json
import random

import click
import pytest

from golfbench import Problem, api
from golfbench.base.values import Stream
from golfbench.board import excerpts
from golfbench.cli.results import describe
from golfbench.judge.locate import answers, locate
from golfbench.judge.verdict import Counterexample
from golfbench.rules.compare import MODES, matches

SONG = "\n".join(f"{n} gold rings" for n in range(1, 115))
LONG = list(range(100))


def failure(source, args, expected, **keywords):
    result = api.check(source, Problem(examples=[(args, expected)], **keywords))
    assert result.verdict == "wrong"
    return result, [line[8:] for line in click.unstyle(describe(result)).split("\n")[1:]]


def place(expected, got, mode="exact", args=()):
    return locate(Counterexample(args, expected, got), mode, 1e-6)


def shown(expected, got, mode="exact"):
    return excerpts.lines(expected, got, place(expected, got, mode))


def test_one_misspelt_word_in_114_lines():
    source = "for n in range(1,115):print(n,'gol'+'df'[n==57],'rings')"
    result, lines = failure(source, (), SONG, io="stdin")
    assert lines[1:] == [
        "at       line 57, column 7",
        "expected    55 |55 gold rings",
        "            56 |56 gold rings",
        "         >  57 |57 gold rings",
        "               |      ^",
        "            58 |58 gold rings",
        "            59 |59 gold rings",
        "got         55 |55 gold rings",
        "            56 |56 gold rings",
        "         >  57 |57 golf rings",
        "               |      ^",
        "            58 |58 gold rings",
        "            59 |59 gold rings",
    ]
    assert result.message.endswith(
        "line 57, column 7: expected '57 gold rings', got '57 golf rings'"
    )
    data = json.loads(json.dumps(result.as_json()))
    assert (data["difference"]["line"], data["difference"]["column"]) == (57, 7)
    assert data["counterexample"]["expected"] == SONG


def test_wrong_art_is_drawn_with_its_trailing_spaces():
    assert failure("lambda n:'*  \\n***'", (2,), " *\n***", io="function")[1] == [
        "call     f(2)",
        "at       line 1, column 1",
        "expected > 1 | *",
        "             |^",
        "           2 |***",
        "got      > 1 |*··",
        "             |^",
        "           2 |***",
        "         · is a trailing space",
    ]


def test_one_wrong_answer_among_2000_arguments():
    source = "import sys\nfor a in sys.argv[1:]:print(int(a)*2+(a=='6234'))"
    numbers = range(5000, 7000)
    doubled = "\n".join(str(2 * n) for n in numbers)
    result, lines = failure(source, tuple(map(str, numbers)), doubled, io="argv")
    assert result.message.endswith("(input '6234'): expected '12468', got '12469'")
    assert "input    '6234', number 1,235" in lines
    assert max(map(len, [result.message, *lines])) < 200


def test_one_wrong_item_among_2000():
    numbers = list(range(5000, 7000))
    source = "lambda a:[-n+(n==6234)for n in a]"
    result, lines = failure(source, (numbers,), [-n for n in numbers], io="function")
    assert lines[1:] == [
        "at       item [1234]",
        "input    6234, number 1,235",
        "expected [..., -6232, -6233, -6234, -6235, -6236, ...]",
        "got      [..., -6232, -6233, -6233, -6235, -6236, ...]",
        "                             ^",
    ]
    assert max(map(len, [result.message, *lines])) < 200


def test_a_small_failure_is_shown_whole():
    result, lines = failure("lambda a:a", ([2, 1],), [1, 2], io="function")
    assert lines == ["call     f([2, 1])", "expected [1, 2]", "got      [2, 1]"]
    assert result.message == "f([2, 1]): expected [1, 2], got [2, 1]"


def test_a_checker_gets_no_mark():
    anagram = {"compare": lambda _, expected, got: sorted(expected) == sorted(got)}
    result, lines = failure("lambda:'b\\nc'", (), "a\nb", io="function", **anagram)
    assert result.difference is None
    assert lines[1:] == ["expected   1 |a", "           2 |b", "got        1 |b", "           2 |c"]


@pytest.mark.parametrize(
    ("mode", "expected", "got", "said"),
    [
        ("text", "a\nb", "a  \nc\n", "line 2, column 1: expected 'b', got 'c'"),
        ("exact", "a \nb", "a\nc", "line 2, column 1: expected 'b', got 'c'"),  # as if printed
        ("exact", "a\nb", "a \nb", "line 1, column 2: expected 'a', got 'a '"),
        ("exact", "a b", "a ", "line 1, column 3: expected 'a b', got 'a '"),
        ("exact", "a\nb", "a\nb\n", "line 3: a newline is extra"),
        ("text", "a\nb\nc\nd", "a\nd", "line 2: 'b' and 1 more are missing"),
        ("text", "a\nc", "a\nb\nc", "line 2: 'b' is extra"),
        ("text", "a\nb", "", "line 1: 'a' and 1 more are missing"),
        ("text", [1, 2], "[1, 3]", "line 1, column 5: expected '[1, 2]', got '[1, 3]'"),
        ("float", "0.5 2.5", "0.50000001\n2.6", "line 2, column 3: expected '2.5', got '2.6'"),
        ("tokens", "Yes no", "YES\nNOT", "line 2, column 3: expected 'no', got 'NOT'"),
        ("rstrip", "a\nb\nc", "a\r\nb \nc ", "line 2, column 2: expected 'b', got 'b '"),
        ("float", "1 2", "1.0", "line 1, column 4: '2' is missing"),
        ("float", [0.5, 2.5], [0.50000001, 2.6], "item [1]: expected 2.5, got 2.6"),
        ("float", ["1.0"], ["1"], "item [0], line 1, column 2: expected '1.0', got '1'"),
        ("unordered", [1, 2, 3], [3, 4, 1], "in any order: 2 is missing, and 4 is extra"),
        ("unordered", [[1], [2]], {(2,), (1,), (3,)}, "in any order: (3,) is extra"),
        ("unordered", "a\nb\nb", "b \na", "in any order: 'b' is missing"),
        ("exact", {1, 2}, {2}, "in any order: 1 is missing"),
        ("exact", [[1, 2], [3, 4]], ((1.0, 2), Stream((3, 5))), "item [1][1]: expected 4, got 5"),
        ("exact", {"a": [1], "b": 2}, {"a": [1]}, "item ['b']: 2 is missing"),
        ("exact", LONG, [-1, *LONG], "item [0]: -1 is extra"),
        ("exact", b"a\xff", b"a\xfe", r"line 1, column 2: expected 'a\xff', got 'a\xfe'"),
    ],
)
def test_the_place_is_one_that_the_comparison_objects_to(mode, expected, got, said):
    assert excerpts.one_line(place(expected, got, mode)) == said


def test_answers_of_different_kinds_have_no_place():
    assert place(LONG, "text") is place(SONG, None) is place([1], [], "truthy") is None


def test_lines_of_input_are_matched_after_their_count():
    given = "\n".join(map(str, [100, *LONG]))
    found = place("y\n" * 100, "y\n" * 41 + "n\n" + "y\n" * 58, args=(given,))
    assert (found.input_index, found.input) == (41, "41")


def test_the_marker_allows_for_wide_characters_and_escapes():
    lines = shown("日本\te\u0301\x1b[2J\u0445", "日本\te\u0301\x1b[2Jx")
    assert lines[0] == "at       line 1, column 10: expected U+0445, got U+0078"
    assert lines[3:] == [
        "got      > 1 |日本\\te\u0301\\x1b[2Jx",
        "             |" + " " * (4 + 2 + 1 + 7) + "^",
    ]


@pytest.mark.parametrize("unit", ["a", "a\n"])
def test_a_mebibyte_is_cut_to_the_place(unit):
    half = unit * ((1 << 19) // len(unit))
    lines = shown(f"{half}b{half}", f"{half}c{half}", "text")
    assert len("".join(lines)) < 600
    marks = [(lines[at - 1], line.index("^")) for at, line in enumerate(lines) if "^" in line]
    assert [above[column] for above, column in marks] == ["b", "c"]


def test_any_two_answers_are_shown_safely_and_only_a_refused_one_has_a_place():
    rng = random.Random(1)

    def value(kind, depth=0):
        if kind is str:
            return "".join(rng.choices("ab1. \n\n\t\r\x1b日", k=rng.randrange(6)))
        kinds = [str, int] + [list, dict, set] * (depth < 2)
        if kind is int:
            return rng.choice([0, 1, 1.0, None, 10**70, 10**70 + 1, b"x"])
        if kind is set:
            return set(rng.choices(range(4), k=2))
        items = [value(rng.choice(kinds), depth + 1) for _ in range(rng.randrange(3))]
        return items if kind is list else dict(zip("pq", items, strict=False))

    located = 0
    for _ in range(4000):
        kind, mode = rng.choice([str, str, list, dict]), rng.choice(sorted(MODES))
        example = Counterexample((), value(kind), value(kind))
        if found := locate(example, mode, 1e-6):
            located += 1
            assert not matches(mode, example.expected, example.got, 1e-6)
            lines = excerpts.lines(*answers(example, mode), found)
            assert all(map(str.isprintable, [excerpts.one_line(found), *lines]))
    assert located > 2000
