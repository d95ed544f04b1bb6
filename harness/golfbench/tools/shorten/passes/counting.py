"""Tricks that count another way: `for`, `while` and `exec` for one another, and shifted ranges."""

import math
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number, string
from golfbench.tools.shorten.arithmetic import (
    MIRRORED,
    integer,
    minus,
    mirrored,
    plus,
    substituted,
    substituted_inside,
    terms,
)
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.iteration import Loop, Range, as_range, loops
from golfbench.tools.shorten.passes.symbolic import Inexpressible, after, plain
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, filled, fit, uses
from golfbench.tools.shorten.program import ParsedSource

_MOST_ZIPPED = 4


def _stops(test: Tree, name: Tree, step: int) -> Iterator[Tree]:
    """Where a range must stop, to go on while the test holds."""
    if test == name:
        yield ZERO
    if not isinstance(test, py.Compare) or not uses(test, name) or test.op not in MIRRORED:
        return
    test = test if uses(test.left, name) else mirrored(test)
    limit = test.right
    if test.left in (code("X*X", X=name), code("X**2", X=name)):
        yield code("int(A**.5)+1", A=limit)
    elif test.left == name:
        if any(isinstance(n, py.Attribute) or py.is_op(n, "/", "**") for n in trees.walk(limit)):
            limit = py.call("int", limit)
        yield plus(limit, number(1 if step > 0 else -1)) if test.op in ("<=", ">=") else limit


def _without_start(before: Sequence[Tree], name: Tree) -> tuple[list[Tree], Tree]:
    """The statements without the last assignment to a variable, and the value that it gave."""
    for at, statement in reversed([*enumerate(before)]):
        if isinstance(statement, py.Assign) and name in statement.targets:
            others = [each for each in statement.targets if each != name]
            rest = [py.Assign(others, statement.value)] if others else []
            return [*before[:at], *rest, *before[at + 1 :]], statement.value
    return list(before), name


def counted(loop: py.While, before: Sequence[Tree]) -> Iterator[tuple[list[Tree], py.For]]:
    """The statements before a `while` that counts, and a `for` in its place."""
    bound, body = fit(loop.test, "len(X)<A"), loop.body.statements
    for first in before:  # of a list that gets one more item each time
        if bound and py.is_assign(first, bound["X"]) and isinstance(first.value, py.List):
            times = Range(ZERO, minus(bound["A"], number(len(first.value.items))))
            yield [*before], py.For(py.Name("_"), times.call, loop.body, loop.orelse)
    for at, update in enumerate(map(plain, body)):
        if not py.is_assign(update):
            continue
        name, (parts, step) = update.target, terms(update.value)
        if parts != {name: 1} or not step:
            continue
        kept, start = _without_start(before, name)
        later = (substituted(each, name, plus(name, number(step))) for each in body[at + 1 :])
        steps = py.Block([*body[:at], *later])
        tables = [each.owner for each in trees.find(loop.body, py.Subscript) if each.index == name]
        for stop in [*_stops(loop.test, name, step)] or [py.call("len", t) for t in tables[:1]]:
            yield kept, py.For(name, Range(start, stop, step).call, steps, loop.orelse)


def multiplied(loop: py.While) -> Tree:
    """An assignment for a loop that adds the same amounts each turn, until a limit is passed."""
    test, step = loop.test, after(loop.body.statements, {})
    if not isinstance(test, py.Compare) or test.op[0] not in "<>" or loop.orelse:
        raise Inexpressible
    test = test if ">" in test.op else mirrored(test)
    gains = {name: minus(new, name) for name, new in step.items()}
    gap = minus(test.left, test.right)
    loss = minus(gap, filled(gap, step))
    if uses(py.Tuple([loss, *gains.values()]), *step) or loss == ZERO:
        raise Inexpressible
    ahead = plus(gap, loss if "=" in test.op else minus(loss, ONE))
    turns = py.BinOp("//", ahead, loss)
    news = {name: plus(name, py.BinOp("*", turns, gain)) for name, gain in gains.items()}
    if ahead in news:
        news[ahead] = py.BinOp("%", ahead, loss)
    return py.assign_all([*news.items()])


def repeated_exec(program: ParsedSource, text: str, times: Tree) -> Tree:
    lines = py.BinOp("*", string(text + ("\n" if "\n" in text else ";")), times)
    return py.Exec(lines, []) if program.version[0] == 2 else py.Expr(py.call("exec", lines))


@trick(
    "a counter for a range",
    "for i in range(1,n):f(i) => i=1\nwhile i<n:f(i);i+=1",
    "for i in range(4,41,4):f(i) => i=0;exec('i+=4;f(i);'*10)",
    "for i in range(n):f() => while n:f();n-=1",
    "for i in range(1,n+1):f(i) => while n:f(n);n-=1",
)
def count_with_variables(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in program.find(py.For):
        name, body = loop.target, loop.body.statements
        if not isinstance(name, py.Name) or loop.orelse or not (span := as_range(loop.items)):
            continue
        step, times = span.step, span.distance
        move = py.AugAssign("+" if step > 0 else "-", name, number(abs(step)))
        if abs(step) > 1:
            times = code("(A+N)//M", A=times, N=number(abs(step) - 1), M=move.value)
        for shift, steps in ((0, py.Block([*body, move])), (step, py.Block([move, *body]))):
            first = py.assign(name, minus(span.start, number(shift)))
            test = py.Compare(name, "<" if step > 0 else ">", minus(span.stop, number(shift)))
            yield place.put(first, py.While(test, steps, None))
            for text in program.quoted(steps):
                yield place.put(first, repeated_exec(program, text, times))
        for text in () if uses(loop.body, name) else program.quoted(loop.body):
            yield place.put(repeated_exec(program, text, times))
        if isinstance(times, py.Name):  # it counts itself down, so the order is reversed
            body = substituted_inside(loop.body, name, minus(span.stop, number(step))).statements
            yield place.put(py.While(times, py.Block([*body, py.AugAssign("-", times, ONE)]), None))


def _mended(node: Tree) -> Tree:
    """A test that a shifted variable is a multiple, without the shift."""
    if py.is_op(node, "*") and py.is_op(node.right, "//"):
        return py.BinOp("*", node.right, node.left)
    if isinstance(node, py.Compare) and (bound := fit(node, "(A+1)%N<1", "(A+1)%N==0", "-~A%N<1")):
        return code("A%N//(N-1)", **bound)
    return node


def _shifted(loop: Loop, span: Range) -> Iterator[tuple[Range, Tree]]:
    """Other ranges of the same length, each with the old variable in terms of the new."""
    name, (start, stop, step) = loop.target, span
    if abs(step) == 1 and (start != ZERO or step < 0):
        forth, back = (plus, minus) if step > 0 else (minus, plus)
        yield Range(ZERO, span.distance), forth(start, name)
        yield Range(ZERO, span.distance), back(minus(stop, number(step)), name)
        if step < 0:
            yield Range(plus(stop, ONE), plus(start, ONE)), name
    elif step != 1:
        sign = number(step // abs(step))
        length = code("(A-N)//M+1", A=minus(stop, start), N=sign, M=number(step))
        yield Range(ZERO, length), plus(code("X*N", X=name, N=number(step)), start)
    elif isinstance(loop.place.node, py.For):
        yield Range(ONE, plus(stop, ONE)), minus(name, ONE)
        yield span, minus(minus(stop, ONE), name)


@trick(
    "shift or reverse a range",
    "for i in range(1,n+1):f(i-1) => for i in range(n):f(i)",
    "for i in range(1,9):f(s*(i%3<1)) => for i in range(8):f(i%3//2*s)",
    "for i in range(n,0,-1):f(i) => for i in range(n):f(n-i)",
    "for i in range(n):f(i+1) => for i in range(1,n+1):f(i)",
)
def shift_ranges(program: ParsedSource) -> Iterator[Tree]:
    for loop in loops(program):
        if isinstance(name := loop.target, py.Name) and (span := as_range(loop.items)):
            for other, was in _shifted(loop, span):
                shifted = loop.with_scope(substituted(loop.scope.node, name, was))
                scope = loop.scope.within(shifted.put(name, other.call))
                yield scope.root
                yield scope.put(trees.rewrite(scope.node, _mended))


@trick(
    "a range for a test",
    "for y in range(1,99):y%4or f(y) => for y in range(4,99,4):0 or f(y)",
    "for n in range(9):n>1and f(n) => for n in range(2,9):1and f(n)",
    "[n for n in range(9)if n>1] => [n for n in range(2,9)if 1]",
)
def narrow_ranges(program: ParsedSource) -> Iterator[Tree]:
    """Skip the values that a test refuses. Other tricks then remove what is left of the test."""
    for loop in loops(program):
        span, name, scope = as_range(loop.items), loop.target, loop.scope.node
        if not span or span.step != 1 or (start := integer(span.start)) is None:
            continue
        if isinstance(scope, py.Comprehension) and not isinstance(scope.clauses[-1], py.IfClause):
            continue
        holders = [node for node in trees.walk(scope) if name in node.parts]
        step = math.gcd(*(integer(each.right) or 0 for each in holders if py.is_op(each, "%")))
        for test in dict.fromkeys(holders):
            ways = []
            if bound := fit(test, "X%N"):
                steps = (n for n in {step, integer(bound["N"]) or 1} if n > 1)
                ways = [(Range(number(start + -start % n), span.stop, n), ZERO) for n in steps]
            elif isinstance(test, py.Compare) and (bound := fit(test, "X>N", "X>=N")):
                ways = [(Range(plus(bound["N"], ZERO if "=" in test.op else ONE), span.stop), ONE)]
            for other, known in ways:
                yield loop.with_scope(trees.replace(scope, test, known)).put(name, other.call)
                yield loop.put(name, other.call)
        for skipped in (1, 2) if isinstance(scope, py.For) else ():
            yield loop.put(name, Range(number(start + skipped), span.stop).call)


@trick(
    "items for an index",
    "[a[i]for i in range(9)] => [i for i in a]",
    "[a[i]+a[i+1]for i in range(len(a)-1)] => [i+b for i,b in zip(a,a[1:])]",
    "[a[i]for i in range(len(a)-1,-1,-1)] => [i for i in a[::-1]]",
    "for i in range(1,len(a)):f(a[i-1],c[i]) => for i,b in zip(a,c[1:]):f(i,b)",
)
def zip_items(program: ParsedSource) -> Iterator[Tree]:
    for loop in loops(program):
        span, name, scope = as_range(loop.items), loop.target, loop.scope.node
        if bound := fit(loop.items, "range(len(A))[::-1]", "range(len(A)-1,-1,-1)"):
            turned = loop.with_scope(trees.replace(scope, py.Subscript(bound["A"], name), name))
            yield turned.put(name, code("A[::-1]", **bound))
        if not span or span.step != 1 or integer(span.start) is None:
            continue
        offsets = {}
        for item in trees.find(scope, py.Subscript):
            parts, offset = terms(item.index)
            if parts == {name: 1} and not uses(item.owner, name):
                offsets[item] = offset
        if uses(scope, name) > 1 + uses(scope, *offsets):  # the index is needed for more
            continue
        if not 0 < len(offsets) <= min(_MOST_ZIPPED, len(program.unused)):
            continue
        names = dict[Tree, Tree](zip(offsets, [name, *program.unused], strict=False))
        columns = []
        for item, offset in offsets.items():
            start = plus(span.start, number(offset))
            columns.append(item.owner if start == ZERO else code("A[N:]", A=item.owner, N=start))
        items = py.call("zip", *columns) if columns[1:] else columns[0]
        zipped = loop.with_scope(trees.replace_all(scope, names))
        yield zipped.put(py.one_or_tuple([*names.values()]), items)


@trick(
    "columns for an index",
    "[sum(r[j]for r in m)for j in range(len(m[0]))] => [sum(r for r in j)for j in zip(*m)]",
)
def zip_columns(program: ParsedSource) -> Iterator[Tree]:
    found = loops(program)
    for outer in (each for each in found if as_range(each.items)):
        index, scope = outer.target, outer.scope.node
        for rows in (each for each in found if outer.scope in each.scope.lineage()[:-1]):
            cell = py.Subscript(rows.target, index)
            if uses(scope, index) == 1 + uses(scope, cell) > 1:
                tree = rows.with_scope(trees.replace(rows.scope.node, cell, rows.target)).put(
                    rows.target, index
                )
                inner = outer._replace(place=outer.place.within(tree))
                yield inner.put(index, code("zip(*A)", A=rows.items))


@trick(
    "one range for two",
    "for n in range(1,9):f(d for d in range(1,n+1)) => a=range(1,9)\nfor n in a:f(d for d in a)",
)
def share_ranges(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in program.find(py.For) if program.unused else ():
        name, inner = program.unused[0], trees.walk(loop.body) if as_range(loop.items) else ()
        for other in dict.fromkeys(filter(as_range, inner)):
            shared = filled(loop, {other: name, loop.items: name})
            yield place.put(py.assign(name, loop.items), shared)
