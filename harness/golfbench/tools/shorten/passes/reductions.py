"""What a variable holds after a loop, as a reduction of a comprehension: `sum`, `max` and so on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.arithmetic import MIRRORED, mirrored, operands, sums, terms
from golfbench.tools.shorten.catalogue.matching import NodeRun
from golfbench.tools.shorten.passes.simplifying import (
    NO_ITEMS,
    NO_TEXT,
    empty_like,
    neat,
    simplified,
)
from golfbench.tools.shorten.passes.symbolic import (
    NEVER,
    TRUE,
    Inexpressible,
    boolean,
    condition,
    is_boolean,
    outcomes,
    with_outcomes,
)
from golfbench.tools.shorten.passes.templates import ONE, ZERO, Values, code, filled, fit, uses

_SUMS: dict[Tree, str] = {NO_TEXT: "''.join(A)", NO_ITEMS: "sum(A,[])"}
_MOST_COUNTS = 3
_STORES = ("X[:I]+[A]+X[B:]", "X|{I:A}")


class Update(NamedTuple):
    """A variable's new value, as its old value and a piece, joined by an operator."""

    op: str  # or `max` or `min`; empty if the value stays
    piece: Tree
    is_in_front: bool = False


def as_update(new: Tree, name: Tree, empty: Tree) -> Update:
    """`empty` is the piece where a condition leaves the variable as it is."""
    if new == name:
        return Update("", empty)
    match new:
        case py.IfElse(yes, test, no) if not uses(test, name):
            one, other = as_update(yes, name, empty), as_update(no, name, empty)
            if len({one.op, other.op} - {""}) < 2:
                piece: Tree = py.IfElse(one.piece, test, other.piece)
                return Update(one.op or other.op, piece, one.is_in_front or other.is_in_front)
        case py.UnaryOp("-", py.UnaryOp("~", inner)):
            return as_update(py.BinOp("+", inner, ONE), name, empty)
        case py.Operation(op, left, right) | py.Call(py.Name("max" | "min" as op), [left, right]):
            turned = not uses(left, name)
            old, more = (right, left) if turned else (left, right)
            if uses(more, name) or not uses(old, name) or (turned and op == "-"):
                raise Inexpressible
            inner_op, piece, in_front = as_update(old, name, empty)
            if not inner_op:
                piece = py.UnaryOp("-", more) if op == "-" else more
            else:
                piece = neat(trees.mapped(new, lambda part: piece if part is old else part))
            if inner_op in ("", op := "+" if op == "-" else op):
                return Update(op, piece, turned or in_front)
        case py.Call(py.Name("max" | "min" as op), [py.List([first, py.Star(_, items)])]):
            if first == name and not uses(items, name):  # from an inner loop
                return Update(op, py.call(op, items))
    raise Inexpressible


def _comprehension(element: Tree, clauses: Sequence[Tree], tests: Sequence[Tree]) -> Tree:
    filters = [py.IfClause(py.joined("and", tests))] if tests else []
    return py.Comprehension("[]", element, [*clauses, *filters])


class Reducer:
    """`step` has each variable's value after one turn of the loop that has this `head`."""

    def __init__(self, head: py.ForClause, step: Values, empties: Values, fresh: Iterator[Tree]):
        self._head, self._step, self._empties, self._fresh = head, step, empties, fresh

    def total(self, name: Tree) -> Tree:
        """The value after the loop. Its comprehensions may still read the loop's variables."""
        return simplified(self._total(name, self._step[name], [self._head]))

    def _total(self, name: Tree, new: Tree, clauses: Sequence[Tree]) -> Tree:
        if len(clauses) == 1 and (counts := self._counts(name, new)):
            return counts
        changes = condition(new, lambda outcome: outcome != name)
        tests = [] if changes == TRUE[0] else operands(changes, "and")
        new = with_outcomes(new, lambda outcome: NEVER if outcome == name else outcome)
        if new == NEVER:
            return name
        if not uses(new, name):
            return self._replaced(name, new, clauses, tests)
        if (bound := fit(new, *_STORES)) and bound["X"] == name and not uses(changes, name):
            return self._table(name, bound["I"], bound["A"], clauses, tests)
        empty = self._empties.get(name) or empty_like(new) or ZERO
        update = as_update(new, name, empty)
        match update.piece, tests:
            case py.Collection([item]), [*rest, py.Compare(known, "not in", items)]:
                if (known, items) == (item, name) and not uses(py.Tuple(rest), name):
                    all_items = _comprehension(item, clauses, rest)
                    text = "X|{*A}" if update.op == "|" else "X+[*{}.fromkeys(A)]"
                    return code(text, X=name, A=all_items)
        if uses(changes, name):
            raise Inexpressible
        return _joined(name, update, empty, clauses, tests)

    def _counts(self, name: Tree, new: Tree) -> Tree | None:
        """A number that changes by a constant for each of a few kinds of item."""
        target, items = self._head.target, self._head.items
        steps: dict[Tree, int] = {}
        while isinstance(new, py.IfElse) and (bound := fit(new.test, "X==S")):
            parts, step = terms(new.yes)
            if bound["X"] != target or parts != {name: 1}:
                return None
            steps[code("A.count(S)", A=items, **bound)], new = step, new.no
        parts, usual = terms(new)
        steps = {count: step - usual for count, step in steps.items() if step != usual}
        if parts != {name: 1} or not 0 < len(steps) <= _MOST_COUNTS:
            return None
        return py.BinOp("+", name, next(sums(steps | {py.call("len", items): usual}, 0)))

    def _replaced(self, name: Tree, new: Tree, clauses: Sequence[Tree], tests: list[Tree]) -> Tree:
        """A variable that gets a new value where the tests hold: the best so far, or a flag."""
        for test in tests:
            others = [each for each in tests if each is not test]
            if best := self._best(name, new, operands(test, "or")[-1], clauses, others):
                return best
        if uses(py.Tuple(tests), name):
            raise Inexpressible
        targets = [each.target for each in clauses if isinstance(each, py.ForClause)]
        if tests and not uses(new, *trees.find(py.Tuple(targets), py.Name), *self._step):
            found = _comprehension(py.joined("and", tests), clauses, [])
            return py.IfElse(new, py.call("any", found), name)
        return code("[X,*A][-1]", X=name, A=_comprehension(new, clauses, tests))

    def _best(
        self, name: Tree, new: Tree, test: Tree, clauses: Sequence[Tree], tests: list[Tree]
    ) -> Tree | None:
        """If the test compares the new value with the best so far."""
        if not isinstance(test, py.Compare) or MIRRORED.get(test.op, test.op) == test.op:
            return None
        test = test if uses(test.right, *self._step) else mirrored(test)
        score, record, word = test.left, test.right, py.Name("max" if ">" in test.op else "min")
        target, items = self._head.target, _comprehension(new, clauses, tests)
        if filled(record, {name: new}) == score and not uses(items, name):
            if record == name:
                return code("F([X,*A])", F=word, X=name, A=items)
            return code("F([X,*A],key=lambda X:B)", F=word, X=name, A=items, B=record)
        if record not in self._step or not uses(self._step[record], score):
            return None
        # Another variable keeps the best score, and this one says where it was found.
        source = self._head.items
        if bound := fit(py.Tuple([target, source]), "(I,X),enumerate(A)"):
            target, source = bound["X"], bound["A"]
        if isinstance(target, py.Name) and not (bound and uses(score, bound["I"])):
            source = (
                _comprehension(target, [py.ForClause(target, source)], tests) if tests else source
            )
            best = code("F(A,key=lambda X:B)", F=word, A=source, X=target, B=score)
            index: Values = {bound["I"]: code("A.index(B)", A=source, B=best)} if bound else {}
            return filled(new, {target: best, **index})
        return code("F(A)[1]", F=word, A=_comprehension(py.Tuple([score, new]), clauses, tests))

    def _table(
        self, name: Tree, key: Tree, value: Tree, clauses: Sequence[Tree], tests: list[Tree]
    ) -> Tree:
        """A list or a dictionary in which each turn sets one item: a reduction for each key."""
        is_list = not isinstance(self._empties.get(name), py.Dict)
        if not is_list and not uses(value, name):
            pairs = [*clauses, *map(py.IfClause, tests)]
            return py.BinOp("|", name, py.Comprehension("{}", py.Pair(key, value), pairs))
        if not (index := next(self._fresh, None)):
            raise Inexpressible
        cell = py.Name("#cell")
        start: Tree = py.Subscript(name, index)
        reads: dict[Tree, Tree] = {py.Subscript(name, key): cell}
        for each in trees.find(value, py.Call):
            if (bound := fit(each, "X.get(I,A)")) and bound["X"] == name:
                reads[each], start = cell, bound["A"]
        new = py.IfElse(filled(value, reads), py.joined("and", [*tests, _equal(key, index)]), cell)
        if uses(new, name):
            raise Inexpressible
        total = filled(self._total(cell, new, clauses), {cell: start})
        if is_list:
            return code("[A for I in range(len(X))]", A=total, I=index, X=name)
        keys = simplified(_comprehension(key, clauses, tests))
        return code("{I:A for I in B}", A=total, I=index, B=(fit(keys, "[*A]") or {"A": keys})["A"])


def _equal(one: Tree, other: Tree) -> Tree:
    return py.Compare(one, "==", other)


def _joined(
    name: Tree, update: Update, empty: Tree, clauses: Sequence[Tree], tests: list[Tree]
) -> Tree:
    op, piece, in_front = update
    ways = outcomes(piece)
    if op == "+" and empty == ZERO and piece == ONE and tests:
        piece, tests = boolean(py.joined("and", tests)), []
    if op in "+|" and all(fit(each, "[A]", "{A}") for each in ways):
        piece = with_outcomes(piece, lambda each: next(iter(trees.Place(each).children())).node)
        text = "A" if op == "+" else "{*A}"
    elif op in "+|" and isinstance(piece, py.Comprehension):  # from an inner loop
        clauses = [*clauses, *map(py.IfClause, tests), *piece.clauses]
        piece, tests, text = piece.element, [], "A" if op == "+" else "{*A}"
    elif op == "|" and empty == py.call("set"):
        text = "set().union(*A)"
    elif op == "+":
        text = _SUMS.get(empty, "sum(A)")
    elif op in ("and", "or") or (op in "*&|" and is_boolean(piece)):
        text = "any(A)" if op in ("or", "|") else "all(A)"
    elif op in ("max", "min"):
        if isinstance(inner := (fit(piece, f"{op}(A)") or {}).get("A"), py.Comprehension):
            clauses = [*clauses, *map(py.IfClause, tests), *inner.clauses]
            piece, tests = inner.element, []
        return code(f"{op}([X,*A])", X=name, A=_comprehension(piece, clauses, tests))
    elif op in ("*", "^", "|", "&"):
        digits = fit(piece, "int(A)")
        piece = digits["A"] if digits else py.call("str", piece)
        text = f"eval('{op}'.join(A))"
    else:
        raise Inexpressible
    items = _comprehension(piece, clauses, tests)
    is_turned = in_front and op == "+" and empty != ZERO
    whole = code(text, A=code("A[::-1]", A=items) if is_turned else items)
    match whole:
        case py.Set([py.Star(_, py.Comprehension(_, element, all_clauses))]):
            whole = code("{A for CC in CC}", A=element, CC=NodeRun(all_clauses))
    return py.joined(op, [whole, name] if is_turned else [name, whole])
