"""One starred parameter for several that are always used together."""

from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.templates import uses
from golfbench.tools.shorten.program import ParsedSource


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
    "lambda a,b,c:a+b+c>2*max(a,b,c) => lambda*a:sum(a)>2*max(a)",
)
def star_parameters(program: ParsedSource) -> Iterator[Tree]:
    if (new := starred(program.tree)) != program.tree:
        yield new
