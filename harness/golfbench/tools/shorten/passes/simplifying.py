"""Simplify what substitution leaves behind, such as `(a+[x])[-1]` or `sum(x for x in a)`."""

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number, string
from golfbench.tools.shorten.arithmetic import fold, integer, terms
from golfbench.tools.shorten.passes.templates import ONE, ZERO, code, filled, uses

NONE, NO_TEXT, NO_ITEMS = py.Name("None"), string(""), py.List([])
EMPTY = (ZERO, NO_TEXT, NO_ITEMS, py.Tuple([]), py.Dict([]), py.call("set"), py.call("list"))
BACKWARDS = py.Slice(None, None, number(-1))
REDUCERS = ("sum", "any", "all", "max", "min", "join")


def empty_like(value: Tree) -> Tree | None:
    """The empty value of its type, if the expression shows that."""
    match value:
        case py.Str() | py.FString() | py.Call(py.Name("str" | "chr") | py.Attribute(_, "join")):
            return NO_TEXT
        case py.List() | py.Comprehension("[]") | py.Call(py.Name("list" | "sorted")):
            return NO_ITEMS
        case py.Dict() | py.Comprehension(_, py.Pair()):
            return py.Dict([])
        case py.Set() | py.Comprehension("{}") | py.Call(py.Name("set")):
            return py.call("set")
        case py.BinOp("+" | "*" | "|", one, other) | py.IfElse(one, _, other):
            found = [each for each in map(empty_like, (one, other)) if each]
            return next((each for each in found if each != ZERO), found[0] if found else None)
        case py.Num():
            return ZERO
    return None


def simplified(tree: Tree) -> Tree:
    return trees.rewrite(tree, neat)


def neat(node: Tree) -> Tree:
    """Simplify one node, whose parts are simple already."""
    if isinstance(node, py.BinOp):
        return _operation(node)
    if isinstance(node, py.Subscript):
        return _subscript(node)
    if isinstance(node, py.Call):
        return _call(node)
    if isinstance(node, py.Comprehension):
        return _comprehension(node)
    match node:
        case py.Compare(item, "in" | "not in" as op, py.Collection([py.Star("*", items)])):
            return py.Compare(item, op, items)
        case py.Star("*", py.List([py.Star() as inner])):
            return inner
        case py.IfElse(
            py.Call(py.Name("next"), [py.Comprehension() as items]),
            py.Call(py.Name("any")),
            default,
        ):
            if any(each.name[:1] == "#" for each in trees.find(default, py.Call)):  # not needlessly
                return code("(A or[B])[0]", A=py.amended(items, brackets="[]"), B=default)
            return py.call("next", items, default)
        case py.IfElse(yes, py.Compare(left, "==" | "!=" as op, right), no):
            if {yes, no} == {left, right}:
                return no if op == "==" else yes
        case py.IfElse(yes, py.Compare(left, "<" | "<=" | ">" | ">=" as op, right), no):
            if {yes, no} == {left, right}:
                return py.call("max" if (yes == left) == (">" in op) else "min", no, yes)
    return node


def _operation(node: py.BinOp) -> Tree:
    op, left, right = node.op, node.left, node.right
    if op in ("+", "|", "^", "*"):
        for one, other in ((left, right), (right, left)):
            if one == ONE if op == "*" else one in EMPTY:
                return other
    if op == "-" and left == right:
        return ZERO
    match op, left, right:
        case ("+", py.List() as first, py.List(more)) | ("|", py.Set() as first, py.Set(more)):
            return py.amended(first, items=[*first.items, *more])
    if op in "+-" and py.is_op(left, "+", "-") and None not in map(integer, (left.right, right)):
        _, constant = terms(py.BinOp(op, py.BinOp(left.op, ZERO, left.right), right))
        return fold(py.BinOp("+", left.left, number(constant)))
    return fold(node)


def _from_end(index: Tree | None, owner: Tree) -> Tree | None:
    """`len(a)-1` as -1."""
    if index and not isinstance(index, py.Leaf):
        parts, constant = terms(index)
        if parts == {py.call("len", owner): 1} and constant < 0:
            return number(constant)
    return index


def _cuts(index: Tree) -> tuple[int, int] | None:
    """How many items a slice such as `1:-2` takes off each end."""
    if isinstance(index, py.Slice) and not index.step:
        low, high = integer(index.low or ZERO), integer(index.high or ZERO)
        if low is not None and high is not None and low >= 0 >= high and index.high != ZERO:
            return low, -high
    return None


def _subscript(node: py.Subscript) -> Tree:
    owner, index = node.owner, node.index
    if isinstance(index, py.Slice) and not index.step:
        low, high = _from_end(index.low, owner), _from_end(index.high, owner)
        low, high = None if low == ZERO else low, None if high == py.call("len", owner) else high
        if not (low or high):
            return owner
        index = py.Slice(low, high, None)
    else:
        index = _from_end(index, owner) or index
    at, cuts = integer(index), _cuts(index)
    match owner:
        case py.Ordered(items) if at is not None and not {py.Star, py.Walrus} & {*map(type, items)}:
            if -len(items) <= at < len(items):
                return items[at]
        case py.BinOp("+", rest, py.List([last])) if not isinstance(last, py.Star):
            if at == -1 or cuts == (0, 1):
                return rest if cuts else last
        case py.BinOp("*", py.List([item]), _) if not isinstance(index, py.Slice):
            return item
        case py.Comprehension(_, py.Pair(py.Name() as key, value)):
            return simplified(filled(value, {key: index}))
        case py.Subscript(whole, inner) if inner == index == BACKWARDS:
            return whole
        case py.Ordered([py.Expression()] | []) | py.Str(_, "") if index == BACKWARDS:
            return owner
        case py.Subscript(whole, inner) if before := _cuts(inner):
            if at is not None:
                return py.Subscript(whole, number(at + before[0] if at >= 0 else at - before[1]))
            if cuts:
                ends = before[0] + cuts[0], -before[1] - cuts[1]
                low, high = (number(end) if end else None for end in ends)
                return py.Subscript(whole, py.Slice(low, high, None))
    return py.Subscript(owner, index)


def _call(node: py.Call) -> Tree:
    name = node.name
    match node.function, node.args:
        case py.Lambda(params, body), args if len(args) == len(params.names):
            if all(isinstance(each, py.Expression) for each in args):
                return simplified(filled(body, dict(zip(params.names, args, strict=True))))
        case py.Attribute(py.Comprehension(_, py.Pair(_, value), clauses) as table), args:
            if name == "get" and args:
                return neat(py.Subscript(table, args[0]))
            if name == "values":
                return py.Comprehension("[]", value, clauses)
        case py.Attribute(py.Str(), "join"), [py.List([] | [py.Expression()] as items)]:
            return items[0] if items else NO_TEXT
        case py.Name("sum"), [py.List([] | [py.Expression()] as items)]:
            return items[0] if items else ZERO
        case py.Name("len"), [py.Ordered(items)] if py.Star not in map(type, items):
            return number(len(items))
        case py.Name("len"), [py.BinOp("*", py.List([py.Expression()]), count)]:
            return count
        case py.Name("len"), [py.Set([py.Expression()])]:
            return ONE
        case py.Name("len"), [py.Comprehension(_, py.Pair(key), clauses)]:
            return py.call("len", _comprehension(py.Comprehension("{}", key, clauses)))
        case py.Name("len"), [items] if items in EMPTY:
            return ZERO
        case py.Name("abs"), [py.UnaryOp("-", value)]:
            return py.call(name, value)
        case py.Name("reversed"), [py.Expression() as items]:
            return neat(py.Subscript(items, BACKWARDS))
        case py.Name("int"), [py.Call(py.Name("str"), [value])] if type(value) is py.Name:
            return value
        case py.Name("max" | "min"), [py.List([first, py.Star("*", items)]), *key] if first == NONE:
            return neat(py.call(name, items, *key))
        case _, [py.List([py.Star("*", items)]), *others] if name in REDUCERS:
            return py.Call(node.function, [items, *others])
        case _, [py.Comprehension("[]" | "()") as items] if name in REDUCERS:
            return _reduction(node, items)
    return node


def _reduction(node: py.Call, items: py.Comprehension) -> Tree:
    match items.element, items.clauses:
        case py.Call(inner, [py.Comprehension() as more]), clauses if inner == node.function:
            items = py.Comprehension("()", more.element, [*clauses, *more.clauses])
        case element, [py.ForClause(target, source)] if element == target:
            return py.Call(node.function, [source])
        case py.Compare(left, "==", right), [py.ForClause(target, source)] if node.name == "sum":
            if left == target and not uses(right, target):
                return code("A.count(B)", A=source, B=right)
        case py.Num() as step, [py.ForClause(_, source)] if node.name == "sum":
            return neat(py.BinOp("*", py.call("len", source), step))
    return py.Call(node.function, [py.amended(items, brackets="()")])


def _comprehension(node: py.Comprehension) -> Tree:
    first, *others = node.clauses
    if not isinstance(first, py.ForClause):
        return node
    target, rest = first.target, py.Tuple([node.element, *others])
    match first.items:
        case items if node.element == target and not others and node.brackets != "()":
            if isinstance(target, py.Name):
                kind = py.List if node.brackets == "[]" else py.Set
                return kind([neat(py.Star("*", items))])
            return node
        case py.Comprehension("[]" | "()", made, clauses) if isinstance(target, py.Name):
            if uses(rest, target) > 1 and not isinstance(made, py.Leaf):
                return node
            values: dict[Tree, Tree] = {target: made}
        case py.Call(py.Attribute(py.Comprehension(_, py.Pair() as pair, clauses), "items")):
            if not isinstance(target, py.Tuple):
                return node
            values = dict(zip(target.items, (pair.key, pair.value), strict=False))
        case _:
            return node
    element, *others = (simplified(filled(each, values)) for each in rest.items)
    return py.Comprehension(node.brackets, element, [*clauses, *others])
