"""Tricks that change where a variable gets its value, or reuse a variable."""

from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import definitions, with_default
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, reads
from golfbench.tools.shorten.program import ParsedSource, of_kind

_MOST_VARIABLES, _MOST_PLACES = 16, 12


def _without_walrus(place: Place, name: Tree) -> Iterator[Tree]:
    """The program with only the walrus's name, or without what is there only to hold it."""
    yield place.put(name)
    match place.holder:
        case py.IfClause():
            yield place.parent.put()
        case py.Ordered([_, _, *_]):
            yield place.put()
        case py.List() if isinstance(place.parent.holder, py.IfClause):
            yield place.parent.parent.put()
        case py.Operation(_, left, right):
            yield place.parent.put(right if place.node is left else left)


@trick(
    "move a walrus",
    "[f(b)for b in a if a!=(a:=b)] => [f(a:=b)for b in a if a!=b]",
    "lambda r,s=0:r[0]+s => lambda r:r[s:=0]+s",
    kind="inlining",
)
def move_walruses(program: ParsedSource) -> Iterator[Tree]:
    for definition in definitions(program) if program.version >= (3, 8) else ():
        place, name, value = definition
        others = _without_walrus(place, name) if isinstance(place.node, py.Walrus) else ()
        for rest in (definition.removed(), *others):
            for use in reads(rest, name, value)[:_MOST_PLACES]:
                yield use.put(py.Walrus(name, value))


@trick("define it as a statement", "f(k:=n*n,k) => k=n*n;f(k,k)", kind="alias")
def lift_walruses(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Walrus):
        statement = place.holding(node.target).statement
        yield statement.put(py.assign(node.target, node.value), statement.node)


@trick(
    "reuse a variable",
    "a=1;b=2;a+b => a=1;a+a",
    "lambda g,s=0:[s:=x for x in g] => lambda g:[g:=x for x in g]",
    kind="swap",
    wide=True,
)
def merge_variables(program: ParsedSource) -> Iterator[Tree]:
    """Call a variable by another's name, and delete what gave it its first value."""
    others = [py.Name(each) for each in program.variables[:_MOST_VARIABLES]]
    for place, node in program.find(py.Assign, py.Param):
        match node:
            case py.Assign([py.Name() as name, *more], value):
                rest = place.put(py.Assign(more, value)) if more else place.put()
            case py.Param(_, py.Name() as name) if place.before:
                rest = place.put()
            case _:
                continue
        yield from (trees.replace(rest, name, other) for other in others if other != name)


def started(tree: Tree, name: Tree, values: Sequence[Tree]) -> Iterator[Tree]:
    """Each way to give a first value to a variable that a walrus in this tree updates."""
    updates = (
        place for place, node in of_kind(Place(tree).walk(), py.Walrus) if node.target == name
    )
    around = next((place.lineage() for place in updates), [])
    for place, node in of_kind(around, py.Lambda, py.Def, py.Comprehension):
        if isinstance(node, py.Lambda | py.Def):
            yield from (place.put(with_default(node, name, value)) for value in values)
            yield from (trees.replace(tree, name, other) for other in node.params.names)
            continue
        yield place.put(code("(V:=1)*A", V=name, A=node))
        for value in values:
            text = "(V:=B)or A" if value == ZERO else "(V:=B)and A"
            yield place.put(code(text, V=name, B=value, A=node))
    loops = [place for place, _ in of_kind(around, py.Comprehension)]
    for place, node in of_kind(Place(tree).walk(), py.Num) if loops else ():
        if node in (*values, ONE) and all(
            each.node is not loops[-1].node for each in place.lineage()
        ):
            yield place.put(py.Walrus(name, node))


@trick(
    "start a variable elsewhere",
    "lambda a:(s:=0)or[s:=s+x for x in a] => lambda a,s=0:[s:=s+x for x in a]",
    "lambda a,s=0:a[0]+[s:=s+x for x in a] => lambda a:a[s:=0]+[s:=s+x for x in a]",
    kind="inlining",
    wide=True,
)
def move_starts(program: ParsedSource) -> Iterator[Tree]:
    updated = [node.target for _, node in program.find(py.Walrus)]
    for definition in definitions(program):
        place, name, value = definition
        is_walrus = isinstance(place.node, py.Walrus)
        if isinstance(value, py.Leaf) and updated.count(name) > is_walrus:
            for rest in (
                definition.removed(),
                *(_without_walrus(place, name) if is_walrus else ()),
            ):
                yield from started(rest, name, [*{value: 0, ZERO: 0}])
