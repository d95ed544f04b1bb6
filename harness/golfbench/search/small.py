"""Every small expression over some variables, built up by length."""

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence

from golfbench.search.expression import UNARY, Node, operand_levels, precedence, symbol

Values = tuple[int, ...]

LIMIT = 1 << 31


def _power(base: int, exponent: int) -> int:
    return int(base**exponent) if 0 <= exponent < 32 else LIMIT


def _shift(value: int, places: int) -> int:
    return value << places if places < 32 else LIMIT


_BINARY: dict[str, Callable[[int, int], int]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod},
    **{"^": operator.xor, "&": operator.and_, "|": operator.or_, "//": operator.floordiv},
    **{"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne},
    **{">>": operator.rshift, "<<": _shift, "**": _power},
}


def small_expressions(
    names: Sequence[str], rows: Sequence[Values], longest: int, python: int
) -> list[tuple[Node, Values]]:
    """Shortest first, with literals to 99, and with values that fit 32 bits on every row.

    Of two with the same values, the later is kept only if it binds more tightly.
    """
    by_length: dict[int, list[tuple[Node, Values]]] = {}
    tightest: dict[Values, int] = {}

    def operands(length: int, needed: int) -> Iterator[tuple[Node, Values]]:
        yield from (each for each in by_length.get(length, ()) if precedence(each[0]) >= needed)
        yield from (each for each in by_length.get(length - 2, ()) if precedence(each[0]) < needed)

    def candidates(length: int) -> Iterator[tuple[Node, Iterator[int]]]:
        for name, column in zip(names, zip(*rows, strict=True), strict=True):
            if len(name) == length:
                yield name, iter(column)
        for literal in {1: range(10), 2: range(10, 100)}.get(length, ()):
            yield literal, itertools.repeat(literal, len(rows))
        for node, values in operands(length - 1, UNARY):
            yield ("u-", node), map(operator.neg, values)
            yield ("u~", node), map(operator.invert, values)
        for sign, function in _BINARY.items():
            room, needs = length - len(symbol(sign, python)), operand_levels(sign)
            for size in range(1, room):
                pairs = itertools.product(operands(size, needs[0]), operands(room - size, needs[1]))
                for (left, a), (right, b) in pairs:
                    if not (isinstance(left, int) and isinstance(right, int)):
                        yield (sign, left, right), map(function, a, b)

    for length in range(1, longest + 1):
        by_length[length] = found = []
        for node, computed in candidates(length):
            try:
                values = tuple(map(int, computed))
            except (ArithmeticError, ValueError):
                continue
            if max(map(abs, values)) < LIMIT and precedence(node) > tightest.get(values, -1):
                tightest[values] = precedence(node)
                found.append((node, values))
    return [each for found in by_length.values() for each in found]
