"""Template search, the driver, and `golf search`."""

import contextlib
import itertools
import json
import os
import random
import signal
import subprocess
import warnings
from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfbench.base import extras
from golfbench.base.errors import InputError
from golfbench.run import interpreters
from golfbench.search import engines, reading, shapes, template
from golfbench.search.driver import Search
from golfbench.search.expression import Dialect, spell, substitute
from golfbench.search.kernel import Kernel
from golfbench.search.nest import KernelSpec
from golfbench.search.operators import COMPARISONS
from golfbench.search.table import GoalTable
from golfbench.search.templated import Pattern, TemplateSpace

CLASSES = "s,goal 0,3 1,0 2,1 3,0 4,2 5,4 6,2 7,0 8,1 9,0"
BINARY = [*["+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^", "and", "or"], *COMPARISONS]


def trees(leaves, binary=BINARY):
    return st.recursive(
        leaves,
        lambda inner: (
            st.tuples(st.sampled_from(binary), inner, inner)
            | st.tuples(st.sampled_from(["u-", "u~", "not"]), inner)
            | st.tuples(st.just("if"), inner, inner, inner)
            | st.tuples(st.just("chain"), inner, st.just("<"), inner, st.just("!="), inner)
        ),
        max_leaves=6,
    )


def knight_moves():
    places = [divmod(key - 1 if key else 10, 3) for key in range(10)]
    rows = tuple(itertools.product(range(10), repeat=2))
    steps = ((places[s][0] - places[i][0]) * (places[s][1] - places[i][1]) for s, i in rows)
    return GoalTable(("s", "i"), rows, tuple(frozenset({int(abs(step) == 2)}) for step in steps))


def searcher(table, text, python=3, **ranges):
    spans = tuple((f"${name}", span) for name, span in ranges.items())
    pattern = Pattern(template.parse(text, table.names, python), spans, 3)
    return Search(table, Dialect(python), [TemplateSpace(table, Dialect(python), (pattern,))])


def finished(search):
    with engines.threads() as engine:
        search.run(engine.executor, engine.cores)
    assert search.exhausted
    return search


def real(text, **names):
    with warnings.catch_warnings(action="ignore"):
        return eval(text, names)


@given(trees(st.sampled_from(["x", 0, 1, 7, 2**45 + 10])), st.sampled_from([2, 3]))
def test_spelling_keeps_the_tree(tree, python):
    text = spell(tree, Dialect(python))
    assert spell(template.parse(text, ["x"], python).tree, Dialect(python)) == text
    bracketed = fully_bracketed(tree)
    if "**" not in text and "<<" not in text:
        with contextlib.suppress(ArithmeticError, ValueError):
            assert real(bracketed, x=-5) == real(spell(tree, Dialect()), x=-5)


def fully_bracketed(node):
    if not isinstance(node, tuple):
        return str(node)
    operator, *parts = node[0], *map(fully_bracketed, node[1:])
    if operator == "if":
        return "({} if {} else {})".format(*parts)
    if operator == "chain":
        return f"({' '.join(parts)})"
    return (
        f"({operator.lstrip('u')} {parts[0]})"
        if len(parts) == 1
        else f"({parts[0]} {operator} {parts[1]})"
    )


@settings(max_examples=150)
@given(
    trees(st.sampled_from(["x", "x", "$K", "$K", "$A", 2, 1000])),
    st.lists(
        st.integers(-9, 9) | st.integers(-(2**21), 2**21) | st.integers(-(2**61), 2**61),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([-20, 1, 1000, 2**31]),
)
def test_the_kernel_agrees_with_eval(tree, xs, start):
    """It keeps every right candidate and, unless a value may outgrow 61 bits, no other."""
    box = [range(start, start + 40), range(-1, 3)]
    points = list(itertools.product(*box))
    rows = tuple((*point, x) for point in points for x in xs)
    table = GoalTable(("k", "a", "x"), rows, (None,) * len(rows))
    values = iter(table.values(substitute(tree, {"$K": "k", "$A": "a"})))
    computed = {point: [next(values) for _ in xs] for point in points}
    goals = [v if v is not None and abs(v) < 2**61 else 0 for v in computed[start + 23, 2]]
    bounds = {"x": (min(xs), max(xs)), "$K": (start, start + 39), "$A": (-1, 2)}
    kernel = Kernel(KernelSpec(tree, ("x",), ("$K", "$A"), bounds, "goal", 1), max(map(abs, goals)))
    data = array(
        kernel.code, [n for x, goal in zip(xs, goals, strict=True) for n in (x, 1, 0, goal)]
    )
    kept = set(kernel.survivors(box, data, array(kernel.code, [0]), 0))
    right = {point for point, values in computed.items() if values == goals}
    assert right <= kept
    if "fcmp ugt" not in kernel.nest.text():  # no overflow is possible
        assert right == kept


@pytest.mark.parametrize("largest", [2**20 - 1, 2**29, 2**50 - 1, 2**61 - 1])
def test_division_is_exact_at_the_edge_of_each_method(largest):
    for modulus in (1, 3, 7, 997, 65_521):
        top = largest - largest % modulus
        xs = [sign * (top - step) for sign in (1, -1) for step in (0, 1, modulus - 1)]
        table = GoalTable(
            ("x",), tuple((x,) for x in xs), tuple(frozenset({x % modulus}) for x in xs)
        )
        search = finished(searcher(table, "x%$A", A=range(modulus, modulus + 1)))
        assert list(search.hits) == [f"x%{modulus}"]


@pytest.mark.parametrize(
    ("text", "match", "values"),
    [
        ("$M>>x*$K%$A&1", "exact", 2),
        ("$M&1<<x*$K%$A", "truthy", 2),
        ("$M>>x*$K%$A&3", "exact", 4),
        ("int($M[x*$K%$A])", "exact", 3),
        ("$M//3**(x*$K%$A)%3", "exact", 3),
        ("$M>>x*$K%$A&3<x%4", "truthy", 2),
        ("($M>>x*$K%$A&3)*x%3", "exact", 3),
        ("$M>>x%$A&3^$K", "exact", 4),
        ("$M>>x*$K%$A&3&$K", "exact", 2),
        ("x*$K%$A", "classes", 3),
        ("x*$K%$A%2", "truthy", 2),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_no_shorter_filling_than_ours_is_found_by_brute_force(text, match, values, seed):
    chance = random.Random(seed)
    xs = chance.sample(range(-20, 60), 5)
    goals = [chance.randrange(values) for _ in xs]
    csv = "x,goal " + " ".join(f"{x},{goal}" for x, goal in zip(xs, goals, strict=True))
    table = reading.load(csv, match, None)[0]

    def right(function, *unknowns):
        try:
            return not table.failures([function(x, *unknowns) for x in xs])
        except (ArithmeticError, IndexError):
            return False

    tables = ["".join(cells) for n in range(1, 6) for cells in itertools.product("012", repeat=n)]
    solutions = tables if "[" in text else range(300) if "$M" in text else [0]
    search = finished(searcher(table, text, K=range(1, 9), A=range(1, 12)))
    assert all(right(real(f"lambda x:{hit}")) for hit in search.hits)
    function = real("lambda x,K,A,M:" + text.replace("$", ""))
    for k, a in itertools.product(range(1, 9), range(1, 12)):
        source = text.replace("$K", str(k)).replace("$A", str(a))
        for m in solutions:
            if len(source.replace("$M", repr(m))) >= search.longest:
                break
            assert not right(function, k, a, m)


MONTHS = "m,goal 1,31 2,28 3,31 4,30 5,31 6,30 7,31 8,31 9,30 10,31 11,30 12,31"


@pytest.mark.parametrize(
    ("text", "hit"),
    [
        ("$M>>2*m&3|28", "62648012>>2*m&3|28"),
        ("$M>>2*m&3^$K", "4460848>>2*m&3^31"),
        ("$M//4**m%4+28", "62648012//4**m%4+28"),
        ("$M>>2*m&3|?", "62648012>>2*m&3|28"),
        ("31-int($T[m%11])", "31-int('10301010010'[m%11])"),
        ("$M>>m&1|30if m-2else 28", "5546>>m&1|30if m-2else 28"),
        ("m==1and 31or($M>>2*m-4&3)+28", "m==1and 31or(3915500>>2*m-4&3)+28"),
    ],
)
def test_a_lookup_is_solved_through_the_operators_around_it(text, hit):
    table = reading.load(MONTHS, "exact", None)[0]
    assert list(finished(searcher(table, text, K=range(40))).hits) == [hit]


def test_operators_that_rule_out_a_goal_give_a_near_miss():
    search = finished(searcher(reading.load(MONTHS, "exact", None)[0], "$M>>2*m&1|30"))
    assert not search.hits
    assert search.misses[0].rows == (1,)


def test_goals_that_lie_close_together_get_a_narrow_mask():
    table = reading.load(MONTHS, "exact", None)[0]
    assert template.parse("$M>>?&3|28", ["m"]) in [each.template for each in shapes.family(table)]


def test_overlapping_fields_with_choices_get_the_least_mask():
    goals = [frozenset({1, 2, 5, 6})] * 30 + [frozenset({6})]  # each bit differs from the next
    table = GoalTable(("x",), tuple((x,) for x in range(31)), tuple(goals))
    assert list(finished(searcher(table, "$M>>x&7")).hits) == [f"{0x1AAAAAAAA}>>x&7"]


def test_masks_that_span_two_words():
    xs = [*range(25, 45), 60]
    table = GoalTable(
        ("x",),
        tuple((x,) for x in xs),
        tuple(frozenset({0xB5D3A9C1F7E5B342 >> x + 1 & 7}) for x in xs),
    )
    assert finished(searcher(table, "$M>>x+$K&7", K=range(1, 2))).hits


def test_the_magic_modulus_is_found_and_holds_in_python_2():
    table = knight_moves()
    text = "$M>>(s*$K^i*$K)%$A%$B&1"
    search = finished(searcher(table, text, K=range(300, 420), A=range(2, 400), B=range(2, 64)))
    assert list(search.hits) == ["76312>>(s*411^i*411)%361%27&1"]
    substring = finished(searcher(table, "`s*10+i+$K`in$S", python=2, K=range(100, 101)))
    for hit in (*search.hits, *substring.hits):
        program = f"print[+({hit})for s in range(10)for i in range(10)]"
        output = subprocess.check_output([interpreters.find("2").executable, "-c", program])
        assert json.loads(output) == [min(goal) for goal in table.goals]


def test_empty_goals_choices_holes_and_bytes(shop):
    table = "x,goal;1,3|5;2,;3,9;4,11"
    assert shop.results("search", table, "--template", "?*2+$K")[0] == {
        "expression": "x*2+3",
        "bytes": 5,
    }
    for python, hit in (("3", "b'\\nA'[x%2]"), ("2", "ord('\\nA'[x%2])")):
        words = ("--template", "$T[x%$A]", "--python", python)
        assert shop.results("search", "x,goal 4,10 7,65", *words)[0]["expression"] == hit


def test_brackets_are_counted_where_the_context_needs_them(shop):
    words = ("search", "x,goal 1,8 2,9 9,16", "--max-length", "7")
    assert shop.results(*words)[0]["bytes"] == 3
    assert shop.results(*words, "--precedence", "atom")[0]["bytes"] == 5


def test_a_search_that_finds_nothing_says_what_it_covered_and_what_came_near(shop):
    words = ("--template", "x*$K", "--range", "K=1..50")
    output = shop.json("search", "x,goal 1,7 2,14 3,22", *words, status=1)
    assert (output["results"], output["exhausted"]) == ([], True)
    assert "50 candidates (K=1..50)" in output["covered"][0]
    assert output["misses"][0] == {"expression": "x*7", "bytes": 3, "rows": [[3]]}


def test_a_stopped_search_resumes_where_it_was_with_what_it_had():
    def fresh():
        spans = {"K": range(1, 999), "A": range(2, 99), "B": range(2, 64)}
        return searcher(knight_moves(), "$M>>(s*$K^i*$K)%$A%$B&1", **spans)

    first, second = fresh(), fresh()
    with engines.threads(1) as engine:
        first.run(engine.executor, 1, tick=lambda: first.hits)
    assert not first.exhausted
    second.resume(**first.state())
    assert second.hits == first.hits
    assert second.outlook()[2] < fresh().outlook()[2]
    assert finished(second).hits == finished(fresh()).hits != first.hits


def test_the_budget_ends_a_search_and_the_same_command_resumes_it(shop, tmp_path):
    words = ("search", CLASSES, "--template", "(s*$K^$L)%$A%$B+9", "--budget", "1")
    env = {"GOLF_CACHE": str(tmp_path)}
    assert shop.json(*words, status=1, env=env)["exhausted"] is False
    assert "Resuming" in shop.golf(*words, status=1, env=env).stdout


def test_a_cluster_gives_what_threads_give_even_if_a_worker_is_killed():
    import dask
    import distributed

    def fresh():
        spans = {"K": range(1, 5000), "A": range(2, 999), "B": range(2, 64)}
        return searcher(knight_moves(), "$M>>(s*$K^i*$K)%$A%$B&1", **spans)

    search, killed = fresh(), []
    with (
        # Each worker is then forked from one process that has imported Dask.
        dask.config.set({"distributed.worker.multiprocessing-method": "forkserver"}),
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
        ) as local,
        engines.cluster(local.scheduler_address) as engine,
    ):

        def kill_a_busy_worker():
            busy = [w.address for w in list(local.scheduler.workers.values()) if w.processing]
            for nanny in local.workers.values():
                if search.hits and not killed and nanny.worker_address in busy:
                    killed.append(nanny.pid)
                    os.kill(nanny.pid, signal.SIGKILL)

        search.run(engine.executor, engine.cores + 1, chunk=0.05, tick=kill_a_busy_worker)
    assert killed
    assert search.exhausted
    assert search.hits == finished(fresh()).hits


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        ("x,goal 1,2 1,3", "x", "line 3: it contradicts line 2"),
        ("x,goal 1,2 2,2.5", "x", "line 3: column goal has '2.5'"),
        ("if,goal 1,2", "x", "'if' cannot be"),
        ("nowhere.csv", "x", "No such file"),
        ("x,goal 1,2", "x+y", "column 3: the table has no column y"),
        ("x,goal 1,2", "$K*(x", "column 4"),
        ("x,goal 1,2", "x/2", "write //"),
        ("x,goal 1,2", "x+`x", "column 3: this backtick is never closed"),
        ("x,goal 1,2", "__import__('os').remove('decoy')", "column 1: only integers"),
    ],
)
def test_bad_input_is_pointed_at(shop, table, text, message):
    decoy = shop.write("decoy", "")
    assert message in shop.golf("search", table, "--template", text, status=2).stderr
    assert decoy.exists()


@given(st.text('xgoal,;|\n 01-."#') | st.text(), st.text("x$K?()[]`+-*/<01 ifnotsr") | st.text())
def test_any_text_is_read_or_refused(table, text):
    with contextlib.suppress(InputError):
        assert reading.parse("x,goal\n" + table, "t", "exact", None)[0].rows
    with contextlib.suppress(InputError):
        assert spell(template.parse(text, ["x"]).tree, Dialect())


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(extras.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(extras.JudgeError, match=r'pip install "\.\[cluster\]"'):
        extras.require_extra("cluster")


def test_lanes_past_the_last_filling_do_not_divide_by_zero(shop):
    found = shop.json("search", "ab,goal 1,2 2,4 3,77", "--template", "$K%?", status=1)
    assert found["exhausted"]
    assert "literals to 99" in found["covered"][0]


def test_backticks_are_not_put_round_a_long():
    table = reading.load("x,goal 10,1 11,0 12,1 13,1 14,0 15,0 16,1 17,0", "exact", None)[0]
    text, ranges = "str(x**$K%$A)in$S", {"K": range(20, 31), "A": range(2, 10)}
    assert finished(searcher(table, text, **ranges)).hits
    assert not finished(searcher(table, text, python=2, **ranges)).hits


def test_a_range_above_the_least_mask_is_not_called_exhausted(shop):
    words = ("x,goal 1,1 2,0 3,1", "--template", "$M>>x&1", "--range", "M=100..999")
    assert not shop.json("search", *words, status=1)["exhausted"]


def test_an_interrupted_plan_is_not_taken_for_a_finished_one(monkeypatch):
    search = searcher(knight_moves(), "s*$K%2")
    with monkeypatch.context() as patch:
        patch.setattr(TemplateSpace, "_boxes", lambda _: signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            search.outlook()
    assert search.unfinished


def test_a_template_too_wide_to_plan_is_refused(shop):
    ranges = [word for name in "ABCDEF" for word in ("--range", f"{name}=0..999999")]
    run = shop.golf("search", CLASSES, "--template", "$A+$B*$C%$D^$E|$F", *ranges, status=2)
    assert "narrow a --range" in run.stderr


def test_near_misses_outlive_a_resume():
    first, second = (searcher(knight_moves(), "s*$K%2", K=range(9)) for _ in range(2))
    second.resume(**finished(first).state())
    assert second.misses == first.misses != []
