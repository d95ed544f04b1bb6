"""Rid a recursive function of parameters: counters, and totals that it passes on."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer, minus, plus, substituted, terms, tidied
from golfbench.tools.shorten.passes.reductions import as_update
from golfbench.tools.shorten.passes.simplifying import (
    BACKWARDS,
    NO_ITEMS,
    NONE,
    empty_like,
    neat,
    simplified,
)
from golfbench.tools.shorten.passes.symbolic import (
    Inexpressible,
    evaluated,
    factored,
    in_order,
    outcomes,
    with_outcomes,
)
from golfbench.tools.shorten.passes.templates import ZERO, Values, code, filled, fit, uses

AGAIN = py.Name("#again")  # in place of the function's name
_MOST_VARIANTS, _MOST_PARAMETERS = 12, 6
# Functions of a sequence that can be applied to each piece of it instead.
_PIECEWISE = ("join", "len", "sum", "int", "list", "tuple", "set", "str")

Arguments = dict[Tree, Tree]


class Recursion(NamedTuple):
    given: Sequence[Tree]
    state: Values  # the further parameters, with first values that may use the given ones
    body: Tree  # each call in it has an argument for every parameter

    @property
    def names(self) -> list[Tree]:
        return [*self.given, *self.state]

    def calls(self) -> list[Arguments]:
        found = (each for each in trees.find(self.body, py.Call) if each.function == AGAIN)
        return [dict(zip(self.names, each.args, strict=True)) for each in found]

    def with_calls(self, change: Callable[[Arguments], Tree]) -> Tree:
        def visit(node: Tree) -> Tree:
            if isinstance(node, py.Call) and node.function == AGAIN:
                return change(dict(zip(self.names, node.args, strict=True)))
            return node

        return trees.rewrite(self.body, visit)

    def without(self, name: Tree) -> "Recursion":
        body = self.with_calls(lambda args: again({n: v for n, v in args.items() if n != name}))
        return Recursion(self.given, {n: v for n, v in self.state.items() if n != name}, body)

    def pruned(self) -> "Recursion":
        """Without the parameters that are only passed on."""
        outside = self.with_calls(lambda args: py.Tuple([args[name] for name in self.given]))
        live, calls = [name for name in self.state if uses(outside, name)], self.calls()
        for name in live:
            passed = py.Tuple([args[name] for args in calls])
            live += [each for each in self.state if uses(passed, each) and each not in live]
        for name in self.state:
            self = self if name in live else self.without(name)
        return self


def again(args: Values) -> Tree:
    return py.Call(AGAIN, [*args.values()])


def variants(function: Recursion) -> Iterator[Recursion]:
    """The function with more or fewer of its parameters, all of which have constant defaults."""
    ways = [function := function.pruned(), *_without_first_items(function)]
    if len(function.state) > _MOST_PARAMETERS:
        return
    for name in function.state:
        ways += [new for way in ways if name in way.state for new in _frozen(way, name)]
        del ways[_MOST_VARIANTS:]
    ways += [new for way in ways for name in way.state for new in _returned(way, name)]
    ways.sort(key=lambda each: len(each.state))
    grounded = (each for way in ways for each in _grounded(way))
    for way in (
        *itertools.islice(grounded, _MOST_VARIANTS),
        *itertools.islice(_grounded(function), 4),
    ):
        yield functools.reduce(_shifted, way.state, way)


def _shifted(function: Recursion, name: Tree) -> Recursion:
    """A number that is mostly used as `k+1` starts one higher instead."""
    sums = [each for each in trees.find(function.body, py.BinOp) if terms(each)[0] == {name: 1}]
    if integer(start := function.state[name]) is None or len(sums) < 2:
        return function
    shift = py.number(terms(sums[0])[1])
    body = function.with_calls(lambda args: again({**args, name: plus(args[name], shift)}))
    body = substituted(body, name, minus(name, shift))
    if len([*trees.walk(body)]) >= len([*trees.walk(function.body)]):
        return function
    return Recursion(function.given, {**function.state, name: plus(start, shift)}, body)


# A counter stays at its first value, and the data moves instead: `a[i]` is `a[0]` of `a[1:]`.


def _frozen(function: Recursion, name: Tree) -> Iterator[Recursion]:
    given, start = function.given, function.state[name]
    if empty_like(start) not in (None, ZERO):
        return
    owners: dict[Tree, int] = {}  # with the counter's sign in the index
    limits: dict[Tree, int] = {}  # and in the comparison with this parameter
    for node in trees.walk(function.body):
        if isinstance(node, py.Subscript) and uses(node.index, name):
            if uses(node.owner, *given) == 1 and not uses(node.owner, *function.state):
                owners.setdefault(node.owner, terms(node.index)[0].get(name, 1))
        elif isinstance(node, py.Compare) or py.is_op(node, "-", "//"):
            assert isinstance(node, (py.Compare, py.BinOp))
            parts = terms(py.BinOp("-", node.left, node.right))[0]
            for other in given if name in parts else ():
                if other in parts:
                    limits.setdefault(other, -parts[name] * parts[other])
                elif py.call("len", other) in parts:
                    limits.setdefault(py.call("len", other), 1)
    for moved in [owners] if owners else [{limit: sign} for limit, sign in limits.items()]:
        with contextlib.suppress(Inexpressible):
            yield from _moving(function, name, moved, bool(owners))


def _moving(
    function: Recursion, name: Tree, moved: dict[Tree, int], is_index: bool
) -> Iterator[Recursion]:
    start = function.state[name]
    holders = {each: next(p for p in function.given if uses(each, p)) for each in moved}

    def change(args: Arguments) -> Tree:
        try:
            op, step, _ = as_update(args[name], name, ZERO)
        except Inexpressible:
            if not is_index:
                raise
            op, step = "+", minus(args[name], name)
        for each, sign in moved.items() if op else ():
            holder = holders[each]
            data = filled(each, {holder: args[holder]})
            args[holder] = _moved(args[holder], data, op, step, sign, is_index)
        return again(args)

    body, near = function.with_calls(change), [*holders.values()]

    def is_near(node: Tree) -> bool:
        return isinstance(node, (py.Subscript, py.Compare)) and bool(uses(node, *near))

    def partly(node: Tree) -> Tree:
        return substituted(node, name, start) if is_near(node) else trees.mapped(node, partly)

    wholly = function._replace(body=body).without(name)
    yield wholly._replace(body=simplified(substituted(wholly.body, name, start)))
    if name in (kept := function._replace(body=simplified(partly(body))).pruned()).state:
        yield kept


def _moved(passed: Tree, data: Tree, op: str, step: Tree, sign: int, is_index: bool) -> Tree:
    """The argument that makes up for a step of the counter."""
    if bound := fit(data, "len(A)"):
        data, is_index = bound["A"], True
    if op == "*" and not is_index:
        return py.BinOp("//", passed, step)
    if op != "+":
        raise Inexpressible
    if not is_index:
        return tidied(py.BinOp("-" if sign > 0 else "+", passed, factored(step)))
    if (count := integer(step)) is not None and count * sign < 0:
        return neat(code("A[:N]", A=data, N=py.number(-abs(count))))
    return neat(code("A[B:]", A=data, B=step if count is None else py.number(abs(count))))


# A total is returned, and not passed on: `f(n,t+1)` is `1+f(n)`.


def _returned(function: Recursion, name: Tree) -> Iterator[Recursion]:
    ends = [each for each in outcomes(function.body) if not _is_call(each)]
    ends = [each for each in ends if uses(each, name)]
    if not ends or uses(py.Tuple(ends), AGAIN):
        return
    for wrapped in (_piecewise, _folded):
        with contextlib.suppress(Inexpressible):
            yield _wrapping(function, name, ends[0], wrapped)


def _is_call(node: Tree) -> bool:
    return isinstance(node, py.Call) and node.function == AGAIN


_Wrap = Callable[[Recursion, Tree, Tree, Arguments], Tree]


def _wrapping(function: Recursion, name: Tree, end: Tree, wrapped: _Wrap) -> Recursion:
    def change(outcome: Tree) -> Tree:
        if not isinstance(outcome, py.Call) or not _is_call(outcome):
            value = evaluated(outcome, {name: function.state[name]})
            return ZERO if value in (NONE, code("int('')")) else value
        args = dict(zip(function.names, outcome.args, strict=True))
        return outcome if args[name] == name else wrapped(function, name, end, args)

    return function._replace(body=with_outcomes(function.body, change)).pruned()


def _piecewise(function: Recursion, name: Tree, end: Tree, args: Arguments) -> Tree:
    """The call, joined to what this turn adds. `end` is what the function returns at last."""
    start, hole, is_turned = function.state[name], Place(end), False
    while uses(hole.node, name):
        match hole.node:
            case py.Call(_, [_]) as call if call.name in _PIECEWISE:
                hole = hole.children()[1]
            case py.Subscript(_, index) if index == BACKWARDS:
                hole, is_turned = hole.children()[0], not is_turned
            case _:
                break
    op, piece, in_front = as_update(args[name], name, empty_like(start) or ZERO)
    if op not in ("+", "|"):
        raise Inexpressible
    if uses(start, *function.given) and piece == simplified(filled(start, args)):
        piece = start  # the loop adds what the next turn would have begun with
    piece = with_outcomes(piece, lambda each: simplified(hole.put(each)))
    parts = [piece, again(args)][:: -1 if in_front != is_turned else 1]
    if py.is_call(end, "int"):
        return code("A*10+B", A=parts[0], B=parts[1])
    if isinstance(end, py.Call) and end.name == "join":
        parts.insert(1, Place(end.function).children()[0].node)
    return simplified(py.joined("+" if py.is_call(end, "len") else op, parts))


def _folded(function: Recursion, name: Tree, end: Tree, args: Arguments) -> Tree:
    """The turn's work on the result of the call, so the turns are taken in the opposite order."""
    if uses(py.Tuple([value for other, value in args.items() if other != name]), name):
        raise Inexpressible
    new, call = factored(args[name]), again({**args, name: name})
    places = [each for each in in_order(Place(new)) if each.node == name]
    if not places:
        raise Inexpressible
    if len(places) > 1:
        new = trees.replace(new, name, kept := py.Name(f"#scan{trees.names(name)[0]}"))
        call = py.Walrus(kept, call)
    new = places[0].within(new).put(call)
    return filled(end, {name: new}) if fit(end, "X%N") else new


# A default argument cannot use another parameter.


def _without_first_items(function: Recursion) -> Iterator[Recursion]:
    """A list that starts as `[n]` starts empty instead, and `n` is always its last item."""
    for name, start in function.state.items():
        if (bound := fit(start, "[A]")) and (last := bound["A"]) in function.given:

            def change(args: Arguments) -> Tree:
                ends = {last: "A[-1]", name: "A[:-1]"}  # noqa: B023
                return again(args | {n: neat(code(t, A=args[name])) for n, t in ends.items()})  # noqa: B023

            whole = function._replace(
                body=evaluated(function.body, {name: code("X+[A]", X=name, A=last)})
            )
            yield Recursion(
                function.given, {**function.state, name: NO_ITEMS}, whole.with_calls(change)
            )


def _grounded(function: Recursion) -> Iterator[Recursion]:
    for name, start in function.state.items():
        if uses(start, *function.given):
            for way in _without_start(function, name):
                yield from _grounded(way)
            return
    yield function


def _without_start(function: Recursion, name: Tree) -> Iterator[Recursion]:
    start, calls = function.state[name], function.calls()
    source = next(each for each in function.given if uses(start, each))

    def restarted(value: Tree, argument: Callable[[Tree], Tree] = lambda new: new) -> Recursion:
        body = function.with_calls(lambda args: again({**args, name: argument(args[name])}))
        return Recursion(
            function.given, {**function.state, name: ZERO}, evaluated(body, {name: value})
        )

    parts, constant = terms(start)
    if all(args[source] == source for args in calls) and not fit(start, "len(A)+B", "A[N]"):
        # The parameter takes the variable's place, as if making the first value again did no harm.
        shift = py.number(constant if parts == {source: 1} else 0)
        body = function.with_calls(lambda args: again({**args, source: minus(args[name], shift)}))
        copy = source if fit(start, "[*A]", "A[:]") == {"A": source} else start
        rest = function._replace(body=body).without(name)
        yield rest._replace(body=simplified(substituted(rest.body, name, copy)))
    if any(filled(args[name], {name: ZERO}) == start for args in calls):
        # The first value is one step from 0, so the parameter can stay a step behind.
        step = next(a[name] for a in calls if filled(a[name], {name: ZERO}) == start)
        behind = restarted(step, lambda new: py.Name("#behind"))
        yield behind._replace(body=trees.replace(behind.body, py.Name("#behind"), step))
    yield restarted(name)
    yield restarted(py.BoolOp("or", name, start))
    if all(terms(args[name])[0].get(name) == 1 for args in calls):
        yield restarted(py.BinOp("+", start, name), lambda new: minus(new, start))
