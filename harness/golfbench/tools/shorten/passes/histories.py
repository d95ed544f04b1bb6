"""A list that grows in a loop, and of which only the last few items are read, as variables."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import integer, number, substituted, terms
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.counting import span
from golfbench.tools.shorten.passes.templates import (
    ONE,
    bounds,
    code,
    filled,
    fit,
    plus,
    statements,
    uses,
)
from golfbench.tools.shorten.program import ParsedSource

_MOST_KEPT = 4


def _reads(loop: Tree, items: Tree, names: list[Tree]) -> dict[Tree, Tree]:
    """The variable for each item that the loop reads, from the end or by the loop's index."""
    found = {}
    limits = bounds(loop[2]) if loop[0] == "loop" else None
    for _, node in trees.walk(loop):
        if node[:2] == ("sub", items):
            parts, at = terms(node[2])
            if limits and parts == {loop[1]: 1}:
                at += integer(limits[0]) or 0
            elif parts or at >= 0:
                continue
            if -len(names) <= at < len(names):
                found[node] = names[at]
    return found


def _shifted(loop: Tree, items: Tree, names: list[Tree]) -> Tree | None:
    """The loop, with a shift of the variables in place of its `append`."""
    body = [symbolic.plain(statement) for statement in loop[-2][1:]]
    for at, statement in enumerate(body, 1):
        if (bound := fit(statement, "X=X+[A]")) and bound["X"] == items:
            sides = ("tuple", *names), ("tuple", *names[1:], bound["A"])
            shift = "assign", *(sides if names[1:] else (names[0], bound["A"]))
            reads = _reads(loop, items, names)
            return filled(trees.put(loop, (len(loop) - 2, at), shift), reads)
    return None


@trick(
    "variables for the end of a list",
    "r=[0,1]\nfor i in range(2,n):r.append(r[i-1]+r[i-2])\nf(r[-1])"
    " => a=0;b=1\nfor i in range(2,n):a,b=b,b+a\nf(b)",
    "r=[n]\nwhile r[-1]>1:r+=r[-1]//2,\nf(len(r)) => a=n;b=1\nwhile a>1:a=a//2;b+=1\nf(b)",
    "r=[0,1]\nwhile len(r)<9:r+=r[-1]+r[-2],\nfor x in r:f(x)"
    " => a=0;b=1\nfor c in range(9):f(a);a,b=b,b+a",
)
def keep_last_items(program: ParsedSource) -> Iterator[Tree]:
    for place, first in statements(program, "assign"):
        if len(first) > 3 or first[2][0] != "list" or not 1 < len(first[2]) <= _MOST_KEPT + 1:
            continue
        block, start, items = trees.at(program.tree, place[:-1]), place[-1], first[1]
        *names, counter = (("name", name) for name in [*program.unused, "_"][: len(first[2])])
        starts = [("assign", *pair) for pair in zip(names, first[2][1:], strict=False)]
        for at in range(start + 1, len(block)):
            if block[at][0] in ("loop", "while") and (found := _shifted(block[at], items, names)):
                head = *block[:start], *starts, *block[start + 1 : at]
                for tail in _endings(found, ("block", *block[at + 1 :]), items, names, counter):
                    yield program.put(place[:-1], (*head, *tail))


def _endings(
    loop: Tree, rest: Tree, items: Tree, names: list[Tree], counter: Tree
) -> Iterator[list[Tree]]:
    """The loop and what follows it, mended where they use the list's length or its items."""
    length, kept, before = code("len(X)", X=items), number(len(names)), []
    if loop[0] == "while" and (bound := fit(loop[1], "len(X)<A", "len(X)<=A")):
        stop = plus(bound["A"], number(int("=" in loop[1][2])))
        loop = "loop", counter, span(kept, stop), filled(loop[2], {length: counter}), None
    elif uses(("block", loop, rest), length):
        loop = *loop[:-2], (*loop[-2], ("aug", "+", counter, ONE)), None
        loop, rest = (filled(each, {length: counter}) for each in (loop, rest))
        before = [("assign", counter, kept)]
    if loop[0] == "loop" and (found := bounds(loop[2])) and rest[1:2] and rest[1][0] == "loop":
        # Each item is used as it leaves the variables, so the loop goes on for so many more.
        use = substituted(rest[1][3], rest[1][1], names[0])
        longer = span(plus(found[0], number(-len(names))), found[1])
        yield [("loop", loop[1], longer, (*use, *loop[3][1:]), None), *rest[2:]]
    reads = [node for _, node in trees.walk(rest) if node[:2] == ("sub", items)]
    for name in names if reads else names[:1]:
        yield [*before, loop, *filled(rest, dict.fromkeys(reads, name))[1:]]
