"""Run statements on expressions in place of values, to say in one expression what they compute.

Like every trick it may be wrong, as about the order of effects: the judge checks the result.
"""

from collections.abc import Callable, Sequence

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes.templates import ONE, ZERO, Values, code, filled, fit

TRUE, FALSE = (("name", "True"), ONE), (("name", "False"), ZERO)
EMPTY = (ZERO, ("str", "", ""), ("list",), ("tuple",), code("set()"), code("list()"))
BREAK, CONTINUE = ("words", "break"), ("words", "continue")
_OPPOSITES = {"<": ">=", ">": "<=", "==": "!=", "in": "not in", "is": "is not"}
_OPPOSITES |= {one: other for other, one in _OPPOSITES.items()}
_METHODS = {
    "append": "X=X+[A]",
    "extend": "X=X+A",
    "add": "X=X|{A}",
    "reverse": "X=X[::-1]",
    "sort": "X=sorted(X)",
}
_FILLED = ("A!=''", "A!=[]", "len(A)>0", "len(A)")
_MOST_NODES = 400  # in the value of a variable, which may double with each statement

Ending = Callable[[Values], Tree]


class Inexpressible(Exception):
    """The statements do something that no expression here stands for."""


def negated(test: Tree) -> Tree:
    """An expression with the opposite truth."""
    match test:
        case ("un", "not", inner) | ("cmp", inner, "==", ("num", "0")):
            return inner  # type: ignore[no-any-return]
        case ("cmp", ("bin", "%", *_) as inner, "<", ("num", "1")):
            return inner  # type: ignore[no-any-return]
        case ("cmp", left, symbol, right):
            return "cmp", left, _OPPOSITES[symbol], right
        case ("bool", word, left, right):
            return "bool", "or" if word == "and" else "and", negated(left), negated(right)
        case ("call", ("name", "any" | "all" as word), ("comp", brackets, item, *clauses)):
            other = "name", "any" if word == "all" else "all"
            return "call", other, ("comp", brackets, negated(item), *clauses)
        case ("bin", "%", *_):
            return "cmp", test, "<", ONE
    return "un", "not", test


def is_boolean(test: Tree) -> bool:
    if test[0] == "bool":
        return is_boolean(test[2]) and is_boolean(test[3])
    if test[0] == "call":
        return test[1][-1] in ("all", "any") or str(test[1][-1]).startswith("is")
    return test[0] == "cmp" or test[:2] == ("un", "not") or fit(test, "A%2") is not None


def boolean(test: Tree) -> Tree:
    """As 0 or 1."""
    return test if is_boolean(test) else ("cmp", test, "!=", ZERO)


def choice(test: Tree, yes: Tree, no: Tree) -> Tree:
    """`yes if test else no`, with what the two share written once."""
    if yes == no:
        return yes
    if yes in TRUE and no in FALSE:
        return boolean(test)
    if yes in FALSE and no in TRUE:
        return boolean(negated(test))
    for one, other, holds in ((yes, no, test), (no, yes, negated(test))):
        if one == TRUE[0]:
            return "bool", "or", boolean(holds), other
        if one == FALSE[0]:
            return "bool", "and", boolean(negated(holds)), other
        if one == holds or fit(holds, *_FILLED) == {"A": one}:
            return "bool", "or", one, other
        if one[0] == "bin" and one[1] in ("+", "-") and one[2] == other:
            return *one[:3], _scaled(one[3], holds)
        if one in EMPTY[1:3]:
            return _scaled(other, negated(holds))
    if yes[0] == no[0] and yes[0] in ("bin", "call", "list", "tuple") and len(yes) == len(no):
        at, *others = (at for at, part in enumerate(yes) if part != no[at])
        if not others and type(yes[at]) is tuple and {yes[at][0], no[at][0]} <= trees.EXPRESSIONS:
            return *yes[:at], choice(test, yes[at], no[at]), *yes[at + 1 :]
    return "ifelse", yes, test, no


def _scaled(value: Tree, test: Tree) -> Tree:
    return boolean(test) if value == ONE else ("bin", "*", value, boolean(test))


def plain(statement: Tree) -> Tree:
    """An update as an assignment, and a condition as an `if`."""
    match statement:
        case ("aug", symbol, target, value):
            value = ("list", *value[1:]) if value[0] == "tuple" else value
            return "assign", target, ("bin", symbol, target, value)
        case ("expr", ("call", ("attr", owner, method), *given)) if method in _METHODS:
            if len(given) == ("A" in _METHODS[method]):
                return code(_METHODS[method], X=owner, A=(*given, owner)[0])
        case ("expr", ("call", ("attr", owner, "insert"), ("num", "0"), item)):
            return code("X=[A]+X", X=owner, A=item)
        case ("expr", ("bool", word, test, then)):
            return "if", test if word == "and" else negated(test), ("block", ("expr", then)), None
    return statement


def _neat(node: Tree) -> Tree:
    """Without the addition of nothing, or a product with 1."""
    if node[0] == "bin" and node[1] in ("+", "|", "*"):
        for one, other in (node[2:], node[:1:-1]):
            if one == ONE if node[1] == "*" else one in EMPTY:
                return other  # type: ignore[no-any-return]
    if node[0] == "bin" and node[1] == "+" and node[2][0] == node[3][0] == "list":
        return *node[2], *node[3][1:]
    return node


def evaluated(expression: Tree, values: Values) -> Tree:
    result = trees.rewrite(filled(expression, values), _neat)
    if values and sum(1 for _ in trees.walk(result)) > _MOST_NODES:
        raise Inexpressible
    return result


def _assigned(target: Tree, value: Tree) -> dict[Tree, Tree]:
    if target[0] == "name":
        return {target: value}
    if bound := fit(value, "divmod(A,B)"):
        value = code("A//B,A%B", **bound)
    if target[0] == "tuple" and value[0] in ("tuple", "list") and len(target) == len(value):
        parts = map(_assigned, target[1:], value[1:])
        return {name: each for part in parts for name, each in part.items()}
    raise Inexpressible


def is_remark(statement: Tree) -> bool:
    if statement[0] == "expr":
        return statement[1][0] == "str" or integer(statement[1]) is not None
    return statement[0] == "words" and statement[1] in ("pass", "assert", "global", "nonlocal")


def after(body: Sequence[Tree], values: Values) -> dict[Tree, Tree]:
    """The variables' values after assignments and branches."""
    now = dict(values)
    for statement in map(plain, body):
        match statement:
            case ("assign", *targets, value):
                value = evaluated(value, now)
                for target in targets:
                    now |= _assigned(target, value)
            case ("if", test, then, other):
                yes, no = after(then[1:], now), after(other[1:] if other else (), now)
                test = evaluated(test, now)
                now = {n: choice(test, yes.get(n, n), no.get(n, n)) for n in yes | no}
            case _ if not is_remark(statement):
                raise Inexpressible
    return now


def leaves(statement: Tree) -> bool:
    """Does it hold a `return`, `raise`, `break` or `continue`?"""
    return any(
        node[0] == "return" or node in (BREAK, CONTINUE) or node[:2] == ("words", "raise")
        for _, node in trees.walk(statement)
    )


def _inexpressible(values: Values) -> Tree:
    raise Inexpressible


def result(
    body: Sequence[Tree],
    values: Values,
    on_end: Ending = _inexpressible,
    on_break: Ending = _inexpressible,
    forks: bool = False,
) -> Tree:
    """What the statements return. A branch that raises an error is taken never to run.

    With `forks`, each branch is followed to the end, and not joined to the other.
    """
    for at, statement in enumerate(body):
        match statement:
            case ("return", value) if value:
                return evaluated(value, values)
            case ("words", "break"):
                return on_break(values)
            case ("words", "continue"):
                break
            case ("if", test, then, other) if forks or leaves(statement):
                ways = [(*block[1:], *body[at + 1 :]) for block in (then, other or ("block",))]
                ways = [way for way in ways if not way or way[0][:2] != ("words", "raise")] or [()]
                found = [result(way, values, on_end, on_break, forks) for way in ways]
                return choice(evaluated(test, values), found[0], found[-1])
        values = after([statement], values)
    return on_end(values)
