"""Tricks that count another way: `for`, `while` and `exec` for one another, and shifted ranges."""

import math
from collections.abc import Iterator, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import integer, number, substituted, terms
from golfbench.tools.shorten.catalogue.matching import MIRRORED
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import plain
from golfbench.tools.shorten.passes.templates import (
    ONE,
    ZERO,
    bounds,
    code,
    filled,
    fit,
    loops,
    minus,
    plus,
    statements,
    string,
    uses,
)
from golfbench.tools.shorten.program import ParsedSource

_MOST_ZIPPED = 4


def span(start: Tree, stop: Tree, step: int = 1) -> Tree:
    given = [start, stop, number(step)] if step != 1 else [stop] if start == ZERO else [start, stop]
    return "call", ("name", "range"), *given


def _stops(test: Tree, name: Tree, step: int) -> Iterator[Tree]:
    """Where a range must stop, to go on while the test holds."""
    if test == name:
        yield ZERO
    if test[0] != "cmp" or len(test) != 4 or not uses(test, name) or test[2] not in MIRRORED:
        return
    left, symbol, limit = test[1:] if uses(test[1], name) else (test[3], MIRRORED[test[2]], test[1])
    if left in (code("X*X", X=name), code("X**2", X=name)):
        yield code("int(A**.5)+1", A=limit)
    elif left == name:
        if any(
            n[0] == "attr" or n[:2] in (("bin", "/"), ("bin", "**")) for _, n in trees.walk(limit)
        ):
            limit = code("int(A)", A=limit)
        yield plus(limit, number(1 if step > 0 else -1)) if symbol in ("<=", ">=") else limit


def counted(loop: Tree, before: Sequence[Tree]) -> Iterator[list[Tree]]:
    """The statements before a `while` that counts, and then a `for` in its place."""
    _, test, body, other = loop
    if bound := fit(test, "len(X)<A"):  # one item is added each time
        for first in (
            s[2] for s in before if s[:2] == ("assign", bound["X"]) and s[2][0] == "list"
        ):
            times = minus(bound["A"], number(len(first) - 1))
            yield [*before, ("loop", ("name", "_"), span(ZERO, times), body, other)]
    for at, statement in enumerate(map(plain, body[1:]), 1):
        if not fit(statement, "X=A"):
            continue
        name = statement[1]
        parts, step = terms(statement[2])
        if parts != {name: 1} or not step:
            continue
        start, kept = name, list(before)
        for index in range(len(kept) - 1, -1, -1):
            if kept[index][0] == "assign" and name in kept[index][1:-1]:
                start, rest = kept[index][-1], tuple(p for p in kept[index][:-1] if p != name)
                kept[index : index + 1] = [(*rest, start)] * (len(rest) > 1)
                break
        later = substituted(("block", *body[at + 1 :]), name, plus(name, number(step)))
        tables = [n[1] for _, n in trees.walk(body) if n[0] == "sub" and n[2] == name]
        stops = [*_stops(test, name, step)] or [code("len(A)", A=table) for table in tables[:1]]
        for stop in stops:
            yield [*kept, ("loop", name, span(start, stop, step), body[:at] + later[1:], other)]


@trick(
    "a for loop for a while",
    "i=1\nwhile i<=n:f(i);i+=1 => for i in range(1,n+1):f(i)",
    "r=[]\nwhile len(r)<n:r+=f(), => r=[]\nfor _ in range(n):r+=f(),",
    "while n:n-=1;f(n) => for n in range(n,0,-1):f(n-1)",
)
def count_with_ranges(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in statements(program, "while"):
        block, at = trees.at(program.tree, place[:-1]), place[-1]
        for new in counted(loop, block[1:at]):
            yield program.put(place[:-1], ("block", *new, *block[at + 1 :]))


def _repeated(program: ParsedSource, body: Tree, times: Tree) -> Iterator[Tree]:
    for text in program.quoted(body):
        lines = code("S*A", S=string(text + ("\n" if "\n" in text else ";")), A=times)
        yield ("exec", lines) if program.version[0] == 2 else ("expr", code("exec(A)", A=lines))


@trick(
    "a counter for a range",
    "for i in range(1,n):f(i) => i=1\nwhile i<n:f(i);i+=1",
    "for i in range(4,41,4):f(i) => i=0;exec('i+=4;f(i);'*10)",
    "for i in range(n):f() => while n:f();n-=1",
    "for i in range(1,n+1):f(i) => while n:f(n);n-=1",
)
def count_with_variables(program: ParsedSource) -> Iterator[Tree]:
    for place, (_, name, items, body, other) in statements(program, "loop"):
        if name[0] != "name" or other or not (found := bounds(items)):
            continue
        start, stop, step = found
        move = "aug", "+" if step > 0 else "-", name, number(abs(step))
        length = minus(stop, start) if step > 0 else minus(start, stop)
        times = (
            length
            if abs(step) == 1
            else code("(A+N)//M", A=length, N=number(abs(step) - 1), M=move[3])
        )
        for shift, steps in ((0, (*body, move)), (step, ("block", move, *body[1:]))):
            first = "assign", name, minus(start, number(shift))
            test = "cmp", name, "<" if step > 0 else ">", minus(stop, number(shift))
            yield program.put(place, first, ("while", test, steps, None))
            yield from (program.put(place, first, e) for e in _repeated(program, steps, times))
        if not uses(body, name):
            yield from (program.put(place, each) for each in _repeated(program, body, times))
        if times[0] == "name":  # it counts itself down, so the order is reversed
            steps = substituted(body, name, minus(stop, number(step)))
            yield program.put(place, ("while", times, (*steps, ("aug", "-", times, ONE)), None))


def _mended(node: Tree) -> Tree:
    """A test that a shifted variable is a multiple, without the shift."""
    if node[:2] == ("bin", "*") and node[3][:2] == ("bin", "//"):
        return *node[:2], node[3], node[2]
    if node[0] == "cmp" and (bound := fit(node, "(A+1)%N<1", "(A+1)%N==0", "-~A%N<1")):
        return code("A%N//(N-1)", **bound)
    return node


@trick(
    "shift or reverse a range",
    "for i in range(1,n+1):f(i-1) => for i in range(n):f(i)",
    "for i in range(1,9):f(s*(i%3<1)) => for i in range(8):f(i%3//2*s)",
    "for i in range(n,0,-1):f(i) => for i in range(n):f(n-i)",
    "for i in range(n):f(i+1) => for i in range(1,n+1):f(i)",
)
def shift_ranges(program: ParsedSource) -> Iterator[Tree]:
    for place, node, scope in loops(program):
        if node[1][0] != "name" or not (found := bounds(node[2])):
            continue
        name, (start, stop, step) = node[1], found
        ways = []
        if abs(step) == 1 and (start != ZERO or step < 0):
            length = minus(stop, start) if step > 0 else minus(start, stop)
            sign, back = (plus, minus) if step > 0 else (minus, plus)
            last = minus(stop, number(step))
            ways = [(span(ZERO, length), was) for was in (sign(start, name), back(last, name))]
            ways += [(span(plus(stop, ONE), plus(start, ONE)), name)] * (step < 0)
        elif start != ZERO or step != 1:
            length = code(
                "(A-N)//M+1", A=minus(stop, start), N=number(step // abs(step)), M=number(step)
            )
            ways = [(span(ZERO, length), plus(code("X*N", X=name, N=number(step)), start))]
        elif node[0] == "loop":
            ways = [(span(ONE, plus(stop, ONE)), minus(name, ONE))]
            ways += [(span(ZERO, stop), minus(minus(stop, ONE), name))]
        for items, was in ways:
            tree = program.put(scope, substituted(trees.at(program.tree, scope), name, was))
            tree = trees.put(trees.put(tree, (*place, 1), name), (*place, 2), items)
            yield tree
            yield trees.put(tree, scope, trees.rewrite(trees.at(tree, scope), _mended))


@trick(
    "a range for a test",
    "for y in range(1,99):y%4or f(y) => for y in range(4,99,4):0 or f(y)",
    "for n in range(9):n>1and f(n) => for n in range(2,9):1and f(n)",
    "[n for n in range(9)if n>1] => [n for n in range(2,9)if 1]",
)
def narrow_ranges(program: ParsedSource) -> Iterator[Tree]:
    """Skip the values that a test refuses. Other tricks then remove what is left of the test."""
    for place, node, scope in loops(program):
        if not (found := bounds(node[2])) or found[2] != 1 or (start := integer(found[0])) is None:
            continue
        name, inside = node[1], trees.at(program.tree, scope)
        parts = [part for _, part in trees.walk(inside) if name in part]
        for part in dict.fromkeys(parts) if node[0] == "loop" or inside[-1][0] == "when" else ():
            if bound := fit(part, "X%N"):
                step = math.gcd(*(integer(p[3]) or 0 for p in parts if p[:2] == ("bin", "%")))
                ways = [
                    (span(number(start + -start % n), found[1], n), ZERO)
                    for n in {step, integer(bound["N"]) or 1}
                    if n > 1
                ]
            elif bound := fit(part, "X>N", "X>=N"):
                ways = [(span(plus(bound["N"], number(int("=" not in part[2]))), found[1]), ONE)]
            else:
                continue
            for items, known in ways:
                tree = program.put(scope, trees.replace(inside, part, known))
                yield trees.put(tree, (*place, 2), items)
                yield program.put((*place, 2), items)
        for skipped in (1, 2) if node[0] == "loop" else ():
            yield program.put((*place, 2), span(number(start + skipped), found[1]))


@trick(
    "zip for an index",
    "[a[i]+a[i+1]for i in range(len(a)-1)] => [i+b for i,b in zip(a,a[1:])]",
    "for i in range(1,len(a)):f(a[i-1],c[i]) => for i,b in zip(a,c[1:]):f(i,b)",
)
def zip_items(program: ParsedSource) -> Iterator[Tree]:
    for place, node, scope in loops(program):
        if not (found := bounds(node[2])) or found[2] != 1 or integer(found[0]) is None:
            continue
        name, inside = node[1], trees.at(program.tree, scope)
        subs = (n for _, n in trees.walk(inside) if n[0] == "sub" and not uses(n[1], name))
        items = list(dict.fromkeys(n for n in subs if terms(n[2])[0] == {name: 1}))
        if uses(inside, name) > 1 + uses(inside, *items):  # the index is needed for more
            continue
        if not 1 < len(items) <= min(_MOST_ZIPPED, len(program.unused)):
            continue
        names = dict(zip(items, [name, *(("name", n) for n in program.unused)], strict=False))
        starts = [plus(found[0], number(terms(item[2])[1])) for item in items]
        columns = [
            item[1] if start == ZERO else code("A[N:]", A=item[1], N=start)
            for item, start in zip(items, starts, strict=True)
        ]
        tree = program.put(scope, trees.rewrite(inside, lambda n, new=names: new.get(n, n)))  # type: ignore[misc]
        tree = trees.put(tree, (*place, 1), ("tuple", *names.values()))
        yield trees.put(tree, (*place, 2), ("call", ("name", "zip"), *columns))


@trick(
    "one range for two",
    "for n in range(1,9):f(d for d in range(1,n+1)) => a=range(1,9)\nfor n in a:f(d for d in a)",
)
def share_ranges(program: ParsedSource) -> Iterator[Tree]:
    for place, loop in statements(program, "loop"):
        inner = {node for _, node in trees.walk(loop[3]) if bounds(node)} if bounds(loop[2]) else ()
        for other in sorted(inner, key=str) if program.unused else ():
            name = "name", program.unused[0]
            shared = filled(loop, {other: name, loop[2]: name})
            yield program.put(place, ("assign", name, loop[2]), shared)
