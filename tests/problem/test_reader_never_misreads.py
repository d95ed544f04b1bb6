"""Cases come back as they were written, or the reader asks. It never gives other cases."""

import csv
import io
import json
import os
import pty
import random
import subprocess
import sys
from pathlib import Path

import pytest

from golfbench import api
from golfbench.base.errors import InputError
from golfbench.problem.casefiles import Ambiguous, read_cases
from golfbench.problem.load import load


def read(text, name="block.txt", hints=None):
    found = read_cases(Path(name), data=text.encode(), hints=hints)
    return [(*args, answer) for args, answer in found.cases]


SAMPLES = [("3\n1 2 3", "6"), ("2\n4 5", "9")]
COMPANION = {
    "tests": [{"input": "1 2\n", "output": "3\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "31 -> 0x1F\n255 -> 0xFF", [(31, "0x1F"), (255, "0xFF")]),
        ("a.txt", "0x1F -> 31\n0x10 -> 16", [("0x1F", 31), ("0x10", 16)]),
        ("a.txt", "Output   Input\n1   1\n4   2\n9   3", [(1, 1), (2, 4), (3, 9)]),
        ("a.txt", "ab -> x\ncd -> y\n1 -> z", [("ab", "x"), ("cd", "y"), ("1", "z")]),
        (
            "a.txt",
            "In: 1\nOut: #.\n     .#\nIn: 2\nOut: ..\n     ##",
            [(1, "#.\n.#"), (2, "..\n##")],
        ),
        ("a.txt", "12 -> 2\n[empty] -> 0", [("12", 2), ("", 0)]),
        ("a.txt", "# -> 1\n## -> 2", [("#", 1), ("##", 2)]),
        ("a.txt", "1 + 2 = 3\n5 * 3 = 15", [("1 + 2", 3), ("5 * 3", 15)]),
        ("a.txt", "{1, 2} -> 2\n{} -> 0", [([1, 2], 2), ([], 0)]),
        ("a.txt", "4 <- 2\n9 <- 3", [(2, 4), (3, 9)]),
        ("a.txt", "".join(f"Input\nCopy\n{a}\nOutput\nCopy\n{b}\n" for a, b in SAMPLES), SAMPLES),
        (
            "a.txt",
            "Sample Input 1\n3\n1 2 3 \nSample Output 1\n6\n"
            "Sample Input 2\n1\n7\nSample Output 2\n7",
            [("3\n1 2 3 ", "6"), ("1\n7", "7")],
        ),
        ("a.txt", "abc -> 1\nAbc -> 2\n abc -> 3", [("abc", 1), ("Abc", 2), (" abc", 3)]),
        ("a.csv", "s,answer\n a ,a\nb  ,b\n  c,c", [(" a ", "a"), ("b  ", "b"), ("  c", "c")]),
        ("a.csv", "s  , answer\nabc, x\nd  , y", [("abc", "x"), ("d", "y")]),
        ("a.csv", "answer,n\n4,2\n9,3", [(2, 4), (3, 9)]),
        ("a.json", json.dumps(COMPANION), [("1 2\n", "3\n")]),
    ],
)
def test_awkward_cases_are_read_rightly(name, text, expected):
    assert repr(read(text, name)) == repr(expected)


VERSIONS = [("1.10", "1.11"), ("2.0", "2.1"), ("3.9", "3.10")]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "\n".join(map(" -> ".join, VERSIONS)), VERSIONS),
        ("a.csv", "\n".join(map(",".join, VERSIONS)), VERSIONS),
        ("a.txt", "abc -> cba\n12 -> 21\n34 -> 43", [("abc", "cba"), ("12", "21"), ("34", "43")]),
        ("a.txt", "1 - 2 = -1\n5 - 3 = 2", [(1, 2, -1), (5, 3, 2)]),
        ("a.txt", "1e3 -> 4\n2e5 -> 6", [("1e3", 4), ("2e5", 6)]),
        ("a.txt", "+1 -> 2\n-1 -> 2", [("+1", 2), ("-1", 2)]),
        (
            "a.txt",
            "Hi, there -> 9\nOh, no -> 6\nNo, no -> 6",
            [("Hi, there", 9), ("Oh, no", 6), ("No, no", 6)],
        ),
        ("a.txt", "1 2\n3 4\n\n5 6\n7 8", [(1, 2, [3, 4]), (5, 6, [7, 8])]),
        ("a.txt", "ab -> 1\n cd -> 2\nef -> 3", [("ab", 1), (" cd", 2), ("ef", 3)]),
        ("a.csv", 'input,output\n"1,2",3\n"10,5",15', [([1, 2], 3), ([10, 5], 15)]),
        ("a.csv", 'input,output\n"1,2",3\n"10,5",15', [("1,2", 3), ("10,5", 15)]),
        ("a.csv", "a,b,description\n1,2,less\n2,1,more", [(1, 2, "less"), (2, 1, "more")]),
    ],
)
def test_ambiguous_cases_are_a_question(name, text, expected):
    with pytest.raises(Ambiguous, match=f"{name}: line ") as caught:
        read(text, name)
    assert repr(expected) in [repr(read(text, name, hints)) for hints, *_ in caught.value.choices]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", f"{'[' * 50_000}1{']' * 50_000} -> 1"), ("a.csv", f"{'[' * 150}1{']' * 150},1")],
    ids=["pasted", "CSV"],
)
def test_deep_nesting_is_refused_by_its_limit(name, text):
    with pytest.raises(InputError, match=f"{name}: .*nested deeper than the limit of 100"):
        read(text, name)


def test_a_program_is_fed_a_sample_as_it_was_pasted(shop):
    text = "Sample Input 1\n2\n1 2  \nSample Output 1\n5\nSample Input 2\n1\n7\nSample Output 2\n1"
    api.new("p", pasted=text, workspace=shop.root)
    assert shop.judge("input();print(len(input()))").passed


def test_a_reference_settles_the_question(shop):
    text = "\n".join(map(" -> ".join, VERSIONS))
    with pytest.raises(InputError, match="must pass the cases"):
        api.new("p", pasted=text, reference=b"lambda v:v", workspace=shop.root)
    draft = b"def f(v):\n a,b=v.split('.');return f'{a}.{int(b)+1}'"
    (made,) = api.new("p", pasted=text, reference=draft, workspace=shop.root)
    assert made.first == "f('1.10') → '1.11'"


@pytest.mark.parametrize("slip", ["[7] -> [7,7", "7] -> [7,7]", "[7] - [7,7]", "[7] [7,7]"])
def test_a_reference_never_settles_on_losing_a_mistyped_case(shop, slip):
    text = f"[1,2] -> [1,2,1,2]\n[4] -> [4,4]\n{slip}\n[] -> []\n[5] -> [5,5]"
    with pytest.raises(InputError, match="line 3"):
        api.new("p", pasted=text, reference=b"lambda l:l*2", workspace=shop.root)
    assert not shop.workspace.has_problem("p")


def test_a_reference_that_passes_no_reading_names_the_mistyped_case(shop):
    text = "\n".join(map(" -> ".join, [*VERSIONS, ("4.10", "4.12")]))
    draft = b"def f(v):\n a,b=v.split('.');return f'{a}.{int(b)+1}'"
    with pytest.raises(InputError, match=r"gives '4\.11', not '4\.12'; see line 4 of the cases"):
        api.new("p", pasted=text, reference=draft, workspace=shop.root)


def test_a_chosen_reading_of_a_table_is_stored(shop):
    table = shop.write("a.csv", 'input,output\n"1,2",3\n"10,5",15\n')
    assert "--read-as list-input" in shop.golf("new", "p", "--cases", table, status=2).stderr
    shop.golf("new", "p", "--cases", table, "--read-as", "list-input")
    more = shop.write("b.csv", '"4,4",8\n')
    shop.golf("edit", "p", "--cases", more, "--read-as", "list-input")
    listed = json.loads(shop.golf("edit", "p", "--json").stdout)["cases"]
    assert [case["args"] for case in listed] == [[[1, 2]], [[10, 5]], [[4, 4]]]


@pytest.mark.parametrize(("keys", "first"), [("2", [1, 200]), ("0", None)])
def test_at_a_terminal_the_user_picks_by_number(shop, keys, first):
    ours, theirs = pty.openpty()
    os.write(ours, f"3 -> 1,200\n\x04{keys}\n".encode())
    command = [sys.executable, "-m", "golfbench", "new", "p", "--cases", "-"]
    run = subprocess.run(command, cwd=shop.root, stdin=theirs, capture_output=True, text=True)
    os.close(ours), os.close(theirs)
    assert "1. 1 case: f(3) → 1200  (--read-as thousands)" in run.stdout
    if first:
        assert load(shop.workspace.problem_file("p")).table == [((3,), first)]
    else:
        assert (run.returncode, shop.workspace.problems()) == (2, [])


class Bare(str):
    """Text that is written with no quotes."""


ROUNDS = 15
WORDS = "apple Banana cat dog hello World x yz racecar The quick fox".split()
VALUES = {
    "integer": lambda draw: draw.randint(-999, 10 ** draw.randint(1, 20)),
    "decimal": lambda draw: round(draw.uniform(-9, 99), draw.randint(1, 4)),
    "truth": lambda draw: draw.random() < 0.5,
    "text": lambda draw: "".join(draw.choices("ab Z1,->=:#()[]\"'\\\n|é", k=draw.randint(0, 6))),
    "list": lambda draw: [draw.randint(-5, 99) for _ in range(draw.randint(0, 4))],
    "nested": lambda draw: [VALUES[draw.choice(["list", "text"])](draw) for _ in range(2)],
}
BARE = {
    "word": lambda draw: Bare(draw.choice(WORDS) + draw.choice(["", "s", "2", "!"])),
    "words": lambda draw: Bare(" ".join(draw.choices(WORDS, k=draw.randint(1, 4)))),
}
PICTURE = {
    "picture": lambda draw: Bare(
        "\n".join(f"#{''.join(draw.choices('#.* ', k=3))}#" for _ in range(draw.randint(2, 4)))
    )
}
# Each layout's header, and its form of a case.
LAYOUTS = {
    "arrows": ("", "{args} -> {answer}"),
    "lined-up arrows": ("Input -> Output", "{args:<30} ==> {answer}"),
    "arrows to the left": ("", "{answer} <- {args}"),
    "remarks": ("", "{args} => {answer}  # a remark"),
    "equations": ("", "{args} = {answer}"),
    "colons": ("", "{args}: {answer}"),
    "words": ("", "{args} returns {answer}"),
    "calls": ("", "f({args}) == {answer}"),
    "assertions": ("", "assert_equals(f({args}), {answer})"),
    "columns": ("", "{args:<40}  {answer}"),
    "answers first": (f"{'Output':<40}  Input", "{answer:<40}  {args}"),
    "tabs": ("", "{args}\t{answer}"),
    "Markdown": ("| Input | Output |\n|---|---|", "| {args} | {answer} |"),
    "labels": ("", "Input: {args}\nOutput: {answer}\n"),
    "labels above": ("", "Input:\n{args}\n\nOutput:\n{answer}\n"),
    "doctests": ("", ">>> f({args})\n{answer}"),
    "paragraphs": ("", "{args}\n{answer}\n"),
    "answers under inputs": ("", "{args} ->\n{answer}\n"),
}


def random_cases(draw, answers, bare=0.3):
    columns = draw.choices([*VALUES.values()], k=draw.randint(1, 3))
    columns = [draw.choice([*BARE.values()])] if draw.random() < bare else columns
    columns.append(draw.choice([*answers.values()]))
    rows = [tuple(column(draw) for column in columns) for _ in range(draw.randint(1, 6))]
    return list({repr(row[:-1]): row for row in rows}.values())


def written(draw, layout):
    """Random cases, the name of their file, and its text."""
    spell = draw.choice([repr, json.dumps])

    def cell(*values):
        return ", ".join(each if type(each) is Bare else spell(each) for each in values)

    if layout == "CSV":
        rows = random_cases(draw, {"integer": VALUES["integer"], "list": VALUES["list"]} | BARE)
        file = io.StringIO()
        writer = csv.writer(file, delimiter=draw.choice(",;\t"), quoting=csv.QUOTE_NONNUMERIC)
        names = [
            f"{name}{':text' * isinstance(x, str)}"
            for name, x in zip("abc", rows[0][:-1], strict=False)
        ]
        writer.writerows([[*names, "answer"], *rows])
        return rows, draw.choice(["a.csv", "a.txt"]), file.getvalue()
    if layout == "JSON":
        rows = random_cases(draw, VALUES)
        return rows, "a.txt", json.dumps([{"args": args, "answer": x} for *args, x in rows])
    if layout == "terms":
        terms = [VALUES["integer"](draw) for _ in range(draw.randint(3, 12))]
        return list(enumerate(terms, 1)), "a.txt", draw.choice([", ", " "]).join(map(str, terms))
    if layout == "decisions":
        rows = sorted(random_cases(draw, {"truth": VALUES["truth"]}), key=lambda row: not row[-1])
        if len(rows) == 2:  # `1, 2, 3` alone under each heading is three inputs, by the docs
            return written(draw, layout)
        truthy, falsy = ([cell(*row[:-1]) for row in rows if row[-1] is x] for x in (True, False))
        return rows, "a.txt", "\n".join(["Truthy:", *truthy, "", "Falsy:", *falsy])
    header, form = LAYOUTS[layout]
    rows = random_cases(draw, VALUES | BARE | (PICTURE if "\n{answer}" in form else {}))
    lines = [form.format(args=cell(*args), answer=cell(answer)) for *args, answer in rows]
    return rows, "a.txt", "\n".join([header or draw.choice(["", "Test cases:"]), *lines])


@pytest.mark.parametrize("layout", [*LAYOUTS, "CSV", "JSON", "terms", "decisions"])
def test_random_cases_come_back_or_are_refused(layout):
    draw, loaded = random.Random(layout), 0
    for _ in range(ROUNDS):
        rows, name, text = written(draw, layout)
        try:
            found = read(text, name)
        except Ambiguous as question:
            for hints, offered, _ in question.choices:
                assert read(text, name, hints) == [(*args, x) for args, x in offered.cases], text
        except InputError:
            pass
        else:
            assert found == rows, text
            loaded += 1
    assert loaded > ROUNDS * 0.4
