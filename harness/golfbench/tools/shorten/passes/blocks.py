"""What the coded tricks share for statements: edits of a block, and definitions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Kind, Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.program import ParsedSource


def expanded(node: Kind, change: Callable[[Tree], Iterable[Tree]]) -> Kind:
    """With the statements that `change` gives in place of each statement, innermost first."""
    node = trees.mapped(node, lambda child: expanded(child, change))
    if isinstance(node, py.Block):
        return type(node)([new for statement in node.statements for new in change(statement)])
    return node


def from_block_start(place: Place, statements: Iterable[Tree]) -> Tree:
    """The program with others in place of this statement and all before it in its block."""
    return place.parent.put(py.Block([*statements, *place.after]))


def to_block_end(place: Place, statements: Iterable[Tree]) -> Tree:
    """The program with others in place of this statement and all after it in its block."""
    return place.parent.put(py.Block([*place.before, *statements]))


def nested(clauses: Sequence[Tree], body: Sequence[Tree]) -> Sequence[Tree]:
    """The body inside a statement for each of a comprehension's clauses."""
    for clause in reversed(clauses):
        match clause:
            case py.IfClause(test):
                body = [py.If(test, py.Block(body), None)]
            case py.ForClause(target, items) | py.AsyncClause(py.ForClause(target, items)):
                body = [py.For(target, items, py.Block(body), None)]
    return body


def runs_code(node: Tree) -> bool:
    return isinstance(node, py.Exec) or py.is_call(node, "exec", "eval")


def with_default(function: py.Def | py.Lambda, name: Tree, value: Tree) -> Tree:
    params = py.Params([*function.params.items, py.Param("", name, value)])
    return py.amended(function, params=params)


class Definition(NamedTuple):
    place: Place
    name: Tree
    value: Tree

    def removed(self) -> Tree:
        """The program without it. A walrus leaves its value."""
        return self.place.put(*[self.value] * isinstance(self.place.node, py.Walrus))


def definitions(program: ParsedSource) -> Iterator[Definition]:
    """Each assignment, default argument or walrus that gives one variable a value."""
    for place, node in program.find(py.Assign, py.Param, py.Walrus):
        match node:
            case py.Assign([py.Name() as name], value) | py.Walrus(py.Name() as name, value):
                yield Definition(place, name, value)
            case py.Param(_, py.Name() as name, default) if default:
                yield Definition(place, name, default)


def arguments(params: py.Params, call: py.Call) -> dict[Tree, Tree] | None:
    """Each parameter's value in this call."""
    if any(param.stars for param in params.items) or py.Star in map(type, call.args):
        return None
    values = {param.name: param.default for param in params.items if param.name}
    values |= zip(list(values), (a for a in call.args if type(a) is not py.Keyword), strict=False)
    values |= {py.Name(a.name): a.value for a in call.args if isinstance(a, py.Keyword)}
    given = {name: value for name, value in values.items() if value}
    return given if len(given) == len(values) else None


def functions(program: ParsedSource) -> Iterator[tuple[Place, py.Def]]:
    """Each function that stands as a statement, as a `def`. A bare lambda is given a name."""
    for place, node in program.find(py.Def, py.Assign, py.Expr):
        match node:
            case py.Def():
                yield place, node
            case py.Assign([py.Name() as name], py.Lambda(params, value)):
                yield place, py.Def(name, params, py.Block([py.Return(value)]))
            case py.Expr(py.Lambda(params, value)) if "f" not in program.variables:
                yield place, py.Def(py.Name("f"), params, py.Block([py.Return(value)]))
