"""A pair of coordinates as one complex number."""

import itertools
from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.lookups import by_keys, tested_keys
from golfbench.tools.shorten.passes.templates import ZERO, code, fit, fits, uses
from golfbench.tools.shorten.program import ParsedSource, of_kind

Pairs = dict[Tree, Tree]  # each variable for x, with that for y
Term = tuple[int, Tree]  # of a sum, with its sign
_I = code("1j")
_TESTS = {
    "X==A and Y==B": "Z==C",
    "X!=A or Y!=B": "Z!=C",
    "X==Y==A": "Z==C",
    "not X and not Y": "Z==0",
    "X or Y": "Z",
    "X*X+Y*Y": "abs(Z)**2",
    "X**2+Y**2": "abs(Z)**2",
}


def _terms(node: Tree, sign: int = 1) -> list[Term]:
    if py.is_op(node, "+", "-"):
        return _terms(node.left, sign) + _terms(node.right, sign if node.op == "+" else -sign)
    if isinstance(node, py.UnaryOp) and node.op == "-":
        return _terms(node.operand, -sign)
    return [] if node == ZERO else [(sign, node)]


def _sum(terms: Sequence[Term]) -> Tree:
    total: Tree | None = None
    for sign, node in terms:
        if total:
            total = py.BinOp("+" if sign > 0 else "-", total, node)
        else:
            total = node if sign > 0 else py.UnaryOp("-", node)
    return total or ZERO


def _imaginary(node: Tree) -> Tree:
    return py.BinOp("*", node, _I) if (size := integer(node)) is None else code(f"{size}j")


class _Plane:
    """Rewrites a program for some pairs. Each pair's number takes the name of its x."""

    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        # Until the end, a pair's number has a name that no variable has.
        self._points: Pairs = {x: py.Name(f"*{at}") for at, x in enumerate(pairs)}
        self._kept: dict[Tree, Tree] = {}  # so has each part that must not change further

    def rewritten(self, tree: Tree) -> Tree:
        tree = trees.rewrite(self._visit(tree), self._merged)
        new = {point: x for x, point in self._points.items()} | self._kept
        for x, y in self._pairs.items():
            new |= {x: py.Attribute(x, "real"), y: py.Attribute(x, "imag")}
        return trees.replace_all(tree, new)

    def _as_y(self, node: Tree) -> Tree:
        def change(each: Tree) -> Tree:
            bound = fit(each, "A[0]")
            return code("A[1]", **bound) if bound else self._pairs.get(each, each)

        return trees.rewrite(node, change)

    def _as_point(self, node: Tree) -> Tree:
        def change(each: Tree) -> Tree:
            bound = fit(each, "A[0]")
            return bound["A"] if bound else self._points.get(each, each)

        return trees.rewrite(node, change)

    def _number(self, x: Tree, y: Tree) -> Tree:
        """Terms that are alike in x and y become one, also if they are turned by a right angle."""
        real, imaginary, found = _terms(x), _terms(y), []
        for sign, node in real[:]:
            if (twin := self._as_y(node)) != node and (sign, twin) in imaginary:
                real.remove((sign, node))
                imaginary.remove((sign, twin))
                found.append((sign, self._as_point(node)))
        for sign, node in imaginary[:]:
            if (twin := self._as_y(node)) != node and (-sign, twin) in real:
                real.remove((-sign, twin))
                imaginary.remove((sign, node))
                found.append((1, py.BinOp("*" if sign > 0 else "/", self._as_point(node), _I)))
        return _sum([*found, *real, *((sign, _imaginary(node)) for sign, node in imaginary)])

    def _visit(self, node: Tree) -> Tree:
        match node:
            case py.Return(py.Ordered()):
                return node
            case py.Comprehension(brackets, py.Tuple([x, y]), clauses) if self._pairs.get(x) == y:
                if not uses(py.List(clauses), py.Tuple([x, y])):  # these are other variables
                    own = py.Comprehension(brackets, code("A+B*1j", A=x, B=y), clauses)
                    self._kept[name := py.Name(f"#{len(self._kept)}")] = own
                    return name
            case py.Ordered([x, y]) if self._pairs.get(x) == y:
                return self._points[x]
            case py.Tuple([x, y]) | py.List([x, y]) if self._is_point(x, y):
                return self._number(x, y)
            case py.Assign(targets, value) if value == ZERO:
                kept = [self._visit(each) for each in targets if each not in self._pairs.values()]
                if any(x in targets and y in targets for x, y in self._pairs.items()):
                    return py.Assign([self._points.get(each, each) for each in kept], value)
            case py.BoolOp() | py.Chain() | py.BinOp():
                for text, new in _TESTS.items():
                    for bound in fits(node, text):
                        if self._pairs.get(bound["X"]) == bound["Y"]:
                            other = self._number(a := bound.get("A", ZERO), bound.get("B", a))
                            return code(new, Z=self._points[bound["X"]], C=other)
        return trees.mapped(node, self._visit)

    def _is_point(self, x: Tree, y: Tree) -> bool:
        is_constant = integer(x) is not None and integer(y) is not None
        is_indexed = any(fit(each, "A[0]") for each in trees.walk(x))
        return is_constant or is_indexed or bool(uses(py.Tuple([x, y]), *self._pairs))

    def _merged(self, node: Tree) -> Tree:
        """In a block, each assignment to a coordinate becomes one to its number."""
        if not isinstance(node, py.Block):
            return node
        xs, waiting, done = {y: x for x, y in self._pairs.items()}, [*node.statements], []
        while waiting:
            first = waiting.pop(0)
            if isinstance(first, py.Assign | py.AugAssign):
                x, values = xs.get(first.target, first.target), {first.target: first.value}
                if x in self._pairs:
                    match waiting[:1]:
                        case [py.Assign() | py.AugAssign() as second] if {
                            first.target,
                            second.target,
                        } == {x, self._pairs[x]} and getattr(first, "op", "") == getattr(
                            second, "op", ""
                        ):
                            values[second.target] = second.value
                            del waiting[0]
                    value = self._number(values.get(x, ZERO), values.get(self._pairs[x], ZERO))
                    is_update = isinstance(first, py.AugAssign)
                    text = f"X{getattr(first, 'op', '') * is_update}=A"
                    first = code(text, X=self._points[x], A=value)
            done.append(first)
        return py.Block(done)


def _candidates(program: ParsedSource) -> Iterator[Pairs]:
    """All the pairs that are assigned together, and then only those that are given a tuple."""
    params = {name for _, node in program.find(py.Params) for name in node.names}
    updated = {node.target for _, node in program.find(py.AugAssign) if node.op in "+-"}
    found: list[tuple[Tree, Tree, bool]] = []
    for place, node in program.find(py.Tuple, py.Assign):
        if isinstance(node, py.Assign):
            later = [each for each in place.after[:1] if isinstance(each, py.Assign)]
            zeros = [t for each in (node, *later) if each.value == ZERO for t in each.targets]
            found += [(x, y, True) for x, y in itertools.pairwise(zeros) if {x, y} <= updated]
        elif len(node.items) == 2 and place.is_target:
            source = getattr(place.holder, "value", None) or getattr(place.holder, "items", None)
            if not (isinstance(source, py.Call) and source.name not in ("get", "pop", "popleft")):
                found.append((node.items[0], node.items[1], isinstance(source, py.Ordered)))
    for only_own in (False, True):
        pairs: Pairs = {}
        for x, y, is_own in found:
            taken = {*params, *pairs, *pairs.values()}
            if (
                type(x) is type(y) is py.Name
                and x != y
                and not {x, y} & taken
                and is_own >= only_own
            ):
                pairs[x] = y
        if pairs:
            yield pairs


def _step(body: Sequence[Tree]) -> tuple[Tree, Tree, Tree] | None:
    """If it only adds a constant: the variable, what is added to, and the constant."""
    match body:
        case [py.AugAssign("+" | "-" as op, target, value)]:
            terms = [(1, target), *_terms(value, 1 if op == "+" else -1)]
        case [py.Assign([target], value)]:
            terms = _terms(value)
        case _:
            return None
    constant = [term for term in terms if isinstance(term[1], py.Num)]
    return target, _sum([term for term in terms if term not in constant]), _sum(constant)


def _by_direction(program: ParsedSource, node: Tree) -> Tree:
    """A lookup of the four directions, or a chain of `if`s that is one, as a power of `1j`."""
    table: dict[Tree, Tree] = {}
    if bound := fit(node, "D[A]"):
        table = {pair.key: pair.value for pair in bound["D"].parts if isinstance(pair, py.Pair)}
        return _power(program, table, bound["A"], None) or node
    rest: Sequence[Tree] = [node]
    shared = set()
    while len(rest) == 1 and isinstance(branch := rest[0], py.If):
        keys, step = tested_keys(branch.test), _step(branch.body.statements)
        if not keys or not step:
            return node
        shared.add((keys[0], *step[:2]))
        table |= dict.fromkeys(keys[1], step[2])
        rest = branch.branches[1]
    if len(shared) != 1 or len(table) < 3 or (rest and not (last := _step(rest))):
        return node
    key, target, start = shared.pop()
    power = _power(program, table, key, last[2] if rest and last else None)
    text = "X+=B" if start == target else "X=A+B"
    return code(text, X=target, A=start, B=power) if power else node


def _power(program: ParsedSource, table: Pairs, key: Tree, other: Tree | None) -> Tree | None:
    """The first way keeps each direction as it is."""
    ways = by_keys(program, table, key, other) if uses(py.List([*table.values()]), _I) else ()
    return next((way for way in ways if py.is_op(way, "**")), None)


@trick(
    "a complex number for a pair",
    "x=y=0\nfor a,b in(0,1),(2,0):x+=a;y+=b\nf(x==0and y==0) => x=0\nfor a in 1j,2:x+=a\nf(x==0)",
    "x,y=0,1\nwhile g():x,y=-y,x;f((x,y),y) => x=1j\nwhile g():x=x*1j;f(x,x.imag)",
    "x=y=0\nif c=='E':x+=1\nelif c=='N':y+=1\nelif c=='W':x-=1\nelse:y-=1"
    " => x=0;x+=1j**'ENW'.find(c)",
    "x=y=0\nif c=='U':y+=1\nelif c=='D':y-=1\nelif c=='L':x-=1\nelse:x+=1"
    " => x=0;x+=1j**'UDDDLL'.count(c)",
    "s={(x,y)for x in a for y in b}\nfor x,y in s:f((x+1,y)in s)"
    " => s={x+y*1jfor x in a for y in b}\nfor x in s:f(x+1in s)",
    structural=True,
)
def use_complex_numbers(program: ParsedSource) -> Iterator[Tree]:
    def by_directions(node: Tree) -> Tree:
        new = _by_direction(program, node)
        return trees.mapped(node, by_directions) if new is node else new

    for pairs in _candidates(program):
        tree = _Plane(pairs).rewritten(program.tree)
        for place, node in of_kind(trees.Place(tree).walk(), py.Assign):
            if isinstance(node.value, py.Dict):
                yield by_directions(trees.replace(place.put(), node.target, node.value))
        yield by_directions(tree)
