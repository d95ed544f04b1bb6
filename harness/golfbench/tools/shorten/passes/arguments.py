"""Parameters and arguments: one star for several, or none where they are only passed on."""

from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.templates import code, fit, uses
from golfbench.tools.shorten.program import ParsedSource


def _as_format(text: py.FString, values: Tree) -> Tree:
    """With `%`, if each field is a plain name and its format is a plain string."""
    pieces = []
    for piece in text.pieces:
        match piece:
            case py.Str(_, value):
                pieces.append(value.replace("%", "%%"))
            case py.Field(py.Name(), "", None):
                pieces.append("%s")
            case py.Field(py.Name(), "", py.FString([py.Str(_, form)])):
                pieces.append(f"%{form}" + "d" * form[-1:].isdigit())
            case _:
                return text
    return py.BinOp("%", py.string("".join(pieces)), values)


def _gathered(body: Tree, names: Sequence[Tree]) -> Tree:
    """With the first name for all of them, wherever they stand together."""
    whole, hidden, count = names[0], py.Name("*"), len(names)

    def change(node: Tree) -> Tree:
        if isinstance(node, py.Collection) and {*node.items} == {*names}:
            return py.Set([py.Star("*", hidden)]) if isinstance(node, py.Set) else hidden
        if py.is_call(node, "max", "min") and {*node.args} == {*names}:
            return py.Call(node.function, [hidden])
        if isinstance(node, py.Call | py.Collection):
            parts = node.parts
            for at in range(len(parts)):
                if parts[at : at + count] == tuple(names):
                    spliced = *parts[:at], py.Star("*", hidden), *parts[at + count :]
                    return py.from_tuple(type(node), (type(node), *spliced))
        if isinstance(node, py.FString) and [*trees.find(node, py.Name)] == [*names]:
            return _as_format(node, hidden)
        if count > 2 and node == py.joined("+", names):
            return py.call("sum", hidden)
        return node

    new = trees.rewrite(body, change)
    return body if uses(new, *names) else trees.replace(new, hidden, whole)


def starred(tree: Tree) -> Tree:
    """Each function whose last two or more parameters only stand together gets a star for them."""

    def change(node: Tree) -> Tree:
        if not isinstance(node, py.Lambda | py.Def):
            return node
        params = node.params.items
        if any(each.stars or each.default for each in params):
            return node
        for first in range(len(params) - 1):
            names = node.params.names[first:]
            if (body := _gathered(node.body, names)) != node.body:
                new = py.Params([*params[:first], py.Param("*", names[0], None)])
                return trees.replace_inside(node, {node.params: new, node.body: body})
        return node

    return trees.rewrite(tree, change)


@trick(
    "a star for several parameters",
    "lambda a,b,c:sorted([a,b,c])[1] => lambda*a:sorted(a)[1]",
    "lambda n,a,b:n+sum(map(f,a,b)) => lambda n,*a:n+sum(map(f,*a))",
    "lambda h,m:f'{h}:{m:02}' => lambda*h:'%s:%02d'%h",
    "lambda a,b,c:a+b+c>2*max(a,b,c) => lambda*a:sum(a)>2*max(a)",
)
def star_parameters(program: ParsedSource) -> Iterator[Tree]:
    if (new := starred(program.tree)) != program.tree:
        yield new


def point_free(tree: Tree) -> Tree:
    """Each lambda that only passes its arguments on becomes what it calls."""

    def change(node: Tree) -> Tree:
        if not isinstance(node, py.Lambda) or not (names := node.params.names):
            return node
        given = [
            py.Star(p.stars, p.name) if p.stars else p.name for p in node.params.items if p.name
        ]
        match node.body:
            case py.Call(function, args) if [*args] == given and not uses(function, *names):
                return function
            case py.Call(py.Attribute(owner, name), args) if [owner, *args] == given:
                kinds = (kind for kind in (str, int, list) if hasattr(kind, name))
                return next((py.Attribute(py.Name(kind.__name__), name) for kind in kinds), node)
        return node

    return trees.rewrite(tree, change)


@trick(
    "a function for a lambda that calls it",
    "lambda a,b:math.gcd(a,b) => math.gcd",
    "lambda s:s.title() => str.title",
)
def drop_parameters(program: ParsedSource) -> Iterator[Tree]:
    if (new := point_free(program.tree)) != program.tree:
        yield new


@trick(
    "a method for a comprehension",
    "[c for c in s if c.isalpha()] => [*filter(str.isalpha,s)]",
    "f(w.title()for w in a) => f(map(str.title,a))",
)
def map_methods(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.Comprehension):
        ways = {"(A for X in B)": "map(F,B)", "(C for X in B if A)": "filter(F,B)"}
        for text, new in ways.items():
            if not (bound := fit(node, text)) or not isinstance(bound["X"], py.Name):
                continue
            function = point_free(code("lambda X:A", **bound))
            if isinstance(function, py.Attribute):
                items = code(new, F=function, B=bound["B"])
                if bound.get("C", bound["X"]) != bound["X"]:
                    yield place.put(py.amended(node, clauses=[py.ForClause(bound["X"], items)]))
                else:
                    yield from map(place.put, (items, code("[*A]", A=items)))


@trick("an argument without its keyword", "enumerate(a,start=1) => enumerate(a,1)")
def drop_keywords(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Keyword):
        if node.name not in ("key", "end", "sep", "reverse", "default"):
            yield place.put(node.value)
