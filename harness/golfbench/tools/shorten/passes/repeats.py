"""Tricks that write once what stands several times in a row."""

import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import EXPRESSIONS, Tree, TreePath
from golfbench.tools.shorten.arithmetic import integer, number
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_MOST_ITEMS, _LONGEST_STRING = 12, 120
_FIRST_ITEM = {"list": 1, "tuple": 1, "set": 1, "call": 2}
_REDUCTIONS = {"+": "sum", "|": "max", "or": "max", "&": "min", "and": "all", "*": "all"}


def _differences(parts: Sequence[Tree], place: TreePath = ()) -> Iterator[tuple[TreePath, Tree]]:
    """The smallest expressions in which the parts differ, with what each part has there."""
    if len(set(parts)) == 1:
        return
    shapes = {tuple(type(p) is tuple or p for p in part) for part in parts}
    if len(shapes) > 1:
        yield place, tuple(parts)
        return
    for at, each in enumerate(parts[0]):
        if type(each) is tuple:
            yield from _differences([part[at] for part in parts], (*place, at))


def _loops(program: ParsedSource, parts: Sequence[Tree]) -> Iterator[tuple[Tree, Tree]]:
    """The element and the clause of a comprehension that gives these expressions."""
    found = list(_differences(parts))
    columns = {column for _, column in found}
    if len(columns) == 1 and found[0][0] and program.unused:
        column, name, element = found[0][1], ("name", program.unused[0]), parts[0]
        if all(each[0] in EXPRESSIONS for each in column):
            for place, _ in found:
                element = trees.put(element, place, name)
            yield element, ("for", name, ("list", *column))


def _operands(node: Tree, operation: Tree) -> list[Tree]:
    return [*_operands(node[2], operation), node[3]] if node[:2] == operation else [node]


@trick(
    "a loop for like items",
    "[f(a)*2,f(b)*2] => [f(c)*2for c in[a,b]]",
    "a[i-1]+a[i-2]+a[i-5] => sum(a[i-b]for b in[1,2,5])",
)
def roll_items(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed:
        if node[0] in ("list", "tuple") and 2 < len(node) <= _MOST_ITEMS:
            for loop in _loops(program, node[1:]):
                yield program.put(place, ("comp", "[]", *loop))
        elif node[0] in ("bin", "bool") and node[1] in _REDUCTIONS:
            for loop in _loops(program, _operands(node, node[:2])):
                function = "name", _REDUCTIONS[node[1]]
                yield program.put(place, ("call", function, ("comp", "()", *loop)))


def _character(node: Tree) -> tuple[str, str] | None:
    """The prefix of a string that has this item, and the character."""
    if node[:2] == ("str", "") and len(node[2]) == 1:
        return "", node[2]
    return ("b", chr(value)) if (value := integer(node)) and 0 < value < 128 else None


@trick("a starred string for items", "f('0','3') => f(*'03')", "[a,65,66,67] => [a,*b'ABC']")
def star_strings(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed if program.version >= (3, 5) else ():
        start = _FIRST_ITEM.get(node[0], len(node))
        characters = map(_character, node[start:])
        for prefix, group in itertools.groupby(characters, lambda each: each and each[0]):
            run = list(group)
            if len(run) > 1 and prefix is not None:
                star = "star", "*", ("str", prefix, "".join(each[1] for each in run if each))
                yield program.put(place, (*node[:start], star, *node[start + len(run) :]))
            start += len(run)


@trick("repeat a part of a string", "'0, 0, 0, 0, 0' => '0, '*5", "'abcabcabcabcx' => 'abc'*4+'x'")
def repeat_strings(program: ParsedSource) -> Iterator[Tree]:
    """The last repeat may gain or lose a few characters."""
    for place, node in program.changed:
        text = node[2] if node[0] == "str" and len(node[2]) <= _LONGEST_STRING else ""
        for period in range(1, len(text) * 2 // 3 + 1):
            same = itertools.takewhile(bool, map(str.__eq__, text, text[period:]))
            if (more := sum(same)) < 3:
                continue
            times = more // period + 1
            unit, rest = (*node[:2], text[:period]), (*node[:2], text[period * times :])
            for count in (times, times + 1):
                yield program.put(place, ("bin", "*", unit, number(count)))
            yield program.put(place, ("bin", "+", ("bin", "*", unit, number(times)), rest))
