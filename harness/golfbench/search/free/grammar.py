"""The ways to make an expression of a given length, with the brackets and spaces it needs."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from golfbench.search.expression import (
    ATOM,
    COMPARISONS,
    PRECEDENCE,
    UNARY,
    Dialect,
    operand_levels,
    spell,
    symbol,
)
from golfbench.syntax.tokens import glue

_BINARY = ("or", "and", *COMPARISONS, "|", "^", "&", "<<", ">>", "+", "-", "*", "//", "%", "**")
OPERATORS = (*_BINARY, "u-", "u~")
DEFAULT_OPERATORS = tuple(each for each in OPERATORS if each not in ("and", ">", ">=", "==", "!="))

# What the kernels call them.
OR, AND, LT, LE, GT, GE, EQ, NE, BIT_OR, XOR, BIT_AND, SHL, SHR = range(13)
ADD, SUB, MUL, DIV, MOD, POW, NEG, INVERT, BRACKETS, LEAF = range(13, 23)

BITS = 62
LIMIT = (1 << BITS) - 1  # the largest magnitude of a value, so that a sum cannot wrap

# Edges: where a keyword next to the expression would need a space.
AFTER_KEYWORD, BEFORE_OR, BEFORE_AND = 1, 2, 4
START, END = AFTER_KEYWORD, BEFORE_OR | BEFORE_AND


class Operand(NamedTuple):
    length: int
    needs: int  # the loosest precedence that it may have
    banned: int = 0  # edges that it must not have


class Form(NamedTuple):
    code: int
    precedence: int
    left: Operand | None
    right: Operand


def edges(text: str) -> int:
    pairs = {AFTER_KEYWORD: ("or", text), BEFORE_OR: (text, "or"), BEFORE_AND: (text, "and")}
    return sum(edge for edge, pair in pairs.items() if " " in glue(*pair))


def written(atom: int | str) -> str:
    return spell(atom, Dialect())


def forms(length: int, operators: Sequence[str], python: int) -> Iterator[Form]:
    """Every form but a lone name or literal, from the tightest to the loosest."""
    if length > 2:
        yield Form(BRACKETS, ATOM, None, Operand(length - 2, 0))
    for operator in sorted(set(operators), key=lambda each: (-PRECEDENCE[each], each)):
        code, level = OPERATORS.index(operator), PRECEDENCE[operator]
        if level == UNARY:
            if length > 1:
                yield Form(code, level, None, Operand(length - 1, level))
            continue
        left, right = operand_levels(operator)
        bans = [(0, 0)]
        width = len(symbol(operator, python))
        if code in (OR, AND):
            bans = list(product((BEFORE_OR if code == OR else BEFORE_AND, 0), (AFTER_KEYWORD, 0)))
        for ban in bans:
            room = length - width - (ban.count(0) if code in (OR, AND) else 0)
            for first in range(1, room):
                pair = Operand(first, left, ban[0]), Operand(room - first, right, ban[1])
                yield Form(code, level, *pair)
