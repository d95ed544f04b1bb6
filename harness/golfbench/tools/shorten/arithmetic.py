"""Integer algebra on trees: constants, and sums that are regrouped as briefly as they can be."""

import itertools
import operator
from collections.abc import Callable, Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree

Terms = dict[Tree, int]  # each term with its coefficient

_FOLDS: dict[str, Callable[[int, int], int]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"//": operator.floordiv, "%": operator.mod, "&": operator.and_, "|": operator.or_},
    **{"^": operator.xor, "**": operator.pow, "<<": operator.lshift, ">>": operator.rshift},
}
_MOST_DIGITS, _HIGHEST_POWER, _MOST_TERMS = 300, 64, 6


def integer(node: Tree | None) -> int | None:
    """The value of an integer literal, with any minus sign."""
    match node:
        case ("num", str(digits)) if digits.isdigit() and len(digits) < _MOST_DIGITS:
            return int(digits)
        case ("un", "-", ("num", str(digits))) if digits.isdigit() and len(digits) < _MOST_DIGITS:
            return -int(digits)
    return None


def number(value: int) -> Tree:
    return ("num", str(value)) if value >= 0 else ("un", "-", ("num", str(-value)))


def fold(node: Tree) -> Tree:
    """Do the arithmetic between integers, and drop an operation that does nothing."""
    if node[0] == "un" and node[1] in "-~" and (value := integer(node[2])) is not None:
        return number(-value if node[1] == "-" else ~value)
    if node[:2] == ("call", ("name", "str")) and (value := integer(node[-1])) is not None:
        return "str", "", str(value)
    if node[0] != "bin" or node[1] not in _FOLDS or (right := integer(node[3])) is None:
        return node
    symbol, left = node[1], integer(node[2])
    if left is None:
        if symbol in "+-" and right <= 0:
            return ("bin", "+-"[symbol == "+"], node[2], number(-right)) if right else node[2]
        return node
    if (symbol in ("//", "%") and not right) or (
        symbol in ("**", "<<", ">>") and not (0 <= right <= _HIGHEST_POWER and abs(left) < 1 << 32)
    ):
        return node
    return number(_FOLDS[symbol](left, right))


def is_sum(node: Tree) -> bool:
    return node[0] in ("bin", "un") and node[1] in ("+", "-", "~")


def terms(node: Tree) -> tuple[Terms, int]:
    """A sum as its terms and a constant."""
    found: Terms = {}

    def add(part: Tree, times: int) -> int:
        if (value := integer(part)) is not None:
            return times * value
        match part:
            case ("bin", "+" | "-" as sign, left, right):
                return add(left, times) + add(right, times if sign == "+" else -times)
            case ("un", "-" | "~" as sign, inner):
                return add(inner, -times) - (times if sign == "~" else 0)
            case ("bin", "*", left, right) if factor := integer(right):
                return add(left, times * factor)
            case ("bin", "*", left, right) if factor := integer(left):
                return add(right, times * factor)
            case ("bin", "*", ("un", "-", left), right):
                return add(("bin", "*", left, right), -times)
        found[part] = found.get(part, 0) + times
        return 0

    constant = add(node, 1)
    return {term: times for term, times in found.items() if times}, constant


def sums(found: Terms, constant: int) -> Iterator[Tree]:
    """Ways to write a sum: with each term first, and with ~ to absorb some of the constant."""
    if not found or len(found) > _MOST_TERMS:
        yield from [number(constant)] * (not found)
        return
    ways: list[list[tuple[Tree | None, int]]] = [[*found.items(), (None, constant)]]
    for term, times in found.items():  # k*x is -k*~x-k
        if abs(constant - times) < abs(constant):
            parts = [(("un", "~", t), -k) if t == term else (t, k) for t, k in found.items()]
            ways.append([*parts, (None, constant - times)])
        if constant == -times and times > 0:
            inverted: Tree = ("un", "~", ("un", "-", term))
            ways.append([(inverted if t == term else t, k) for t, k in found.items()])
    for way in ways:
        kept = [part for part in way if part[1]]
        for at, first in enumerate(kept):
            yield _joined([first, *kept[:at], *kept[at + 1 :]])


def _joined(parts: list[tuple[Tree | None, int]]) -> Tree:
    def scaled(term: Tree | None, times: int) -> Tree:
        if term is None:
            return number(times)
        if abs(times) == 1:
            return term if times > 0 else ("un", "-", term)
        return "bin", "*", term, number(times)

    total = scaled(*parts[0])
    for term, times in parts[1:]:
        total = "bin", "+" if times > 0 else "-", total, scaled(term, abs(times))
    return total


def _weight(node: Tree) -> int:
    """About its length, without a writer."""
    own = sum(len(part) for part in node[1:] if isinstance(part, str))
    brackets = 2 if node[0] == "un" and node[2][0] == "bin" else 0
    return own + brackets + sum(_weight(part) for part in node if type(part) is tuple)


def tidied(node: Tree) -> Tree:
    """The shortest regrouping of a sum, a product with a constant, or a comparison with one."""
    if is_sum(node) or node[:2] == ("bin", "*"):
        return min(itertools.chain([node], sums(*terms(node))), key=_weight)
    if node[0] == "cmp" and len(node) == 4 and node[2][0] in "<>=!":
        return min(itertools.chain([node], balanced(node)), key=_weight)
    return fold(node)


def balanced(node: Tree) -> Iterator[Tree]:
    """A comparison of two sums, with the terms moved between its sides."""
    found, constant = terms(("bin", "-", node[1], node[3]))
    symbol = node[2]
    shifts = {"<=": ("<", -1), ">=": (">", 1)}
    symbol, shift = shifts.get(symbol, (symbol, 0))
    constant += shift
    plus = {term: times for term, times in found.items() if times > 0}
    minus = {term: -times for term, times in found.items() if times < 0}
    negated = {term: -times for term, times in found.items()}
    for left, right in ((plus, minus), (found, {}), ({}, negated)):
        for here, there in ((constant, 0), (0, -constant)):
            one, other = (
                min(sums(*s), key=_weight, default=None) for s in ((left, here), (right, there))
            )
            if one and other:
                yield "cmp", one, symbol, other


def substituted(tree: Tree, old: Tree, new: Tree) -> Tree:
    """Replace a subtree, and tidy the arithmetic around each place."""
    if tree == old:
        return new
    parts = tuple(substituted(p, old, new) if type(p) is tuple else p for p in tree)
    return tree if parts == tree else tidied(parts) if parts[0] in trees.EXPRESSIONS else parts
