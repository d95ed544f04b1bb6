"""The free search against `eval`, and against an enumerator of strings that shares nothing."""

import ast
import pickle
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfbench.search.expression import PRECEDENCE, Dialect, spell
from golfbench.search.free import OPERATORS, FreeSpace, plan
from golfbench.search.table import GoalTable

pytest.importorskip("numba")

import numpy as np

from golfbench.search.free import demands, sweep
from golfbench.search.free.arithmetic import RAISES, WIDE, apply
from golfbench.search.free.grammar import LIMIT

seeded = settings(derandomize=True, deadline=None, database=None)
words = st.integers(-9, 9) | st.integers(-70, 70) | st.integers(-LIMIT, LIMIT)
words |= st.sampled_from([LIMIT, -LIMIT, 1 << 31, -(1 << 31), 1 << 61])


@settings(seeded, max_examples=1000)
@given(st.sampled_from(OPERATORS), words, words)
def test_operators_agree_with_eval(operator, a, b):
    found = apply(OPERATORS.index(operator), a, b)
    if operator in ("**", "<<") and b > 200:
        b = 200 + b % 2  # as good as any larger
    try:
        value = eval(f"{operator[1]}b" if operator[0] == "u" else f"a {operator} b")
    except (ZeroDivisionError, ValueError):
        assert found == RAISES
    else:
        assert found == (value if isinstance(value, int) and abs(value) <= LIMIT else WIDE)


lanes = st.integers(-9, 9) | st.integers(-70, 70) | st.integers(sweep.LOST, sweep.NARROW)
lanes |= st.sampled_from([sweep.LOST, -sweep.NARROW, sweep.NARROW, 1 << 30, -(1 << 30)])


@pytest.mark.parametrize("operator", OPERATORS)
@settings(seeded, max_examples=100)
@given(st.lists(lanes, max_size=8), lanes, st.booleans())
def test_a_sweep_agrees_with_the_operators(operator, values, known, on_right):
    if operator[0] == "u":
        known, on_right = 0, True
    code, values = OPERATORS.index(operator), values * 9  # enough for the vector loop and its tail
    known, *wide = (RAISES if each == sweep.LOST else each for each in (known, *values))
    results = [apply(code, known, each) if on_right else apply(code, each, known) for each in wide]
    swept = np.array(values, np.int32)
    sweep.sweep(code, swept, known, on_right)
    assert list(swept) == [each if abs(each) <= sweep.NARROW else sweep.LOST for each in results]


@settings(seeded, max_examples=300)
@given(st.lists(lanes, max_size=9), lanes, lanes, st.sampled_from([0, 1, 6, -1]), lanes | words)
def test_what_meets_a_demand_is_kept(values, low, high, mask, barred):
    values = [*values, low, high] * 7
    low, high = sorted(max(each, -sweep.NARROW) for each in (low, high))
    demand = (low, high, mask, high & mask, 1, 0, barred)
    padded = np.array(values + [high] * sweep.GROUP, np.int32)
    owners, kept = np.arange(len(padded), dtype=np.int32), np.empty_like(padded)
    count = sweep.keep(demand, padded, len(values), owners, kept)
    assert list(kept[:count]) == [i for i, v in enumerate(values) if demands.allows(demand, v)]


@settings(seeded, max_examples=1000)
@given(
    words,
    st.lists(st.tuples(st.sampled_from(OPERATORS), words, st.booleans()), max_size=4),
    st.sampled_from([0, 0, 1, 5, LIMIT]),
    st.sampled_from([0, 0, 2, LIMIT]),
)
def test_a_demand_allows_whatever_gives_the_goal(value, steps, under, over):
    taken = []
    for operator, known, on_right in steps:
        code, on_right = OPERATORS.index(operator), on_right or operator[0] == "u"
        result = apply(code, known, value) if on_right else apply(code, value, known)
        if abs(result) <= LIMIT:
            taken.append((code, known, on_right, value))
            value = result
    demand = demands.between(value - under, value + over)
    for code, known, on_right, value in reversed(taken):
        demand = demands.operand(demands.within(demand, -LIMIT, LIMIT), code, known, on_right)
        assert demands.allows(demand, value)


@cache
def strings(length, name, literals, operators, python):
    """Every run of tokens of this length that is an expression."""
    atoms = [name, *map(str, literals)]
    unary = [each[1] for each in operators if each[0] == "u"]
    binary = [each for each in operators if each[0] != "u"]
    binary = ["/" if each == "//" and python == 2 else each for each in binary]

    def extend(text, opened, wants_operand):
        if len(text) + opened + wants_operand > length:
            return
        if len(text) == length:
            yield text
        elif wants_operand:
            for atom in atoms:
                yield from extend(text + " " * text[-1:].isalpha() + atom, opened, False)
            for token in (*unary, "("):
                yield from extend(text + token, opened + (token == "("), True)
        else:
            for token in binary:
                space = token.isalpha() and (text[-1].isalpha() or text[-1] + token == "0or")
                yield from extend(text + " " * space + token, opened, True)
            if opened:
                yield from extend(text + ")", opened - 1, False)

    return list(extend("", 0, True))


class Outside(Exception):
    """Beyond what the search says that it covers."""


@cache
def evaluated(text, name, inputs):
    """The values, and how tightly the text binds. None if it raises or is not covered."""

    def value(node, x):
        if isinstance(node, ast.BoolOp):
            for each in node.values:
                if bool(result := value(each, x)) == isinstance(node.op, ast.Or):
                    break
            return result
        if isinstance(node, ast.Compare) and len(node.ops) > 1:
            raise Outside
        parts = [
            value(each, x) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)
        ]
        if isinstance(getattr(node, "op", None), ast.Pow | ast.LShift) and parts[1] > 999:
            raise Outside
        result = eval(compiled(source[node.col_offset : node.end_col_offset]), {name: x})
        if not isinstance(result, int) or abs(result) >> 31:
            raise Outside
        return result

    source = re.sub("/+", "//", text)
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source, mode="eval").body
        try:
            values = [int(value(tree, x)) for x in inputs]
        except (Outside, ZeroDivisionError, ValueError):
            return None
    if tree.col_offset or not isinstance(tree, ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp):
        return values, PRECEDENCE["atom"]
    return values, PRECEDENCE[LEVELS.get(type(getattr(tree, "op", None)).__name__, "<")]


LEVELS = {"Or": "or", "And": "and", "BitOr": "|", "BitXor": "^", "BitAnd": "&", "Pow": "**"}
LEVELS |= {"LShift": "<<", "RShift": "<<", "Add": "+", "Sub": "+", "USub": "u-", "Invert": "u-"}
LEVELS |= {"Mult": "*", "FloorDiv": "*", "Mod": "*"}


@cache
def compiled(source):
    return compile(source, "", "eval")


def shortest(space, longest, threads=1):
    for length in range(1, longest + 1):
        jobs = [job for job in space.jobs(length) if job.length == length]
        with ThreadPoolExecutor(threads) as pool:
            found = pool.map(lambda job: space.run(job, longest, False).hits, jobs)
            if hits := [hit for each in found for hit in each]:
                return hits
    return []


LANGUAGES = [
    (6, "x", (2, 3), OPERATORS, 3),
    (6, "x", (1, 10), OPERATORS, 2),
    (6, "xy", (0, 5), OPERATORS, 3),
    (10, "x", (2,), ("or", "%", "u~"), 3),
    (10, "x", (3,), ("and", "or", "//", "<"), 2),
    (8, "x", (3,), ("*", "%", "+", "u-"), 3),
    (8, "x", (2,), ("&", "^", "-", "**"), 3),
]


@pytest.mark.parametrize("language", LANGUAGES)
@settings(seeded, max_examples=60)
@given(
    rng=st.randoms(use_true_random=True),
    match=st.sampled_from(["exact", "exact", "truthy", "classes"]),
    needs=st.sampled_from(["if", "if", "|", "+", "*", "u-", "atom"]),
    parts=st.sampled_from([1, 3]),
)
def test_nothing_is_missed(language, rng, match, needs, parts):
    longest, name, literals, operators, python = language
    inputs = (-3, -1, 0, 1, 2, 4, 7)
    by_values = everything(language, inputs, PRECEDENCE[needs])
    goals = []
    for value in rng.choice(list(by_values)):
        if rng.random() < 0.1:
            goals.append(None)
        elif match == "exact":
            goals.append(frozenset({value, rng.choice([value, value, rng.randrange(-5, 9)])}))
        else:
            goals.append(frozenset({int(value != 0) if match == "truthy" else value}))
    table = GoalTable(
        (name,), tuple((x,) for x in inputs), tuple(goals), match, rng.randrange(2, 12)
    )
    best = next((size for values, size in by_values.items() if not table.failures(values)), None)
    dialect = Dialect(python, PRECEDENCE[needs])
    with pytest.MonkeyPatch.context() as patch:
        # The shallowest bank leaves the most to the descent.
        patch.setattr(plan, "_depth", lambda length: (length - 1) // 2)
        patch.setattr(FreeSpace, "_searching", lambda *_: (parts - 0.5) * plan._JOB_SECONDS)
        hits = shortest(FreeSpace(table, dialect, operators, literals), longest)
    assert not any(table.failures(table.values(hit)) for hit in hits)
    if best:
        assert hits
        assert len(spell(hits[0], dialect)) <= best


@cache
def everything(language, inputs, needs):
    """The shortest length for each list of values, from short to long."""
    longest, name, *rest = language
    found = {}
    for length in range(1, longest + 1):
        for text in strings(length, name, *rest):
            if (result := evaluated(text, name, inputs)) and result[1] >= needs:
                found.setdefault(tuple(result[0]), length)
    return found


def exact(function, inputs):
    goals = tuple(frozenset({function(x)}) for x in inputs)
    return GoalTable(("x",), tuple((x,) for x in inputs), goals)


def test_a_short_circuit_may_step_around_an_error():
    table = exact(lambda x: x and 7 % x, range(-9, 10))
    hits = shortest(FreeSpace(table, Dialect(), ("and", "%"), (7,)), 9)
    assert [spell(hit, Dialect()) for hit in hits] == ["x and 7%x"]


def test_many_rows_and_wide_values_on_threads():
    table = exact(lambda x: x**3 % 37 ^ x, range(100_000, 102_000))
    space = pickle.loads(pickle.dumps(FreeSpace(table, Dialect())))
    hits = shortest(space, 9, threads=3)
    assert hits
    assert not any(table.failures(table.values(hit)) for hit in hits)


def test_the_limits_are_stated():
    space = FreeSpace(exact(lambda x: 7919**x % 1009, range(9)), Dialect(), memory=20_000)
    jobs = list(space.jobs(9))
    assert "memory cap" in space.run(jobs[-1], 9, False).gap
    assert re.search(r"up to 8 char.*1 to 40.*2\*\*31", space.covered(jobs[:-1], jobs[-1:]))


def test_a_near_miss_is_offered():
    table = exact(lambda x: 99 if x == 3 else x * x, range(9))
    space = FreeSpace(table, Dialect())
    misses = [miss for job in space.jobs(5) for miss in space.run(job, 5, True).misses]
    assert (3,) in [table.failures(table.values(miss)) for miss in misses]


def test_each_search_keeps_its_own_bank_and_pickles_without_it():
    rows = tuple((x,) for x in range(5))
    one, other = (
        FreeSpace(GoalTable(("x",), rows, tuple(frozenset({x * n}) for (x,) in rows)), Dialect())
        for n in (7, 9)
    )
    bank = one._runner.bank
    assert shortest(other, 3)
    assert shortest(one, 3)
    assert one._runner.bank is bank is not other._runner.bank
    pickled = pickle.dumps(one)
    assert len(pickled) < 2000
    assert pickle.loads(pickled) == one
    assert pickle.loads(pickled)._runner is pickle.loads(pickled)._runner
