"""Tables that are written out: their items, and their rows as columns."""

import keyword
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number, string
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.iteration import Loop
from golfbench.tools.shorten.passes.templates import code, filled
from golfbench.tools.shorten.program import ParsedSource, of_kind

_MOST_ITEMS = 200
_SEPARATORS = " ,|_#"


def strings(items: Sequence[Tree]) -> list[str]:
    """Their values, if all are plain strings. Otherwise nothing."""
    words = [item.value for item in items if py.is_string(item)]
    return words if len(words) == len(items) else []


def integers(items: Sequence[Tree]) -> list[int]:
    values = [value for item in items if (value := integer(item)) is not None]
    return values if len(values) == len(items) else []


def items_of(node: Tree) -> Sequence[Tree]:
    """The items of a table that is written out, in any of its spellings. Otherwise nothing."""
    match node:
        case py.Ordered(items) if len(items) <= _MOST_ITEMS and py.Star not in map(type, items):
            return items
        case py.Call(py.Attribute(py.Str("", text), "split"), args) if all(map(py.is_string, args)):
            return [string(word) for word in text.split("".join(strings(args[:1])) or None)]
        case py.Str("b", text) if len(text) <= _MOST_ITEMS:
            return [number(ord(each)) for each in text]
    return ()


def listed(program: ParsedSource, items: Sequence[Tree]) -> Tree:
    """The shortest way to write these items for a loop or an index."""
    ways: list[Tree] = [py.List(items)]
    if words := strings(items):
        ways += [string("".join(words))] * all(len(word) == 1 for word in words)
        for mark in (mark for mark in _SEPARATORS if mark not in "".join(words)):
            given = [string(mark)] * (mark != " " or "" in words)
            ways.append(py.Call(py.Attribute(string(mark.join(words)), "split"), given))
    elif (values := integers(items)) and program.version[0] == 3:
        ways += [py.Str("b", "".join(map(chr, values)))] if set(values) <= {*range(128)} else []
    return min(ways, key=program.length)


def pairs_of(node: Tree) -> list[tuple[Tree, Tree]]:
    """The keys and values of a dictionary, in any of its spellings."""
    match node:
        case py.Call(py.Name("dict"), [py.Call(py.Name("zip"), [_, _] as given)]):
            keys, values = (
                [*map(string, c.value)] if py.is_string(c) else items_of(c) for c in given
            )
            return [*zip(keys, values, strict=False)]
        case py.Call(py.Name("dict"), given):
            pairs = [(string(each.name), each.value) for each in given if type(each) is py.Keyword]
            return [*pairs] if len(pairs) == len(given) else []
        case py.Dict(given) if len(given) < _MOST_ITEMS and py.Star not in map(type, given):
            return [(each.key, each.value) for each in given if isinstance(each, py.Pair)]
    return []


@trick(
    "columns for rows",
    "for v,s in[(500,'ab'),(6,'c'),(7,'d'),(8,'e'),(9,'f'),(1,'g')]:f(v,s)"
    " => for v,s in zip([500,6,7,8,9,1],'ab c d e f g'.split()):f(v,s)",
    "for s,v in{'a':500,'b':1}.items():f(v,s) => for s,v in zip('ab',[500,1]):f(v,s)",
    "d={'x':500,'y':1}\nfor s in d:f(d[s],s) => for s,a in zip('xy',[500,1]):f(a,s)",
    "{'a':500,'b':1} => dict(a=500,b=1)",
)
def zip_columns(program: ParsedSource) -> Iterator[Tree]:
    def zipped(rows: Sequence[Sequence[Tree]]) -> Tree:
        return py.call("zip", *(listed(program, column) for column in zip(*rows, strict=False)))

    for place, node in of_kind(program.values, py.Ordered, py.Dict):
        if isinstance(node, py.Ordered):
            rows = [row.items for row in node.items if isinstance(row, py.Ordered)]
            if 1 < len(rows) == len(node.items) and all(1 < len(row) < 5 for row in rows):
                yield place.put(zipped(rows))
        elif pairs := pairs_of(node):
            yield place.put(py.call("dict", zipped(pairs)))
            keys, values = zip(*pairs, strict=True)
            names = strings(keys)
            if names and all(name.isidentifier() and not keyword.iskeyword(name) for name in names):
                yield place.put(py.call("dict", *map(py.Keyword, names, values)))
            tree = place.root
            if isinstance(place.holder, py.Assign):
                tree = trees.replace(place.parent.put(), place.holder.target, node)
            yield from _over_pairs(program, tree, node, zipped(pairs))


def _over_pairs(program: ParsedSource, tree: Tree, table: Tree, columns: Tree) -> Iterator[Tree]:
    if (new := trees.replace(tree, code("A.items()", A=table), columns)) != tree:
        yield new
    for place, node in of_kind(Place(tree).walk(), py.Iteration):
        if node.items == table and program.unused:
            loop, name = Loop(place, node.target, table), program.unused[0]
            scope = filled(loop.scope.node, {py.Subscript(table, node.target): name})
            yield loop.with_scope(scope).put(py.Tuple([node.target, name]), columns)
