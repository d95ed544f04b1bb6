"""What the coded tricks share for loops: each `for` with its scope, and the parts of a `range`."""

from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer, minus, plus
from golfbench.tools.shorten.passes.templates import ZERO, code, fit
from golfbench.tools.shorten.program import ParsedSource


class Loop(NamedTuple):
    """A `for`, as a statement or as a clause."""

    place: Place
    target: Tree
    items: Tree

    @property
    def scope(self) -> Place:
        """That of the statement, or of the clause's comprehension."""
        return self.place if isinstance(self.place.node, py.For) else self.place.parent

    def put(self, target: Tree, items: Tree) -> Tree:
        """The program with another target and items for this loop."""
        if isinstance(node := self.place.node, py.For):
            return self.place.put(py.For(target, items, node.body, node.orelse))
        return self.place.put(py.ForClause(target, items))

    def with_scope(self, scope: Tree) -> "Loop":
        """This loop in the program that has an edited scope."""
        return Loop(self.place.within(self.scope.put(scope)), self.target, self.items)


def loops(program: ParsedSource) -> list[Loop]:
    return [Loop(place, node.target, node.items) for place, node in program.find(py.Iteration)]


class Range(NamedTuple):
    start: Tree
    stop: Tree
    step: int = 1

    @property
    def call(self) -> Tree:
        if self.step != 1:
            return py.call("range", self.start, self.stop, py.number(self.step))
        return py.call("range", *[self.start] * (self.start != ZERO), self.stop)

    @property
    def distance(self) -> Tree:
        """From its start to its stop, in the direction of its step."""
        return minus(self.stop, self.start) if self.step > 0 else minus(self.start, self.stop)


def as_range(items: Tree) -> Range | None:
    if py.is_call(items, "range", "xrange") and py.Star not in map(type, items.args):
        match items.args:
            case [stop]:
                return Range(ZERO, stop)
            case [start, stop]:
                return Range(start, stop)
            case [start, stop, third] if step := integer(third):
                return Range(start, stop, step)
    return None


class Indexed(NamedTuple):
    """A loop over items, as one over their indexes."""

    counter: Tree
    span: Range
    first: list[Tree]  # the statements that give the loop's variables their values


def indexed(target: Tree, items: Tree, spare: Tree) -> Indexed:
    """`spare` is the index, if the loop has none."""
    if span := as_range(items):
        return Indexed(target, span, [])
    index, start = spare, ZERO
    if bound := fit(py.Tuple([target, items]), "(I,X),enumerate(A)", "(I,X),enumerate(A,B)"):
        index, target, items, start = bound["I"], bound["X"], bound["A"], bound.get("B", ZERO)
    span = Range(start, plus(_length(items), start))
    return Indexed(index, span, [py.assign(target, _item(items, minus(index, start)))])


def _length(items: Tree) -> Tree:
    if py.is_call(items, "zip") and items.args and py.Star not in map(type, items.args):
        wholes = {(fit(each, "A[N:]") or {"A": each})["A"]: _length(each) for each in items.args}
        return py.call("min", *wholes.values()) if len(wholes) > 1 else _length(items.args[-1])
    if bound := fit(items, "A[N:]", "A[::-1]", "reversed(A)"):
        return minus(_length(bound["A"]), bound.get("N", ZERO))
    return py.call("len", items)


def _item(items: Tree, index: Tree) -> Tree:
    if py.is_call(items, "zip") and py.Star not in map(type, items.args):
        return py.Tuple([_item(each, index) for each in items.args])
    if bound := fit(items, "A[N:]"):
        return _item(bound["A"], plus(index, bound["N"]))
    if bound := fit(items, "A[::-1]", "reversed(A)"):
        return code("A[~I]", I=index, **bound)
    return py.Subscript(items, index)
