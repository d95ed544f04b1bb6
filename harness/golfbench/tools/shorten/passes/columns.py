"""Tricks that drop a variable of a loop over `zip`, and get its value otherwise."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import with_default
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, fit
from golfbench.tools.shorten.program import ParsedSource, of_kind

_MOST_READS = 4


class _Column(NamedTuple):
    name: Tree
    items: Tree
    rest: py.ForClause  # the clause without it


def _clause(function: Tree, names: Sequence[Tree], args: Sequence[Tree]) -> py.ForClause:
    if len(args) == 1 and not isinstance(args[0], py.Star) and isinstance(names[0], py.Name):
        return py.ForClause(names[0], args[0])
    return py.ForClause(py.Tuple(names), py.Call(function, args))


def _columns(clause: Tree) -> Iterator[_Column]:
    """The function may have an alias, so it is known by its arguments."""
    match clause:
        case py.ForClause(py.Tuple([_, _, *_] as names), py.Call(function, [_, _, *_] as args)):
            for step in (1, -1):
                for at, (name, items) in enumerate(zip(names[::step], args[::step], strict=False)):
                    if not isinstance(name, py.Name) or isinstance(items, py.Star):
                        break
                    rest = (
                        [*row[::step][:at], *row[::step][at + 1 :]][::step] for row in (names, args)
                    )
                    yield _Column(name, items, _clause(function, *rest))


def _dropped(program: ParsedSource) -> Iterator[tuple[_Column, Place, list[_Column]]]:
    """Each column, its comprehension in the program without it, and the other columns."""
    for place, clause in program.find(py.ForClause):
        columns = list(dict.fromkeys(_columns(clause)))
        for column in columns if isinstance(place.holder, py.Comprehension) else ():
            others = [each for each in columns if each is not column]
            yield column, place.holding(column.rest).parent, others


def _reads(scope: Place, name: Tree) -> list[Place]:
    """Without the items of its first loop."""
    first = scope.children()[1]
    found = [each for each in scope.walk() if each.node == name and not each.is_target]
    return [each for each in found if all(step.node is not first.node for step in each.lineage())]


def once(scope: Place, name: Tree, value: Tree) -> Iterator[Tree]:
    """The program with the value at one read of the name in a comprehension, named if need be."""
    found = _reads(scope, name)
    for place in found[:_MOST_READS]:
        yield place.put(py.Walrus(name, value) if found[1:] else value)


def _started(tree: Tree, name: Tree) -> Iterator[Tree]:
    """Each way to give a first value to a variable that a walrus in this tree updates."""
    updates = (
        place for place, node in of_kind(Place(tree).walk(), py.Walrus) if node.target == name
    )
    around = next((place.lineage() for place in updates), [])
    for place, node in of_kind(around, py.Lambda, py.Def, py.Comprehension):
        if isinstance(node, py.Lambda | py.Def):
            yield place.put(with_default(node, name, ZERO))
            yield from (trees.replace(tree, name, other) for other in node.params.names)
            continue
        yield from (place.put(code(text, V=name, A=node)) for text in ("(V:=1)*A", "(V:=0)or A"))
    loops = [place for place, _ in of_kind(around, py.Comprehension)]
    for place, node in of_kind(Place(tree).walk(), py.Num) if loops else ():
        if node in (ZERO, ONE) and all(each.node is not loops[-1].node for each in place.lineage()):
            yield place.put(py.Walrus(name, node))


def _evaluated_last(place: Place, new: Tree, scope: Place) -> Tree:
    """The program with a new node, which is moved past the other operands wherever they commute."""
    while (holder := place.holder) is not scope.node:
        if py.is_op(holder, *"+*|&^") and place.node is holder.left:
            new = py.BinOp(holder.op, holder.right, new)
        elif py.is_call(holder, "max", "min") and place.index:
            new = py.Call(holder.function, [*place.before[1:], *place.after, new])
        else:
            new = trees.with_part(holder, place.index, new)
        place = place.parent
    return place.put(new)


def _is_shifted(one: Tree, other: Tree) -> bool:
    return bool({*trees.names(one)} & {*trees.names(other)})


@trick(
    "a walrus for a neighbour in a zip",
    "lambda a,b:[x*y-z for x,y,z in zip(a,b,[0]+a)]"
    " => lambda a,b,z=0:[(z:=x)*y-z for x,y in zip(a,b)]",
    "lambda a:[y+x*2for x,y in zip([0]+a,a)] => lambda a,x=0:[x*2+(x:=y)for y in a]",
    "lambda a:[x-y for x,y in zip([0]+a,a)] => lambda a:(x:=1)*[x-(x:=y)for y in a]",
    wide=True,
)
def remember_neighbours(program: ParsedSource) -> Iterator[Tree]:
    """It keeps the last item, or the last result."""
    for (name, items, _), scope, others in _dropped(program) if program.version >= (3, 8) else ():
        element = scope.children()[0]
        for other in (each.name for each in others if _is_shifted(items, each.items)):
            places = [*_reads(scope, other)[-_MOST_READS:], element]
            updated = [place.put(py.Walrus(name, place.node)) for place in places]
            updated += [_evaluated_last(p, py.Walrus(name, p.node), scope) for p in places]
            for tree in dict.fromkeys(updated):
                yield from _started(tree, name)


@trick(
    "drop a list from a zip",
    "[x*y*y for*x,y in zip(*a,b[::-1])] => [x*(y:=b.pop())*y for*x,in zip(*a)]",
    "[x+y for*x,y in zip(*a,b)] => [x+x[0]for*x,in zip(b,*a)]",
    "[x+y for x,y in zip(a,b)] => [x+x for x in a]",
    wide=True,
)
def drop_columns(program: ParsedSource) -> Iterator[Tree]:
    """Its item is popped, or is read from the starred variable, or another variable will do."""
    for (name, items, rest), scope, _ in _dropped(program):
        for other in map(py.Name, trees.names(rest.target)):
            yield scope.put(trees.replace(scope.node, name, other))
        bound = fit(items, "A[::-1]", "A[N:]") or {"A": items}
        popped = "A.pop(N)" if "N" in bound else "A.pop(0)" if bound["A"] is items else "A.pop()"
        if isinstance(bound["A"], py.Name):
            yield from once(scope, name, code(popped, **bound))
        if star := _starred(rest):
            for text, clause in _with_column(rest, items):
                value = code(text, X=star)
                yield scope.put(trees.replace_all(scope.node, {name: value, rest: clause}))


def _starred(clause: py.ForClause) -> Tree | None:
    return next((each.value for each in trees.find(clause.target, py.Star)), None)


def _with_column(clause: py.ForClause, items: Tree) -> Iterator[tuple[str, Tree]]:
    """With these items first or last among the starred ones, and how to read them there."""
    if isinstance(call := clause.items, py.Call):
        at = next((at for at, each in enumerate(call.args) if isinstance(each, py.Star)), 0)
        for text, index in (("X[0]", at), ("X[-1]", at + 1), ("X.pop()", at + 1)):
            args = [*call.args[:index], items, *call.args[index:]]
            yield text, py.ForClause(clause.target, py.Call(call.function, args))
