"""The free search against `eval`, and against an enumerator of strings that shares nothing."""

import ast
import pickle
import random
import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from golfbench import api
from golfbench.api.searching import Hit
from golfbench.search.expression import PRECEDENCE, Dialect, spell
from golfbench.search.free import DEFAULT_OPERATORS, KERNELS, OPERATORS, FreeSpace, plan
from golfbench.search.free.grammar import LIMIT
from golfbench.search.table import GoalTable


def word(rng, limit=LIMIT):
    """Small, of any size, or at an edge. (Hypothesis takes far longer than the code under test.)"""
    edges = [each for each in (limit, 1 << 30, 1 << 31, 1 << 61) if each <= limit]
    sizes = 9, 70, limit >> rng.randrange(limit.bit_length()), limit
    size = rng.choice([*(rng.randint(0, each) for each in sizes), rng.choice(edges)])
    return rng.choice([size, -size])


def lane(rng):
    from golfbench.search.free import sweep

    return sweep.LOST if rng.random() < 0.08 else word(rng, sweep.NARROW)


def test_operators_agree_with_eval():
    from golfbench.search.free.arithmetic import RAISES, WIDE, apply

    rng = random.Random(0)
    for operator in OPERATORS * 300:
        a, b = word(rng), word(rng)
        found = apply(OPERATORS.index(operator), a, b)
        if operator in ("**", "<<") and b > 200:
            b = 200 + b % 2  # as good as any larger
        try:
            value = eval(compiled(f"{operator[1]}b" if operator[0] == "u" else f"a {operator} b"))
        except (ZeroDivisionError, ValueError):
            assert found == RAISES, (a, operator, b)
        else:
            fits = isinstance(value, int) and abs(value) <= LIMIT
            found = max(found, WIDE) if operator == "**" else found  # a large power is below WIDE
            assert found == (value if fits else WIDE), (a, operator, b)


def test_a_large_power_has_a_remainder_and_nothing_else():
    from golfbench.search.free import sweep
    from golfbench.search.free.arithmetic import RAISES, WIDE, apply

    rng = random.Random(0)
    for _ in range(500):
        base, exponent = (
            rng.choice([-1, 1]) * rng.randrange(2, rng.choice([9, 1 << 31])),
            rng.randrange(62, 300),
        )
        found, value = apply(OPERATORS.index("**"), base, exponent), base**exponent
        for operator in rng.choices(["u-", "u~"], k=rng.randrange(4)):
            found, value = apply(OPERATORS.index(operator), 0, found), -value - (operator == "u~")
        modulus = word(rng, sweep.NARROW)
        assert apply(OPERATORS.index("%"), found, modulus) == (
            value % modulus if modulus else RAISES
        )
        other = rng.choice([code for code, each in enumerate(OPERATORS[2:-2], 2) if each != "%"])
        assert apply(other, found, 5) == apply(other, 5, found) == WIDE


@pytest.mark.parametrize("operator", OPERATORS)
def test_a_sweep_agrees_with_the_operators(operator):
    import numpy as np

    from golfbench.search.free import sweep
    from golfbench.search.free.arithmetic import RAISES, apply

    rng, code = random.Random(operator), OPERATORS.index(operator)
    for _ in range(200):
        values = [lane(rng) for _ in range(rng.randrange(9))]
        known, on_right = (0, True) if operator[0] == "u" else (lane(rng), rng.random() < 0.5)
        known, *wide = (RAISES if each == sweep.LOST else each for each in (known, *values))
        results = [apply(code, *((known, each) if on_right else (each, known))) for each in wide]
        swept = np.array(values * 9, np.int32)  # enough for the vector loop and its tail
        sweep.sweep(code, swept, known, on_right)
        expected = [each if abs(each) <= sweep.NARROW else sweep.LOST for each in results]
        assert swept.tolist() == expected * 9, (values, known, on_right)


def test_what_meets_a_demand_is_kept():
    import numpy as np

    from golfbench.search.free import demands, sweep

    rng = random.Random(0)
    for _ in range(500):
        values = [lane(rng) for _ in range(2 + rng.randrange(10))]
        low, high = sorted(max(each, -sweep.NARROW) for each in values[-2:])
        mask, barred = rng.choice([0, 1, 6, -1]), rng.choice([*values, lane(rng), word(rng)])
        demand, values = (low, high, mask, high & mask, 1, 0, barred), values * 7
        padded = np.array(values + [high] * sweep.GROUP, np.int32)
        owners, kept = np.arange(len(padded), dtype=np.int32), np.empty_like(padded)
        count = sweep.keep(demand, padded, len(values), owners, kept)
        allowed = [at for at, value in enumerate(values) if demands.allows(demand, value)]
        assert kept[:count].tolist() == allowed, (values, demand)


def test_a_demand_allows_whatever_gives_the_goal():
    from golfbench.search.free import demands
    from golfbench.search.free.arithmetic import apply

    rng = random.Random(0)
    for _ in range(5000):
        value, taken = word(rng), []
        for operator in rng.choices(OPERATORS, k=rng.randrange(5)):
            code, known = OPERATORS.index(operator), word(rng)
            on_right = operator[0] == "u" or rng.random() < 0.5
            result = apply(code, known, value) if on_right else apply(code, value, known)
            if abs(result) <= LIMIT:
                taken.append((code, known, on_right, value))
                value = result
        under, over = rng.choice([0, 0, 1, 5, LIMIT]), rng.choice([0, 0, 2, LIMIT])
        demand = demands.between(value - under, value + over)
        for code, known, on_right, value in reversed(taken):
            demand = demands.operand(demands.within(demand, -LIMIT, LIMIT), code, known, on_right)
            assert demands.allows(demand, value), (taken, under, over)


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


@cache
def evaluated(source, name, inputs):
    """The value for each input, the tree's top operator, and whether it is a power, signed or not.

    A value is None if it raises, or if a part of it is beyond what the search says that it covers.
    """
    tree = ast.parse(source, mode="eval").body
    children = (each for each in ast.iter_child_nodes(tree) if isinstance(each, ast.expr))
    parts = [
        evaluated(source[each.col_offset : each.end_col_offset], name, inputs) for each in children
    ]
    kind = type(getattr(tree, "op", tree)).__name__
    signs = kind in ("USub", "Invert")
    # Only a power may be large, and only on its way to the left of a `%` that is not all constant.
    reduces = kind == "Mod" and any(len(set(values) - {None}) > 1 for values, _, _ in parts)
    columns = [
        values if power and at == 0 and (signs or reduces) else small(values)
        for at, (values, _, power) in enumerate(parts)
    ]
    code = compile(source, "", "eval")

    def value(x, *operands):
        if kind in ("Or", "And"):
            ends = (each for each in operands if each is None or bool(each) == (kind == "Or"))
            return next(ends, operands[-1])
        if (
            None in operands
            or len(operands) > 2
            or (kind in ("Pow", "LShift") and operands[1] > 999)
        ):
            return None
        try:
            result = eval(code, {name: x})
        except (ZeroDivisionError, ValueError):
            return None
        return int(result) if isinstance(result, int) else None

    power = kind == "Pow" or (signs and parts[0][2])
    return tuple(map(value, inputs, *columns)), "atom" if tree.col_offset else kind, power


def small(values):
    return tuple(None if each is None or abs(each) >> 31 else each for each in values)


LEVELS = {"Or": "or", "And": "and", "BitOr": "|", "BitXor": "^", "BitAnd": "&", "Pow": "**"}
LEVELS |= {"LShift": "<<", "RShift": "<<", "Add": "+", "Sub": "+", "USub": "u-", "Invert": "u-"}
LEVELS |= {"Mult": "*", "FloorDiv": "*", "Mod": "*", "Compare": "<"}


@cache
def compiled(source):
    return compile(source, "", "eval")


def shortest(space, longest, threads=1):
    for length in range(1, longest + 1):
        jobs = [job for job in space.jobs(length) if job.length == length]
        with ThreadPoolExecutor(threads) as pool:
            run = pool.map if threads > 1 else map
            found = run(lambda job: space.run(job, longest, False).hits, jobs)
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
    (10, "x", (37,), ("%", "**", "u~"), 3),
]
INPUTS = (-3, -1, 0, 1, 2, 4, 7)


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_missed(language, monkeypatch):
    longest, name, literals, operators, python = language
    rng = random.Random(repr(language))
    # The shallowest bank leaves the most to the descent.
    monkeypatch.setattr(plan, "_depth", lambda length: (length - 1) // 2)
    for _ in range(60):
        match = rng.choice(["exact", "exact", "truthy", "classes"])
        needs = PRECEDENCE[rng.choice(["if", "if", "|", "+", "*", "u-", "atom"])]
        seconds = (rng.choice([1, 3]) - 0.5) * plan._JOB_SECONDS  # in one part, or in three
        monkeypatch.setattr(FreeSpace, "_searching", lambda *_, seconds=seconds: seconds)
        by_values, goals = everything(language, needs), []
        for value in rng.choice(list(by_values)):
            if rng.random() < 0.1:
                goals.append(None)
            elif match == "exact":
                goals.append(frozenset({value, rng.choice([value, value, rng.randrange(-5, 9)])}))
            else:
                goals.append(frozenset({int(value != 0) if match == "truthy" else value}))
        rows = tuple((x,) for x in INPUTS)
        table = GoalTable((name,), rows, tuple(goals), match, rng.randrange(2, 12))
        best = next((n for values, n in by_values.items() if not table.failures(values)), None)
        dialect = Dialect(python, needs)
        hits = shortest(FreeSpace(table, dialect, operators, literals), longest)
        assert not any(table.failures(table.values(hit)) for hit in hits), table
        if best:
            assert hits, table
            assert len(spell(hits[0], dialect)) <= best, table


@cache
def covered(language):
    """The length, values and precedence of each string that has a value for every input."""
    longest, name, *rest = language
    found = []
    with warnings.catch_warnings(action="ignore"):
        for length in range(1, longest + 1):
            for text in strings(length, name, *rest):
                values, kind, _ = evaluated(re.sub("/+", "//", text), name, INPUTS)
                if None not in small(values):
                    found.append((length, values, PRECEDENCE[LEVELS.get(kind, "atom")]))
    return found


@cache
def everything(language, needs):
    """The shortest length for each list of values, from short to long."""
    found = {}
    for length, values, precedence in covered(language):
        if precedence >= needs:
            found.setdefault(values, length)
    return found


def exact(function, inputs):
    goals = tuple(frozenset({function(x)}) for x in inputs)
    return GoalTable(("x",), tuple((x,) for x in inputs), goals)


def test_a_short_circuit_may_step_around_an_error():
    table = exact(lambda x: x and 7 % x, range(-9, 10))
    hits = shortest(FreeSpace(table, Dialect(), ("and", "%"), (7,)), 9)
    assert [spell(hit, Dialect()) for hit in hits] == ["x and 7%x"]


@pytest.mark.parametrize(
    ("text", "operators", "bits"),
    [
        ("x**x%-23//3", DEFAULT_OPERATORS, 0),
        ("~x**29%37", DEFAULT_OPERATORS, 0),  # longer than the bank's expressions
        ("x**x%-23//3", ("**", "%", "//", "u-"), 62),
        ("9**x%(x+37)", ("**", "%", "+"), 0),  # the power is the known operand
        ("39**37%~x", ("**", "%", "u~"), 0),
        ("(x+9)**x%37", ("**", "%", "+"), 0),
    ],
)
def test_a_power_under_a_modulus_may_be_large(text, operators, bits):
    table = exact(eval(f"lambda x:{text}"), range(1, 12 if bits == 0 else 30))
    hits = shortest(FreeSpace(table, Dialect(), operators, bits=bits), len(text))
    assert hits
    assert not any(table.failures(table.values(hit)) for hit in hits)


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


def test_a_search_goes_on_without_the_compiled_part_and_then_takes_it_up(monkeypatch):
    table, compiling = {n: 3 * n for n in range(9)}, [True]
    monkeypatch.setattr(KERNELS, "compiling", lambda: bool(compiling))
    hits = api.search(table, shapes=False, budget=0.2)
    assert not hits and hits.unfinished
    # The templates find it first, and the free search then shows that nothing is shorter.
    with api.monitor(lambda event: isinstance(event.data, Hit) and compiling.clear()):
        hits = api.search(table, max_length=3, budget=30)
    assert not compiling and hits.exhausted and hits[0].bytes == 3
