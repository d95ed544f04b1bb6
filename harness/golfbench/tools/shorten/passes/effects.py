"""Rewrite a function's statements so that they change no object, and only assign to names.

`x=a.pop()` becomes `x=a[-1];a=a[:-1]`. That is wrong where two names share one object.
"""

import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import symbolic
from golfbench.tools.shorten.passes.blocks import expanded
from golfbench.tools.shorten.passes.simplifying import EMPTY, NO_ITEMS, empty_like
from golfbench.tools.shorten.passes.symbolic import plain
from golfbench.tools.shorten.passes.templates import ZERO, code, filled, fit, uses

_LAST = number(-1)
_CONTAINERS = {
    "deque()": "[]",
    "deque(A)": "[*A]",
    "list(A)": "[*A]",
    "A.copy()": "A[:]",
    "dict()": "{}",
    "Counter()": "{}",
    "defaultdict(A)": "{}",
}
_YIELDED = py.Name("#yielded")
# An error, what raises it, and the test that it will not.
_HAZARDS = [
    ("ValueError", "A.index(B)", "B in A"),
    ("ValueError", "int(A)", "A.isdigit()"),
    ("KeyError", "A[B]", "B in A"),
    ("IndexError", "A[B]", "A[B:]"),
    ("ZeroDivisionError", "A/B", "B"),
]
_ITERATORS = ("map", "filter", "range", "zip")


def empties(body: Sequence[Tree]) -> dict[Tree, Tree]:
    """For each variable whose type an assignment shows, the empty value of that type."""
    found: dict[Tree, Tree] = {}
    for each in trees.find(py.Block(body), py.Assign):
        if empty := empty_like(each.value):
            found = dict.fromkeys(each.targets, empty) | found
    return found


def _plain_container(node: Tree) -> Tree:
    if isinstance(node, py.Call):
        match node.function:
            case py.Attribute(py.Name("collections"), name):
                node = py.call(name, *node.args)
        for old, new in _CONTAINERS.items():
            if (bound := fit(node, old)) is not None:
                return code(new, **bound)
    return node


def lowered(body: Sequence[Tree]) -> list[Tree]:
    body = [trees.rewrite(each, _plain_container) for each in body]
    whole = py.Block(body)
    if any(trees.find(whole, py.Yield)):
        inner = expanded(whole, _collecting).statements
        body = [py.assign(_YIELDED, NO_ITEMS), *inner, py.Return(_YIELDED)]
    return _Lowering(empties(body)).block(body)


def _collecting(statement: Tree) -> list[Tree]:
    """A generator's statement, in a function that returns a list."""
    match statement:
        case py.Expr(py.Yield(keyword, value)) if value:
            return [code("X=X+[A]" if keyword == "yield" else "X=X+[*A]", X=_YIELDED, A=value)]
        case py.Return():
            return [py.Return(_YIELDED)]
    return [statement]


def _guarded(attempt: py.Try) -> Tree:
    """An `if` that tests for what would raise the error. It may be the wrong test."""
    match attempt.clauses:
        case [py.TryClause(body=body), py.TryClause("except", error, None, handler)]:
            for node, (errors, shape, test) in itertools.product(trees.walk(body), _HAZARDS):
                if (bound := fit(node, shape)) and error in (None, py.Name(errors)):
                    return py.If(code(test, **bound), body, handler)
    return attempt


class _Lowering:
    def __init__(self, kinds: dict[Tree, Tree]) -> None:
        self._kinds = kinds

    def block(self, body: Sequence[Tree]) -> list[Tree]:
        return [new for each in body for new in self._statement(plain(self._counting(each)))]

    def _is_table(self, owner: Tree) -> bool:
        return isinstance(self._kinds.get(owner), py.Dict)

    def _counting(self, statement: Tree) -> Tree:
        """Without the test of whether a dictionary has the key yet."""
        match statement:
            case py.If(py.Compare(key, "in" | "not in" as op, owner)) if self._is_table(owner):
                known, unknown = statement.branches[:: 1 if op == "in" else -1]
                item = py.Subscript(owner, key)
                if len(unknown) == 1 and py.is_assign(first := unknown[0], item):
                    if not known and first.value in EMPTY:
                        return py.Expr(ZERO)
                    if len(known) == 1 and py.is_assign(plain(known[0]), item):
                        return known[0]
            case py.Expr(py.Call(py.Attribute(owner, method), args)):
                if bound := fit(owner, "X.setdefault(A,B)"):
                    return py.Expr(py.Call(py.Attribute(code("X[A]", **bound), method), args))
        return statement

    def _statement(self, statement: Tree) -> Iterator[Tree]:
        match statement:
            case py.Def(name, params, body):
                if not uses(body, name):
                    value = symbolic.result(lowered(body.statements), {})
                    statement = py.assign(name, py.Lambda(params, value))
                yield statement
            case py.Try() if (branch := _guarded(statement)) is not statement:
                yield from self._statement(branch)
            case py.For() | py.While():
                yield from self._loop(statement)
            case py.If(test):
                before, test = self._popped(test)
                yes, no = map(self.block, statement.branches)
                yield from before
                if yes and isinstance(yes[-1], py.Return):
                    yield from (py.If(test, py.Block(yes), None), *no)
                else:
                    yield py.If(test, py.Block(yes), py.Block(no) if no else None)
            case py.Assign(targets, value) | py.AnnAssign(targets, _, value) if value:
                before, value = self._popped(value)
                yield from before
                for target in [targets] if isinstance(targets, Tree) else targets:
                    yield from self._stores(target, value)
            case py.Expr(py.Call(py.Attribute(owner, "remove"), [item])):
                is_set = self._kinds.get(owner) == py.call("set")
                rest = "X-{A}" if is_set else "X[:X.index(A)]+X[X.index(A)+1:]"
                yield from self._stores(owner, code(rest, X=owner, A=item))
            case py.KeywordStatement("del", [py.Subscript(owner, py.Expression() as at)]):
                yield from self._stores(owner, _without(owner, at))
            case py.Expr(value) | py.Return(value) if value:
                before, value = self._popped(value)
                yield from before
                if isinstance(statement, py.Return):
                    yield py.Return(value)
                elif not symbolic.is_remark(statement) and not isinstance(value, py.Name):
                    yield py.Expr(value)
            case _ if not symbolic.is_remark(statement):
                yield statement

    def _loop(self, loop: py.For | py.While) -> Iterator[Tree]:
        body, last = loop.body.statements, list[Tree]()
        if bound := isinstance(loop, py.For) and _updates_in_place(loop):
            # Each item of the list is replaced in turn, so a new list can be built instead.
            item, name, new = code("X[I]", **bound), py.Name("#item"), py.Name("#items")
            body = [py.assign(name, item), *(filled(each, {item: name}) for each in body)]
            body.append(code("X=X+[A]", X=new, A=name))
            yield py.assign(new, NO_ITEMS)
            last.append(py.assign(bound["X"], new))
        orelse = loop.orelse and py.Block(self.block(loop.orelse.statements))
        yield py.amended(loop, body=py.Block(self.block(body)), orelse=orelse)
        yield from last

    def _popped(self, value: Tree) -> tuple[list[Tree], Tree]:
        """Statements that take out what the expression pops, and the expression without `pop`."""
        before: list[Tree] = []
        while found := [each for each in symbolic.in_order(Place(value)) if _is_pop(each)]:
            call, name = found[0].node, py.Name(f"#popped{len(before)}")
            assert isinstance(call, py.Call) and isinstance(call.function, py.Attribute)
            owner, at = call.function.owner, (*call.args, _LAST if call.name == "pop" else ZERO)[0]
            whole = py.Name(f"#whole{len(before)}")
            before += py.assign(whole, owner), py.assign(name, py.Subscript(owner, at))
            before += self._stores(owner, _without(owner, at))
            value = found[0].put(name)
            for each in symbolic.in_order(Place(value)):  # what is read before the pop
                if each.node == name:
                    break
                if each.node == owner:
                    value = each.within(value).put(whole)
        return before, value

    def _stores(self, target: Tree, value: Tree) -> Iterator[Tree]:
        match target:
            case py.Subscript(owner, py.Slice(low, high, None)):
                parts = [code("X[:A]", X=owner, A=low or ZERO)] * bool(low) + [value]
                parts += [code("X[A:]", X=owner, A=high or ZERO)] * bool(high)
                yield from self._stores(owner, py.joined("+", parts))
            case py.Subscript(owner, py.Expression() as at):
                if self._is_table(owner):
                    start = empty_like(value) or ZERO
                    value = filled(value, {target: code("X.get(I,A)", X=owner, I=at, A=start)})
                text = {0: "[A]+X[1:]", -1: "X[:-1]+[A]"}.get(integer(at) or (at != ZERO))
                text = "X|{I:A}" if self._is_table(owner) else text or "X[:I]+[A]+X[I+1:]"
                yield from self._stores(owner, code(text, X=owner, I=at, A=value))
            case py.Ordered(parts) if py.Subscript in map(type, parts):
                names = [py.Name(f"#part{at}") for at in range(len(parts))]
                yield py.assign(py.Tuple(names), value)
                for part, name in zip(parts, names, strict=True):
                    yield from self._stores(part, name)
            case _:
                if py.is_op(value, "+") and value.left == target:
                    value = py.BinOp("+", target, self._joinable(target, value.right))
                yield py.assign(target, value)

    def _joinable(self, name: Tree, more: Tree) -> Tree:
        """`+=` and `extend` take any items, but `+` needs a list."""
        if isinstance(more, py.Comprehension):
            return py.amended(more, brackets="[]")
        is_other = py.is_call(more, *_ITERATORS) or empty_like(more) not in (None, ZERO, NO_ITEMS)
        return code("[*A]", A=more) if is_other and self._kinds.get(name) == NO_ITEMS else more


def _is_pop(place: Place) -> bool:
    is_call = isinstance(place.node, py.Call) and isinstance(place.node.function, py.Attribute)
    if not is_call or fit(place.node, "X.pop()", "X.pop(A)", "X.popleft()") is None:
        return False
    return not any(isinstance(each.node, (py.Comprehension, py.Lambda)) for each in place.lineage())


def _without(owner: Tree, at: Tree) -> Tree:
    text = "X[1:]" if at == ZERO else "X[:-1]" if at == _LAST else "X[:I]+X[I+1:]"
    return code(text, X=owner, I=at)


def _updates_in_place(loop: py.For) -> dict[str, Tree] | None:
    """The list X, of which the loop uses no other item than the one at its index I."""
    if bound := fit(py.Tuple([loop.target, loop.items]), "I,range(len(X))", "(I,A),enumerate(X)"):
        item = code("X[I]", **bound)
        is_stored = any(p.node == item and p.is_target for p in Place(loop.body).walk())
        if is_stored and uses(loop.body, bound["X"]) == uses(loop.body, item):
            return bound
    return None
