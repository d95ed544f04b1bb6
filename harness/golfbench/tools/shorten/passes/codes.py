"""A loop over a few constants, as one over the bytes of a string from which they are worked out."""

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.tools.shorten.arithmetic import fold, integer, operands, substituted
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.iteration import Loop, as_range, loops
from golfbench.tools.shorten.program import ParsedSource

_PLAIN = [byte for byte in range(1, 128) if chr(byte) not in "\n\r\\'"]  # they need no escape
_MOST_ROWS, _MOST_COLUMNS, _MOST_FOUND, _MOST_STEPS = 16, 3, 6, 4000
_BYTE = py.Name("_")


class _Decoder(NamedTuple):
    tree: Tree  # of _BYTE
    bytes_for: dict[int, int]  # each value, with a bit for each byte that gives it


@functools.cache
def _decoders() -> list[_Decoder]:
    """Shortest first."""
    small, digits = range(2, 20), range(1, 10)
    ways = [
        *([], [("-", 0)]),
        *([(op, n)] for op in "%-&^" for n in digits if (op, n) != ("%", 1)),
        *([(op, n)] for op in "%-" for n in range(10, 100)),
        *([(op, n)] for op in ("//", ">>") for n in digits),
        *([("%", n), (op, m)] for n in small for op in "-*" for m in digits if m < n),
        *([("//", n), ("-", m)] for n in small for m in digits),
    ]
    does = {"%": operator.mod, "-": operator.sub, "&": operator.and_, "^": operator.xor}
    does |= {"//": operator.floordiv, ">>": operator.rshift, "*": operator.mul}
    found = []
    for way in ways:
        tree: Tree = _BYTE
        values = _PLAIN
        for op, n in way:
            tree = py.BinOp(op, tree, number(n)) if n else py.UnaryOp("-", tree)
            values = [does[op](value, n) if n else -value for value in values]
        bytes_for = dict.fromkeys(values, 0)
        for byte, value in zip(_PLAIN, values, strict=True):
            bytes_for[value] |= 1 << byte
        found.append(_Decoder(tree, bytes_for))
    return found


@functools.lru_cache(64)
def _encodings(columns: tuple[tuple[int, ...], ...]) -> list[tuple[str, list[Tree]]]:
    """A few strings with a byte for each row, each with a decoder for each column."""
    fitting = [
        [
            (d.tree, [d.bytes_for[v] for v in column])
            for d in _decoders()
            if {*column} <= {*d.bytes_for}
        ]
        for column in columns
    ]
    choices = itertools.product(
        *(range(min(len(each), 60)) for each in fitting[:2]),
        *(range(min(len(each), 12)) for each in fitting[2:]),
    )
    found = []
    for choice in sorted(choices, key=sum)[:_MOST_STEPS]:
        chosen = [each[at] for each, at in zip(fitting, choice, strict=True)]
        rows = [
            functools.reduce(operator.and_, row)
            for row in zip(*(c[1] for c in chosen), strict=True)
        ]
        if all(rows):
            found.append(
                ("".join(chr(row.bit_length() - 1) for row in rows), [c[0] for c in chosen])
            )
            if len(found) == _MOST_FOUND:
                break
    return found


def _rows(items: Tree) -> Sequence[Tree]:
    match items:
        case py.Str("b", text):
            return [number(ord(each)) for each in text]
        case py.Ordered(rows):
            return rows
    if span := as_range(items):
        start, stop = integer(span.start), integer(span.stop)
        if start is not None and stop is not None:
            return [*map(number, range(start, stop, span.step)[: _MOST_ROWS + 1])]
    return []


def _formulas(node: Tree, names: Sequence[Tree]) -> list[Tree]:
    """The largest parts that hold only these names and arithmetic."""
    inside = [*trees.walk(node)]
    if not any(each in names for each in inside):
        return []
    if all(each in names or isinstance(each, py.BinOp | py.UnaryOp | py.Num) for each in inside):
        return [node]
    parts = (part for part in node.parts if isinstance(part, Tree))
    return list(dict.fromkeys(each for part in parts for each in _formulas(part, names)))


def _column(formula: Tree, names: Sequence[Tree], rows: Sequence[Tree]) -> tuple[int, ...]:
    """Empty unless every value is an integer."""
    values = []
    for row in rows:
        cells = row.items if isinstance(row, py.Ordered) else [row]
        given = trees.replace_all(formula, dict(zip(names, cells, strict=False)))
        if (value := integer(trees.rewrite(given, fold))) is None:
            return ()
        values.append(value)
    return tuple(values)


def _tables(program: ParsedSource) -> Iterator[tuple[Loop, list[Tree], Sequence[Tree], Tree]]:
    """Each loop over constants: its variables, its rows, and the part that is its table."""
    for loop in loops(program) if program.version[0] > 2 else ():
        table = loop.items
        while isinstance(table, py.Subscript) and isinstance(table.index, py.Slice):
            table = table.owner
        table = operands(table, "*")[0]
        if 1 < len(rows := _rows(table)) <= _MOST_ROWS:
            yield loop, [*trees.find(loop.target, py.Name)], rows, table


def _over_bytes(loop: Loop, table: Tree, name: Tree, text: str, new: dict[Tree, Tree]) -> Tree:
    """The program whose loop reads this text, with a new formula for each old one."""
    marks = [py.Name(f"<{at}>") for at in range(len(new))]
    hidden = loop.scope.within(loop.put(_BYTE, py.Name("<items>")))
    scope = hidden.node
    for old, mark in sorted(zip(new, marks, strict=True), key=lambda e: -len([*trees.walk(e[0])])):
        scope = trees.replace(scope, old, mark)
    for mark, formula in zip(marks, new.values(), strict=True):
        scope = substituted(scope, mark, formula)
    items = trees.replace(loop.items, table, py.Str("b", text))
    return hidden.put(trees.replace_all(scope, {_BYTE: name, py.Name("<items>"): items}))


@trick(
    "bytes for a loop's constants",
    "[a[x][y]for x,y in[(0,1),(1,0),(1,2),(2,1)]] => [a[x%3][x%4]for x in b'u|v}']",
    "[a[i+x]for x in(-40,-3,-77)] => [a[i-x]for x in b'(\\x03M']",
    wide=True,
)
def encode_constants(program: ParsedSource) -> Iterator[Tree]:
    for loop, names, rows, table in _tables(program):
        rest = loop.scope.within(loop.put(_BYTE, _BYTE)).node
        for formulas in dict.fromkeys([(*_formulas(rest, names),), (*names,)]):
            columns = tuple(_column(each, names, rows) for each in formulas)
            is_small = 0 < len(columns) <= _MOST_COLUMNS and all(columns)
            for text, decoders in _encodings(columns) if is_small else ():
                new = dict(zip(formulas, decoders, strict=True))
                yield _over_bytes(loop, table, names[0], text, new)
