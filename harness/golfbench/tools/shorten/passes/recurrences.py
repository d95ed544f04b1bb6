"""Recursions that a draft holds in another form: a helper, a table or a list of work."""

import contextlib
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.arithmetic import integer, minus, plus, substituted_inside
from golfbench.tools.shorten.passes import symbolic
from golfbench.tools.shorten.passes.blocks import arguments, expanded
from golfbench.tools.shorten.passes.counting import counted
from golfbench.tools.shorten.passes.effects import lowered
from golfbench.tools.shorten.passes.folding import Folder, as_lambda
from golfbench.tools.shorten.passes.iteration import Range, as_range
from golfbench.tools.shorten.passes.parameters import Recursion, again
from golfbench.tools.shorten.passes.symbolic import Inexpressible, branch, plain
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, filled, fit, uses

_CELL = py.Name("#cell")


def of_calls(name: Tree, function: py.Lambda, passed: Sequence[Tree] = ()) -> Tree:
    """The body of a function that calls itself. Each call gets these further arguments first."""

    def change(node: Tree) -> Tree:
        if not isinstance(node, py.Call) or node.function != name:
            return node
        values = arguments(function.params, node)
        if values is None or [*values] != function.params.names:
            raise Inexpressible
        return again({each: each for each in passed} | values)

    body = trees.rewrite(function.body, change)
    if uses(body, name):  # as in `map(f,a)`
        raise Inexpressible
    return body


def of_helper(caller: py.Def, helper: py.Def, fresh: Sequence[Tree]) -> Iterator[Recursion]:
    """`caller` only calls the helper, and no longer holds its definition."""
    given, names = caller.params.names, dict(zip(helper.params.names, fresh, strict=False))
    helper = trees.replace_inside(helper, names)
    outer, inner = (as_lambda(each, fresh[len(names) :]) for each in (caller, helper))
    if outer and inner and isinstance(outer.body, py.Call) and outer.body.function == helper.name:
        with contextlib.suppress(Inexpressible):
            if starts := arguments(inner.params, outer.body):
                yield Recursion(given, starts, of_calls(helper.name, inner, given))


def _indexes(item: Tree, table: Tree) -> list[Tree] | None:
    """`[i,j]` for `table[i][j]`."""
    if item == table:
        return []
    if isinstance(item, py.Subscript) and isinstance(item.index, py.Expression):
        outer = _indexes(item.owner, table)
        return None if outer is None else [*outer, item.index]
    return None


def _with_stores(body: Sequence[Tree]) -> Sequence[Tree]:
    """A list that gets one more item in each turn, as a table whose cells are assigned."""
    match body:
        case [*before, py.For() | py.While() as loop, py.Return(py.Subscript(table)) as last]:
            if isinstance(loop, py.While):
                before, loop = next(counted(loop, before), (before, loop))
        case _:
            return body
    firsts = [each.value for each in before if py.is_assign(each, table)]
    match firsts, loop:
        case [py.List(items)], py.For(index, turns) if span := as_range(turns):
            shift = minus(py.number(len(items)), span.start)
        case _:
            return body

    def change(node: Tree) -> Tree:
        if (bound := fit(plain(node), "X=X+[A]")) and bound["X"] == table:
            return py.assign(py.Subscript(table, index), bound["A"])
        if (bound := fit(node, "X[N]")) and bound["X"] == table and (integer(bound["N"]) or 0) < 0:
            return py.Subscript(table, plus(index, bound["N"]))
        return node

    turn = trees.mapped(
        substituted_inside(loop.body, index, minus(index, shift)),
        lambda each: trees.rewrite(each, change),
    )
    span = Range(plus(span.start, shift), plus(span.stop, shift))
    stores = [py.assign(py.Subscript(table, py.number(at)), item) for at, item in enumerate(items)]
    return [*before, *stores, py.For(index, span.call, turn, None), last]


def of_table(function: py.Def, fresh: Sequence[Tree]) -> Iterator[Recursion]:
    """The function fills a table from its earlier cells, and returns one of them."""
    match _with_stores(function.body.statements):
        case [*before, py.For() as loop, py.Return(py.Subscript() as last)]:
            table = next(trees.find(last, py.Name), last)
        case _:
            return
    body: Sequence[Tree] = [loop]
    loops, wanted = list[py.For](), _indexes(last, table) or []
    while len(loops) < len(wanted) and isinstance(inner := body[-1], py.For):
        loops.append(inner)
        body = inner.body.statements
    spans = [span for each in loops if (span := as_range(each.items))]
    if not wanted or len(spans) < len(wanted):
        return
    given, indexes = function.params.names, [each.target for each in loops]

    def read(node: Tree) -> Tree:
        if (cell := _indexes(node, table)) and len(cell) == len(indexes):
            args = dict(zip([*given, *indexes], [*given, *cell], strict=True))
            return _CELL if cell == indexes else again(args)
        return node

    with contextlib.suppress(Inexpressible):
        simple = [each for each in before if isinstance(each, py.Assign)]
        known = symbolic.after(
            [s for s in simple if not any(trees.find(s.target, py.Subscript))], {}
        )
        made = known.pop(table, ZERO)
        blank = next((b["A"] for each in trees.walk(made) if (b := fit(each, "[A]*B"))), ZERO)
        turn = lowered([trees.rewrite(each, read) for each in body])
        turn = Folder([*turn, py.Return(_CELL)], fresh).without_loops(turn)
        value = symbolic.result(turn, {**known, _CELL: blank}, lambda values: values[_CELL])
        state = {
            index: filled(minus(span.stop, ONE) if at == py.number(-1) else at, known)
            for index, span, at in zip(indexes, spans, wanted, strict=True)
        }
        tests = [py.Compare(i, ">=", s.start) for i, s in zip(indexes, spans, strict=True)]
        stored = blank
        for each in simple:
            if (cell := _indexes(each.target, table)) and len(cell) == 1:
                stored = branch(py.Compare(indexes[0], "==", cell[0]), each.value, stored)
        for edge in dict.fromkeys([stored, ONE, py.joined("+", indexes)]):
            yield Recursion(given, state, branch(py.joined("and", tests), value, edge))


def of_worklist(function: py.Def, fresh: Sequence[Tree]) -> Iterator[Recursion]:
    """The function keeps a list of what it has yet to visit, and adds up what it finds."""
    match function.body.statements:
        case [*before, py.While(_, py.Block([first, *turn])), py.Return(py.Name() as total)]:
            taken, given = fit(first, "X=Q.pop(AA)", "X=Q.popleft()"), function.params.names
        case _:
            return
    if not taken:
        return
    target, waiting = taken["X"], taken["Q"]

    def visit(item: Tree) -> Tree:
        return again({each: each for each in given} | symbolic.assigned(target, item))

    def visiting(statement: Tree) -> list[Tree]:
        match statement:
            case py.Assign([name], py.BinOp("+", old, more)) if name == old == waiting:
                if isinstance(more, py.List):
                    return [code("X=X+A", X=total, A=visit(item)) for item in more.items]
                add = code("X=X+A", X=total, A=visit(fresh[0]))
                return [py.For(fresh[0], more, py.Block([add]), None)]
        return [statement]

    with contextlib.suppress(Inexpressible):
        starts = symbolic.after(lowered(before), {})
        if bound := fit(starts.pop(waiting, waiting), "[A]", "[*[A]]"):
            body = [*expanded(py.Block(lowered(turn)), visiting).statements, py.Return(total)]
            folded = Folder([*before, *body], fresh[1:]).without_loops(body)
            value = symbolic.result(folded, starts, lambda values: values.get(total, total))
            yield Recursion(given, symbolic.assigned(target, bound["A"]), value)
