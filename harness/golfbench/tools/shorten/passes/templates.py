"""What the coded tricks share: the catalogue's notation for single nodes, and names in a tree."""

import functools
from collections.abc import Iterator, Mapping

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten.arithmetic import integer, tidied
from golfbench.tools.shorten.catalogue.matching import Bindings, built, compiled, matches
from golfbench.tools.shorten.program import ParsedSource

ZERO, ONE = ("num", "0"), ("num", "1")
Values = Mapping[Tree, Tree]


@functools.cache
def _shape(text: str) -> Tree:
    statement = trees.pattern(text)[1]
    return compiled(statement[1] if statement[0] == "expr" else statement)


def code(text: str, **parts: Tree) -> Tree:
    """An expression or a statement, with a part for each capital."""
    return built(_shape(text), parts)


def fit(node: Tree, *texts: str) -> Bindings | None:
    """What the capitals stand for, in the first pattern that fits."""
    return next((bound for text in texts for bound in matches(_shape(text), node, {})), None)


def string(text: str) -> Tree:
    return "str", "", text


def plus(one: Tree, other: Tree) -> Tree:
    return tidied(("bin", "+", one, other))


def minus(one: Tree, other: Tree) -> Tree:
    return tidied(("bin", "-", one, other))


def statements(program: ParsedSource, *kinds: str) -> Iterator[tuple[TreePath, Tree]]:
    for place, block in program.blocks:
        for at in range(1, len(block)):
            if block[at][0] in kinds:
                yield (*place, at), block[at]


def loops(program: ParsedSource) -> Iterator[tuple[TreePath, Tree, TreePath]]:
    """Each `for`, as a statement or a clause: its place, its node, and the place of its scope."""
    for place, node in program.nodes:
        if node[0] == "loop" or node[0] == "for":
            yield place, node, place if node[0] == "loop" else place[:-1]


def bounds(items: Tree) -> tuple[Tree, Tree, int] | None:
    """The start, stop and step of a `range`."""
    match items:
        case ("call", ("name", "range" | "xrange"), *given) if 0 < len(given) < 4:
            step = integer(given[2]) if given[2:] else 1
            if step and all(each[0] != "star" for each in given):
                return (given[0], given[1], step) if given[1:] else (ZERO, given[0], 1)
    return None


def uses(tree: Tree, *wanted: Tree) -> int:
    return sum(node in wanted for _, node in trees.walk(tree))


def filled(tree: Tree, values: Values) -> Tree:
    """Replace subtrees all at once, but no name where a comprehension or a lambda rebinds it."""
    if not values:
        return tree
    if tree in values:
        return values[tree]
    if tree[0] in ("comp", "lambda"):
        binders = [tree[1]] if tree[0] == "lambda" else [c[1] for c in tree[3:] if c[0] == "for"]
        hidden = {("name", name) for each in binders for name in trees.names(each)}
        values = {old: new for old, new in values.items() if old not in hidden}
    return tuple(filled(part, values) if type(part) is tuple else part for part in tree)
