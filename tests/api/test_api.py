"""golfbench.api, as a script uses it."""

import gc
import itertools
import re
import subprocess
import sys
import threading
import time
import tomllib
import types
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import strategies as st

from golfbench import Problem, api
from golfbench.run.cancellation import OutOfTime, tick, ticking, until
from support.helpers import DOUBLE, ROOT

TWICE = Problem(oracle=lambda n: 2 * n, domain=[(n,) for n in range(20)])
SONG = "la la la, and so on and so forth; " * 3 + "that is all that there is to it, and no more. "


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, capfd):
    """No call here may write into the current folder, or print."""
    (folder := tmp_path / "empty").mkdir()
    monkeypatch.chdir(folder)
    yield
    assert list(folder.iterdir()) == []
    assert capfd.readouterr() == ("", "")


def test_a_result_has_the_fields_of_the_commands_json(shop):
    folder = shop.problem().parent
    before = sorted(shop.root.rglob("*"))
    result = api.check("lambda n:n*n", folder)
    assert sorted(shop.root.rglob("*")) == before
    assert (result.verdict, result.bytes, result.source) == ("wrong", 12, b"lambda n:n*n")
    assert (result.counterexample.args, result.counterexample["args"]) == ((1,), [1])
    (row,) = shop.results("check", shop.write("source.py", "lambda n:n*n"), status=1)
    assert result.as_json() == row
    assert all(getattr(result, name) == row[name] for name in row.keys() - {"counterexample"})


def test_the_python_is_given_or_guessed():
    assert api.check(b"lambda n:int(`n`)*2", TWICE).python == "2"
    result = api.check(b"lambda n:n*4/2", TWICE, python="2", deep=True)
    assert (result.verdict, result.depth, result.exhaustive) == ("pass", "deep", True)


def test_text_is_counted_in_the_encoding_that_it_names():
    assert api.check("lambda n:n*2#é", TWICE).bytes == 15
    assert api.check("#coding:L1\nlambda n:n*2#é", TWICE).bytes == 25


def test_a_problem_in_memory_is_hunted_with_its_literals():
    problem = Problem(oracle=lambda n: n != 7_654_321, inputs=st.tuples(st.integers(0, 10**12)))
    assert api.check("lambda n:1", problem).counterexample.args == (7_654_321,)


def test_an_edit_of_a_problem_is_seen_by_the_next_call(shop):
    folder = shop.problem().parent
    assert api.check("lambda n:2*n", folder).passed
    shop.problem(DOUBLE.replace("2 * n", "3 * n"))
    assert api.check("lambda n:2*n", folder / "problem.py").verdict == "wrong"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: api.check("abs", "nowhere"), api.InputError, "nowhere: not a folder"),
        (lambda: api.check(abs, TWICE), api.InputError, r"must be bytes \| str"),
        (lambda: api.check("abs", TWICE, python="4"), api.InputError, "not a Python version"),
        (lambda: api.check("abs", Problem()), api.JudgeError, "there are no cases"),
        (lambda: api.shorten("abs", TWICE, budget=0), api.InputError, "positive"),
        (lambda: api.search({(1, 2): 3}, names=["x"]), api.InputError, r"\(1, 2\): 3"),
        (lambda: api.search({1: 2}, match="near"), api.InputError, "one of exact"),
        (lambda: api.search({1: set()}), api.InputError, "no goal"),
        (lambda: api.search({1: 2}, max_length=0), api.InputError, "from 1 to 200"),
        (lambda: api.search({1: 2}, literals=["1"]), api.InputError, "literals is"),
        (lambda: api.search("s,answer 0,3 1,0"), api.InputError, "and then `goal`"),
        (lambda: api.fill("?", TWICE, ranges={"K": "1..9"}), api.InputError, "str, range"),
        (lambda: api.submit(["a.py"], technique=None), api.InputError, "technique is None"),
        (lambda: api.check("abs", None), api.InputError, "problem is None"),
        (lambda: api.rank(), api.InputError, "not in a workspace"),
    ],
)
def test_bad_arguments_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("file", ["util.py", "util/__init__.py", "util/factor.py"])
def test_the_callers_module_does_not_replace_a_problems_helper(shop, monkeypatch, file):
    name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    for each in {"util", name}:
        monkeypatch.setitem(sys.modules, each, ours := types.ModuleType(each))
        vars(ours).update(K=2, __file__=str(shop.write("util.py", "K = 2")))
    ours = sys.modules[name]
    shop.write(f"solutions/p/{file}", "K = 5")
    oracle = f"lambda n: n * __import__({name!r}, fromlist='K').K"
    folder = shop.problem(f"oracle={oracle}, domain=[(1,), (2,)]").parent
    assert [api.check(f"lambda n:n*{k}", folder).verdict for k in (2, 5)] == ["wrong", "pass"]
    assert sys.modules[name] is ours


def test_cancelling_reaches_a_slow_oracle():
    cancel, asked = threading.Event(), []

    def oracle(n):
        asked.append(n)
        if n > 130:
            cancel.set()
            time.sleep(0.06)
        return n

    with api.monitor(cancel=cancel), pytest.raises(api.Cancelled):
        api.check("abs", Problem(oracle=oracle, domain=[(n,) for n in range(250)], timed=[(1,)]))
    assert sum(n > 130 for n in asked) < 20


def test_four_threads_each_get_their_own_results(shop):
    """Each problem has a helper module of the same name, and a factor of its own."""
    song = Problem(examples=[((), SONG)])

    def shortened(source, problem):
        """It stops at the first step that renames, so that a slow machine only takes longer."""
        cancel = threading.Event()

        def on_event(event):
            if event.kind == "step" and b"number" not in event.data.after:
                cancel.set()

        with api.monitor(on_event, cancel):
            return api.shorten(source, problem, budget=120).bytes

    def work(factor):
        folder = shop.write(f"solutions/p{factor}/helper.py", f"FACTOR = {factor}").parent
        oracle = "lambda n: n * __import__('helper').FACTOR"
        shop.problem(f"oracle={oracle}, inputs=st.tuples(st.integers()), quick=60", folder.name)
        own = Problem(oracle=lambda n: n * factor, domain=[(n,) for n in range(9)])
        together.wait()
        return (
            [n for n in range(2, 6) if api.check(f"lambda n:n*{n}", folder).passed],
            api.check(f"lambda n:n*{factor}", own, python="2", deep=True).verdict,
            shortened(f"lambda number: number * {factor}", own),
            api.pack(f"lambda:{SONG!r}", song, budget=0.5).verdict,
            api.fill("lambda n:n*$K", own, budget=60).source,
            api.search({0: 0, 1: factor, 2: 2 * factor}, template="x*$K")[0].expression,
        )

    together, before = threading.Barrier(4), (sys.stdout, sys.path[:])
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, range(2, 6)))
    for factor, (passing, verdict, length, packed, filled, found) in enumerate(results, 2):
        assert (passing, verdict, packed, found) == ([factor], "pass", "pass", f"x*{factor}")
        assert length < len("lambda number:number*2")
        assert filled == b"lambda n:n*%d" % factor
    assert (sys.stdout, sys.path) == before


def test_cancelling_ends_a_check_and_keeps_the_best_of_a_tool():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    patient = Problem(examples=[((1,), 2)], seconds=3600)
    with api.monitor(cancel=cancel), pytest.raises(api.Cancelled):
        api.check("def f(n):\n while 1:0", patient)
    cancel.clear()
    steps = []

    def on_event(event):
        if event.kind == "step":
            steps.append(event.data)
            cancel.set()

    with api.monitor(on_event, cancel):
        result = api.shorten("def double(number):\n    return 2 * number", TWICE, budget=3600)
        with pytest.raises(api.Cancelled):
            api.check("abs", TWICE)
    assert (result.verdict, result.source) == ("pass", steps[-1].after)


def test_a_cancel_inside_a_budget_and_the_budget_both_hold():
    def cancel():
        raise KeyboardInterrupt

    with ticking(cancel), until(time.monotonic() + 3600), pytest.raises(KeyboardInterrupt):
        tick()
    with until(0), ticking(lambda: None), pytest.raises(OutOfTime):
        tick()


def test_a_warning_is_an_event_and_comes_once():
    tiny = Problem(oracle=lambda n: n * 1e-12, domain=[(1,), (2,)], compare="float")
    events = []
    with api.monitor(events.append):
        assert api.check("lambda n:0", tiny).passed
        assert api.check("lambda n:0.", tiny).passed
    assert [(event.kind, "tolerance" in event.text) for event in events] == [("warning", True)]


def test_the_examples_in_the_docs_hold(tmp_path):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/quick-start.md").read_text(), re.S)
    (tmp_path / "examples.txt").write_text("\n".join(blocks))
    command = [sys.executable, "-m", "doctest", "-v", "examples.txt"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) > 10


def test_the_docs_name_everything_that_is_public():
    page = (ROOT / "docs/reference.md").read_text()
    assert all(getattr(api, name) for name in api.__all__)
    assert [name for name in api.__all__ if not re.search(rf"### (api\.)?{name}\n", page)] == []


def layers():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    rows = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    return {name: depth for depth, row in enumerate(rows) for name in row.split(" | ")}


@pytest.mark.parametrize("source", ["lambda a:sum(a)", "lambda a:sum(a[:3])", "print(input())"])
def test_a_check_goes_down_through_the_layers_and_never_calls_up(shop, source):
    shop.problem("oracle=sum, inputs=st.tuples(st.lists(st.integers(0, 9))), quick=40")
    depths, entered, climbs = layers(), set(), set()

    def layer(frame):
        package, *rest = frame.f_globals.get("__name__", "").split(".")
        return rest[0] if package == "golfbench" and rest else None

    def watch(frame, event, _):
        if event == "call" and (callee := layer(frame)):
            entered.add(callee)
            frames = itertools.accumulate(itertools.count(), lambda f, _: f.f_back, initial=frame)
            callers = map(layer, itertools.takewhile(bool, itertools.islice(frames, 1, None)))
            if depths[callee] < depths[next(filter(None, callers), "api")]:
                climbs.add(frame.f_code.co_qualname)

    check_files, file = api.check_files, shop.write("draft.py", source)
    check_files([shop.write("warm.py", "abs")], workspace=shop.root)  # imports call in any order
    shop.problem("oracle=sum, inputs=st.tuples(st.lists(st.integers(0, 9))), quick=41")
    gc.collect()  # or the generators that other tests left would be closed during the check
    sys.setprofile(watch)
    try:
        check_files([file], workspace=shop.root)
    finally:
        sys.setprofile(None)
    # The one call back asks whether the caller has cancelled.
    assert climbs <= {"verb.<locals>.call.<locals>.interrupt_once"}
    assert {"api", "workflow", "judge", "inputs", "problem", "run"} <= entered
