"""Tricks that put a function's body where it is called, and a loop's where its items are made."""

import functools
from collections.abc import Callable, Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.blocks import arguments, expanded, nested
from golfbench.tools.shorten.passes.folding import as_lambda
from golfbench.tools.shorten.passes.simplifying import EMPTY
from golfbench.tools.shorten.passes.symbolic import BREAK, is_remark, plain
from golfbench.tools.shorten.passes.templates import Values, code, filled, filled_inside, fit, uses
from golfbench.tools.shorten.program import ParsedSource

_NONE = py.Name("None")


@trick(
    "inline a function",
    "def g(x):y=x*x;return y\nf(g(a),g(b)) => f(a*a,b*b)",
    "g=lambda x:-x;map(g,a) => (-x for x in a)",
    kind="inlining",
)
def inline_expressions(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.Def, py.Assign):
        match node:
            case py.Def(name) | py.Assign([name], py.Lambda()) if uses(rest := place.put(), name):
                function = (
                    as_lambda(node, program.unused) if isinstance(node, py.Def) else node.value
                )
                if isinstance(function, py.Lambda):
                    yield _with_calls_replaced(rest, name, function)


def _with_calls_replaced(tree: Tree, name: Tree, function: py.Lambda) -> Tree:
    def change(node: Tree) -> Tree:
        if not isinstance(node, py.Call):
            return node
        if node.function == name and (values := arguments(function.params, node)) is not None:
            return filled(function.body, values)
        text = {"map": "(A for X in B)", "filter": "(X for X in B if A)"}.get(node.name)
        match node.args, function.params.names:
            case [called, items], [item] if text and called == name:
                return code(text, A=function.body, X=item, B=items)
        return node

    return trees.replace(trees.rewrite(tree, change), name, function)


def _returning(body: Sequence[Tree], use: Callable[[Tree], Sequence[Tree]]) -> list[Tree]:
    """With `use` of its value in place of each `return`, and an `else` for what that skips."""

    def breaking(each: Tree) -> Sequence[Tree]:
        return [*use(each.value or _NONE), BREAK] if isinstance(each, py.Return) else [each]

    for at, statement in enumerate(body):
        if isinstance(statement, py.Return):
            return [*body[:at], *use(statement.value or _NONE)]
        if not any(trees.find(statement, py.Return)):
            continue
        later = body[at + 1 :]
        if isinstance(statement, py.If):
            yes, no = (py.Block(_returning([*way, *later], use)) for way in statement.branches)
            return [*body[:at], py.If(statement.test, yes, no)]
        if isinstance(statement, (py.For, py.While)):
            inside, orelse = expanded(statement.body, breaking), py.Block(_returning(later, use))
            return [*body[:at], py.amended(statement, body=inside, orelse=orelse)]
    return list(body)


def _bound(name: Tree, value: Tree, body: py.Block) -> Sequence[Tree]:
    """The body, where the name has that value."""
    if name == value:
        return body.statements
    is_fixed = isinstance(name, py.Name) and name.name not in trees.bound_names(body)
    if is_fixed and (uses(body, name) < 2 or len(value.parts) == 1):
        return filled_inside(body, {name: value}).statements
    return py.assign(name, value), *body.statements


def _in_place_of(call: Place, body: py.Block) -> Sequence[Tree]:
    """A function's body, merged with the statement that calls it."""
    caller = call.statement.node
    if isinstance(caller, py.For) and any(trees.find(body, py.Yield)):

        def consuming(each: Tree) -> Sequence[Tree]:
            if isinstance(each, py.Expr) and isinstance(each.value, py.Yield):
                return _bound(caller.target, each.value.value or _NONE, caller.body)
            return [each]

        return expanded(body, consuming).statements
    if caller == py.Expr(call.node):
        return _returning(body.statements, lambda v: [py.Expr(v)] * isinstance(v, py.Call))
    return _returning(body.statements, lambda value: [trees.replace(caller, call.node, value)])


def _inlined(
    program: ParsedSource, function: py.Def, call: Place, values: Values
) -> Iterator[Tree]:
    """`call` is in the program without the function."""
    body = py.Block([each for each in function.body.statements if not is_remark(each)])
    own, rest = [*values, *map(py.Name, trees.bound_names(body))], call.root
    clashes = [name for name in dict.fromkeys(own) if uses(rest, name)]
    for names in ({}, dict[Tree, Tree](zip(clashes, program.unused, strict=False))):
        block = trees.replace_inside(body, names)
        for name, value in reversed([*values.items()]):
            block = py.Block(_bound(names.get(name, name), value, block))
        yield call.statement.put(*_in_place_of(call, block))


@trick(
    "a function's statements for its call",
    "def m():f();g()\nh()\nm() => h();f();g()",
    "def g(n):\n while n>9:n//=2\n return n\nf(g(k)) => n=k\nwhile n>9:n//=2\nf(n)",
    "def g():\n while h():yield 1\nfor x in g():f(x) => while h():f(1)",
    kind="inlining",
)
def inline_statements(program: ParsedSource) -> Iterator[Tree]:
    for place, function in program.find(py.Def):
        found = [each for each in Place(place.put()).walk() if each.node == function.name]
        if len(found) == 1 and isinstance(call := found[0].holder, py.Call):
            values = arguments(function.params, call)
            if call.function == function.name and values is not None:
                yield from _inlined(program, function, found[0].parent, values)


def _each(items: Tree, name: Tree, body: py.Block) -> Sequence[Tree]:
    """Statements that run the body for each of the items."""
    if isinstance(items, py.Comprehension):
        return nested(items.clauses, _bound(name, items.element, body))
    if bound := fit(items, "[A]"):
        return _bound(name, bound["A"], body)
    if (bound := fit(items, "[A]*B")) and symbolic.is_boolean(bound["B"]):
        return [py.If(bound["B"], py.Block(_bound(name, bound["A"], body)), None)]
    return [py.For(name, items, body, None)]


def _printing_loop(program: ParsedSource, statement: Tree) -> py.For | None:
    """A loop for a statement that prints some items."""
    if isinstance(statement, py.Print):
        statement = py.Expr(py.call("print", *statement.items))
    if not isinstance(statement, py.Expr) or not program.unused:
        return None
    name, call = program.unused[0], statement.value
    lines = fit(call, "print('\\n'.join(A))", "print(*A,sep='\\n')", "*map(print,A),")
    if not (found := lines or fit(call, "print(''.join(A))", "print(A)")):
        return None
    items = ((lines and fit(found["A"], "map(str,A)")) or found)["A"]
    show: Tree = py.Expr(code("print(X)" if lines else "print(end=X)", X=name))
    show = py.Print(None, True, [name]) if program.version[0] == 2 else show
    return py.For(name, items, py.Block([show]), None)


@trick(
    "use each item as it is made",
    "for x in[y*y for y in a if y]:f(x) => for y in a:\n if y:f(y*y)",
    "r=[]\nwhile f():r.append(g())\nprint('\\n'.join(map(str,r))) => while f():print(g())",
    "r=''\nwhile f():r+=g()\nprint(r) => while f():print(end=g())",
    "print(''.join(c*2for c in s)) => for c in s:print(end=c*2)",
)
def fuse_loops(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.For, py.Expr, py.Print):
        if not (loop := node if isinstance(node, py.For) else _printing_loop(program, node)):
            continue
        if isinstance(loop.items, py.Comprehension) or loop is not node:
            yield place.put(*_each(loop.items, loop.target, loop.body))
        if isinstance(loop.items, py.Name):
            yield expanded(place.put(), functools.partial(_as_made, loop))


def _as_made(loop: py.For, statement: Tree) -> Sequence[Tree]:
    """The loop's body in place of a statement that adds to the loop's items."""
    if not py.is_assign(update := plain(statement), loop.items):
        return [statement]
    added = update.value
    if py.is_op(added, "+") and added.left == loop.items:
        added = added.right
    if added in EMPTY:
        return []
    is_text = any(each.name == "end" for each in trees.find(loop.body, py.Keyword))
    if is_text and not isinstance(added, py.List):
        return _bound(loop.target, added, loop.body)
    return _each(added, loop.target, loop.body)
