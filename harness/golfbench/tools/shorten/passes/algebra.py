"""Tricks that regroup sums, products and comparisons."""

import itertools
from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten import arithmetic
from golfbench.tools.shorten.catalogue.matching import MIRRORED
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_LINKS = ("<", ">", "!=", ">=", "<=")
_LONGEST_CHAIN = 6


@trick("do the arithmetic", "n+2*3 => n+6")
def fold_constants(program: ParsedSource) -> Iterator[Tree]:
    yield trees.rewrite(program.tree, arithmetic.fold)


@trick("regroup a sum", "a+1+b => a-~b", "a-(b-c) => a-b+c", "-a+b => b-a", "a-b>0 => a>b")
def regroup_sums(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if arithmetic.is_sum(node):
            yield from (program.put(place, way) for way in arithmetic.sums(*arithmetic.terms(node)))
        elif node[0] == "cmp" and len(node) == 4 and node[2] in MIRRORED:
            ways = arithmetic.balanced(node) if any(map(arithmetic.is_sum, node[1::2])) else ()
            yield from (program.put(place, way) for way in ways)


def _operands(node: Tree, operation: Tree) -> list[Tree]:
    if node[:2] != operation:
        return [node]
    return _operands(node[2], operation) + _operands(node[3], operation)


@trick("reorder operands", "n*2 => 2*n", "a*b*c => c*a*b", "a or b or c => b or c or a")
def reorder_operands(program: ParsedSource) -> Iterator[Tree]:
    """In a chain of one operator, move an operand to either end."""
    for place, node in program.changed:
        if node[0] not in ("bin", "bool") or node[1] not in ("+", "*", "&", "|", "^", "and", "or"):
            continue
        parts = _operands(node, node[:2])
        if trees.at(program.tree, place[:-1])[:2] == node[:2] or len(parts) > _LONGEST_CHAIN:
            continue
        for at, part in enumerate(parts):
            rest = parts[:at] + parts[at + 1 :]
            for first, *others in ([part, *rest], [*rest, part]):
                for other in others:
                    first = (*node[:2], first, other)
                yield program.put(place, first)


def _both_ways(node: Tree) -> Iterator[Tree]:
    """The parts of a comparison, as written and from right to left."""
    yield node[1:]
    if all(symbol in MIRRORED for symbol in node[2::2]):
        yield tuple(MIRRORED[p] if isinstance(p, str) else p for p in reversed(node[1:]))


def _chains(one: Tree, other: Tree) -> Iterator[Tree]:
    """One comparison that may hold just when both of these do."""
    ways = [list(_both_ways(each)) if each[0] == "cmp" else [(each,)] for each in (one, other)]
    for left, right in itertools.product(*ways):
        if left[-1] == right[0]:
            yield "cmp", *left, *right[1:]
        else:
            yield from (("cmp", *left, link, *right) for link in _LINKS)


@trick("chain comparisons", "a<b and b<c => a<b<c", "k*(a>1)*(b<c) => k*(a>1<b<c)")
def chain_comparisons(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[:2] not in (("bool", "and"), ("bin", "*"), ("bin", "&")):
            continue
        parts = _operands(node, node[:2])
        if trees.at(program.tree, place[:-1])[:2] == node[:2] or len(parts) > _LONGEST_CHAIN:
            continue
        for here, there in itertools.permutations(range(len(parts)), 2):
            if "cmp" not in (parts[here][0], parts[there][0]):
                continue
            for chain in _chains(parts[here], parts[there]):
                first, *others = (
                    chain if at == here else part for at, part in enumerate(parts) if at != there
                )
                for other in others:
                    first = (*node[:2], first, other)
                yield program.put(place, first)
    for place, node in program.nodes:
        for at in range(4, len(node) - 1) if node[0] == "comp" else ():
            if node[at][0] == node[at + 1][0] == "when":
                for chain in _chains(node[at][1], node[at + 1][1]):
                    yield program.put(place, (*node[:at], ("when", chain), *node[at + 2 :]))


@trick("turn a comparison", "a<b<c => c>b>a", "a<=b<9 => a-1<b<9", "a<b!=c>d => c>d!=a<b")
def turn_comparisons(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] != "cmp":
            continue
        yield from (program.put(place, ("cmp", *way)) for way in _both_ways(node))
        for at in range(2, len(node), 2) if len(node) > 4 else ():
            if node[at] in ("<=", ">="):
                step = 1 if node[at] == "<=" else -1
                for side, shift in ((at - 1, -step), (at + 1, step)):
                    parts = [*node[:at], node[at][0], *node[at + 1 :]]
                    parts[side] = arithmetic.fold(
                        ("bin", "+", node[side], arithmetic.number(shift))
                    )
                    yield program.put(place, tuple(parts))
            left, right = ("cmp", *node[1:at]), ("cmp", *node[at + 1 :])
            if len(left) > 2 and len(right) > 2:  # the link only joins two tests
                for pair in ((left, right), (right, left)):
                    yield from (program.put(place, chain) for chain in _chains(*pair))
            if len(left) > 2:
                split = "cmp", *node[at - 1 :]
                yield program.put(place, ("bool", "and", left, split))
                yield program.put(place, ("bin", "*", left, split))
