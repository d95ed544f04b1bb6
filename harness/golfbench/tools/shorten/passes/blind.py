"""Passes that ignore meaning: they delete and hoist parts, for the judge to check."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import EXPRESSIONS, Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_LISTS = {"block": 1, "list": 1, "tuple": 1, "set": 1, "dict": 1, "params": 1, "call": 2, "comp": 3}


@trick("delete a part", "f(a,b) => f(a)", kind="deletion")
def delete_parts(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.nodes:
        for index in range(_LISTS.get(node[0], len(node)), len(node)):
            yield program.put((*place, index))


@trick("a part for the whole", "f(a+b) => b", kind="hoisting")
def hoist_subtrees(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        for below, inner in trees.walk(node):
            if inner[0] in EXPRESSIONS and 0 < len(below) <= 3:
                yield program.put(place, inner)
