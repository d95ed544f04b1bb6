"""golf new"""

import json

import pytest

from golfbench.problem.load import load

SQUARES = b"\xef\xbb\xbfn;square\r\n1;1\r\n2;4\r\n3;9\r\n"


def task(colour):
    pair = {"input": [[colour]], "output": [[colour], [colour]]}
    return json.dumps({"train": [pair], "test": [pair]})


def listing(shop):
    return sorted(path.name for path in shop.workspace.solutions.iterdir())


def loaded(shop, name):
    return load(shop.workspace.problem_file(name))


def test_problem_to_fill_in_loads_but_gives_no_verdict(shop):
    shop.golf("new", "square", "--seconds", "2")
    shop.golf("rank")
    draft = shop.write("draft.py", "lambda n:n*n")
    assert "write the oracle" in shop.golf("check", draft, status=3).stderr
    path = shop.workspace.problem_file("square")
    assert "    seconds=2,\n" in path.read_text()
    stub = 'raise NotImplementedError("write the oracle")'
    path.write_text(path.read_text().replace(stub, "return n**2"))
    assert shop.results("check", draft)[0]["verdict"] == "pass"


def test_sequence_to_fill_in_loads(shop):
    shop.golf("new", "terms", "--sequence", "endless")
    assert loaded(shop, "terms").domain


def test_cases_need_no_python(shop):
    source = shop.write("mes données/carrés 1.csv", SQUARES)
    assert shop.results("new", "p", "--cases", source) == [
        {
            "problem": "p",
            "path": "solutions/p/problem.py",
            "format": "CSV",
            "cases": 3,
            "first": "f(1) → 1",
            "notes": ["line 1 is taken as the header"],
            "shown": ["f(1) → 1", "f(2) → 4", "f(3) → 9"],
            "implied": {},
            "reference": None,
            "inputs": ["a is an integer from 1"],
            "tried": "",
        }
    ]
    assert (shop.root / "solutions/p/carrés 1.csv").read_bytes() == b"n;square\n1;1\n2;4\n3;9\n"
    source.unlink()
    assert shop.judge("lambda n:n*n").passed
    assert not shop.judge("lambda n:3*n-2").passed


def test_pasted_cases_from_standard_input(shop):
    words = ["new", "p", "--cases", "-", "--rules", "stackexchange", "--no-swap-truth"]
    shown = shop.golf(*words, input="Truthy: 2, 4\nFalsy: 1, 3\n").stdout
    assert "first case: f(2) → True\n        then: f(4) → True\n" in shown
    problem = loaded(shop, "p").problem
    assert (problem.compare, problem.swap_truth) == ("truthy", False)


def test_folder_of_pairs(shop):
    shop.write("p/sample/1.in", "1 2\r\n")
    shop.write("p/sample/1.ans", "3\r\n")
    shop.golf("new", "--cases", "p")
    assert (shop.root / "solutions/p/cases/sample/1.in").read_bytes() == b"1 2\n"
    assert shop.judge("print(sum(map(int,input().split())))").passed


@pytest.mark.parametrize("words", [["tasks"], ["tasks/a.json", "tasks/b.json", "--seconds", "9"]])
def test_many_tasks_in_one_command(shop, words):
    shop.write("tasks/a.json", task(1))
    shop.write("tasks/b.json", task(2))
    made = shop.results("new", "--cases", *words)
    assert [(each["problem"], each["cases"]) for each in made] == [("a", 2), ("b", 2)]
    assert listing(shop) == ["a", "b"]
    assert shop.judge("p=lambda g:g*2", problem="b").passed


def test_options(shop):
    shop.write("a.csv", SQUARES)
    options = (
        "--tolerance 0.01 --sequence first --io function --io argv --entry-point g"
        " --python 3.12 --seconds 0.5 --memory 64 --score chars --free-order"
    )
    shop.golf("new", "--cases", "a.csv", "p", *options.split())
    problem = loaded(shop, "p").problem
    assert (problem.compare, problem.tolerance, problem.sequence) == ("float", 0.01, "first")
    assert (problem.io, problem.entry_point, problem.python) == (["function", "argv"], "g", "3.12")
    assert (problem.seconds, problem.memory, problem.score) == (0.5, 64, "chars")
    assert problem.free_order


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "Give a PROBLEM"),
        ("../p", "cannot be the name"),
        ("a.csv", "--cases a.csv"),
        ("p --seconds 0", "--seconds is 0"),
        ("p --memory 1", "--memory is 1; Python cannot start"),
        ("p --memory 99999999999999", "--memory is 99999999999999; no limit"),
        ("p --python 4", "--python is '4'"),
        ("p --entry-point 1x", "--entry-point is '1x'"),
        ("p --entry-point f --io stdin", "need a function"),
        ("p --tolerance 1 --compare text", "only with --compare float"),
        ("p --cases missing.csv", "missing.csv: No such file"),
        ("p --cases bad.csv", "bad.csv:2: "),
        ("p --cases a.json --sequence first", "consecutive integers"),
        ("p --cases a.csv bad.csv", "one name for 2 case files"),
        ("--cases a.csv bad.csv", "bad.csv:2: "),
        ("--cases a.csv typo.csv", "typo.csv: No such file"),
        ("--cases a.csv a.json", "would also be named 'a'"),
    ],
)
def test_bad_input_writes_nothing(shop, words, message):
    shop.write("a.csv", SQUARES)
    shop.write("a.json", task(1))
    shop.write("bad.csv", "1,1\n2\n")
    assert message in shop.golf("new", *words.split(), status=2).stderr
    assert listing(shop) == []


@pytest.mark.parametrize("name", ["p", "P"])
def test_never_overwrites(shop, name):
    shop.problem()
    before = shop.snapshot()
    assert "already exists" in shop.golf("new", name, status=2).stderr
    assert shop.snapshot() == before


def test_entries_may_come_first(shop):
    shop.entry("mine", "lambda n:n*n")
    shop.golf("new", "p", "--cases", shop.write("a.csv", SQUARES))
    assert shop.results("rank")[0]["verdict"] == "pass"


@pytest.mark.parametrize("name", ["problem.py", "records", ".hidden.csv", 'a"b.csv'])
def test_copy_never_takes_a_name_of_ours(shop, name):
    shop.golf("new", "p", "--cases", shop.write(name, SQUARES))
    assert len(shop.workspace.own_files("p")) == 2
    assert len(loaded(shop, "p").table) == 3
