"""A function with a loop or a comprehension, as a lambda that calls itself."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import minus, substituted, terms, tidied
from golfbench.tools.shorten.passes import scans, symbolic, trick
from golfbench.tools.shorten.passes.blocks import expanded, functions, nested
from golfbench.tools.shorten.passes.folding import (
    Folder,
    folded_values,
    spellings,
    variables,
    with_helpers_folded,
)
from golfbench.tools.shorten.passes.iteration import as_range, indexed
from golfbench.tools.shorten.passes.parameters import Recursion, again, variants
from golfbench.tools.shorten.passes.recurrences import of_calls, of_helper, of_table, of_worklist
from golfbench.tools.shorten.passes.restating import bodies
from golfbench.tools.shorten.passes.simplifying import NO_ITEMS, NO_TEXT, NONE
from golfbench.tools.shorten.passes.symbolic import (
    BREAK,
    CONTINUE,
    FALSE,
    TRUE,
    Inexpressible,
    branch,
    evaluated,
    negated,
)
from golfbench.tools.shorten.passes.templates import ONE, ZERO, Values, code, filled, fit, uses
from golfbench.tools.shorten.program import ParsedSource

_MOST_FORKS = 3
_FEWEST_NAMES = 12  # that must be free for new variables
_COUNTS = [f"{owner}count({args})" for owner in ("", "itertools.") for args in ("", "A", "A,B")]
_LOOP = py.Name("#loop")
# What a search gives if it finds something, and if it does not.
_SEARCHES = {"any": (TRUE[0], FALSE[0]), "all": (FALSE[0], TRUE[0])}
# A reduction's first value, and the statement that adds an item to it.
_TOTALS = {
    "sum(A)": (ZERO, "X=X+A"),
    "sum(A,[])": (NO_ITEMS, "X=X+A"),
    "''.join(A)": (NO_TEXT, "X=X+A"),
    "len(A)": (ZERO, "X=X+1"),
    "max(A)": (ZERO, "X=max(X,A)"),
}


class _WhileLoop(NamedTuple):
    """A `while` loop, and the statements that set it up."""

    first: Sequence[Tree]
    test: Tree
    body: Sequence[Tree]


def _stepping(body: Sequence[Tree], step: Tree) -> list[Tree]:
    """The body, with a step at its end and before each `continue`."""
    block = expanded(py.Block(body), lambda each: [step, each] if each == CONTINUE else [each])
    return [*block.statements, step]


def _as_while(loop: py.For | py.While, given: Sequence[Tree], spare: Tree) -> Iterator[_WhileLoop]:
    """`given` are the function's parameters."""
    body = loop.body.statements
    if isinstance(loop, py.While):
        yield _WhileLoop((), loop.test, body)
        return
    if (
        not as_range(loop.items)
        and (bound := fit(loop.items, "range(A,C,B)", *_COUNTS)) is not None
    ):
        steps = _stepping(body, code("X=X+B", X=loop.target, B=bound.get("B", ONE)))
        goes_on = code("X<C", X=loop.target, **bound) if "C" in bound else TRUE[0]
        yield _WhileLoop([py.assign(loop.target, bound.get("A", ZERO))], goes_on, steps)
        return
    index, span, first = indexed(loop.target, loop.items, spare)
    test = py.Compare(index, "<" if span.step > 0 else ">", span.stop)
    steps = _stepping([*first, *body], code("I=I+N", I=index, N=number(span.step)))
    yield _WhileLoop([py.assign(index, span.start)], test, steps)
    # A parameter that sets the number of turns can count them down, from the far end.
    end, length = minus(span.stop, ONE) if span.step > 0 else span.start, span.distance
    for name in given:
        for measure, text in ((name, "X=X-N"), (py.call("len", name), "X=X[:-N]")):
            if terms(length)[0] == {measure: 1}:
                turn = [substituted(each, index, end) for each in (*first, *body)]
                steps = _stepping(turn, code(text, X=name, N=number(abs(span.step))))
                yield _WhileLoop((), tidied(py.Compare(length, ">", ZERO)), steps)
    if (bound := fit(loop.items, "str(A)")) and bound["A"] in given:  # its digits, last first
        digit: Values = {py.call("int", loop.target): code("A%10", **bound)}
        steps = _stepping([filled(each, digit) for each in body], code("A=A//10", **bound))
        yield _WhileLoop((), bound["A"], steps)


def _flattened(loop: _WhileLoop, spare: Tree) -> Iterator[_WhileLoop]:
    """With an inner loop, each turn is one step of either loop."""
    for at, inner in enumerate(loop.body):
        if isinstance(inner, (py.For, py.While)):
            first, test, body = next(_as_while(inner, (), spare))
            # What the inner loop neither changes nor affects can be worked out at each step.
            changed, setup, each_step = variables(py.Block(body)), [*loop.body[:at], *first], []
            while setup and py.is_assign(next_one := setup[0]):
                if uses(next_one, *changed) or uses(next_one.value, next_one.target):
                    break
                each_step.append(setup.pop(0))
            ending = [*loop.body[at + 1 :], *(each_step if setup else ()), *setup]
            block = expanded(py.Block(body), lambda s: [*ending, CONTINUE] if s == BREAK else [s])  # noqa: B023
            if not symbolic.leaves(py.Block(setup)):
                turn = py.If(test, block, py.Block(ending))
                yield _WhileLoop(
                    [*loop.first, *(each_step if setup else ()), *setup],
                    loop.test,
                    [*each_step, turn],
                )
            return
    yield loop


def _recursions(
    given: Sequence[Tree], before: Sequence[Tree], loop: _WhileLoop, rest: Sequence[Tree]
) -> Iterator[Recursion]:
    starts: dict[Tree, Tree] = {}

    def enter(values: Values) -> Tree:
        starts.update(values)
        return _LOOP

    guards = symbolic.result([*before, *loop.first], {}, enter)
    changed = variables(py.Block(loop.body))
    moving = [name for name in given if name in changed]
    state = {
        name: ZERO if start == NONE and not uses(py.Block([*loop.body, *rest]), NONE) else start
        for name, start in starts.items()
        if name not in given and (name in changed or uses(start, *moving))
    }
    known = {name: start for name, start in starts.items() if name not in state}

    def go_on(values: Values) -> Tree:
        return again({n: values.get(n, n) if n in changed else n for n in (*given, *state)})

    def leave(values: Values) -> Tree:
        return symbolic.result(rest, values)

    branches = len([*trees.find(py.Block(loop.body), py.If)])
    for forks in [False, True][: 1 + (0 < branches <= _MOST_FORKS)]:
        body = symbolic.result(loop.body, known, go_on, leave, forks)
        if loop.test not in TRUE:
            body = branch(evaluated(loop.test, known), body, leave(known))
        for each in dict.fromkeys([body, trees.replace(guards, _LOOP, body)]):
            yield Recursion(given, state, each)
    if guards != _LOOP and loop.test not in TRUE:  # a guard may stand for one more turn

        def test_last(values: Values) -> Tree:
            return branch(evaluated(loop.test, values), go_on(values), leave(values))

        yield Recursion(given, state, symbolic.result(loop.body, known, test_last, leave))


def _of_loops(
    given: Sequence[Tree], body: Sequence[Tree], fresh: Sequence[Tree]
) -> Iterator[Recursion]:
    """`body` is lowered."""
    for at, written in enumerate(body):
        if not isinstance(written, (py.For, py.While)):
            continue
        folder = Folder(body, fresh[2:], scans.by_prefix)
        before, rest = folder.without_loops(body[:at]), folder.without_loops(body[at + 1 :])
        loop = trees.mapped(written, folder.in_block)
        if orelse := loop.orelse:
            inside = expanded(loop.body, lambda each: rest if each == BREAK else [each])  # noqa: B023
            loop, rest = py.amended(loop, body=inside), [*orelse.statements, *rest]
        same = [loop, written] if any(trees.find(written.body, py.While)) else [loop]
        for way in (
            way for each in dict.fromkeys(same) for way in _as_while(each, given, fresh[0])
        ):
            for flat in _flattened(way, fresh[1]):
                with contextlib.suppress(Inexpressible):
                    yield from _recursions(given, before, flat, rest)


def _as_loop(value: Tree, total: Tree) -> list[Tree]:
    """Statements that return the value, with a loop for its outermost comprehension."""
    place = next((p for p in Place(value).walk() if isinstance(p.node, py.Comprehension)), None)
    if not place or not isinstance(items := place.node, py.Comprehension):
        return []
    call, (head, *clauses), item = place.holder, items.clauses, items.element
    word = call.name if isinstance(call, py.Call) else ""
    if isinstance(item, py.Pair) or items.brackets == "{}":
        return []
    if word in ("any", "all", "next") or fit(call, "A[0]"):
        early, late = _SEARCHES.get(word) or (item, (fit(call, "next(A,B)") or {}).get("B"))
        if word in _SEARCHES:
            clauses.append(py.IfClause(item if word == "any" else negated(item)))
        loop = nested([head, *clauses], [py.Return(place.parent.put(early))])
        return [*loop, *([py.Return(place.parent.put(late))] if late else [])]
    if (bound := fit(call, *_TOTALS)) and bound["A"] == items:
        start, text = next(way for shape, way in _TOTALS.items() if fit(call, shape))
        place = place.parent
    else:
        start, text = NO_ITEMS, "X=X+[A]"
    loop = nested([head, *clauses], [code(text, X=total, A=item)])
    return [py.assign(total, start), *loop, py.Return(place.put(total))]


def _lambdas(name: Tree, function: Recursion) -> Iterator[Tree]:
    for way in variants(function):
        params = [py.Param("", each, way.state.get(each)) for each in way.names]

        def call(args: Values) -> Tree:
            passed = [*args.items()]
            while passed and way.state.get(passed[-1][0]) == passed[-1][1]:  # noqa: B023
                passed.pop()
            return py.Call(name, [value for _, value in passed])

        for value in spellings(scans.started(way.with_calls(call))[1]):
            yield py.assign(name, py.Lambda(py.Params(params), value))


_Reader = Callable[[py.Def, Sequence[Tree]], Iterator[Recursion]]


def _recursive(program: ParsedSource, read: _Reader) -> Iterator[Tree]:
    for place, function in with_helpers_folded(program):
        params = function.params.items
        is_plain = len({each.name for each in params if not each.stars}) == len(params)
        for way in (
            read(function, program.unused) if is_plain and program.unused[_FEWEST_NAMES:] else ()
        ):
            with contextlib.suppress(Inexpressible):
                yield from map(place.put, _lambdas(function.name, way))


def _parameters(function: py.Def) -> tuple[list[Tree], list[py.Assign]]:
    """Those without a default, and assignments for the others."""
    items = function.params.items
    defaults = [py.assign(each.name, each.default) for each in items if each.name and each.default]
    return function.params.names[: len(items) - len(defaults)], defaults


def _of_statements(function: py.Def, fresh: Sequence[Tree]) -> Iterator[Recursion]:
    given, defaults = _parameters(function)
    for body in () if uses(function.body, function.name) else bodies(function):
        yield from _of_loops(given, [*defaults, *body], fresh)


def _of_value(function: py.Def, fresh: Sequence[Tree]) -> Iterator[Recursion]:
    """From the one expression that the function's statements make."""
    given, defaults = _parameters(function)
    has_loop = any(isinstance(each, (py.For, py.While)) for each in function.body.statements)
    for body in bodies(function):
        for _, value in folded_values(body, fresh[3:]):
            if uses(value, function.name):
                with contextlib.suppress(Inexpressible):
                    calls = of_calls(function.name, py.Lambda(function.params, value))
                    state = {each.target: each.value for each in defaults}
                    yield from [Recursion(given, state, calls)] * bool(state)
            elif not has_loop or any(trees.find(value, py.Slice)):
                for each in spellings(value)[:1]:
                    unfolded = [*defaults, *_as_loop(each, fresh[2])]
                    yield from _of_loops(given, unfolded, [*fresh[:2], *fresh[-9:]])


@trick(
    "recursion for a loop",
    "def f(n):\n t=0\n while n>1:n//=2;t+=1\n return t => f=lambda n:1+f(n//2)if n>1else 0",
    "def f(n):\n a=b=1\n for i in range(n):a,b=b,a*b+1\n return a"
    " => f=lambda n,a=1,b=1:f(n-1,b,a*b+1)if n>0else a",
    "def f(n):\n r=[];d=2\n while n>1:\n  while n%d<1:r+=d,;n//=d\n  d+=1\n return r"
    " => f=lambda n,d=2:([d]+f(n//d,d)if n%d<1else f(n,d+1))if n>1else[]",
    "def f(n):\n r=[n]\n while n>1:n//=2;r.append(n)\n return r"
    " => f=lambda n:[n]+f(n//2)if n>1else[n]",
    "def f(s):\n t=''\n for c in s:t=c+t\n return t => f=lambda s:f(s[1:])+s[0]if s else''",
    "def f(a):\n t=0\n for x in a:t=t*3+x\n return t => f=lambda a:f(a[:-1])*3+a[-1]if a else 0",
    structural=True,
)
def recurse(program: ParsedSource) -> Iterator[Tree]:
    return _recursive(program, _of_statements)


@trick(
    "recursion for a comprehension",
    "f=lambda a:[a[i:i+2]for i in range(0,len(a),2)] => f=lambda a:[a[:2]]+f(a[2:])if a else[]",
    "f=lambda s,i=0:s[i]+f(s,i+2)if i<len(s)else'' => f=lambda s:s[0]+f(s[2:])if s else''",
    structural=True,
)
def unfold(program: ParsedSource) -> Iterator[Tree]:
    return _recursive(program, _of_value)


@trick(
    "recursion for a table",
    "def f(n):\n t=[1]*(n+1)\n for i in range(2,n+1):t[i]=t[i-1]+t[i//2]\n return t[n]"
    " => f=lambda n:f(n-1)+f(n//2)if n>1else 1",
    "def f(n):\n t=[1,1]\n while len(t)<n:t.append(t[-1]+t[-2]*3)\n return t[-1]"
    " => f=lambda n:f(n-1)+f(n-2)*3if n>2else 1",
    structural=True,
)
def untabulate(program: ParsedSource) -> Iterator[Tree]:
    return _recursive(program, of_table)


@trick(
    "recursion for a list of work",
    "def f(a):\n t=0;q=[a]\n while q:\n  x=q.pop()\n  if x*0==0:t+=x\n  else:q.extend(x)\n return t"
    " => f=lambda a:a if a*0==0else sum(f(b)for b in a)",
    structural=True,
)
def visit_by_calls(program: ParsedSource) -> Iterator[Tree]:
    return _recursive(program, of_worklist)


@trick(
    "one function for a helper and its caller",
    "def g(n,k):return n<k or g(n-k,k+1)*k\ndef f(m):return g(m,1)"
    " => f=lambda m,b=1:m<b or f(m-b,b+1)*b",
    "def f(s):\n def g(i):return s[i]+g(i+2)if i<len(s)else 0\n return g(0)"
    " => f=lambda s:s[0]+f(s[2:])if s else 0",
    structural=True,
)
def merge_helpers(program: ParsedSource) -> Iterator[Tree]:
    for place, helper in functions(program):
        if uses(helper.body, helper.name) and len(program.unused) > _FEWEST_NAMES:
            rest = dataclasses.replace(program, tree=expanded(program.tree, _dropping(place.node)))
            for home, caller in functions(rest):
                for way in of_helper(caller, helper, program.unused):
                    with contextlib.suppress(Inexpressible):
                        yield from map(home.put, _lambdas(caller.name, way))


def _dropping(statement: Tree) -> Callable[[Tree], list[Tree]]:
    return lambda each: [] if each == statement else [each]
