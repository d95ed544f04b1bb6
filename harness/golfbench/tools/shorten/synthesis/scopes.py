"""What to synthesise in a program: goals, grouped by where they are evaluated, and their parts."""

import builtins
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.arithmetic import integer
from golfbench.tools.shorten.passes.templates import code
from golfbench.tools.shorten.program import ParsedSource

# What a replacement must keep: the value, only its truth, or only its items, in any order.
Match = Literal["value", "truth", "items"]
Role = Literal["variable", "literal", "loop", "recursion", "other"]

ENTRY = py.Name("__entry")  # in the runner, the function as it is
_SHORTEST_GOAL, _SHORTEST_BRANCH = 6, 12
_MOST_GOALS, _MOST_PARTS, _MOST_VARIABLES = 16, 40, 12
_EFFECTS = frozenset("print input raw_input exit quit open exec stdin stdout".split())
_ANY_ORDER = "sum max min set len sorted any all".split()
_ITERATORS = "map zip filter enumerate reversed range keys values items".split()
_LITERALS = {"0": 3, "1": 3, "2": 3, "' '": 3, "3": 4, "'0'": 4, "'1'": 4}
# The arguments of recursive calls, with their costs: for any one parameter, and for two.
_SMALLER = {"A[1:]": 2, "A[:-1]": 3, "A[1:-1]": 4, "A[2:]": 4, "A.lstrip(A[0])": 4}
_SMALLER |= {"A-1": 2, "A//2": 3, "A//10": 3, "A-2": 3}
_STEPS, _MOST_STEPS = ("A[N:]", "A[:-N]", "A//N"), 3  # N is one of the program's numbers
_SMALLER_PAIRS = {"A[1:],B[1:]": 2, "A[B:],B": 2, "B,A[1:]": 3, "B,A%B": 2, "A//B,B": 2}
_SMALLER_PAIRS |= {"A-1,B-1": 3}
# For a nested list: a call on each inner list, and one of these for each leaf X.
_INNER, _LEAVES = "[F(X)if X*0==[]else B for X in A]", ("X", "[X]", "0", "1")


class Part(NamedTuple):
    """An expression that new ones may be built on."""

    tree: Tree
    length: int
    cost: int  # as in the vocabulary
    role: Role


class Goal(NamedTuple):
    tree: Tree
    longest: int  # a replacement must be shorter than this
    match: Match
    place: Place | None  # None for the whole function


class Function(NamedTuple):
    """The entry's own."""

    statement: Place
    name: Tree
    params: py.Params  # those with no default
    body: Tree


@dataclass(eq=False)
class Scope:
    """Goals that are evaluated together. The first holds the others."""

    root: Place | None  # None for the whole function
    goals: list[Goal]
    parts: list[Part]


def entry_function(program: ParsedSource) -> Function | None:
    for place in Place(program.tree).children()[::-1]:
        name: Tree = py.Name("f")
        body: Tree
        match place.node:
            case py.Def(name, params, body) | py.Assign([name], py.Lambda(params, body)):
                pass
            case py.Expr(py.Lambda(params, body)):
                pass
            case _:
                continue
        if not program.entry_point or name == py.Name(program.entry_point):
            required = [each for each in params.items if each.name and not each.default]
            named = [each for each in required if not each.stars]
            return Function(place, name, py.Params(named or required[:1]), body)
    return None


def _is_data(place: Place) -> bool:
    """Could it be evaluated by itself, for a value that is not a function?"""
    node, holder = place.node, place.holder
    if isinstance(node, py.Lambda) or (isinstance(holder, py.Call) and node is holder.function):
        return False
    return not any(
        isinstance(each, py.Yield | py.Await)
        or (isinstance(each, py.Name | py.Attribute) and each.name in _EFFECTS)
        for each in trees.walk(node)
    )


def _is_iterated(place: Place) -> bool:
    return isinstance(place.holder, py.Iteration) and place.node is place.holder.items


def _match(place: Place, answers: Match) -> Match:
    """`answers` is what the problem asks of the function's own."""
    node, holder = place.node, place.holder
    if isinstance(holder, py.Return | py.Lambda):
        return answers
    if isinstance(holder, py.IfClause | py.Conditional | py.IfElse) and node is holder.test:
        return "truth"
    if isinstance(holder, py.UnaryOp) and holder.op == "not":
        return "truth"
    if isinstance(holder, py.BoolOp):
        is_test = node is holder.left and holder.op == "and"
        return "truth" if is_test else _match(place.parent, answers)
    if isinstance(holder, py.Comprehension) and py.is_call(place.parent.holder, "all", "any"):
        return "truth"
    is_argument = py.is_call(holder, *_ANY_ORDER) and len(holder.args) == 1
    return "items" if is_argument or _is_iterated(place) else "value"


def _root(program: ParsedSource, place: Place) -> Place:
    """The largest expression that is evaluated just as often as this one, or nearly."""
    while place.holder is not program.tree:
        node, holder = place.node, place.holder
        if isinstance(holder, py.Statement | py.Lambda | py.IfClause):
            break
        if isinstance(holder, py.Comprehension) and isinstance(node, py.Expression):
            break
        if isinstance(holder, py.ForClause) and place.parent.index > 2:  # not its first clause
            break
        is_branch = (isinstance(holder, py.IfElse) and node is not holder.test) or (
            isinstance(holder, py.BoolOp) and node is holder.right
        )
        if is_branch and program.length(node) >= _SHORTEST_BRANCH:
            break
        if place.parent.is_target or (
            not _is_data(place.parent) and isinstance(holder, py.Expression)
        ):
            break
        place = place.parent
    return place


class Scopes:
    def __init__(self, program: ParsedSource, answers: Match) -> None:
        self._program, self._answers = program, answers
        self._data = [*filter(_is_data, program.values)]
        self.variables = program.variables[:_MOST_VARIABLES]
        imports = [node for _, node in program.find(py.Import)]
        self._imports = sum(len(program.writer.source(py.Block([each]))) + 1 for each in imports)

    def _length(self, node: Tree) -> int:
        """With the imports, if it needs them."""
        names = set(trees.names(node)) - {*self._program.variables} if self._imports else set()
        return self._program.length(node) + self._imports * bool(names - vars(builtins).keys())

    def _listed(self, node: Tree) -> Tree:
        """The runner takes an iterator's items as a list, so the code must too."""
        if isinstance(node, py.Comprehension) and node.brackets == "()":
            return py.amended(node, brackets="[]")
        is_lazy = (
            self._program.version[0] > 2 and isinstance(node, py.Call) and node.name in _ITERATORS
        )
        return code("[*A]", A=node) if is_lazy else node

    def inner(self) -> Iterator[Scope]:
        """Each before those inside it."""
        groups: dict[int, tuple[Place, list[Goal]]] = {}
        for place in self._data:
            if (length := self._length(place.node)) >= _SHORTEST_GOAL:
                root = _root(self._program, place)
                goal = Goal(place.node, length, _match(place, self._answers), place)
                groups.setdefault(id(root), (root, []))[1].append(goal)
        for root, goals in groups.values():
            if isinstance(root.node, py.Expression):
                goals = sorted(goals, key=lambda each: -each.longest)[:_MOST_GOALS]
                yield Scope(root, goals, self._parts(root.node, goals[0].longest))

    def whole(self, function: Function, goals: Sequence[Goal], nested: bool) -> Scope:
        """The function as one expression of its arguments. `goals` are others in that scope.

        With `nested`, its only argument is a list that may hold both lists and leaves.
        """
        program, names = self._program, function.params.names
        head = program.length(py.Lambda(function.params, py.number(0))) - 1
        longest = len(program.writer.source(program.tree)) - head
        given = [
            py.Star("*", p.name) if p.stars else p.name for p in function.params.items if p.name
        ]
        goal = Goal(py.Call(ENTRY, given), longest, self._answers, None)
        parts = [
            part._replace(tree=tree, role="recursion") if tree != part.tree else part
            for part in self._parts(function.body, longest)
            if part.tree not in (function.body, function.name)
            for tree in [trees.replace(part.tree, function.name, ENTRY)]
        ]
        if len(names) > 1:
            parts.append(Part(py.Tuple(names), 1, 1 + (len(names) < 3), "variable"))
            text = py.FString([py.Field(name, "", None) for name in names])
            parts += [Part(text, program.length(text), 4, "other")] * (program.version >= (3, 6))
        numbers = (integer(part.tree) or 0 for part in parts)
        steps = [each for each in numbers if each > 2][:_MOST_STEPS]
        for arguments, cost in _smaller(names, steps) if given == names else ():
            call = py.Call(ENTRY, arguments)
            parts.append(Part(call, program.length(call) - len(ENTRY.name) + 3, cost, "recursion"))
        for item in program.unused[-1:] if nested else ():
            for leaf in (code(text, X=item) for text in _LEAVES):
                calls = code(_INNER, F=ENTRY, X=item, B=leaf, A=names[0])
                parts.append(Part(calls, len("map(f,a)if a*0==[]else 0"), 2, "recursion"))
        return Scope(None, [goal, *goals], parts)

    def _parts(self, within: Tree, longest: int) -> list[Part]:
        """Those from elsewhere in the program cost more."""
        near = set(trees.walk(within))
        parts: dict[Tree, Part] = {}
        for name in map(py.Name, self.variables):
            parts[name] = Part(name, len(name.name), 1, "variable")
        for place in sorted(self._data, key=lambda each: each.node not in near):
            node, cost = place.node, 2 + (place.node not in near)
            if node not in parts and not isinstance(node, py.Name) and len(parts) < _MOST_PARTS:
                role: Role = "loop" if _is_iterated(place) else "other"
                role = "literal" if isinstance(node, py.Leaf) else role
                if (length := self._length(tree := self._listed(node))) < longest:
                    parts[node] = Part(
                        tree, length, cost + (role == "other") * min(2, length // 13), role
                    )
        for text, cost in _LITERALS.items():
            parts.setdefault(code(text), Part(code(text), len(text), cost, "literal"))
        return list(parts.values())


def _smaller(names: list[Tree], steps: list[int]) -> Iterator[tuple[Sequence[Tree], int]]:
    for at, name in enumerate(names[:2]):
        own = {text.replace("N", str(step)): 3 for step in steps for text in _STEPS}
        for text, cost in (own | _SMALLER).items():
            yield [*names[:at], code(text, A=name), *names[at + 1 :]], cost
    for text, cost in _SMALLER_PAIRS.items() if len(names) == 2 else ():
        pair = code(text, A=names[0], B=names[1])
        assert isinstance(pair, py.Tuple)
        yield pair.items, cost
