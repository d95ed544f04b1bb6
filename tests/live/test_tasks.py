"""The live judge's tasks, called in this process."""

import json

import pytest

from golfbench import api
from golfbench.live.session import Session
from golfbench.live.worker import TASKS
from golfbench.store.workspace import name_from
from golfbench.tools.fill.shape import fitted

SQUARES = f"examples={[((n,), n * n) for n in range(1, 7)]}, complete=True"


@pytest.fixture
def call(shop):
    """A task's reply, after a trip through JSON. `call.events` has what it sent before."""

    def call(task, **arguments):
        call.events.clear()
        return json.loads(json.dumps(TASKS[task](live, **arguments)))

    call.events = []
    live = Session(shop.workspace, "", call.events.append, "p")
    yield call
    live.spares.clear()


def tried(call, text):
    call("try_cases", text=text)
    return [each for event in call.events for each in event["results"]]


@pytest.mark.parametrize(
    ("settings", "source", "verdicts"),
    [
        ("", "lambda n:n*n+(n==2)", "pass wrong pass pass pass pass"),
        ("", "n=int(input());print(n*n//(n!=4))", "pass pass pass error pass pass"),
        ("", "import os\nlambda n:n*n if n-2 else os._exit(1)", "pass error pass pass pass pass"),
        ("seconds=0.1", "def f(n):\n while n>1:0\n return 1", "pass timeout timeout"),
        ("", "lambda n:n*", ""),
        ("banned='*'", "lambda n:n*n", ""),
        ("sequence='first'", "lambda n:[1,4,9,0,25,36][:n]", "pass pass pass wrong wrong wrong"),
        ("sequence='endless'", "print(1,5,9)", "pass wrong pass wrong"),
    ],
)
def test_each_case_has_its_own_verdict(shop, call, settings, source, verdicts):
    shop.problem(f"{SQUARES}, {settings}")
    assert call("list_cases")["total"] == 6
    assert [each["verdict"] for each in tried(call, source)] == verdicts.split()


def test_a_mended_case_keeps_its_place_and_what_was_not_retyped(shop, call):
    long = "x" * 9000
    shop.problem(f"examples=[(({long!r},), 1), (('b',), 2)], complete=True")
    first, second = call("list_cases")["cases"]
    with pytest.raises(api.InputError, match="paste all of its text"):
        call("edit_case", key=first["key"], arguments=f'"y{first["arguments"][1:]}', expected="7")
    call("edit_case", key=first["key"], arguments=first["arguments"], expected="7")
    call("edit_case", key=second["key"], arguments="c", expected="2")
    cases = api.edit("p", workspace=shop.root).cases
    assert [(case.args, case.expected) for case in cases] == [((long,), 7), (("c",), 2)]
    with pytest.raises(api.InputError, match="has just been changed"):
        call("edit_case", key=second["key"])


def test_a_problems_only_case_can_be_replaced_but_not_removed(shop, call):
    shop.problem("examples=[((1,), 2)]")
    (only,) = call("list_cases")["cases"]
    with pytest.raises(api.InputError, match="nothing was changed"):
        call("edit_case", key=only["key"])
    call("edit_case", key=only["key"], arguments="3", expected="6")
    assert [case["arguments"] for case in call("list_cases")["cases"]] == ["3"]


@pytest.mark.parametrize(
    ("example", "typed", "shown"),
    [
        ((1,), "f(4567)", "f(4567)"),
        ((1,), "2**70", f"f({2**70})"),
        (([1], 2), "[*range(3)], -1", "f([0, 1, 2], -1)"),
        (("a",), "1+2", "f('1+2')"),
        (("a",), "g(x)", "f('g(x)')"),
        (("a",), "'ab'*2", "f('abab')"),
        (("a",), 'f("it")', "f('it')"),
    ],
)
def test_run_takes_arguments_as_they_are_typed(shop, call, example, typed, shown):
    shop.problem(f"examples=[({example!r}, 0)], complete=True")
    assert call("run", text="lambda*a:0", arguments=typed)["call"] == shown


@pytest.mark.parametrize("typed", ["open('made','w')", "1+", "object()"])
def test_arguments_that_are_no_values_are_refused(shop, call, typed):
    shop.problem(SQUARES)
    with pytest.raises(api.InputError, match="cannot be the arguments"):
        call("run", text="lambda n:0", arguments=typed)


@pytest.mark.parametrize("settings", [{"oracle": "print"}, {"cases": "../x"}, {"seconds": "x"}])
def test_only_plain_settings_can_be_edited(shop, call, settings):
    before = shop.problem(SQUARES).read_text()
    with pytest.raises(api.InputError):
        call("edit", settings=settings)
    assert shop.workspace.problem_file("p").read_text() == before


@pytest.mark.parametrize(
    ("source", "expression", "expected"),
    [
        ("8*?", "a<1-b", "8*(a<1-b)"),
        ("8+?", "a-b", "8+a-b"),
        ("8-?", "a-b", "8-(a-b)"),
        ("?**2", "-a", "(-a)**2"),
        ("f(?)", "a or b", "f(a or b)"),
        ("return?or c", "a%b", "return a%b or c"),
        ("x[?]*2", "a+b", "x[a+b]*2"),
        ("?", "a if b else c", "a if b else c"),
    ],
)
def test_an_expression_gets_the_brackets_that_it_needs(source, expression, expected):
    before, after = source.split("?")
    assert before + fitted(before, expression, after) + after == expected


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Is it a prime?", "Is it a prime"),
        ("../etc/x", "etc x"),
        ("Golf: C++, 3.5 times!", "Golf C++ 3.5 times"),
        ("é" * 99, "é" * 50),
        ("√2", "√2"),
    ],
)
def test_any_title_gives_a_name(title, name):
    assert name_from(title) == name
