"""code.golf's holes and rules. Entries run on any Python 3, so that no test fetches 3.14."""

import json
import shutil

import pytest

from golfbench import Problem, api
from support import site_checkout

ARGS = "import sys\nfor a in sys.argv[1:]:"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return site_checkout.write(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def made(checkout, tmp_path_factory):
    api.init(root := tmp_path_factory.mktemp("holes"))
    return root / "solutions", api.new_holes(checkout, workspace=root, python="3")


def test_each_hole_is_made_or_named_with_the_cause(made):
    kinds = {each.problem: each.format for each in made[1].results}
    assert kinds == {
        **dict.fromkeys(["fizz-buzz", "fizz-buzz-short", "pairs", "√2"], "fixed output"),
        **dict.fromkeys(["shout", "shout-inverse", "boxes"], "fixed table"),
        **dict.fromkeys(["double", "triple"], "generated"),
        "quine": "quine",
    }
    assert {each.problem: each.cause for each in made[1].skipped} == {
        "forgotten": "the checkout has no answer, table or generator for it",
        "odd": "it has a judge of its own, in Go",
    }
    assert not (made[0] / "odd").exists()


def test_descriptions_become_markdown(made):
    def statement(name):
        return (made[0] / name / "statement.md").read_text()

    rest = " with \\*stars\\*.\n\n- one\n- two\n\n```\na < b\n```\n"
    assert statement("fizz-buzz") == "Count to 100" + rest
    assert statement("fizz-buzz-short") == "Count to 3" + rest
    assert statement("shout") == "- a · A!\n- b · B!\n"


@pytest.mark.parametrize(
    ("hole", "source", "verdict"),
    [
        ("√2", "print(1.414,'\\t\\r\\n\\n');1/0", "pass"),
        ("√2", "import sys;sys.stderr.write(' '*9**6);print(1.414);exit(3)", "pass"),
        ("√2", "import os,sys;print(1.414*(sys.argv==['-']));os._exit(0)", "pass"),
        ("√2", "print(' 1.414')", "wrong"),
        ("√2", "lambda:1.414", "wrong"),
        ("√2", "import zlib;print(1.414)", "error"),
        ("√2", "import base64;print(1.414)", "error"),
        ("√2", "print(1.414,' '*2**17)", "limit"),
        ("√2", "while 1:print(' '*999)", "limit"),
        ("√2", "print(1.414)#\0", "wrong"),
        ("√2", b"#coding:L1\nprint(1.414)#\xe9", "wrong"),
        pytest.param("√2", "print(1.414)#".ljust(2**17 - 1, "x"), "pass", id="longest"),
        pytest.param("√2", "print(1.414)#".ljust(2**17, "x"), "wrong", id="too long"),
        ("pairs", "print('ba\\nab\\nab')", "pass"),
        ("pairs", "print('ba\\nba\\nab')", "wrong"),
        ("shout", ARGS + "print(a+'!')", "pass"),
        ("shout", "print(*'A! B! C! A!'.split(),sep='\\n')", "wrong"),
        ("shout-inverse", ARGS + "print(a[0].replace('B','b').replace('C','c'))", "pass"),
        ("shout-inverse", ARGS + "print(a[0])", "wrong"),
        ("boxes", ARGS + "print(('#'*int(a)+'\\n')*int(a))", "pass"),
        ("quine", "s='s=%r;print(s%%s)';print(s%s)\n", "pass"),
        ("quine", "f=open(0);f.seek(0);print(end=f.read())", "error"),
        ("quine", "print(end=open('entry.py').read())", "error"),
    ],
)
def test_a_hole_is_judged_by_code_golfs_rule(made, hole, source, verdict):
    assert api.check(source, made[0] / hole).verdict == verdict


def test_a_program_that_is_in_time_on_some_runs_only():
    problem = Problem(examples=[((), "1")], rules="code.golf", python="3", seconds=0.3)
    result = api.check("import sys\nwhile sys.flags.hash_randomization:0\nprint(1)", problem)
    assert (result.verdict, result.message[:33]) == ("flaky", "it ends in time on some runs only")


@pytest.fixture
def double(made, tmp_path):
    """As an earlier release made it, with the site's fixed tests as its cases."""
    hole = shutil.copytree(made[0] / "double", tmp_path / "double")
    fields = {"format": 1, "generated": True, "tests": [["1", "2"], ["4", "8"]]}
    (hole / "cases/hole.json").write_text(json.dumps(fields))
    return hole


def test_a_generated_hole_never_passes_by_default(made, double):
    for name in ("double", "triple"):
        with pytest.raises(api.JudgeError, match=r"no cases.*is new.*POST /solution"):
            api.check("print()", made[0] / name)
    result = api.check(ARGS + "print(int(a)*2)", double)
    assert (result.verdict, result.message[:22]) == ("pass", "rests on only 2 tests,")


REPLY = {"runs": [{"args": ["2", "7"], "answer": "6\n21", "pass": False, "stdout": ""}]}


def test_a_saved_reply_adds_cases(made, tmp_path):
    hole = shutil.copytree(made[0] / "triple", tmp_path / "triple")
    (reply := hole / "cases/solution.json").write_text(json.dumps(REPLY), "utf-16")
    assert api.check(ARGS + "print(int(a)*3)", hole).passed
    assert api.check(ARGS + "print(6)", hole).counterexample.args == ("2", "7")
    alone = Problem(cases=reply, rules="code.golf", python="3")
    assert "rests on only 2 tests" in api.check("print('6\\n21')", alone).message
    reply.write_text(json.dumps(REPLY)[:-9])
    with pytest.raises(api.JudgeError, match=r"solution\.json"):
        api.check("0", hole)


def test_an_oracle_ends_the_caveat(double):
    problem = Problem(
        cases=double / "cases",
        oracle=lambda *arguments: "\n".join(str(2 * int(each)) for each in arguments),
        domain=[("5",), ("6", "0")],
        rules="code.golf",
        python="3",
    )
    result = api.check(ARGS + "print(int(a)*2)", problem)
    assert (result.verdict, result.message) == ("pass", "")


def test_new_makes_the_named_holes_and_skips_those_that_exist(shop, checkout):
    made = shop.results("new", "--holes", checkout, "short", "Fizz Buzz")
    assert [each["problem"] for each in made] == ["fizz-buzz-short", "fizz-buzz"]
    printed = shop.golf("new", "--holes", checkout).stdout
    assert "Skipped fizz-buzz, fizz-buzz-short: it is a problem already." in printed
    assert "triple gives no verdict: the site's generator for it is new" in printed
    shop.golf("rank")


@pytest.mark.parametrize(
    ("damage", "holes", "cause"),
    [
        ({"hole/play.go": None}, [], "not a checkout"),
        ({"config/data/holes.toml": "[Fizz\n"}, [], "holes.toml"),
        ({"config/data/holes.toml": "a = 1"}, [], "not a table of holes"),
        ({}, ["pairs", "fiz-buzz"], "did you mean fizz-buzz"),
        ({}, ["pairs", "odd"], "a judge of its own"),
    ],
)
def test_a_bad_request_changes_nothing(shop, tmp_path, damage, holes, cause):
    site = site_checkout.write(tmp_path / "site")
    for name, text in damage.items():
        (site / name).unlink() if text is None else (site / name).write_text(text)
    with pytest.raises(api.InputError, match=cause):
        api.new_holes(site, holes, workspace=shop.root)
    assert shop.snapshot() == {}
