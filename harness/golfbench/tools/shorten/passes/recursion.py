"""A function with a loop, as a lambda that calls itself."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import number, substituted, terms, tidied
from golfbench.tools.shorten.passes import symbolic, trick
from golfbench.tools.shorten.passes.counting import counted
from golfbench.tools.shorten.passes.folding import without_loops
from golfbench.tools.shorten.passes.symbolic import Inexpressible, evaluated
from golfbench.tools.shorten.passes.templates import (
    ONE,
    ZERO,
    Values,
    bounds,
    code,
    filled,
    fit,
    minus,
    statements,
    uses,
)
from golfbench.tools.shorten.program import ParsedSource

_AGAIN = "name", "?"  # in place of the function's name, while its arguments are not settled
_MOST_FORKS = 3


class _Loop(NamedTuple):
    """A `while` loop, and the statements that set it up."""

    first: Sequence[Tree]
    test: Tree
    body: Sequence[Tree]


def _as_while(loop: Tree, given: list[Tree]) -> Iterator[_Loop]:
    """`given` are the function's parameters."""
    if loop[0] == "while":
        yield _Loop((), loop[1], without_loops(loop[2])[1:])
        if (inner := loop[2][1:2]) and inner[0][0] == "while":  # one step of either loop
            branch = "if", *inner[0][1:3], ("block", *loop[2][2:])
            yield _Loop((), loop[1], [branch])
        return
    name, items, body = loop[1], loop[2], without_loops(loop[3])
    if found := bounds(items):
        start, stop, step = found
        test = "cmp", name, "<" if step > 0 else ">", stop
        move = "aug", "+", name, number(step)
        yield _Loop([("assign", name, start)], test, (*body[1:], move))
        length = minus(stop, start) if step > 0 else minus(start, stop)
        for counter in (each for each in given if terms(length)[0] == {each: 1}):
            end = minus(stop, ONE) if step > 0 else start  # the parameter counts itself down
            test = counter if length == counter else tidied(("cmp", length, ">", ZERO))
            steps = *substituted(body, name, end)[1:], ("aug", "-", counter, number(abs(step)))
            yield _Loop((), test, steps)
    elif items in given:
        first, rest = code("X=A[0]", X=name, A=items), code("A=A[1:]", A=items)
        yield _Loop((), items, (first, *body[1:], rest))
    elif items in [("call", ("name", "str"), each) for each in given]:  # its digits, last first
        digits = filled(body, {code("int(X)", X=name): code("A%10", A=items[2])})
        yield _Loop((), items[2], (*digits[1:], code("A//=10", A=items[2])))


def _adding_first(block: Tree) -> Tree:
    """`r=[x]` and a loop that ends by adding x, as a loop that starts by adding it."""
    for at, loop in enumerate(block[1:], 1):
        if loop[0] in ("while", "loop") and (bound := fit(symbolic.plain(loop[-2][-1]), "X=X+[A]")):
            first, add = code("X=[A]", **bound), loop[-2][-1]
            if first in block[:at]:
                head = (code("X=[]", **bound) if each == first else each for each in block[:at])
                turned = *loop[:-2], ("block", add, *loop[-2][1:-1]), loop[-1]
                return *head, turned, add, *block[at + 1 :]
    return block


def _lambdas(definition: Tree, at: int, loop: _Loop) -> Iterator[Tree]:
    _, function, slots, block = definition
    given, before = [slot[2] for slot in slots[1:]], [*block[1:at], *loop.first]
    guards = [each for each in before if symbolic.leaves(each)]
    starts = symbolic.after([each for each in before if each not in guards], {})
    changed = {
        ("name", name) for name in trees.bound_names(("block", *map(symbolic.plain, loop.body)))
    }
    # A copy of a parameter is that parameter, and what the loop leaves alone is its value.
    known = {n: v for n, v in starts.items() if n not in changed or v in given}
    known |= {n: known[v] for n, v in starts.items() if v in known}
    state = {name: value for name, value in starts.items() if name not in known}
    if any(name in given or uses(value, *given) for name, value in state.items()):
        raise Inexpressible
    names, rest = [*given, *state], filled(("block", *block[at + 1 :]), known)[1:]

    def again(values: Values) -> Tree:
        return "call", _AGAIN, *(values.get(name, name) for name in names)

    def leave(values: Values) -> Tree:
        return symbolic.result(without_loops(("block", *rest))[1:], values)

    test, *body = filled(("block", loop.test, *loop.body), known)[1:]
    branches = sum(node[0] == "if" for _, node in trees.walk(("block", *body)))
    ways = []
    for forks in [False, True][: 1 + (0 < branches <= _MOST_FORKS)]:
        step = symbolic.result(body, {}, again, leave, forks)
        if test in symbolic.TRUE:
            ways.append((step, state))
        else:
            whole = "ifelse", step, test, leave({})
            ways += [(whole, state), *_without_totals(whole, names, state)]
    for value, kept in ways:
        defaults = (("param", "", *pair) for pair in kept.items())
        for tests in [guards] * bool(guards) + [[]]:
            guarded = symbolic.result([*tests, ("return", value)], {})
            for each in _spellings(trees.replace(guarded, _AGAIN, function)):
                yield "assign", function, ("lambda", (*slots, *defaults), each)


def _without_totals(
    whole: Tree, names: list[Tree], state: dict[Tree, Tree]
) -> Iterator[tuple[Tree, dict[Tree, Tree]]]:
    """Let the calls return a total, in place of passing it on."""
    _, step, test, last = whole
    for at, name in enumerate(names, 2):
        for turned in (False, True) if name in state else ():  # calls return in the opposite order

            def outside(node: Tree, at: int = at, name: Tree = name, turned: bool = turned) -> Tree:
                if node[:2] != ("call", _AGAIN) or uses(new := node[at], name) != 1:
                    return node
                new = (*new[:2], new[3], new[2]) if turned and new[0] == "bin" else new
                return filled(new, {name: node[:at] + node[at + 1 :]})

            if not uses(("block", way := trees.rewrite(step, outside), test), name):
                kept = {other: value for other, value in state.items() if other != name}
                is_turned = last == code("X[::-1]", X=name)
                end = state[name] if is_turned else evaluated(last, {name: state[name]})
                yield ("ifelse", way, test, end), kept


def _spellings(value: Tree) -> Iterator[Tree]:
    yield value
    if value[0] == "ifelse":
        _, step, test, end = value
        yield code("A and B" if end in symbolic.EMPTY else "A and B or C", A=test, B=step, C=end)
        if end == ONE:
            yield "bool", "or", symbolic.negated(test), step
        if end in symbolic.EMPTY[1:3]:
            yield code("A and B or C", A=test, B=step, C=end)


@trick(
    "recursion for a loop",
    "def f(n):\n t=0\n while n>1:n//=2;t+=1\n return t => f=lambda n:n>1and f(n//2)+1",
    "def f(n):\n a=b=1\n for i in range(n):a,b=b,a*b+1\n return a"
    " => f=lambda n,a=1,b=1:f(n-1,b,a*b+1)if n else a",
    "def f(n):\n t=1\n for i in range(1,n+1):t*=i\n return t => f=lambda n:f(n-1)*n if n else 1",
    "def f(n):\n r=[];d=2\n while n>1:\n  while n%d<1:r+=d,;n//=d\n  d+=1\n return r"
    " => f=lambda n,d=2:([d]+f(n//d,d)if n%d<1else f(n,d+1))if n>1else[]",
    "def f(n):\n r=[n]\n while n>1:n//=2;r.append(n)\n return r"
    " => f=lambda n:[n]+f(n//2)if n>1else[n]",
    "def f(s):\n t=''\n for c in s:t=c+t\n return t => f=lambda s:s and f(s[1:])+s[0]",
)
def recurse(program: ParsedSource) -> Iterator[Tree]:
    for place, written in statements(program, "def"):
        node = *written[:3], _adding_first(written[3])
        given = [slot[2] for slot in node[2][1:]]
        for at, loop in enumerate(node[3][1:], 1):
            if loop[0] in ("while", "loop") and not loop[-1] and all(given):
                ways = [*_as_while(loop, given)]
                if loop[0] == "while" and fit(loop[1], "len(X)<A"):
                    counts = counted(loop, node[3][1:at])
                    ways += [way for *_, count in counts for way in _as_while(count, given)]
                for way in ways:
                    with contextlib.suppress(Inexpressible):
                        yield from (program.put(place, new) for new in _lambdas(node, at, way))
