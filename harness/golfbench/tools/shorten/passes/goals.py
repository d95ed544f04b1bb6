"""Integer tables that are known without running anything, as goals for the search."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.arithmetic import integer, number, sums
from golfbench.tools.shorten.passes.tables import items_of
from golfbench.tools.shorten.passes.templates import code, filled, loops
from golfbench.tools.shorten.program import ParsedSource

Rows = Mapping[tuple[int, ...], int]

_FEWEST_ROWS, _FEWEST_ITEMS = 12, 5  # fewer are fitted by chance, or are shorter written out
_LONGEST_STEP = 11  # of a recurrence, with one character for each call
_DEEPEST = {2: 32, 3: 26}  # the last term that so many calls in each can reach within a second
_FACTORS = range(-2, 5)
_FUNCTION = "name", "f"
# The earlier terms that a recurrence may use: so far back, or at the quotient by so much.
_RECURRENCES = [("-", [1, 2]), ("-", [1]), ("//", [2]), ("//", [10]), ("-", [1, 2, 3])]


class Goal(NamedTuple):
    inputs: list[Tree]
    rows: Rows
    longest: int
    programs: Callable[[Tree], Iterator[Tree]]  # that use an expression for the rows
    is_slow: bool = False  # their time is exponential
    known: tuple[Tree, ...] = ()  # expressions that need no search


def integers_of(node: Tree) -> list[int]:
    """The items of a table of integers that is written out. Otherwise nothing."""
    values = [integer(item) for item in items_of(node)]
    return [] if None in values else [value or 0 for value in values]


def of_loops(program: ParsedSource) -> Iterator[Goal]:
    """The integers that a loop goes through, as a function of its count."""
    for place, node, scope in loops(program):
        if node[1][0] == "name" and len(values := integers_of(node[2])) >= _FEWEST_ITEMS:
            if max(map(abs, values)) >> 60:
                continue
            rows: Rows = {(at,): value for at, value in enumerate(values)}
            longest = len(program.writer.text(node[2])) - len("range(9)")
            programs = functools.partial(_counting, program.tree, place, scope, len(values))
            yield Goal([node[1]], rows, longest, programs)


def _counting(
    tree: Tree, place: TreePath, scope: TreePath, count: int, value: Tree
) -> Iterator[Tree]:
    name = trees.at(tree, place)[1]
    tree = trees.put(tree, (*place, 2), code("range(N)", N=number(count)))
    used = trees.put(tree, scope, trees.replace(trees.at(tree, scope), name, value))
    yield trees.put(used, (*place, 1), name)
    if place == scope:
        body = trees.at(tree, place)[3]
        yield trees.put(tree, (*place, 3), ("block", ("assign", name, value), *body[1:]))


def of_function(answers: Rows, length: int, entry_point: str | None) -> Iterator[Goal]:
    """A whole function of integers: as a formula, or from its own earlier values."""
    if len(answers) < _FEWEST_ROWS:
        return
    names = [("name", name) for name in "nmkj"[: len(next(iter(answers)))]]
    slots = "params", *(("param", "", name, None) for name in names)
    function = ("name", entry_point) if entry_point else _FUNCTION

    def defined(value: Tree) -> Iterator[Tree]:
        yield "block", ("assign", function, ("lambda", slots, value))

    yield Goal([*names], answers, length - len("lambda n:") - 1, defined)
    for symbol, steps in _RECURRENCES if len(names) == 1 else ():
        earlier = {
            ("name", name): ("call", function, ("bin", symbol, names[0], number(step)))
            for name, step in zip("abc", steps, strict=False)
        }
        rows = {}
        for (n,), value in answers.items():
            before = [(n - step if symbol == "-" else n // step,) for step in steps]
            if all(each in answers and each < (n,) for each in before):
                rows[n, *(answers[each] for each in before)] = value
        first = sorted(answers.items())[: len(steps)] if symbol == "-" else []
        starts = {n: value for (n,), value in first}

        def recursive(
            step: Tree, earlier: dict[Tree, Tree] = earlier, starts: dict[int, int] = starts
        ) -> Iterator[Tree]:
            for value in _grounded(names[0], filled(step, earlier), starts):
                yield from defined(value)

        if len(rows) < _FEWEST_ROWS:
            continue
        factors, constant = _linear(rows)
        if max(answers)[0] <= _DEEPEST.get(len(steps), max(answers)[0]):
            parts = {name: factor for name, factor in zip(earlier, factors, strict=False) if factor}
            known = tuple(sums(parts, constant)) if parts else ()
            yield Goal([names[0], *earlier], rows, _LONGEST_STEP, recursive, len(steps) > 1, known)
        if factors[1:] == (1,) and factors[0] > 0 and not constant:
            yield Goal([], {}, 0, defined, known=tuple(_as_power(names[0], factors[0])))


def _linear(rows: Rows) -> tuple[tuple[int, ...], int]:
    """Small factors for the earlier terms, and a constant, that give every row. Or no factors."""
    for factors in itertools.product(_FACTORS, repeat=len(next(iter(rows))) - 1):
        rests = (value - sum(map(operator.mul, factors, row[1:])) for row, value in rows.items())
        constant = next(rests)
        if all(rest == constant for rest in rests):
            return factors, constant
    return (), 0


def _as_power(name: Tree, factor: int) -> Iterator[Tree]:
    """The terms are the coefficients of the powers of x, modulo the recurrence's polynomial."""
    modulus = code("x*x+~x" if factor == 1 else "x*(x-N)-1", N=number(factor))
    base = code("2<<X" if factor == 1 else "N**-~X", N=number(factor + 2), X=name)
    for exponent in (code(text, X=name) for text in ("X", "X+1", "X+2")):
        yield code("pow(x:=B,E,M)%x", B=base, E=exponent, M=modulus)


def _grounded(name: Tree, step: Tree, starts: dict[int, int]) -> Iterator[Tree]:
    """The recurrence with its first values. Where those are not known, it ends at 0."""
    parts = {"X": name, "E": step, "N": number(max(starts, default=0) + 1)}
    values = set(starts.values())
    if not starts:
        yield from (code(text, **parts) for text in ("X and E", "X<1or E"))
    elif values == {1}:
        yield code("X<N or E", **parts)
    elif values == {0}:
        yield code("X>N-1and E", **parts)
    elif all(n == value for n, value in starts.items()):
        yield code("X>N-1and E or X", **parts)
    else:
        table: Tree = "list", *map(number, starts.values())
        first = table[1] if len(values) == 1 else code("A[X-N]", A=table, **parts)
        yield code("A if X<N else E", A=first, **parts)
