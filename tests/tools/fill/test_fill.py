"""golf fill, through the real command."""

import contextlib
import functools
import itertools
import math
import signal
import subprocess

import pytest

from golfbench.run.cancellation import OutOfTime, ticking
from golfbench.search.expression import walk
from golfbench.search.table import GoalTable
from golfbench.store.workspace import Entry
from golfbench.tools.fill.filling import Filler
from golfbench.tools.fill.shape import parse
from golfbench.tools.gate import Gate
from golfbench.workflow.judging import Candidate
from support.helpers import GOLF

np = pytest.importorskip("numpy")


@pytest.fixture(autouse=True)
def bounded(guesses):
    """A search that goes astray ends after this many guesses, however busy the machine is."""
    guesses(1_000_000)


def fill(shop, shape, *more, status=0):
    return shop.json("fill", shop.write("shape.py", shape), *more, status=status)


def test_holes_are_in_code_only():
    shape = parse(b'print("?$A",?)#?\nexec("a=$K*?;b=\'?\';"*$K)', 3)
    assert shape.holes == ("?1", "$K", "?2")
    assert shape.filled(["x", 3, "y"]) == b'print("?$A",x)#?\nexec("a=3*y;b=\'?\';"*3)'


@pytest.mark.parametrize(
    ("shape", "filled"),
    [
        ("?*2", "(a-b)*2"),
        ("c-?", "c-(a-b)"),
        ("c+?", "c+a-b"),
        ("c*=?", "c*=a-b"),
        ("c and?or 1", "c and a-b or 1"),
    ],
)
def test_fillings_get_the_brackets_and_spaces_that_they_need(shape, filled):
    assert parse(shape.encode(), 3).filled([("-", "a", "b")]).decode() == filled


def test_the_bank_agrees_with_python_and_can_sift_as_it_builds():
    from golfbench.search.enumeration import FAILS, Enumerator

    rows = [(x,) for x in range(-3, 6)]
    bank = Enumerator(["x"], rows, 3)
    bank.reach(4, lambda: None)
    sifted = bank.next_layer([(0, [FAILS, 0, 1])], lambda: None)
    bank.reach(5, lambda: None)
    whole = bank.layers[5].values.tolist()
    assert sorted(sifted.values.tolist()) == sorted(v for v in whole if v[0] not in (FAILS, 0, 1))
    assert 100 < len(sifted) < len(whole)
    assert [x * x - 1 for (x,) in rows] in whole
    assert [-9 // x if x else FAILS for (x,) in rows] in whole
    table = GoalTable(("x",), tuple(rows), (None,) * len(rows))
    real = functools.cache(table.values)
    for index, values in enumerate(whole):
        node = bank.node(bank.layers[5], index)
        for row, (ours, theirs) in enumerate(zip(values, real(node), strict=True)):
            if ours != theirs:  # only if some part of the expression raises or outgrows 32 bits
                parts = [real(part)[row] for part in walk(node)]
                assert ours == FAILS
                assert any(part is None or abs(part) >= 2**31 for part in parts)


def test_the_bank_has_large_powers_under_a_modulus():
    from golfbench.search.enumeration import Enumerator

    rows = tuple((x,) for x in range(1, 40))
    bank, table = Enumerator(["x"], rows, 3, 7, for_template=True), GoalTable(("x",), rows, ())
    bank.reach(7, lambda: None)
    layer = bank.layers[7]
    assert [x**x % -7 for (x,) in rows] in layer.values.tolist()
    for index in np.flatnonzero(layer.recipes[:, 1] < 0):
        assert table.values(bank.node(layer, index)) == layer.values[index].tolist()


@pytest.fixture
def sieve_for(shop):
    """Makes a sieve for a sketch of `lambda n:3*n`, whose holes see `n` from 0 to 5."""
    from golfbench.tools.fill.sieve import Sieve

    def make(source):
        sketch = parse(source, 3)
        screen = stack.enter_context(Filler(gate, sketch, {}).screen)
        screen.survey()
        names = [("n",)] * len(sketch.holes)
        screen.use(names, hasty=True)
        return Sieve(screen, names, lambda: None)

    shop.problem("oracle=lambda n: 3 * n, domain=[(n,) for n in range(6)]")
    gate = Gate(shop.workspace, Candidate(Entry("p", "a", "3"), b"", draft=True))
    with contextlib.ExitStack() as stack:
        yield make


def linear(pairs):
    """The values of each candidate `a*n+b`, by row."""
    return {(n,): np.array([a * n + b for a, b in pairs]) for n in range(6)}


def test_sifting_drops_wrong_candidates_and_keeps_the_right_one(sieve_for):
    sieve, pairs = sieve_for(b"f=lambda n:n+?"), list(itertools.product(range(-20, 20), range(9)))
    columns = linear(pairs)
    kept = [pairs[index] for index in sieve.sift(0, columns, np.arange(len(pairs)))]
    assert (2, 0) in kept
    assert len(kept) < 20
    refuted = sieve.refuted(0, list(columns))
    assert refuted
    assert not any(2 * n in values for n, values in refuted)


def test_blocks_hold_every_right_pair_once_and_few_others(sieve_for):
    sieve, pairs = sieve_for(b"f=lambda n:?+?"), list(itertools.product(range(4), range(-1, 2)))
    kept = [
        (pairs[left], pairs[right])
        for block in sieve.blocks((0, 1), linear(pairs), linear(pairs))
        for left, right in itertools.product(*block)
    ]
    assert set(kept) >= {((a, b), (3 - a, -b)) for a, b in pairs}
    assert len(set(kept)) == len(kept) < len(pairs) ** 2 / 4


def test_holes_that_share_no_row_make_one_block(sieve_for):
    left, right = {(0,): np.arange(3)}, {(1,): np.arange(2)}
    (block,) = sieve_for(b"f=lambda n:?+?").blocks((0, 1), left, right)
    assert [each.tolist() for each in block] == [[0, 1, 2], [0, 1]]


@pytest.mark.parametrize("python", ["2", "3"])
def test_recursive_holes_are_solved_together(shop, python):
    pairs = [(a, n) for n in range(4) for a in range(-2, 3)]
    shop.problem(f"oracle=lambda a, n: -(2 ** (n - 1)) if n else a, domain={pairs}")
    shape = "f=lambda a,n:f(?,n-1)+f(?,n-1)if n else a\n"
    report = fill(shop, shape, "--python", python, "-o", "out.py")
    (result,) = report["results"]
    assert (report["fixed"], result["bytes"], report["finished"]) == (39, 42, True)
    assert set(result["holes"]) == {"?1", "?2"}
    assert shop.judge((shop.root / "out.py").read_bytes(), python, exact=True).passed
    assert (shop.root / "shape.py").read_text() == shape


def filler_for(shop, shape, python="3", **ranges):
    gate = Gate(shop.workspace, Candidate(Entry("p", "a", python), b"", draft=True))
    return Filler(gate, parse(shape, int(python)), {f"${k}": span for k, span in ranges.items()})


def first_filling(filler, longest):
    """The first that is this short. The search would go on to rule out all shorter ones."""

    def stop():
        if filler.found and len(filler.found[-1].result.verdict.source) <= longest:
            raise OutOfTime

    with contextlib.suppress(OutOfTime), ticking(stop):
        filler.run(math.inf)
    return "".join(filler.found[-1].texts.values())


@pytest.mark.parametrize(
    ("python", "shape"),
    [
        ("2", b'def f(n):a=b=1;exec"a,b=?,?;"*n;print a'),
        ("3", b"f=lambda n,a=1,b=1:f(n-1,?,?)if n else a"),
    ],
)
def test_simultaneous_updates(shop, python, shape):
    terms = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
    shop.problem(f"oracle=lambda n: {terms}[n], domain=[(n,) for n in range(12)]")
    filler = filler_for(shop, shape, python)
    assert first_filling(filler, len(shape) + 2) in ("ba+b", "bb+a")
    assert filler.screen.state == ("a", "b")


def test_a_hole_that_sets_a_length_is_not_tried_with_huge_values(shop):
    shop.problem("oracle=lambda i: i % 3 // 2 * 'Fizz', domain=[(i,) for i in range(30)]")
    assert len(first_filling(filler_for(shop, b'lambda i:?*"Fizz"'), 22)) <= 6


def test_screens_that_share_a_join_find_each_filling_once(shop, monkeypatch):
    from golfbench.tools.fill import solver

    monkeypatch.setenv("GOLF_JOBS", "3")
    monkeypatch.setattr(solver, "_ALONE", 0)
    monkeypatch.setattr(solver, "_SLICE", 0)
    shop.problem("oracle=lambda n: 30, domain=[(0,), (1,)]")
    numbers = solver.HoleOptions(40, lambda index: index, {})
    with filler_for(shop, b"lambda n:$A+$B").screen as screen:
        screen.survey()
        screen.use([(), ()], hasty=True)
        found = filter(None, screen.join([numbers] * 2, [[range(40)] * 2]))
        assert sorted(found) == [[a, 30 - a] for a in range(31)]
        assert len(screen.pool.runners) == 3
        trials = [[(0, (), a), (1, (), 20)] for a in range(8, 13)]
        assert screen.admits(trials, [0], [], 9) == [False, False, True, False, False]


def test_a_hole_may_leave_the_inputs(shop):
    shop.problem("oracle=lambda n: 9 - n, domain=[(n,) for n in range(4)]")
    assert fill(shop, "f=lambda n:n<9and-~f(?)")["results"][0]["holes"] == {"?1": "-~n"}


def test_constants_in_a_program_with_exec(shop):
    shop.problem("oracle=lambda n: 3**n * 1234, domain=[(n,) for n in range(6)]")
    shape = 'a=$A;exec"a*=$K;"*input();print a'
    (result,) = fill(shop, shape, "--python", 2, "--range", "A=1000..1300")["results"]
    assert result["holes"] == {"$A": "1234", "$K": "3"}


def test_fillings_that_never_end_are_passed_over(shop):
    shop.problem("oracle=lambda n: n % 3, domain=[(n,) for n in range(12)]")
    assert fill(shop, "def f(n):\n while n>2:n-=$K\n return n")["results"][0]["holes"] == {
        "$K": "3"
    }


def test_the_judge_has_the_last_word(shop):
    shop.problem("oracle=lambda n: int(n < 700), domain=[(n,) for n in range(900)]")
    (result,) = fill(shop, "f=lambda n:n<$K", "--range", "K=695..705")["results"]
    assert result["source"] == "f=lambda n:n<700"


def test_a_checker_of_the_problems_own(shop):
    shop.problem("oracle=lambda n: n, compare=lambda a, e, g: g >= e, domain=[(1,), (4,)]")
    assert fill(shop, "f=lambda n:$K")["results"][0]["holes"] == {"$K": "4"}


def test_near_misses_when_nothing_passes(shop):
    shop.problem("oracle=lambda n: 2 * n + (n == 9), domain=[(n,) for n in range(10)]")
    report = fill(shop, "f=lambda n:n*$K", "-o", "out.py", status=1)
    assert report["results"] == []
    assert report["misses"][0]["holes"] == {"$K": "2"}
    assert report["misses"][0]["counterexample"]["args"] == [9]
    assert not (shop.root / "out.py").exists()


def test_a_bound_on_guesses_ends_the_search(shop, guesses):
    guesses(300)
    shop.problem("oracle=lambda n: 7**n % 1009, domain=[(n,) for n in range(30)]")
    assert not fill(shop, "f=lambda n:?", status=1)["finished"]


def test_the_budget_and_ctrl_c_end_the_search(shop):
    shop.problem("oracle=lambda n: 7**n % 1009, domain=[(n,) for n in range(30)]")
    assert not fill(shop, "f=lambda n:?", "--budget", 1, status=1)["finished"]
    command = [*GOLF, "fill", "shape.py"]
    with subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, text=True) as run:
        run.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(0.5)
        run.send_signal(signal.SIGINT)
        assert "Interrupted." in run.stdout.read()
    assert run.returncode == 130


@pytest.mark.parametrize(
    ("shape", "more", "message"),
    [
        ("f=lambda n:'?'", [], "no holes"),
        ("f=lambda n:(?", [], "does not compile"),
        ("a=1\nf=lambda n:?+*2", [], "s.py:2: invalid syntax; it does not compile"),
        ("f=lambda n:?", ["--range", "K=1..9"], "no $K"),
        ("f=lambda n:$K", ["--range", "K=9..1"], "rising range"),
    ],
)
def test_bad_input(shop, shape, more, message):
    shop.problem()
    assert message in shop.golf("fill", shop.write("s.py", shape), *more, status=2).stderr


def test_a_counterexample_to_a_filling_joins_the_screen(shop):
    shop.problem("oracle=lambda n: n > 700, inputs=st.tuples(st.integers(0, 999))")
    filler = filler_for(shop, b"lambda n:n>$K", K=range(690, 710))
    filler.run(math.inf)
    assert filler.found[-1].texts == {"$K": "700"}
    assert ((691,), False) in filler.screen.cases
