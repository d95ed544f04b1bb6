"""Match a pattern to a tree, and build a replacement from what its capitals stood for."""

import functools
from collections.abc import Iterator
from typing import Any

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import EXPRESSIONS, Tree
from golfbench.tools.shorten import arithmetic
from golfbench.tools.shorten.catalogue.notation import MADE

Bindings = dict[str, Any]
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_COMMUTES = frozenset("+*&|^")
_AROUND = ("AROUND", "AROUND2")
_BRACKETS = "brackets"  # the binding for a comprehension that the pattern writes in ( )


@functools.cache
def compiled(shape: Tree) -> Tree:
    """The tree of a pattern or a replacement, with nodes of their own for its capitals."""
    match shape:
        case ("call", ("name", name), inner) if name in _AROUND:
            return "?around", name, compiled(inner)
        case ("call", ("name", "SUB"), *parts):
            return "?sub", *map(compiled, parts)
        case ("name", name) if name.isupper() and name not in MADE:
            return "?one" if len(name) == 1 else "?many", name
    parts = [compiled(part) if type(part) is tuple else part for part in shape]
    match parts:
        case ["expr" | "when", inner] | ["param", "", inner, _] | ["for", inner, _] if _many(inner):
            return inner  # type: ignore[no-any-return]
    return tuple(parts)


def _many(shape: Any) -> bool:
    kind = shape[0] if type(shape) is tuple else None
    return kind == "?many" or (kind == "?sub" and _many(shape[1]))


def matches(wanted: Any, node: Any, bound: Bindings) -> Iterator[Bindings]:
    """Every way in which a compiled pattern fits."""
    if type(wanted) is not tuple or type(node) is not tuple:
        if wanted == node:
            yield bound
    elif (kind := wanted[0]) == "?one":
        name = wanted[1]
        if name in bound:
            if bound[name] == node:
                yield bound
        elif _may_stand_for(name, node):
            yield {**bound, name: node}
    elif kind == "?around":
        for place, inner in trees.walk(node) if node[0] in EXPRESSIONS else ():
            for found in matches(wanted[2], inner, bound):
                yield {**found, wanted[1]: (node, place)}
    elif kind == node[0]:
        if kind == "comp" and wanted[1] == "()" and node[2][0] != "pair":
            bound, node = {_BRACKETS: node[1], **bound}, ("comp", "()", *node[2:])
        yield from _in_order(wanted, node, 1, 1, bound)
        if kind == "bin" and node[1] in _COMMUTES and node[2] != node[3]:
            yield from _in_order(wanted, (*node[:2], node[3], node[2]), 1, 1, bound)
        elif kind == "cmp" and len(node) == 4 and node[2] in MIRRORED:
            yield from _in_order(wanted, (kind, node[3], MIRRORED[node[2]], node[1]), 1, 1, bound)


def _may_stand_for(name: str, node: Tree) -> bool:
    if name in "MN":
        return arithmetic.integer(node) is not None
    return node[0] == "str" if name == "S" else node[0] in EXPRESSIONS


def _in_order(
    wanted: Tree, node: Tree, here: int, there: int, bound: Bindings
) -> Iterator[Bindings]:
    """Match the parts of `wanted` from index `here` to those of `node` from index `there`."""
    if here == len(wanted):
        if there == len(node):
            yield bound
    elif type(part := wanted[here]) is tuple and part[0] == "?many":
        for stop in range(there if here + 1 < len(wanted) else len(node), len(node) + 1):
            if bound.get(part[1], run := node[there:stop]) == run:
                yield from _in_order(wanted, node, here + 1, stop, {**bound, part[1]: run})
    elif there < len(node):
        for found in matches(part, node[there], bound):
            yield from _in_order(wanted, node, here + 1, there + 1, found)


def built(shape: Tree, bound: Bindings) -> Tree:
    (node,) = _parts(shape, bound)
    return node  # type: ignore[no-any-return]


def _parts(shape: Any, bound: Bindings) -> tuple[Any, ...]:
    """What one part of a replacement becomes: one part, or a run of them."""
    if type(shape) is not tuple:
        return (shape,)
    match shape:
        case ("?one", name):
            return (bound[name],)
        case ("?many", name):
            return bound[name]  # type: ignore[no-any-return]
        case ("?around", name, inner):
            return (trees.put(*bound[name], built(inner, bound)),)
        case ("?sub", within, old, new):
            change = built(old, bound), built(new, bound)
            return tuple(arithmetic.substituted(each, *change) for each in _parts(within, bound))
        case ("comp", "()", *rest) if _BRACKETS in bound:
            inner = {name: value for name, value in bound.items() if name != _BRACKETS}
            parts = (each for part in rest for each in _parts(part, inner))
            return (("comp", bound[_BRACKETS], *parts),)
    return (arithmetic.fold(tuple(each for part in shape for each in _parts(part, bound))),)
