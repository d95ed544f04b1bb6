"""Rough facts that spare the blind tricks most guesses that could only raise an error."""

from collections import defaultdict
from typing import Literal

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.program import ParsedSource

Shape = Literal["number", "items", "function"] | None  # None if it is not known

_COUNTING = frozenset("len any all count index find rfind abs int ord".split())
_LISTING = frozenset("zip map sorted range str list filter set enumerate sub replace join".split())
_READING = frozenset("len any all sum zip sorted enumerate".split())  # their argument's items


def _by_use(place: Place) -> Shape:
    match holder := place.holder:
        case py.Call(function) if function is place.node:
            return "function"
        case py.Call() if holder.name in _READING and place.index == 1:
            return "items"
        case py.Iteration(target, items) if target is place.node:
            return "number" if py.is_call(items, "range") else None
        case py.Iteration() | py.Star() | py.Attribute():
            return "items"
        case py.Subscript(owner):
            return "items" if owner is place.node else "number"
        case py.Compare(_, "in" | "not in", right):
            return "items" if right is place.node else None
        case py.Slice() | py.UnaryOp("-" | "~") | py.BinOp("//" | "/" | "<<" | ">>" | "**"):
            return "number"
        case py.BinOp(op, _, py.Num()) | py.Compare(_, op, py.Num()) if op != "*":
            return "number"
    return None


def needed_shape(place: Place) -> Shape:
    """The only shape that would raise no error at this place."""
    is_key = isinstance(place.holder, py.Subscript) and place.node is place.holder.index
    is_open = is_key or isinstance(place.holder, py.Compare | py.BinOp | py.Attribute)
    return None if is_open else _by_use(place)


class Shapes:
    """Whether an expression is a number, a collection or a function, as far as its use shows."""

    def __init__(self, program: ParsedSource) -> None:
        seen: dict[Tree, set[Shape]] = defaultdict(set)
        for place in program.places:
            if isinstance(place.node, py.Name) and (shape := _by_use(place)):
                seen[place.node].add(shape)
        self._names = {name: shapes.pop() for name, shapes in seen.items() if len(shapes) == 1}

    def of(self, node: Tree) -> Shape:
        match node:
            case py.Name():
                return self._names.get(node)
            case py.Num() | py.UnaryOp() | py.Compare() | py.Chain():
                return "number"
            case py.Lambda() | py.Attribute():
                return "function"
            case py.Walrus(_, value) | py.BoolOp("and", _, value) | py.BinOp("%", value):
                return self.of(value)
            case py.BinOp("*", left, right):
                both = {self.of(left), self.of(right)}
                return "items" if "items" in both else None if None in both else "number"
            case py.Operation(_, left, right) | py.IfElse(left, _, right):
                return self.of(left) or self.of(right)
            case py.Subscript(_, index):
                return "items" if isinstance(index, py.Slice) else None
            case py.Call(_, args) if node.name == "sum":
                return self.of(args[1]) if args[1:] else "number"
            case py.Call() if node.name in _COUNTING:
                return "number"
            case py.Call() if node.name not in _LISTING:
                return None
        return "items"

    def at(self, place: Place) -> Shape:
        return self.of(place.node) or _by_use(place)


def agree(one: Shape, other: Shape) -> bool:
    return one == other or (not (one and other) and "function" not in (one, other))


def local_names(tree: Tree) -> set[str]:
    """The variables of its comprehensions and lambdas."""
    targets = (n.target for n in trees.find(tree, py.ForClause))
    params = (name for each in trees.find(tree, py.Lambda) for name in each.params.names)
    return {name for each in (*targets, *params) for name in trees.names(each)}


def visible_names(place: Place) -> set[str]:
    """The variables of the comprehensions, lambdas and functions around it."""
    found: set[str] = set()
    for inner in place.lineage():
        match inner.holder:
            case py.Lambda(params) | py.Def(_, params):
                found.update(name for each in params.names for name in trees.names(each))
            case py.Comprehension(_, element, clauses):
                for clause in clauses if inner.node is element else inner.before[1:]:
                    found.update(trees.names(clause.target) if type(clause) is py.ForClause else ())
    return found
