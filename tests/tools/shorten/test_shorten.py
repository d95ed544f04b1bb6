import ast
import math
import signal
import subprocess
import time
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfbench.judge.style import CallStyle
from golfbench.judge.trial import TrialSetup, limits
from golfbench.run import interpreters
from golfbench.run.process import Script
from golfbench.screen.sampled import SampledScreen
from golfbench.store.workspace import Entry
from golfbench.syntax import literals
from golfbench.syntax.parsing import parser, pattern
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten import descent, shortening
from golfbench.tools.shorten.forms import JudgedStep
from golfbench.tools.shorten.passes import Trick, naming
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.searching import Searcher
from golfbench.tools.shorten.shortening import salvage, shorten
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate
from support.awkward import SOURCES
from support.helpers import DOUBLE, GOLF, ROOT

RARE = "oracle=lambda n: n < 9 or n == 642, domain=[(n,) for n in range(900)], quick=20"


@pytest.fixture(autouse=True)
def bounded_search(monkeypatch, guesses):
    guesses(60_000)
    monkeypatch.setattr(descent, "_JUDGE_EVERY", 0.02)


def laid_out(source, version=(3, 11)):
    return Writer(version, 0x10FFFF).source(pattern(source))


def shortened(shop, source, python="3"):
    candidate = Candidate(Entry("p", "a", python), source.encode(), draft=True)
    return shorten(shop.workspace, candidate, math.inf)


def shortened_to(shop, source, goal, python="3"):
    """The length reached. It stops at the goal."""

    def stop(so_far):
        if so_far.result.score <= goal:
            raise KeyboardInterrupt

    candidate = Candidate(Entry("p", "a", python), source.encode(), draft=True)
    result = shorten(shop.workspace, candidate, math.inf, on_step=stop).result
    assert shop.judge(result.verdict.source, python, deep=True).passed
    return result.score


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(1if 1else 2)", "print(1if 1else 2)"),
        ("0 or x", "0 or x"),
        ("10 or x", "10or x"),
        ("0xffffffffffffff and x", "0xffffffffffffff and x"),
        ('("ab"+"cd")[::-1]', "('ab'+'cd')[::-1]"),
        ("(-1) ** (-x) - (a - b) * (c * d)", "(-1)**-x-(a-b)*(c*d)"),
        ("f((x := 1), (y for y in z))", "f(x:=1,(y for y in z))"),
        ("x = (1000000.0, 0.50, (1).real)", "x=1e6,.5,1 .real"),
        ("if a:\n    b\n    c\nelse:\n    if d:\n        e", "if a:b;c\nelif d:e"),
        ("f'{total=}'", "f'{total=}'"),
    ],
)
def test_layout(source, expected):
    with warnings.catch_warnings(action="ignore"):
        assert laid_out(source) == expected


def test_the_same_quote_nests_in_an_f_string_only_from_3_12():
    source = """f"{d['k']}" """
    assert laid_out(source, (3, 11)) == """f'{d["k"]}'"""
    assert laid_out(source, (3, 12)) == "f'{d['k']}'"


def test_layout_keeps_the_tree_of_awkward_sources_and_of_our_own(python):
    interpreter = interpreters.find(python)
    version = tuple(map(int, interpreter.version.split(".")[:2]))
    files = [*ROOT.glob("harness/**/boot/*.py"), *ROOT.glob(f"solutions/*/python{python}/*.py")]
    compared = 0
    with parser(interpreter) as parse:
        for source in filter(bytes.isascii, SOURCES + [file.read_bytes() for file in files]):
            if tree := parse(source):
                assert parse(Writer(version, 127).source(tree).encode()) == tree, source
                compared += 1
    assert compared > 100


@given(st.text() | st.text("'\"\\\n0a\0"), st.floats(0, allow_nan=False))
def test_literals_keep_their_values(text, number):
    with warnings.catch_warnings(action="ignore"):
        assert ast.literal_eval(literals.string("", text, literals.QUOTES, 0x10FFFF)) == text
    spelled = ast.literal_eval(literals.number(repr(number)))
    assert (spelled, type(spelled)) == (number, float)


@pytest.mark.parametrize(
    "body",
    [
        "[text*2for text in text]",
        "[(last:=item)for item in text]+[last]",
        "eval('text+text')",
        "f'{text=}'",
        "sorted(text,reverse=(reverse:=1))",
    ],
)
def test_renaming_keeps_the_behaviour(body):
    source, writer = f"lambda text:{body}", Writer((3, 11), 0x10FFFF)
    with warnings.catch_warnings(action="ignore"):
        renamed = writer.source(
            next(naming.shorten_names(ParsedSource(pattern(source), writer, None)))
        )
        assert "lambda text" not in renamed
        assert eval(renamed)("ab") == eval(source)("ab")


def test_a_readable_program_becomes_golf(shop, python):
    shop.problem("oracle=lambda n: sum(i * i for i in range(n)), domain=[(n,) for n in range(20)]")
    source = """def squares(limit):
    '''The sum.'''
    total = 0  # so far
    for number in range(0, limit):
        total = total + number ** 2
    return total"""
    goal = len("lambda n:sum(i*i for i in range(n))")
    assert shortened_to(shop, source, goal, python) <= goal


def test_a_program_on_standard_input(shop):
    shop.problem()
    goal = len("a=int(input());print(2*a)")
    assert shortened_to(shop, "number = int( input() )\nprint( 2 * number )", goal) <= goal


def test_the_search_is_spliced_in(shop):
    shop.problem("oracle=lambda n: n * 7 % 11, domain=[(n,) for n in range(30)]")
    spec, writer = problems.opened(shop.workspace, "p")[0], Writer((3, 11), 127)
    source = "lambda n:(n*18+22)%11"
    script = Script(source.encode(), interpreters.find("3"), limits(spec))
    with SampledScreen(TrialSetup(spec, script, CallStyle()), spec.domain) as screen:
        found = Searcher(screen, b"", "utf-8", 1).propose(
            ParsedSource(pattern(source), writer, None), 600, 1e12
        )
        assert "lambda n:7*n%11" in [
            writer.source(tree).replace("n*7", "7*n") for tree in next(found)
        ]


def test_a_step_that_fails_only_the_deep_check_is_taken_back(shop, monkeypatch, guesses):
    guesses(1)
    monkeypatch.setattr("golfbench.tools.gate._LEAST_SECONDS", 600)
    shop.problem(RARE)
    source, wrong = "lambda n:n<9or n==ord('ʂ')".encode(), b"lambda n:n<9"
    assert shop.judge(wrong).passed

    def one_bad_step(gate, outcome, deadline, cores, note, own):
        if gate.verdict(wrong).verdict.passed:
            note(JudgedStep(source, wrong, (Trick("swap", "a guess"),)))

    monkeypatch.setattr(shortening, "_descend", one_bad_step)
    outcome = shortened(shop, source.decode())
    assert [each.counterexample.args for each in outcome.refuted] == [(642,)]
    assert (outcome.result.verdict.source, outcome.steps) == (source, [])


@pytest.mark.parametrize(
    ("rules", "source", "most"),
    [
        ("oracle=lambda n: list(range(n))", "lambda n:list(range(n))", 17),
        ("oracle=lambda n: sorted([n, 3, 9]), compare='unordered'", "lambda n:sorted([n,3,9])", 16),
    ],
)
def test_the_screen_keeps_what_the_judge_would_pass(shop, rules, source, most):
    shop.problem(f"{rules}, domain=[(n,) for n in range(12)]")
    assert shortened_to(shop, source, most) <= most


def test_files_are_not_overwritten_and_steps_on_cases_alone_are_marked(shop, guesses):
    guesses(600)
    shop.problem("examples=[((1,), 2), ((2,), 4)], complete=True")
    source = "def double(number):\n    return min(number, 9) * 2\n"
    files = [shop.write(f"in/{name}.py", source) for name in "ab"]
    shop.write("in/c.py", "lambda n:0")
    one, two, broken = shop.results("shorten", "in", "-o", "out", status=1)
    assert [file.read_text() for file in files] == [source] * 2
    assert (shop.root / "out/a.py").read_text() == one["source"]
    assert (one["bytes"], two["bytes"]) == (12, 12)
    assert any(step["rests_on_cases"] for step in one["steps"])
    assert (broken["verdict"], broken["output"]) == ("wrong", None)


def test_a_search_that_is_bounded_by_guesses_ignores_the_time(shop, guesses):
    guesses(800)
    shop.problem("oracle=lambda s: s[::-1] * 2, domain=[('abc',), ('hello',), ('',), ('q x',)]")
    source = b"def f(text):\n    turned = ''.join(reversed(text))\n    return turned + turned"
    candidate = Candidate(Entry("p", "a", "3"), source, draft=True)
    for seconds in (1e-9, 1e9):
        outcome = shorten(shop.workspace, candidate, seconds)
        assert outcome.steps and 100 < outcome.screened <= 800


def test_ctrl_c_keeps_the_best_so_far(shop, guesses):
    guesses(10**7)
    shop.problem(DOUBLE)
    shop.write("a.py", "def double(number):\n    return sum([number for turn in range(2)])")
    command = [*GOLF, "shorten", "a.py", "-o", "b.py"]
    with subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE) as process:
        first_step = int(process.stdout.readline().split()[0])
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 0
    best = (shop.root / "b.py").read_bytes()
    assert len(best) <= first_step < len((shop.root / "a.py").read_bytes())
    assert shop.judge(best).passed


def test_ctrl_c_keeps_the_best_of_each_of_several_files(shop, monkeypatch, guesses):
    guesses(10**7)
    monkeypatch.setenv("GOLF_JOBS", "2")
    shop.problem()
    for name in "ab":
        shop.write(f"in/{name}.py", "lambda number:[" + "number*2," * 20 + "][number]")
    command = [*GOLF, "shorten", "in", "-o", "out"]
    with subprocess.Popen(command, cwd=shop.root) as process:
        candidates = [
            Candidate(Entry("p", name, "3"), (shop.root / f"in/{name}.py").read_bytes())
            for name in "ab"
        ]
        while process.poll() is None and not all(salvage(shop.workspace, c) for c in candidates):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert [len(path.read_bytes()) < 190 for path in (shop.root / "out").iterdir()] == [True] * 2


def test_files_are_shared_out_on_a_cluster(shop, guesses):
    import distributed

    guesses(600)
    shop.problem()
    shop.write("a.py", "lambda number : 2 * number")
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        words = ("--scheduler", cluster.scheduler_address)
        assert shop.results("shorten", "a.py", *words)[0]["bytes"] == 12


def test_the_walk_goes_on_after_a_step_fails_the_deep_check(shop, monkeypatch, guesses):
    guesses(3000)
    monkeypatch.setattr("golfbench.tools.gate._LEAST_SECONDS", 600)
    shop.problem(RARE)
    source = "def is_it(number):\n    return number < 9 or number == ord('ʂ')"
    outcome = shortened(shop, source)
    assert outcome.refuted[0].counterexample.args == (642,)
    assert outcome.result.score < 40
    assert shop.judge(outcome.result.verdict.source, deep=True).passed


def test_a_draft_gets_its_layout_and_names_when_setting_up_takes_the_budget(shop, monkeypatch):
    monkeypatch.delenv("GOLF_GUESSES")
    shop.problem("oracle=lambda n: sum(i * i for i in range(n)), domain=[(n,) for n in range(9)]")
    source = b"""def sum_of_the_squares(upper_limit):
    running_total_of_the_squares = 0
    for current_number in range(upper_limit):
        running_total_of_the_squares += current_number * current_number
    return running_total_of_the_squares
"""
    draft = Candidate(Entry("p", "a", "3"), source, draft=True)
    packed, plain = (
        shorten(shop.workspace, draft, 1e-3, pack=pack).result for pack in (True, False)
    )
    assert (
        packed.score <= plain.score <= len("def f(n):\n t=0\n for i in range(n):t+=i*i\n return t")
    )


def test_a_sort_is_dropped_where_the_order_is_free(shop):
    rules = "oracle=lambda n: sorted(str(n)), compare='unordered'"
    shop.problem(f"{rules}, domain=[(n * 37,) for n in range(40)]")
    goal = len("lambda n:[*str(n)]")
    assert shortened_to(shop, "lambda n:sorted(str(n))", goal) <= goal


def test_a_source_that_fails_the_deep_check_is_not_handed_back_as_passing(
    shop, monkeypatch, guesses
):
    guesses(1500)
    monkeypatch.setattr("golfbench.tools.gate._LEAST_SECONDS", 600)
    shop.problem(RARE)
    assert shortened(shop, "lambda number: number < 9").result.verdict.kind == "wrong"
