"""Cases bring their site's rules, what fails on a site fails here, and posts say what is true."""

import json
import subprocess
import sys
import zipfile

import pytest

from golfbench import api
from golfbench.board import length_tables
from golfbench.board.rival import ProblemNames
from golfbench.exchange import ato, reading
from golfbench.problem.load import load

TASK = json.dumps({"train": [{"input": [[2], [1]], "output": [[1]]}], "test": []})
SCRIPT_ONLY = "p=lambda g:[__builtins__.min(g)]"
ON_A_HOLE = 'rules="code.golf", python="3", examples=[((), "1")]'
ON_ANARCHY = 'rules="anarchy", examples=[(("1",), "1")]'


def problem_of(shop, name):
    return load(shop.root / "solutions" / name / "problem.py").problem


@pytest.mark.parametrize(("words", "rules"), [((), "kaggle"), (("--rules", "none"), "none")])
def test_an_arc_task_gets_the_contests_rules(shop, words, rules):
    shop.write("tasks/task001.json", TASK)
    shop.golf("new", "--cases", "tasks", *words)
    assert f'rules="{rules}"' in (shop.root / "solutions/task001/problem.py").read_text()
    assert shop.judge(SCRIPT_ONLY, problem="task001").passed == (rules == "none")
    assert shop.judge("p=lambda g:[min(g)]", "2", "task001").passed == (rules == "none")


@pytest.mark.parametrize("part", ["", "/data", "/data/secret"])
def test_a_kattis_package_gets_its_rules(shop, part):
    shop.write("pack/problem.yaml", "limits: {output: 0.001}")
    shop.write("pack/data/secret/1.in", "1\n")
    shop.write("pack/data/secret/1.ans", "1\n")
    shop.golf("new", "p", "--cases", f"pack{part}")
    assert (problem_of(shop, "p").rules, problem_of(shop, "p").seconds) == ("kattis", 1)
    assert shop.judge("print(1);1/0").kind == "error"
    assert shop.judge("import os;os.write(2,b' '*600);print(1,' '*600)").kind == "limit"


def test_a_reply_of_code_golf_gets_its_rules(shop):
    shop.write("reply.json", json.dumps({"runs": [{"args": ["a"], "answer": "A"}]}))
    shop.golf("new", "p", "--cases", "reply.json", "--python", "3")
    assert problem_of(shop, "p").rules == "code.golf"


def test_the_zip_has_nothing_that_the_contest_would_reject(shop):
    for name in ("task001", "task002"):
        shop.problem('cases="task.json"', name)
        shop.write(f"solutions/{name}/task.json", TASK)
        shop.entry("short", SCRIPT_ONLY, problem=name)
    shop.entry("old", "p=lambda g:`g`and[min(g)]", "2", "task001")
    shop.entry("long", right := "p=lambda grid_of_it:[min(grid_of_it)]", problem="task001")
    made = shop.json("export", "--as", "zip", "-o", "out.zip")
    assert (made["missing"], len(made["failing"])) == (["task002"], 3)
    with zipfile.ZipFile(shop.root / "out.zip") as file:
        assert [file.read(name).decode() for name in file.namelist()] == [right]
    assert shop.judge(SCRIPT_ONLY, problem="task001").passed


@pytest.mark.parametrize(
    ("start", "passes"),
    [
        ("int.__doc__[0]", False),
        ("(1).__doc__[0]", False),
        ("len.__doc__[0]", False),
        ("str.join.__doc__[0]", False),
        ("int.__add__.__doc__[0]", False),
        ("int.real.__doc__[0]", False),
        ("sys.__doc__[0]", False),
        ("import math;math.__doc__[0]", False),
        ("import itertools;itertools.chain.__doc__[0]", False),
        ("import time;time.struct_time.__doc__[0]", False),
        ("open('/dev/stdout','a')", False),
        ("open('/dev/stdin')", False),
        ("os.open(b'//dev/./stderr',1)", False),
        ("open('/dev/fd/1','w')", False),
        ("open('/proc/self/fd/2','w')", False),
        ("open('/dev/zero')", False),
        ("sys.stdout.seek(0)", False),
        ("sys.stderr.tell()", False),
        ("import _testcapi", False),
        ("import _testbuffer", False),
        ("import test", False),
        ("import fractions as f;f.Fraction.__doc__[0];os.__doc__[0];os.walk.__doc__[0]", True),
        ("import dataclasses as d,enum,decimal;d.make_dataclass('A','b');enum.Enum('A','b')", True),
        ("open('/dev/fd/0').read();open('/dev/null');open(os.__file__);open(2,'w')", True),
    ],
)
def test_what_code_golf_lacks(shop, start, passes):
    shop.problem(ON_A_HOLE)
    assert shop.judge(f"import os,sys;{start};print(1)").passed == passes


def test_code_golf_has_no_python_2(shop):
    shop.problem(ON_A_HOLE)
    assert shop.judge("print 1", "2").message == "code.golf has no Python 2"


@pytest.mark.parametrize("site", [ON_A_HOLE, ON_ANARCHY])
def test_sleeping_counts(shop, site):
    shop.problem(f"{site}, seconds=0.2")
    assert shop.judge("import time;time.sleep(.5);print(1)").kind == "timeout"


@pytest.mark.parametrize("start", ["sys.stdin.seek(0)", "os.lseek(1,0,0)", "1/os.fstat(0)[6]"])
def test_anarchy_golf_gives_pipes(shop, start):
    shop.problem(ON_ANARCHY)
    assert shop.judge(f"import os,sys;{start};print(input())").kind == "error"


def test_more_input_and_output_than_a_pipe_holds(shop):
    shop.problem('rules="anarchy", examples=[(("ab\\n" * 99999,), "ab\\n" * 99999)]')
    assert shop.judge("while 1:print(input())").passed
    assert shop.judge("print('ab\\n'*99999)").passed


@pytest.mark.parametrize(
    ("cases", "more", "seconds"), [(1, "", 3), (2, "", 1.5), (3, "", 1), (3, "seconds=3", 3)]
)
def test_anarchy_golfs_cases_share_the_time(shop, cases, more, seconds):
    shop.problem(f'rules="anarchy", examples=[((str(n),), "1") for n in range({cases})], {more}')
    assert problem_of(shop, "p").seconds == seconds


def test_a_footer_has_both_kinds_of_case_and_what_the_entry_prints(shop):
    cases = [((n * (n + 1) // 2,), True) for n in range(12)] + [((2,), False), ((4,), False)]
    shop.problem(f'rules="stackexchange", compare="truthy", complete=True, examples={cases}')
    shop.entry("a", "lambda n:(8*n+1)**.5%1")
    link = ato.read(api.export("p/a", "ato", workspace=shop.root).text)
    lines = link.footer.decode().splitlines()
    assert [line for line in lines if line[0] == "#"] == ["# True cases", "# False cases"]
    printed = subprocess.check_output([sys.executable, "-c", link.program], text=True).split()
    assert [line.partition("  # ")[2] for line in lines if line[0] != "#"] == printed


@pytest.mark.parametrize(
    ("keywords", "name", "score"),
    [
        (ON_A_HOLE, "mine-chars", "33 chars"),
        (ON_A_HOLE, "mine", "33 chars"),
        ('examples=[((), "1")]', "mine", "49 bytes (33 chars)"),
    ],
)
def test_a_packed_answer_is_posted_as_its_text(shop, keywords, name, score):
    text = b"print(1)#a. a b ".decode("utf-16-le")
    assert not text.isprintable()
    shop.problem(keywords)
    shop.entry(name, source := f"exec(bytes('{text}','u16')[2:])")
    post = api.export(f"p/{name}", workspace=shop.root).text
    assert post.startswith(f"# Python 3, {score}\n\n```python\n{source}\n```")
    assert [each.source.decode() for each in reading.read_post(post).programs] == [source]


def test_a_hole_with_no_cases_runs(shop):
    shop.problem('rules="code.golf", python="3", cases="cases"')
    (shop.root / "solutions/p/cases").mkdir()
    shop.write("one.py", "import sys;print(sys.argv[1:])")
    assert "['5', '1.10']" in shop.golf("run", "one.py", "-p", "p", "5", "1.10").stdout


@pytest.mark.parametrize(
    "text",
    [
        "| task | bytes |\n|---|--:|\n| 1 | |\n| 2 | 58 |\n| 3 | 60 |\n",
        "Task | Best\n:-- | --\n`task002` | **58**\n[task003](a/3.py) | ~~70~~ 60\n\nThanks, all.",
        "# Us\n\n|who|solved|\n|-|-|\n|1|2|\n\n|task|size|\n|-|-|\n|002|58|\n\n"
        "|task|size|\n|-|-|\n|003|60|",
        "\n58\n60\n",
        '""\r\n58\r\n60\r\n',
        "bytes\n\n58\n60",
        "-\n58\n60",
        "```\n\n58\n60\n```\n",
        "[null, 58, 60]",
    ],
)
def test_tables_of_lengths(shop, text):
    names = ProblemNames(["task001", "task002", "task003"])
    found = length_tables.read(shop.write("best.txt", text), names).lengths
    assert {name: each.length for (name, _, _), each in found.items()} == {
        "task002": 58,
        "task003": 60,
    }
