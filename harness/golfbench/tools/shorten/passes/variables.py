"""Tricks that change where a variable gets its value, or reuse a variable."""

from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.blocks import definitions
from golfbench.tools.shorten.passes.templates import reads
from golfbench.tools.shorten.program import ParsedSource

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
