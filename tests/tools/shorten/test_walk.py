"""The moves of `golf shorten` that take more than one step."""

import math
import subprocess
import sys

import pytest

from golfbench.run import interpreters
from golfbench.screen.guesses import Sifted
from golfbench.store.workspace import Entry
from golfbench.syntax.parsing import parsed_here, pattern
from golfbench.tools.shorten import descent, moves
from golfbench.tools.shorten.crew import Crew
from golfbench.tools.shorten.explorer import Explorer
from golfbench.tools.shorten.forms import Form
from golfbench.tools.shorten.marks import Marks
from golfbench.tools.shorten.passes import CodedTrick, Trick
from golfbench.tools.shorten.shortening import shorten
from golfbench.tools.shorten.walk import Ground, Walk
from golfbench.workflow.judging import Candidate
from support.helpers import ROOT
from support.screens import screen_of


@pytest.fixture(autouse=True)
def bounded_search(monkeypatch, guesses):
    guesses(60_000)
    monkeypatch.setattr(descent, "_JUDGE_EVERY", 0)


def walked(shop, source, goal, python="3", **options):
    """The names of the tricks on the way to the goal."""

    def stop(so_far):
        if so_far.result.score <= goal:
            raise KeyboardInterrupt

    data = source if isinstance(source, bytes) else source.encode()
    candidate = Candidate(Entry("p", "a", python), data, draft=True)
    outcome = shorten(shop.workspace, candidate, math.inf, on_step=stop, **options)
    assert outcome.result.score <= goal, outcome.result.verdict.source
    assert shop.judge(outcome.result.verdict.source, python, deep=True).passed
    assert all(step.tricks for step in outcome.steps)
    return {trick.name for step in outcome.steps for trick in step.tricks}


def test_it_edits_inside_exec_and_goes_through_a_longer_form(shop):
    source = (ROOT / "solutions/numpad-knight/python2/iterative.py").read_text()
    moves = "['46', '68', '79', '48', '039', '', '017', '26', '13', '24']"
    paths = f"(f := lambda s, n: sum(f(int(k), n - 1) for k in {moves}[s]) if n else 1)"
    shop.problem(f"oracle={paths}, domain=[(s, n) for s in range(10) for n in range(5)]")
    if not interpreters.installed("2"):
        pytest.skip("it needs Python 2")
    assert "one exec for an exec and an eval" in walked(shop, source, 83, "2")


def test_it_repairs_what_an_edit_broke(shop, monkeypatch):
    """Here only one other source is right: it has a cut, and another number far from that."""
    first, broken, goal = b"lambda n:n*7+(n&64)//5", b"lambda n:n*7+(n&64)", b"lambda n:n*8+(n&64)"
    monkeypatch.setattr("golfbench.base.extras.has_extra", lambda extra: False)
    shop.problem("oracle=lambda n: n * 7, domain=[(1,), (2,)]")
    with screen_of(shop, first) as screen:
        ways = moves.Moves(screen, lambda source: parsed_here(source.decode()), 1)
        walk = Walk(Form(first, len(first)), Ground(ways, len, Marks(1e5), 3, math.inf))
        while walk.best.source != goal and (guesses := walk.guesses(50)):
            for guess in guesses:
                near = 0.7 * (guess.source == broken)
                walk.tell(guess, Sifted(guess.source == goal, True, nearness=near))
    assert [(form.source, form.broken) for form in walk.best.lineage()] == [
        (first, False),
        (broken, True),
        (goal, False),
    ]


def test_with_nothing_found_it_goes_on_to_pairs_of_blind_edits(shop, monkeypatch):
    """Only one other source is right, and every source between the two is far from right."""
    first, goal = b"lambda n:n%7+31", b"lambda n:n&7+1"
    monkeypatch.setattr(moves.Moves, "by_search", lambda *_: ())
    monkeypatch.setattr(moves.Moves, "by_synthesis", lambda *_: ())
    shop.problem("oracle=lambda n: n % 7 + 31, domain=[(1,), (2,)]")

    class Screened:
        keep = clear = lambda *_: None

        def turn(self, more, request):
            return [(each, Sifted(each.source == goal, True)) for each in more(200)] or None

    with screen_of(shop, first) as screen, Crew(1) as crew:
        ways = moves.Moves(screen, lambda source: parsed_here(source.decode()), 1)
        form, ground = Form(first, len(first)), Ground(ways, len, Marks(1e5), 3, math.inf)
        explorer = Explorer(form, form, Screened(), ground, crew, 0)
        while explorer.best is form and explorer.turn():
            pass
    assert explorer.best.source == goal


def test_a_structural_trick_is_followed_although_its_result_is_far_longer(shop):
    shop.problem("oracle=lambda n: n * (n + 1) // 2, domain=[(n,) for n in range(9)]")
    first, padded = "lambda n:sum(range(n),n)", f"lambda n:n*-~n//2+0*len('{'x' * 18}')"

    def rebuilt(program):
        return [pattern(padded)] * (program.spelled(program.tree) == first)

    own = [CodedTrick(Trick("idiom", "rebuild"), rebuilt, (), False, structural=True)]
    assert "rebuild" in walked(shop, first, len("lambda n:n*-~n//2"), own=own)


def test_a_step_that_only_takes_out_spaces_is_called_layout(shop):
    shop.problem("examples=[((1, 2), 3), ((5, 7), 12), ((4, 9), 13)], complete=True")
    assert walked(shop, "lambda a , b : a + b", len("lambda a,b:a+b")) == {"least layout"}


def test_an_endless_program_is_shortened(shop):
    shop.problem("oracle=lambda n: n * n, domain=[(n,) for n in range(1, 30)], sequence='endless'")
    source = "n = 1\nwhile True:\n    print(n * n)\n    n += 1"
    walked(shop, source, len("n=1\nwhile True:print(n*n);n+=1"))


def test_a_long_chain_of_branches_gets_the_tricks(shop, python):
    shop.problem("oracle=lambda n: n * n, domain=[(n,) for n in range(60)]")
    branches = "".join(f"    elif n == {n}:\n        return {n * n}\n" for n in range(1, 60))
    source = f"def f(n):\n    if n == 0:\n        return 0\n{branches}"
    assert "least layout" in walked(shop, source, len(source) * 2 // 3, python)


def test_a_source_in_another_encoding_gets_the_tricks(shop):
    shop.problem("oracle=lambda n: 'é' * n, domain=[(n,) for n in range(5)]")
    source = "# coding: cp1252\nlambda times:'é'*times".encode("cp1252")
    walked(shop, source, len("lambda n:'é'*n".encode()))


def test_a_trick_of_ones_own_is_used_and_named(shop, guesses):
    guesses(2000)
    shop.problem("oracle=lambda s: s.swapcase(), domain=[('aB',), ('Qz x',), ('KLmn',)]")
    source = "lambda s:''.join(map(lambda c:chr(ord(c)^32*c.isalpha()),s))"
    shop.write("a.py", source)
    shop.write("mine.txt", "trick: mine\n''.join(map(F,A)) => A.swapcase()\n")
    words = "shorten", "a.py", "--tricks", "mine.txt"
    assert "mine.txt:1: a trick needs" in shop.golf(*words, status=2).stderr
    with (shop.root / "mine.txt").open("a") as file:
        file.write("example: ''.join(map(f,s)) => s.swapcase()")
    (result,) = shop.results(*words)
    assert "swapcase" in result["source"]
    assert "mine" in result["steps"][0]["tricks"]


def test_a_long_list_takes_little_memory(shop, monkeypatch):
    monkeypatch.delenv("GOLF_GUESSES")
    table = [n * n % 997 for n in range(8000)]
    shop.problem("oracle=lambda n: n * n % 997, domain=[(n,) for n in range(8000)]")
    shop.write("a.py", f"lambda n:{table}[n]")
    # Through a small process, since a child's peak starts at its parent's.
    peak = "from resource import*; import subprocess, sys; subprocess.check_call(sys.argv[1:])"
    peak += "; print(getrusage(RUSAGE_CHILDREN).ru_maxrss)"
    run = "from golfbench import api; api.shorten_files(['a.py'], budget=1)"
    command = [sys.executable, "-c", peak, sys.executable, "-c", run]
    assert int(subprocess.check_output(command, cwd=shop.root).split()[-1]) < 300 << 10
