"""Integer expressions as small trees, spelled as a golfer would.

A node is an `int`, a `str` (a name, or any other atom as it is written), or a tuple of an
operator and its operands. Beside the binary operators there are "u-", "u~" and "not";
("if", value, test, other); ("chain", a, "<", b, "<", c); ("[]", table, index); and
("call", name, argument).
"""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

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

_NUMBER_AT_END = re.compile(r"(?<![\w])(0x[0-9a-f]+|[0-9]+)$")


@dataclass(frozen=True)
class Dialect:
    python: int = 3  # 2 divides with a single slash
    precedence: int = 0  # how tightly the surrounding code needs the whole to bind


def precedence(node: Node) -> int:
    if isinstance(node, tuple):
        return PRECEDENCE[node[0]]
    return UNARY if isinstance(node, int) and node < 0 else ATOM


def number(value: int) -> str:
    return min(f"{value}", f"{value:#x}", key=len)


def glue(*parts: str) -> str:
    """Join tokens with only the spaces that every supported Python needs."""
    text = ""
    for part in parts:
        if (
            text
            and (text[-1].isalnum() or text[-1] == "_")
            and (part[0].isalnum() or part[0] == "_")
        ):
            digits = _NUMBER_AT_END.search(text)
            # `0or` starts an octal number, and `0xfand` goes on with the hexadecimal one.
            fuses = not digits or (digits[0] == "0" and part[0] == "o")
            if fuses or (digits and "x" in digits[0] and part[0] in "abcdef"):
                text += " "
        text += part
    return text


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
        left, right = level, level + 1
        if operator == "**":
            left, right = level + 1, UNARY
        elif operator in (*COMPARISONS, "in"):
            left = right
        elif operator in ("and", "or"):
            right = level
        symbol = "/" if operator == "//" and dialect.python == 2 else operator
        return glue(operand(first, left), symbol, operand(rest[0], right))

    return operand(node, dialect.precedence)


def function(node: Node, names: Sequence[str]) -> Callable[..., Any]:
    """The expression as a real Python function. Only our own spelling of a tree is compiled."""
    with warnings.catch_warnings(action="ignore"):  # `1or`
        source = f"lambda {','.join(names)}:{spell(node, Dialect())}"
        compiled: Callable[..., Any] = eval(source, {"__builtins__": {"str": str, "int": int}})
    return compiled
