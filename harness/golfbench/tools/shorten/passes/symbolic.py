"""Run statements on expressions in place of values, to say in one expression what they compute.

Like every trick it may be wrong, as about the order of effects: the judge checks the result.
"""

import builtins
from collections.abc import Callable, Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer, terms
from golfbench.tools.shorten.passes.simplifying import (
    NO_ITEMS,
    NO_TEXT,
    NONE,
    empty_like,
    neat,
    simplified,
)
from golfbench.tools.shorten.passes.templates import ONE, ZERO, Values, code, filled, fit

TRUE, FALSE = (py.Name("True"), ONE), (py.Name("False"), ZERO)
# A name that starts with `#` is for the passes alone. This one is the value of a path that is
# taken never to run.
NEVER = py.Name("#never")
BREAK, CONTINUE = py.KeywordStatement("break", []), py.KeywordStatement("continue", [])
_OPPOSITES = {"<": ">=", ">": "<=", "==": "!=", "in": "not in", "is": "is not"}
_OPPOSITES |= {one: other for other, one in _OPPOSITES.items()}
_METHODS = {
    "append": "X=X+[A]",
    "extend": "X=X+A",
    "appendleft": "X=[A]+X",
    "add": "X=X|{A}",
    "update": "X=X|{*A}",
    "discard": "X=X-{A}",
    "reverse": "X=X[::-1]",
    "sort": "X=sorted(X)",
}
_BUILT_IN = frozenset(vars(builtins))
_PREDICATES = ("all", "any", "bool", "startswith", "endswith")
_FILLED = ("A!=''", "A!=[]", "len(A)>0", "len(A)")
_MOST_NODES = 400  # in the value of a variable, which may double with each statement
_MOST_FORKS = 24  # whose number may double with each `if`

Ending = Callable[[Values], Tree]
Join = Callable[[Tree, Tree, Tree], Tree]  # of a test, and the values if it holds and if not


class Inexpressible(Exception):
    """The statements do something that no expression here stands for."""


def negated(test: Tree) -> Tree:
    """An expression with the opposite truth."""
    match test:
        case py.UnaryOp("not", inner) | py.Compare(inner, "==", py.Num("0")):
            return inner
        case py.Compare(py.BinOp("%") as remainder, "<", py.Num("1")):
            return remainder
        case py.Compare(left, op, right):
            return py.Compare(left, _OPPOSITES[op], right)
        case py.BoolOp(op, left, right):
            return py.BoolOp("or" if op == "and" else "and", negated(left), negated(right))
        case py.Call(py.Name("any" | "all" as word), [py.Comprehension() as items]):
            opposites = py.amended(items, element=negated(items.element))
            return py.call("any" if word == "all" else "all", opposites)
        case py.BinOp("%"):
            return py.Compare(test, "<", ONE)
    return py.UnaryOp("not", test)


def is_boolean(test: Tree) -> bool:
    match test:
        case py.BoolOp():
            return is_boolean(test.left) and is_boolean(test.right)
        case py.Call():
            return test.name.startswith("is") or test.name in _PREDICATES
        case py.Compare() | py.Chain() | py.UnaryOp("not") | py.BinOp("%", _, py.Num("2")):
            return True
    return False


def boolean(test: Tree) -> Tree:
    """As 0 or 1."""
    if is_boolean(test):
        return test
    is_number = isinstance(test, py.BinOp) and empty_like(test) in (None, ZERO)
    return py.Compare(test, "!=", ZERO) if is_number else py.call("bool", test)


def _truth(test: Tree) -> Tree:
    """A test with the same truth, and with a slice in place of a length."""
    match test:
        case py.BoolOp(op, left, right):
            return py.BoolOp(op, _truth(left), _truth(right))
        case py.Compare(left, "<", py.Call(py.Name("min" | "max" as word), [one, other])):
            op = "and" if word == "min" else "or"
            return _truth(py.BoolOp(op, py.Compare(left, "<", one), py.Compare(left, "<", other)))
        case py.Compare(left, "<" | "<=" | ">" | ">=" | "==" | "!=" as op, right):
            parts, constant = terms(py.BinOp("-", left, right))
            match [*parts.items()]:
                case [(py.Call(py.Name("len"), [items]), 1 | -1 as sign)]:
                    bound, is_long = -constant * sign, op == "!=" or (">" in op) == (sign > 0)
                    is_long = is_long and op != "=="
                    skipped = bound - (op[0] in "<>" and ("=" in op) == is_long)
                    if skipped == 0 or (skipped > 0 and op[0] in "<>"):
                        rest = neat(code("A[N:]", A=items, N=number(skipped)))
                        return rest if is_long else py.UnaryOp("not", rest)
    return test


def branch(test: Tree, yes: Tree, no: Tree) -> Tree:
    """`yes if test else no`, which evaluates no more than the `if` statement does."""
    if yes in (no, NEVER) or no == NEVER:
        return no if yes == NEVER else yes
    return neat(py.IfElse(yes, test, no))


def choice(test: Tree, yes: Tree, no: Tree) -> Tree:
    """`yes if test else no`, with what the two share written once."""
    if yes == no:
        return yes
    if isinstance(test, py.UnaryOp) and test.op == "not":
        return choice(test.operand, no, yes)
    holds = boolean(test)
    fails = negated(test) if is_boolean(negated(test)) else py.UnaryOp("not", test)
    if isinstance(test, py.Compare):
        fails = py.Compare(test.left, _OPPOSITES[test.op], test.right)
    ways = (yes, no, holds, fails), (no, yes, fails, holds)
    for one, other, when, _ in ways:
        if one in TRUE and other in FALSE:
            return when
    for one, other, when, unless in ways:
        if one in TRUE and (one != ONE or _recurses(other)):
            return py.BoolOp("or", when, other)
        if one == FALSE[0]:
            return py.BoolOp("and", unless, other)
        if when == boolean(one) or fit(when, *_FILLED) == {"A": one}:
            return py.BoolOp("or", one, other)
        if py.is_op(one, "+", "-") and one.left == other:
            return py.BinOp(one.op, other, _addend(one.right, when, other))
        if py.is_op(one, "+") and one.right == other:
            return py.BinOp("+", _addend(one.left, when, other), other)
        if (bound := fit(one, "A[N:]")) and bound["A"] == other:
            return code("A[B:]", A=other, B=_scaled(bound["N"], when))
        if one in (NO_TEXT, NO_ITEMS, ZERO) and not _recurses(other):
            return _scaled(other, unless)
    (parts, one_more), (other_parts, other_more) = terms(yes), terms(no)
    if parts == other_parts != {} and one_more != other_more and not _recurses(no):
        gap = number(abs(one_more - other_more))
        return py.BinOp("+" if one_more > other_more else "-", no, _scaled(gap, holds))
    is_alike = type(yes) is type(no) and len(yes.parts) == len(no.parts)
    if is_alike and isinstance(yes, (py.BinOp, py.Call, py.Ordered)):
        match [(at, a, b) for at, a in enumerate(yes.parts) if a != (b := no.parts[at])]:
            case [(at, py.Expression() as first, py.Expression() as second)]:
                return trees.with_part(yes, at, choice(test, first, second))
    return py.IfElse(yes, test, no)


def _recurses(value: Tree) -> bool:
    """Might it? Then it must not be evaluated where the statements would skip it."""
    calls = (each.function for each in trees.find(value, py.Call))
    return any(isinstance(each, py.Name) and each.name not in _BUILT_IN for each in calls)


def _addend(value: Tree, test: Tree, other: Tree) -> Tree:
    """What to add to the other: the value if the test holds, and else nothing."""
    if not _recurses(value):
        return _scaled(value, test)
    return py.IfElse(value, test, empty_like(other) or empty_like(value) or ZERO)


def _scaled(value: Tree, test: Tree) -> Tree:
    return test if value == ONE else py.BinOp("*", value, test)


def factored(tree: Tree) -> Tree:
    """With a `choice` for each conditional expression."""

    def change(node: Tree) -> Tree:
        if isinstance(node, py.IfElse):
            return choice(_truth(node.test), node.yes, node.no)
        return py.IfClause(_truth(node.test)) if isinstance(node, py.IfClause) else node

    return trees.rewrite(tree, change)


def outcomes(tree: Tree) -> list[Tree]:
    """The values that nested conditional expressions choose from."""
    return outcomes(tree.yes) + outcomes(tree.no) if isinstance(tree, py.IfElse) else [tree]


def with_outcomes(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    if not isinstance(tree, py.IfElse):
        return change(tree)
    return branch(tree.test, with_outcomes(tree.yes, change), with_outcomes(tree.no, change))


def condition(tree: Tree, is_wanted: Callable[[Tree], bool]) -> Tree:
    """A test that is true where a wanted outcome is chosen. `TRUE[0]` if that is everywhere."""
    true, false = TRUE[0], FALSE[0]
    if not isinstance(tree, py.IfElse):
        return true if is_wanted(tree) else false
    test, yes, no = tree.test, condition(tree.yes, is_wanted), condition(tree.no, is_wanted)
    if yes == no:
        return yes
    for one, other, holds in ((yes, no, test), (no, yes, negated(test))):
        if other == false:
            return holds if one == true else py.BoolOp("and", holds, one)
    for one, other, holds in ((yes, no, test), (no, yes, negated(test))):
        if one == true:
            return py.BoolOp("or", holds, other)
    return py.IfElse(yes, test, no)


def in_order(place: Place) -> Iterator[Place]:
    """An expression's parts in the order in which Python finishes them."""
    children = place.children()
    if isinstance(place.node, py.IfElse):
        children[:2] = children[1::-1]
    elif isinstance(place.node, py.Comprehension):
        children.append(children.pop(0))
    for child in children:
        yield from in_order(child)
    yield place


def is_finished(tree: Tree) -> bool:
    """Is it free of the names that are for the passes alone?"""
    return not any(name[0] == "#" for name in trees.names(tree))


def plain(statement: Tree) -> Tree:
    """An update as an assignment, and a condition as an `if`."""
    if isinstance(statement, py.AugAssign):
        target, value = statement.target, statement.value
        value = py.List(value.items) if isinstance(value, py.Tuple) else value
        return py.assign(target, py.BinOp(statement.op, target, value))
    match statement.value if isinstance(statement, py.Expr) else None:
        case py.Call(py.Attribute(owner, method), args) if method in _METHODS:
            if len(args) == ("A" in _METHODS[method]):
                return code(_METHODS[method], X=owner, A=(*args, owner)[0])
            if method == "sort":
                return py.assign(owner, py.call("sorted", owner, *args))
        case py.Call(py.Attribute(owner, "insert"), [at, item]):
            text = "X=[A]+X" if at == ZERO else "X=X[:B]+[A]+X[B:]"
            return code(text, X=owner, A=item, B=at)
        case py.BoolOp(op, test, then):
            return py.If(test if op == "and" else negated(test), py.Block([py.Expr(then)]), None)
    return statement


def evaluated(expression: Tree, values: Values) -> Tree:
    result = simplified(filled(expression, values))
    if values and sum(1 for _ in trees.walk(result)) > _MOST_NODES:
        raise Inexpressible
    return result


def assigned(target: Tree, value: Tree) -> dict[Tree, Tree]:
    """What each name in the target gets."""
    if isinstance(target, py.Name):
        return {target: value}
    if not isinstance(target, py.Ordered):
        raise Inexpressible
    if bound := fit(value, "divmod(A,B)"):
        value = code("A//B,A%B", **bound)
    if (bound := fit(target, "*X,")) is not None:
        return assigned(bound["X"], code("[*A]", A=value))
    found, count, is_after_star = dict[Tree, Tree](), len(target.items), False
    for at, part in enumerate(target.items):
        index: Tree = number(at - count * is_after_star)
        if isinstance(part, py.Star):
            high = number(at + 1 - count) if at + 1 < count else None
            part, index, is_after_star = part.value, py.Slice(number(at), high, None), True
            if isinstance(value, py.Ordered) and py.Star not in map(type, value.items):
                found |= assigned(part, py.List(value.items[at : integer(high)]))
                continue
        found |= assigned(part, neat(py.Subscript(value, index)))
    return found


def is_remark(statement: Tree) -> bool:
    if isinstance(statement, py.Expr):
        return isinstance(statement.value, py.Str) or integer(statement.value) is not None
    return _starts_with(statement, "pass", "assert", "global", "nonlocal")


def _starts_with(statement: Tree, *keywords: str) -> bool:
    return isinstance(statement, py.KeywordStatement) and statement.keyword in keywords


def after(body: Sequence[Tree], values: Values, join: Join = choice) -> dict[Tree, Tree]:
    """The variables' values after assignments and branches."""
    now = dict(values)
    for statement in map(plain, body):
        if isinstance(statement, py.Assign):
            value = evaluated(statement.value, now)
            for target in statement.targets:
                now |= assigned(target, value)
        elif isinstance(statement, py.If):
            yes, no = [after(each, now, join) for each in statement.branches]
            test = evaluated(statement.test, now)
            now = {n: join(test, yes.get(n, n), no.get(n, n)) for n in yes | no}
        elif not is_remark(statement):
            raise Inexpressible
    return now


def leaves(statement: Tree) -> bool:
    """Does it hold a `return`, `raise`, `break` or `continue`?"""
    return any(
        isinstance(node, py.Return) or _starts_with(node, "raise", "break", "continue")
        for node in trees.find(statement, py.Statement)
    )


def _never(values: Values) -> Tree:
    return NEVER


def result(
    body: Sequence[Tree],
    values: Values,
    on_end: Ending = _never,
    on_break: Ending = _never,
    forks: bool = False,
) -> Tree:
    """What the statements return. A branch that raises an error is taken never to run.

    With `forks`, each branch is followed to the end, and not joined to the other.
    """
    forks_left = _MOST_FORKS

    def follow(body: Sequence[Tree], values: Values) -> Tree:
        nonlocal forks_left
        for at, statement in enumerate(body):
            if isinstance(statement, py.Return):
                return evaluated(statement.value or NONE, values)
            if _starts_with(statement, "raise"):
                return NEVER
            if statement == BREAK:
                return on_break(values)
            if statement == CONTINUE:
                break
            if isinstance(statement, py.If) and (forks or leaves(statement)):
                if (forks_left := forks_left - 1) < 0:
                    raise Inexpressible
                yes, no = (follow((*each, *body[at + 1 :]), values) for each in statement.branches)
                return branch(evaluated(statement.test, values), yes, no)
            values = after([statement], values, branch)
        return on_end(values)

    return follow(body, values)
