"""Tricks that fold branches and runs of assignments into expressions."""

import contextlib
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.blocks import to_block_end
from golfbench.tools.shorten.passes.symbolic import (
    BREAK,
    CONTINUE,
    Inexpressible,
    choice,
    negated,
    plain,
)
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, filled, fit, uses
from golfbench.tools.shorten.program import ParsedSource

_LONGEST_RUN = 8  # statements
# A test, as something that is equal to the answer where it is false.
_GUARDS = {
    "0": ("A>[]", "A>''"),
    "[]": ("A*[0]", "[0]*A", "[*A]"),
    "''": ("A*'_'", "'_'*A"),
}


def _without_continue(body: Sequence[Tree]) -> Sequence[Tree]:
    """What follows a branch that ends in `continue`, as that branch's `else`."""
    for at, branch in enumerate(body):
        if isinstance(branch, py.If) and branch.body.last == CONTINUE and not branch.orelse:
            rest = py.Block(_without_continue(body[at + 1 :]))
            if then := branch.body.statements[:-1]:
                return [*body[:at], py.If(branch.test, py.Block(then), rest)]
            return [*body[:at], py.If(negated(branch.test), rest, None)]
    return body


def _single(body: Sequence[Tree]) -> Tree:
    """The last statement, with the values of the assignments before it."""
    if not body or body[-1] == BREAK:
        raise Inexpressible
    values, last = symbolic.after(body[:-1], {}), plain(body[-1])
    if any(uses(value, name) for name, value in values.items()):
        raise Inexpressible
    return filled(last, values)


@trick(
    "one assignment for several",
    "t='a'\nif n>1:t+='s'\nf(t) => f('a'+'s'*(n>1))",
    "if n%2:n*=3\nelse:n//=2 => n=n*3if n%2else n//2",
)
def fold_runs(program: ParsedSource) -> Iterator[Tree]:
    for place, first in program.find(py.Assign, py.AugAssign, py.If, py.Expr):
        run, is_branch, values = [first, *place.after], isinstance(first, py.If), dict[Tree, Tree]()
        for count, statement in enumerate(run[:_LONGEST_RUN], 1):
            try:
                values = symbolic.after([statement], values)
            except Inexpressible:
                break
            if count == 1 and not is_branch:
                continue
            rest = to_block_end(place, tail := run[count:])
            live = [(n, v) for n, v in values.items() if uses(rest, n) or uses(v, n)]
            if len(live) < count or is_branch:
                yield to_block_end(place, [py.assign_all(live), *tail])
            if tail:
                yield to_block_end(place, [filled(each, values) for each in tail])


def _merged(test: Tree, yes: Tree, no: Tree) -> Tree:
    """Two statements or expressions that differ in their last part, as one."""
    if isinstance(yes, py.Expression) and isinstance(no, py.Expression):
        return choice(test, yes, no)
    if py.AugAssign in (type(yes), type(no)) and yes.parts[:-1] != no.parts[:-1]:
        yes, no = plain(yes), plain(no)
    if type(yes) is type(no) and not isinstance(yes, py.Compound):
        (*head, one), (*other_head, other) = yes.parts, no.parts
        if head == other_head and isinstance(one, Tree) and isinstance(other, Tree):
            return trees.with_part(yes, len(head), _merged(test, one, other))
    raise Inexpressible


def _one_statement(body: Sequence[Tree]) -> Tree:
    match body:
        case [py.If(test, then, None), *rest] if isinstance(then.last, py.Return):
            body = [py.If(test, then, py.Block(rest))]
    last = body[0] if len(body) == 1 else _single(body)
    if isinstance(last, py.If) and last.orelse:
        yes, no = (_one_statement(each.statements) for each in (last.body, last.orelse))
        return _merged(last.test, yes, no)
    return last


@trick(
    "one statement for its branches",
    "if a:print(x)\nelif b:print(y)\nelse:print(z) => print(x if a else y if b else z)",
    "if a:f();g(x)\nelse:h();g(x) => if a:f()\nelse:h()\ng(x)",
)
def merge_branches(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(py.If):
        with contextlib.suppress(Inexpressible):
            if node.orelse:
                yield place.put(_one_statement([node]))
            elif isinstance(node.body.last, py.Return) or node.body.last == CONTINUE:
                yield to_block_end(place, [_one_statement(_without_continue([node, *place.after]))])
        if not node.orelse:
            continue
        then, other = node.body.statements, node.orelse.statements
        if then[-1] == other[-1]:
            yield place.put(py.If(node.test, py.Block(then[:-1]), py.Block(other[:-1])), then[-1])
        if then[0] == other[0]:
            yield place.put(then[0], py.If(node.test, py.Block(then[1:]), py.Block(other[1:])))


def _short_circuits(test: Tree, yes: Tree, no: Tree) -> Iterator[Tree]:
    for holds, one, other in ((test, yes, no), (negated(test), no, yes)):
        fails, guard = negated(holds), (fit(holds, "A>0", "A!=0") or {"A": holds})["A"]
        if bound := fit(holds, "len(A)!=N"):  # the shorter ones may have had their turn
            guard = code("A[N:]", **bound)
        yield code("A and B or C", A=guard, B=one, C=other)
        texts = next((each for empty, each in _GUARDS.items() if other == code(empty)), ())
        for each in (guard, *(code(text, A=guard) for text in texts)):
            yield py.BoolOp("and", each, one)
        yield py.BoolOp("or", fails if other in (ONE, ZERO) else code("A*B", A=other, B=fails), one)
        if other == py.number(-1):
            yield py.BoolOp("or", py.UnaryOp("-", fails), one)


@trick(
    "and or or for a conditional",
    "g(a[1:])+1if a else 0 => a>[]and g(a[1:])+1",
    "g(n//2)+[n]if n>0else[] => n*[0]and g(n//2)+[n]",
    "g(n+1)if n%7!=3else n => n*(n%7==3)or g(n+1)",
    "n>1and g(n)or 1 => n<=1or g(n)",
)
def short_circuit(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.changed(py.IfElse, py.BoolOp):
        if bound := fit(node, "B if A else C", "A and B or C"):
            yield from map(place.put, _short_circuits(bound["A"], bound["B"], bound["C"]))
