"""Passes that reshape loops and comprehensions."""

import contextlib
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import fold, number, substituted, terms
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import Inexpressible, after, boolean, plain
from golfbench.tools.shorten.passes.templates import (
    ONE,
    ZERO,
    bounds,
    code,
    filled,
    loops,
    minus,
    plus,
    statements,
)
from golfbench.tools.shorten.program import ParsedSource

_MOST_UNROLLED = 4
_LINKS = {"sum": ("bin", "+"), "join": ("bin", "+"), "any": ("bool", "or"), "all": ("bool", "and")}


@trick("a loop for a comprehension", "[f(x)for x in a] => for x in a:f(x)")
def unroll_comprehensions(program: ParsedSource) -> Iterator[Tree]:
    """Turn a comprehension that is run only for its effects into loop statements."""
    for place, node in program.nodes:
        if node[0] == "expr" and node[1][0] == "comp":
            inner: Tree = ("expr", node[1][2])
            match inner[1]:
                case ("call", ("attr", owner, "__setitem__"), index, value):
                    inner = ("assign", ("sub", owner, index), value)
            for clause in reversed(node[1][3:]):
                kind = "loop" if clause[0] == "for" else "if"
                inner = (kind, *clause[1:], ("block", inner), None)
            yield program.put(place, inner)


@trick("count by hand", "for i,x in enumerate(a):f(i) => i=0\nfor x in a:f(i);i+=1")
def count_by_hand(program: ParsedSource) -> Iterator[Tree]:
    """A counter in place of `enumerate` or `range`."""
    for place, node in program.nodes:
        match node:
            case ("loop", ("tuple", index, item), ("call", _, items), body, None):
                start, step = ("assign", index, ZERO), ("aug", "+", index, ONE)
                yield program.put(place, start, ("loop", item, items, (*body, step), None))
            case ("loop", ("name", _) as index, ("call", _, bound), body, None):
                down = ("block", ("aug", "-", index, ONE), *body[1:])
                yield program.put(place, ("assign", index, bound), ("while", index, down, None))
            case ("for", ("tuple", index, item), ("call", _, items)):
                for size in ("9", "10"):
                    tree = program.put(
                        place, ("for", index, ("call", ("name", "range"), ("num", size)))
                    )
                    scope = trees.replace(trees.at(tree, place[:-1]), item, ("sub", items, index))
                    yield trees.put(tree, place[:-1], scope)


@trick(
    "merge two loops", "[(x,y)for x in range(3)for y in range(4)] => [(x//4,x%4)for x in range(12)]"
)
def merge_ranges(program: ParsedSource) -> Iterator[Tree]:
    """Two loops over ranges as one, with // and %."""
    for place, node in program.nodes:
        if node[0] not in ("loop", "for") or node[2][0] != "call" or len(node[2]) != 3:
            continue
        scope = place if node[0] == "loop" else place[:-1]
        following = (
            trees.at(program.tree, scope)[place[-1] + 1 :] if node[0] == "for" else node[3][1:]
        )
        match following:
            case ((kind, ("name", _) as second, ("call", _, width), *rest), *_) if kind == node[0]:
                both = (*node[2][:2], fold(("bin", "*", node[2][2], width)))
                if kind == "for":
                    tree = program.put((*scope, place[-1] + 1))
                else:
                    tree = program.put((*place, 3), rest[0])
                parts = {
                    node[1]: ("bin", "//", node[1], width),
                    second: ("bin", "%", node[1], width),
                }
                changed = trees.rewrite(trees.at(tree, scope), lambda n, p=parts: p.get(n, n))  # type: ignore[misc]
                tree = trees.put(trees.put(tree, scope, changed), (*place, 1), node[1])
                yield trees.put(tree, (*place, 2), both)


@trick("a condition as a count", "if c:\n for x in a:f(x) => for x in a*c:f(x)")
def fold_conditions(program: ParsedSource) -> Iterator[Tree]:
    """Replace `if c:for x in a:` by `for x in a*c:`, and likewise in a comprehension."""

    def scaled(items: Tree, test: Tree) -> Iterator[Tree]:
        yield "bin", "*", items, test
        if items[0] == "call" and len(items) > 2:
            yield *items[:-1], ("bin", "*", items[-1], test)
            yield *items[:-1], ("bool", "and", test, items[-1])

    for place, node in program.nodes:
        match node:
            case ("if", test, ("block", ("loop", target, items, *rest)), None):
                yield from (
                    program.put(place, ("loop", target, i, *rest)) for i in scaled(items, test)
                )
            case ("when", test):
                for clause in trees.at(program.tree, place[:-1])[place[-1] + 1 :][:1]:
                    for items in scaled(clause[2], test) if clause[0] == "for" else ():
                        yield trees.put(program.put(place), (*place, 2), items)


@trick("regroup assignments", "a=0;f();b=0 => a=b=0;f()")
def gather_assignments(program: ParsedSource) -> Iterator[Tree]:
    """Split a long tuple assignment; and join those of one value."""
    for place, node in program.nodes:
        match node:
            case ("assign", ("tuple", *targets), ("tuple", *values)) if len(targets) == len(values):
                pairs = [("assign", *pair) for pair in zip(targets, values, strict=True)]
                yield program.put(place, *pairs)
                yield program.put(place, *reversed(pairs))
    for place, block in program.blocks:
        for later in range(2, len(block)):
            for first in range(1, later):
                one, other = block[first], block[later]
                if one[0] == other[0] == "assign" and one[-1] == other[-1]:
                    rest = program.put((*place, later))
                    yield trees.put(rest, (*place, first), (*one[:-1], *other[1:]))


@trick(
    "write out a short loop",
    "''.join(w for d,w in[(3,'a'),(5,'b')]if n%d<1) => 'a'*(n%3<1)+'b'*(n%5<1)",
    "any(n%d for d in(3,5)) => n%3or n%5",
    "for d in 3,5:f(d) => f(3);f(5)",
)
def unroll_tables(program: ParsedSource) -> Iterator[Tree]:
    for place, node, scope in loops(program):
        rows = _rows(node[2])
        if not 1 < len(rows) <= _MOST_UNROLLED:
            continue
        with contextlib.suppress(Inexpressible):
            values = [after([("assign", node[1], row)], {}) for row in rows]
            if node[0] == "loop":
                yield program.put(place, *(s for each in values for s in filled(node[3], each)[1:]))
                continue
            (_, _, item, _, *tests), call = (trees.at(program.tree, p) for p in (scope, scope[:-1]))
            link = _LINKS.get(call[1][-1]) if call[0] == "call" else None
            if link and all(test[0] == "when" for test in tests):
                for test in tests:
                    item = "bin", "*", item, boolean(test[1])
                whole, *others = (filled(item, each) for each in values)
                for other in others:
                    whole = *link, whole, other
                yield program.put(scope[:-1], whole)


def _rows(items: Tree) -> Sequence[Tree]:
    match items:
        case ("list" | "tuple", *rows):
            return rows
        case ("call", ("attr", ("dict", *pairs), "items")):
            return [("tuple", *pair[1:]) for pair in pairs if pair[0] == "pair"]
        case ("call", ("name", "zip"), *columns):
            return [("tuple", *row) for row in zip(*map(_rows, columns), strict=False)]
    return ()


@trick(
    "an index for a second counter",
    "k=9\nfor i in range(n):f(k);k-=2 => for i in range(n):f(9-i*2)",
    "k=0\nfor x in s:f(x,k);k+=1 => for k,x in enumerate(s):f(x,k)",
)
def derive_counters(program: ParsedSource) -> Iterator[Tree]:
    for place, (_, index, items, body, other) in statements(program, "loop"):
        block = trees.at(program.tree, place[:-1])
        for at, update in enumerate(map(plain, body[1:]), 1):
            name = update[1] if update[0] == "assign" else None
            starts = [s for s in block[1 : place[-1]] if s[:2] == ("assign", name) and len(s) == 3]
            if not name or not starts or terms(update[-1])[0] != {name: 1}:
                continue
            head, count, step = (
                (("tuple", name, index), code("enumerate(A)", A=items)),
                name,
                terms(update[-1])[1],
            )
            if (found := bounds(items)) and found[2] == 1:
                head, count = (index, items), minus(index, found[0])
            value = plus(starts[-1][2], ("bin", "*", count, number(step)))
            early = substituted(body[:at], name, value)
            late = substituted(("block", *body[at + 1 :]), name, plus(value, number(step)))
            tree = program.put(place, ("loop", *head, early + late[1:], other))
            yield trees.put(tree, (*place[:-1], block.index(starts[-1])))
