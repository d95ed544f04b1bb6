"""Tricks that write once what stands several times in a row."""

import functools
import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer, operands
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import with_default
from golfbench.tools.shorten.passes.templates import code, filled, fit, reads
from golfbench.tools.shorten.program import ParsedSource, of_kind

_MOST_ITEMS, _LONGEST_STRING, _LONGEST_ELEMENT = 12, 120, 80
_COUNTS = [number(count) for count in range(2, 11)]
_REDUCTIONS = {"+": "sum", "|": "max", "or": "max", "&": "min", "and": "all", "*": "all"}


def _differences(place: Place, parts: Sequence[Tree]) -> Iterator[tuple[Place, tuple[Tree, ...]]]:
    """The smallest nodes in which the parts differ: the place in the first, and what each has."""
    if len(set(parts)) == 1:
        return
    if len({(type(n), *(isinstance(p, Tree) or p for p in n.parts)) for n in parts}) > 1:
        yield place, tuple(parts)
        return
    rows = ([each for each in part.parts if isinstance(each, Tree)] for part in parts)
    for child, column in zip(place.children(), zip(*rows, strict=True), strict=True):
        yield from _differences(child, column)


def _rolled(program: ParsedSource, brackets: str, parts: Sequence[Tree]) -> Iterator[Tree]:
    """A comprehension that gives these expressions."""
    element = parts[0]
    found = dict(_differences(root := Place(element), parts))
    if len(columns := set(found.values())) == 1 and root not in found and program.unused:
        column, name = columns.pop(), program.unused[0]
        if all(isinstance(each, py.Expression) for each in column):
            for place in found:
                element = place.within(element).put(name)
            yield py.Comprehension(brackets, element, [py.ForClause(name, py.List(column))])


@trick(
    "a loop for like items",
    "[f(a)*2,f(b)*2] => [f(c)*2for c in[a,b]]",
    "a[i-1]+a[i-2]+a[i-5] => sum(a[i-b]for b in[1,2,5])",
)
def roll_items(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Ordered, py.Operation):
        if isinstance(node, py.Ordered) and 1 < len(node.items) < _MOST_ITEMS:
            yield from map(place.put, _rolled(program, "[]", node.items))
        elif isinstance(node, py.Operation) and node.op in _REDUCTIONS:
            for items in _rolled(program, "()", operands(node, node.op)):
                yield place.put(py.call(_REDUCTIONS[node.op], items))


def _character(node: Tree) -> py.Str | None:
    """The string or bytes that has just this item."""
    if py.is_string(node) and len(node.value) == 1:
        return node
    return py.Str("b", chr(value)) if (value := integer(node)) and 0 < value < 128 else None


@trick("a starred string for items", "f('0','3') => f(*'03')", "[a,65,66,67] => [a,*b'ABC']")
def star_strings(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Collection, py.Call) if program.version >= (3, 5) else ():
        items, start = node.args if isinstance(node, py.Call) else node.items, 0
        for prefix, group in itertools.groupby(map(_character, items), lambda c: c and c.prefix):
            stop = start + len(run := list(group))
            if len(run) > 1 and isinstance(prefix, str):
                star = py.Star("*", py.Str(prefix, "".join(each.value for each in run if each)))
                new = [*items[:start], star, *items[stop:]]
                yield place.put(
                    py.Call(node.function, new) if isinstance(node, py.Call) else type(node)(new)
                )
            start = stop


@trick("repeat a part of a string", "'0, 0, 0, 0, 0' => '0, '*5", "'abcabcabcabcx' => 'abc'*4+'x'")
def repeat_strings(program: ParsedSource) -> Iterator[Tree]:
    """The last repeat may gain or lose a few characters."""
    for place, node in program.changed(py.Str):
        text = node.value if len(node.value) <= _LONGEST_STRING else ""
        for period in range(1, len(text) * 2 // 3 + 1):
            same = itertools.takewhile(bool, map(str.__eq__, text, text[period:]))
            if (more := sum(same)) < 3:
                continue
            times = more // period + 1
            unit, rest = (
                py.Str(node.prefix, part) for part in (text[:period], text[period * times :])
            )
            for count in (times, times + 1):
                yield place.put(py.BinOp("*", unit, number(count)))
            yield place.put(py.BinOp("+", py.BinOp("*", unit, number(times)), rest))


@trick("a repeated format for a string", "'x=a+1;x=b+1;x=c+1;' => 'x=%s+1;'*3%(*'abc',)")
def repeat_formats(program: ParsedSource) -> Iterator[Tree]:
    """The repeats differ in one character. The last may lack its final one."""
    for place, node in program.changed(py.Str):
        text = node.value if len(node.value) <= _LONGEST_STRING and "%" not in node.value else ""
        for period in range(4, (len(text) + 1) // 2 + 1):
            padded = text + text[period - 1] * (len(text) % period == period - 1)
            columns = [padded[at::period] for at in range(period)]
            varying = [column for column in columns if len(set(column)) > 1]
            if len(varying) == 1 and not len(padded) % period:
                unit = "".join("%s" if column in varying else column[0] for column in columns)
                repeated = py.BinOp("*", py.Str(node.prefix, unit), number(len(varying[0])))
                yield place.put(code("A%(*B,)", A=repeated, B=py.string(varying[0])))
                if varying[0].isascii() and varying[0].isdigit():
                    yield place.put(py.BinOp("%", repeated, py.Tuple([*map(py.Num, varying[0])])))


@trick(
    "a repeated eval for a comprehension",
    "[x+a.pop()for x in a[:3]] => eval('a.pop(0)+a.pop(),'*3)",
    "[f()for x in range(k)] => eval('f(),'*k)",
)
def repeat_evals(program: ParsedSource) -> Iterator[Tree]:
    """An item may be popped, or be read where the pops have moved it."""
    for place, node in program.changed(py.Comprehension):
        if not (bound := fit(node, "(A for X in B)")) or program.length(node) > _LONGEST_ELEMENT:
            continue
        element, name, items = bound["A"], bound["X"], bound["B"]
        source = items.owner if isinstance(items, py.Subscript) else items
        is_popped = any(each.name == "pop" for each in trees.find(element, py.Call))
        exact, found = fit(items, "range(B)", "A[:B]"), reads(element, name)
        elements = [element] * bool(not found and (exact or is_popped))
        if is_popped and len(found) == 1 and isinstance(source, py.Name):
            texts = ["A.pop(0)", *(f"A[{at}]" for at in range(6))]
            elements = [filled(element, {name: code(text, A=source)}) for text in texts]
        for each, count in itertools.product(elements, [exact["B"]] if exact else _COUNTS):
            for text in program.quoted(py.Block([py.Expr(each)]))[:1]:
                yield place.put(code("eval(A*B)", A=py.string(text + ","), B=count))


def _by_name(node: Tree, item: Tree, name: Tree) -> Tree:
    """A list of only this item and starred ones, as a sum with the name for `[item]`."""
    if not isinstance(node, py.Ordered) or item not in node.items:
        return node
    parts: list[Tree] = []
    for kind, group in itertools.groupby(node.items, lambda each: (each == item, type(each))):
        run = list(group)
        if kind[0]:
            parts.append(py.BinOp("*", name, number(len(run))) if run[1:] else name)
        elif kind[1] is py.Star:
            parts += [each.value for each in run if isinstance(each, py.Star)]
        else:
            return node
    return py.joined("+", parts)


@trick(
    "name a list of one item",
    "f=lambda a:[[0,*a,0],[0]*9] => *b,f=0,lambda a:[b+a+b,b*9]",
    "f=lambda a:g([0,*a],a+(0,)) => b=0,;f=lambda a:g(b+a,a+b)",
    kind="alias",
    wide=True,
)
def name_padding(program: ParsedSource) -> Iterator[Tree]:
    lists = [node for _, node in program.find(py.Ordered)]
    items = [item for node in lists for item in node.items if isinstance(item, py.Num)]
    for item in {each: 0 for each in items if items.count(each) > 1} if program.unused else ():
        name = program.unused[0]
        tree = trees.rewrite(program.tree, functools.partial(_by_name, item=item, name=name))
        if len(reads(tree, name)) < 2 or not isinstance(tree, py.Block):
            continue
        for value in (py.Tuple([item]), py.List([item])):
            yield py.Block([py.assign(name, value), *tree.statements])
            for place, function in of_kind(Place(tree).walk(), py.Lambda)[:1]:
                yield place.put(with_default(function, name, value))
        for place, node in of_kind(Place(tree).children(), py.Assign) * (program.version[0] > 2):
            yield place.put(py.assign_all([(py.Star("*", name), item), (node.target, node.value)]))


@trick(
    "a row for other padding",
    "[[*sum(a,[]),0,0][:3],[0]*3] => [(sum(a,b:=[0]*3)+b)[:3],b]",
    kind="alias",
    wide=True,
)
def share_padding(program: ParsedSource) -> Iterator[Tree]:
    """A list such as `[0]*3` may also do for an empty list, and for other runs of its item."""
    rows = (node for _, node in program.find(py.BinOp) if fit(node, "[N]*M"))
    for row in dict.fromkeys(rows) if program.unused and program.version >= (3, 8) else ():
        name, item = program.unused[0], (fit(row, "[N]*M") or {})["N"]
        empty: dict[Tree, Tree] = {py.List([]): name}
        padding = functools.partial(_padded, item=item, name=name)
        named = trees.replace(program.tree, row, name)
        padded = trees.rewrite(named, padding)
        for tree in {trees.replace_all(t, new): 0 for t in (named, padded) for new in ({}, empty)}:
            if len(places := reads(tree, name)) > 1:
                yield from (place.put(py.Walrus(name, row)) for place in places[:2])


def _padded(node: Tree, item: Tree, name: Tree) -> Tree:
    bound = fit(node, "A+[N]*M", "[*A,N,N]", "[*A,N]", "[*A,N,N,N]")
    return py.BinOp("+", bound["A"], name) if bound and bound["N"] == item else node
