"""Passes that ignore meaning: they delete, hoist and swap parts, for the judge to check."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.lexer import glue, pieces
from golfbench.syntax.tree import EXPRESSIONS, Tree
from golfbench.tools.shorten.passes.context import ParsedSource

_LISTS = {"block": 1, "list": 1, "tuple": 1, "set": 1, "dict": 1, "params": 1, "call": 2, "comp": 3}
_OPERATORS = ("+", "-", "*", "%", "&", "|", "^", "<", ">", "//", "**", ">>", "<<")
_SPAN = 6


def delete_parts(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        for index in range(_LISTS.get(node[0], len(node)), len(node)):
            yield program.put((*place, index))


def hoist_subtrees(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.values:
        for below, inner in trees.walk(node):
            if inner[0] in EXPRESSIONS and 0 < len(below) <= 3:
                yield program.put(place, inner)


def _nearby(program: ParsedSource, place: trees.TreePath) -> list[Tree]:
    """The variables that are likeliest to be in scope."""
    for depth in range(len(place) + 1):
        if len(found := trees.bound_names(trees.at(program.tree, place[:depth]))) <= 14:
            return [("name", name) for name in found]
    return []


def _small(program: ParsedSource) -> Iterator[tuple[trees.TreePath, Tree, int, list[Tree]]]:
    """Each short expression, with its path, its length and the variables to try there."""
    every = [("name", name) for name in program.variables]
    for place, node in program.values:
        if (length := len(program.writer.text(node))) <= 24:
            yield place, node, length, every if len(every) <= 14 else _nearby(program, place)


def substitute_atoms(program: ParsedSource) -> Iterator[Tree]:
    """A variable, a digit, or another part of the program, in place of a longer part."""
    digits: list[Tree] = [("num", str(digit)) for digit in range(10)]
    small = list(_small(program))
    parts = {node: length for _, node, length, _ in small if 1 < length < 9}
    for place, node, length, variables in small:
        others = variables + digits if node[0] != "name" or length == 1 else []
        if node[0] == "num" and node[1].isdigit() and length > 2:
            others += [("num", str(each)) for each in range(10, 100)]
        if length > 2 and node[0] != "name":
            others += [("un", sign, each) for sign in "-~" for each in variables]
            others += [part for part, size in parts.items() if size < length and len(parts) < 40]
        yield from (program.put(place, other) for other in others)


def change_operators(program: ParsedSource) -> Iterator[Tree]:
    """Replace an operator by each other one, with the operands in either order."""

    def joined(symbol: str, left: Tree, right: Tree) -> Tree:
        return ("cmp", left, symbol, right) if symbol in "<>" else ("bin", symbol, left, right)

    for place, node in program.values:
        if node[0] in ("bin", "bool") or (node[0] == "cmp" and len(node) == 4):
            left, right = node[1::2] if node[0] == "cmp" else node[2:]
            for symbol in _OPERATORS:
                yield program.put(place, joined(symbol, left, right))
                yield program.put(place, joined(symbol, right, left))
        elif node[0] == "aug":
            yield from (program.put(place, ("aug", symbol, *node[2:])) for symbol in _OPERATORS)


def merge_variables(program: ParsedSource) -> Iterator[Tree]:
    """Replace a variable by another, and delete its assignment."""
    for place, node in program.nodes:
        if node[0] == "assign" and node[1][0] == "name":
            rest = program.put(place) if len(node) == 3 else program.put((*place, 1))
            for name in program.variables[:20]:
                yield trees.replace(rest, node[1], ("name", name))


def delete_tokens(text: str) -> Iterator[str]:
    """Delete runs of tokens, single characters, and pairs of brackets. Needs no tree."""
    tokens = pieces(text)
    for start in range(len(tokens)):
        before = "".join(tokens[:start])
        for stop in range(start + 1, min(start + _SPAN, len(tokens)) + 1):
            after = "".join(tokens[stop:])
            yield (
                glue(before.rstrip(" "), after.lstrip(" "))
                if before[-2:-1] != "\n"
                else before + after
            )
    opened = []
    for place, character in enumerate(text):
        yield text[:place] + text[place + 1 :]
        if character in "([":
            opened.append(place)
        elif character in ")]" and opened:
            start = opened.pop()
            yield glue(text[:start], text[start + 1 : place], text[place + 1 :])


def swap_tokens(text: str) -> Iterator[str]:
    tokens = pieces(text)
    for first in range(len(tokens)):
        for second in range(first + 1, min(first + 3, len(tokens))):
            middle = [tokens[second], *tokens[first + 1 : second], tokens[first]]
            yield glue("".join(tokens[:first]), *middle, "".join(tokens[second + 1 :]))
