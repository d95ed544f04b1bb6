"""Integer expressions as small trees, spelled as a golfer would.

A node is an `int`, a `str` (a name, or any other atom as it is written), or a tuple of an
operator and its operands. Beside the binary operators there are "u-", "u~" and "not";
("if", value, test, other); ("chain", a, "<", b, "<", c); ("[]", table, index); and
("call", name, argument).
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfbench.base.silence import no_warnings
from golfbench.syntax.tokens import glue

Node = int | str | tuple[Any, ...]

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LEVELS = (
    ("if",),
    ("or",),
    ("and",),
    ("not",),
    (*COMPARISONS, "in", "chain"),
    ("|",),
    ("^",),
    ("&",),
    ("<<", ">>"),
    ("+", "-"),
    ("*", "//", "%"),
    ("u-", "u~"),
    ("**",),
    ("atom", "[]", "call"),
)
PRECEDENCE = {operator: level for level, group in enumerate(_LEVELS) for operator in group}
ATOM, UNARY = PRECEDENCE["atom"], PRECEDENCE["u-"]

MAX_BITS = 1 << 16


@dataclass(frozen=True)
class Dialect:
    python: int = 3  # 2 divides with a single slash
    precedence: int = 0  # how tightly the surrounding code needs the whole to bind


def precedence(node: Node) -> int:
    if isinstance(node, tuple):
        return PRECEDENCE[node[0]]
    return UNARY if isinstance(node, int) and node < 0 else ATOM


def operand_levels(operator: str) -> tuple[int, int]:
    """How tightly the left and the right of a binary operator must bind, to need no brackets."""
    level = PRECEDENCE[operator]
    if operator == "**":
        return ATOM, UNARY
    if operator in (*COMPARISONS, "in"):
        return level + 1, level + 1
    return level, level if operator in ("and", "or") else level + 1


def symbol(operator: str, python: int) -> str:
    return "/" if operator == "//" and python == 2 else operator


def number(value: int) -> str:
    return min(f"{value}", f"{value:#x}", key=len)


def spell(node: Node, dialect: Dialect) -> str:
    def operand(child: Node, needed: int) -> str:
        text = bare(child)
        return f"({text})" if precedence(child) < needed else text

    def bare(node: Node) -> str:
        if not isinstance(node, tuple):
            return number(node) if isinstance(node, int) else node
        operator, first, *rest = node
        level = PRECEDENCE[operator]
        if operator in ("u-", "u~", "not"):
            return glue(operator.removeprefix("u"), operand(first, level))
        if operator == "if":
            test, other = operand(rest[0], level + 1), operand(rest[1], level)
            return glue(operand(first, level + 1), "if", test, "else", other)
        if operator == "chain":
            parts = (
                each if at % 2 else operand(each, level + 1) for at, each in enumerate(node[1:])
            )
            return glue(*parts)
        if operator == "[]":
            return f"{operand(first, level)}[{bare(rest[0])}]"
        if operator == "call":
            backticks = first == "str" and dialect.python == 2
            return f"`{bare(rest[0])}`" if backticks else f"{first}({bare(rest[0])})"
        left, right = operand_levels(operator)
        return glue(operand(first, left), symbol(operator, dialect.python), operand(rest[0], right))

    return operand(node, dialect.precedence)


def walk(node: Node) -> Iterator[Node]:
    """Every node, operands before their operator."""
    for operand in operands(node):
        yield from walk(operand)
    yield node


def operands(node: Node) -> tuple[Node, ...]:
    if not isinstance(node, tuple):
        return ()
    return {"chain": node[1::2], "call": node[2:]}.get(node[0], node[1:])


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""
    if isinstance(node, tuple):
        places = {"chain": range(1, len(node), 2), "call": (2,)}.get(node[0], range(1, len(node)))
        node = tuple(
            rewrite(each, change) if at in places else each for at, each in enumerate(node)
        )
    return change(node)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    return rewrite(node, lambda each: values.get(each, each) if isinstance(each, str) else each)


def _power(base: int, exponent: int) -> int:
    if exponent < 0 or ((abs(base) - 1).bit_length() * exponent > MAX_BITS and base):
        raise OverflowError
    result: int = base**exponent
    return result


def _shift(value: int, places: int) -> int:
    if places > MAX_BITS and value:
        raise OverflowError
    return value << places


def _guarded(node: Node) -> Node:
    if isinstance(node, tuple) and node[0] in ("**", "<<"):
        pair = ",".join(spell(each, Dialect()) for each in node[1:])
        return "call", "_power" if node[0] == "**" else "_shift", pair
    return node


def as_lambda(node: Node, names: Sequence[str]) -> str:
    """It calls `_power` and `_shift` for `**` and `<<`; whoever evaluates it sets their limits."""
    return f"lambda {','.join(names)}:{spell(rewrite(node, _guarded), Dialect())}"


def function(node: Node, names: Sequence[str]) -> Callable[..., Any]:
    """The expression as a real Python function. Only our own spelling of a tree is compiled.

    It raises OverflowError rather than make a float, or a number that would take hours.
    """
    tools = {"str": str, "int": int, "ord": ord, "_power": _power, "_shift": _shift}
    # From 3.12 on `~True` is deprecated, and CPython imports `warnings` through the caller's hook.
    builtins = {**tools, "__import__": __import__}
    with no_warnings():  # `1or`
        compiled: Callable[..., Any] = eval(as_lambda(node, names), {"__builtins__": builtins})
    return compiled
