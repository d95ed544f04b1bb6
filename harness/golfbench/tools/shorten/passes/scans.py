"""Three ways for a comprehension to know the variables that its loop carried from turn to turn.

A variable may be worked out anew from the items so far, kept up to date by a walrus, or read from
the neighbouring item.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import minus, plus
from golfbench.tools.shorten.passes import symbolic
from golfbench.tools.shorten.passes.iteration import Range, as_range
from golfbench.tools.shorten.passes.reductions import Reducer
from golfbench.tools.shorten.passes.simplifying import NONE, neat, simplified
from golfbench.tools.shorten.passes.symbolic import Inexpressible, in_order, outcomes
from golfbench.tools.shorten.passes.templates import (
    ONE,
    ZERO,
    Values,
    code,
    filled,
    fit,
    fits,
    uses,
)

# `#start(items,variable,value)` stands for the items, before which a walrus's variable gets its
# first value. `#last(variable,scan)` stands for its last value, which the scan gives if no other
# comprehension has run.
_START, _LAST = py.Name("#start"), py.Name("#last")
# An operation on an item X and the variable P that is to hold it next, with the walrus W last.
_SWAPS = {f"P{op}X": f"P{op}W" for op in ("==", "!=", "<", ">", "+", "*", "-", "^")}
_SWAPS |= {"P<=X": "P<=W", "P>=X": "P>=W", "X-P": "-(P-W)"}


class Turn(NamedTuple):
    head: py.ForClause
    step: Values  # each variable's value after the turn
    empties: Values
    fresh: Iterator[Tree]

    def read_by(self, tree: Tree) -> list[Tree]:
        return [name for name in self.step if uses(filled(tree, {name: _LAST}), _LAST)]

    def new_name(self) -> Tree:
        if name := next(self.fresh, None):
            return name
        raise Inexpressible


# Of a turn, and a comprehension over its head that reads the variables.
Scan = Callable[[Turn, py.Comprehension], Tree]


def _inside(items: py.Comprehension) -> py.Tuple:
    """All but its head, in the order of evaluation."""
    return py.Tuple([*items.clauses[1:], items.element])


def _rebuilt(items: py.Comprehension, head: Sequence[Tree], inside: Tree) -> Tree:
    *clauses, element = (each.node for each in Place(simplified(inside)).children())
    return py.Comprehension(items.brackets, element, [*head, *clauses])


def by_prefix(turn: Turn, items: py.Comprehension) -> Tree:
    head, inside = turn.head, _inside(items)
    target, source, start = head.target, head.items, ZERO
    if span := as_range(source):
        index, start = target, span.start
    elif bound := fit(py.Tuple([target, source]), "(I,X),enumerate(A)", "(I,X),enumerate(A,B)"):
        index, target, source, start = bound["I"], bound["X"], bound["A"], bound.get("B", ZERO)
    else:
        index = turn.new_name()
        head = py.ForClause(py.Tuple([index, target]), py.call("enumerate", source))
    other: Values = {name: turn.new_name() for name in trees.find(target, py.Name)}

    def total(name: Tree, more: Tree) -> Tree:
        count = plus(minus(index, start), more)
        prefix = Range(start, plus(index, more), span.step).call if span else _first(source, count)
        step = {each: trees.replace_all(new, other) for each, new in turn.step.items()}
        if turn.read_by(new := step[name]) not in ([], [name]) or uses(new, index):
            step[name] = new = _unconditional(new, name)
        earlier = py.ForClause(trees.replace_all(target, other), prefix)
        value = Reducer(earlier, step, turn.empties, turn.fresh).total(name)
        if turn.read_by(value) not in ([], [name]):
            raise Inexpressible
        return value if span and span.step != 1 else filled(value, {py.call("len", prefix): count})

    values: dict[Tree, Tree] = {}
    for name in turn.read_by(inside):
        values[name] = total(name, ZERO)
        if uses(turn.step[name], name):
            values[turn.step[name]] = total(name, ONE)
    return _rebuilt(items, [head], filled(inside, values))


def _unconditional(new: Tree, name: Tree) -> Tree:
    return symbolic.with_outcomes(new, lambda each: symbolic.NEVER if each == name else each)


def _first(items: Tree, count: Tree) -> Tree:
    if py.is_call(items, "zip") and items.args:
        return py.call("zip", _first(items.args[0], count), *items.args[1:])
    return code("A[:B]", A=items, B=count)


def by_neighbour(turn: Turn, items: py.Comprehension) -> Tree:
    """The previous item comes from `zip`, and an item that was seen is one that occurs twice."""
    head, inside = turn.head, _inside(items)
    target, source = head.target, head.items
    columns = {target: source}
    if isinstance(target, py.Tuple) and py.is_call(source, "zip"):
        columns = dict(zip(target.items, source.args, strict=False))
    for name in turn.read_by(inside):
        new = _unconditional(turn.step[name], name)
        if bound := fit(new, "X|{A}", "X+[A]"):
            item = bound["A"]
            every = columns.get(item) or code("[A for X in B]", A=item, X=target, B=source)
            count = code("A.count(B)", A=(fit(every, "A[N:]") or {"A": every})["A"], B=item)
            tests: Values = {
                py.Compare(item, "in", name): py.Compare(count, ">", ONE),
                py.Compare(item, "not in", name): py.Compare(count, "<", number(2)),
            }
            inside = trees.replace_inside(inside, tests)
        elif not turn.read_by(new) and isinstance(target, py.Name) and head == turn.head:
            before = turn.new_name()
            head = py.ForClause(py.Tuple([before, target]), code("zip(A,A[1:])", A=source))
            inside = trees.replace_inside(inside, {name: filled(new, {target: before})})
    if turn.read_by(inside):
        raise Inexpressible
    return _rebuilt(items, [head], inside)


def _in_turn(step: Values) -> list[tuple[Tree, Tree]] | None:
    """Assignments one after the other that do what these do at once, if there are such."""
    waiting, done = dict(step), list[tuple[Tree, Tree]]()
    while waiting:
        for name in sorted(waiting, key=lambda each: len([*trees.walk(waiting[each])])):
            rest = {n: _after(v, name, waiting[name]) for n, v in waiting.items() if n != name}
            if not uses(py.Tuple([*rest.values()]), name):
                done.append((name, waiting[name]))
                waiting = rest
                break
        else:
            return None
    return done


def _new(name: Tree) -> Tree:
    return py.Name(f"#new {name}")


def _after(tree: Tree, name: Tree, new: Tree) -> Tree:
    """With a mark for the variable's new value, where that is computed again."""
    return tree if isinstance(new, py.Leaf) else filled(tree, {new: _new(name)})


def _scanned(name: Tree) -> Tree:
    """What a walrus assigns to, until `started` has taken out its first value."""
    assert isinstance(name, py.Name)
    return py.Name(f"#scan{name.name}")


def by_walrus(turn: Turn, items: py.Comprehension) -> Tree:
    inside: Tree = _inside(items)
    names = turn.read_by(inside)
    for name in names:
        names += [each for each in turn.read_by(turn.step[name]) if each not in names]
    if (updates := _in_turn({name: turn.step[name] for name in names})) is None:
        raise Inexpressible
    source, late = turn.head.items, list[py.Walrus]()
    for name, _ in reversed(updates):
        inside = _after(inside, name, turn.step[name])
        if not uses(inside, _new(name)):  # a branch may read what only it has computed
            for outcome in outcomes(turn.step[name]):
                inside = _after(inside, name, outcome) if uses(outcome, name) else inside
    for name, new in reversed(updates):
        source = py.Call(_START, [source, _scanned(name), name])
        is_read_new = uses(py.Tuple([inside, *late]), _new(name))
        if not is_read_new and not _is_idle(inside, name, new):
            late.insert(0, py.Walrus(name, new))
        else:
            inside = _updating_first(inside, name, new)
    for walrus in late:
        inside = _updating_last(inside, walrus)
    kept = {each: _scanned(name) for name in names for each in (name, _new(name))}
    inside = trees.replace_all(inside, kept)
    return _rebuilt(items, [py.ForClause(turn.head.target, source)], inside)


def _is_idle(inside: Tree, name: Tree, new: Tree) -> bool:
    """Is the variable read only under a filter, and changed only under a test? The two then
    usually exclude each other."""
    *clauses, _ = (each.node for each in Place(inside).children())
    is_filtered = bool(clauses and uses(inside, name) and not uses(py.Tuple(clauses), name))
    return is_filtered and name in outcomes(new)


def _updating_first(inside: Tree, name: Tree, new: Tree) -> Tree:
    first = next(
        (each for each in in_order(Place(inside)) if each.node in (name, _new(name))), None
    )
    if first and _always_runs(first):
        return first.put(py.Walrus(name, new))
    return trees.with_part(
        inside, 0, _clause(py.Walrus(name, new)), Place(inside).children()[0].node
    )


def _clause(walrus: Tree) -> Tree:
    return py.IfClause(py.List([walrus]))


def _always_runs(place: Place) -> bool:
    """Within the inside of a comprehension."""
    _, part, *below = place.lineage()
    for each in below:
        if isinstance(each.holder, (py.Comprehension, py.Lambda, py.ForClause)) or each.is_target:
            return False
        if isinstance(each.holder, (py.BoolOp, py.IfElse)) and each.index != 1:
            return False
    return part.index == 0


def _updating_last(inside: Tree, walrus: py.Walrus) -> Tree:
    first, *others = Place(inside).children()
    if uses(py.Tuple([each.node for each in others]), walrus.target):
        raise Inexpressible
    places = [*in_order(first)]
    last_read = max((at for at, p in enumerate(places) if p.node == walrus.target), default=0)
    for place in places[last_read:]:
        if place.node == walrus.value and _always_runs(place):
            return place.put(walrus)
    if (last := places[last_read]).node == walrus.target and _always_runs(last):
        name, new = walrus.target, walrus.value
        items = [new, *new.args] if py.is_call(new, "max", "min") else [new]
        for old, text in _SWAPS.items():  # `x!=p` as `p!=(p:=x)`
            bounds = fits(last.holder, old)
            if any(bound["P"] == name and bound["X"] in items for bound in bounds):
                return last.parent.put(code(text, P=name, W=walrus))
    value = first.children()[0] if isinstance(first.node, py.IfClause) else first
    return value.put(code("[A,B][0]", A=value.node, B=walrus))


def last_value(turn: Turn, name: Tree, total: Tree | None) -> Tree:
    """Of a variable that a walrus may keep. `total` is its value as a reduction, if it has one."""
    if not total:
        scan = by_walrus(turn, py.Comprehension("[]", turn.step[name], [turn.head]))
        total = code("[X,*A][-1]", X=name, A=scan)
    return py.Call(_LAST, [_scanned(name), total])


def started(value: Tree) -> tuple[dict[Tree, Tree], Tree]:
    """The first value of each walrus's variable, and the expression without the marks for them."""
    starts: dict[Tree, Tree] = {}
    while found := [each for each in in_order(Place(value)) if _is_mark(each.node, _LAST)]:
        name, scan = (each.node for each in found[0].children()[1:])
        has_run = any(
            isinstance(each.node, py.Walrus)
            and each.node.target == name
            and not any(_is_mark(outer.node, _LAST) for outer in each.lineage())
            for each in Place(value).walk()
        )
        value = found[0].put(name if has_run else scan)

    def change(node: Tree) -> Tree:
        match node:
            case py.Call(function, [items, name, start]) if function == _START:
                starts[change(name)] = ZERO if start == NONE else start
                return items
            case py.Name(text) if text.startswith("#scan"):
                return py.Name(text.removeprefix("#scan"))
        return neat(node)

    value = trees.rewrite(value, change)
    return {name: start for name, start in starts.items() if name != start}, value


def _is_mark(node: Tree, mark: Tree) -> bool:
    return isinstance(node, py.Call) and node.function == mark
