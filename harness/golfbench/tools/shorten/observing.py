"""Rewrite a program so that it reports the values of one expression to the screen's `record`."""

from collections.abc import Iterator, Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place

_NOTE = "__note"
_WITHIN = (py.Operation, py.UnaryOp, py.Compare, py.Chain, py.Ordered, py.Subscript)


def _has_effects(node: Tree) -> bool:
    calls = (each.name for each in trees.find(node, py.Call))
    return any(trees.find(node, py.Walrus)) or not {"pop", "next", "input"}.isdisjoint(calls)


def _conditions(place: Place) -> Iterator[Tree]:
    """Unless all of these are true, the value is multiplied by zero, or is not the item chosen."""
    while isinstance(holder := place.holder, _WITHIN):
        if py.is_op(holder, "*", "&"):
            yield holder.right if place.node is holder.left else holder.left
        elif isinstance(holder, py.Ordered) and py.Star not in map(type, holder.items):
            choice = place.parent.holder
            if not isinstance(choice, py.Subscript) or isinstance(choice.index, py.Slice):
                return
            position = py.BinOp("%", choice.index, py.number(len(holder.items)))
            yield py.Compare(position, "==", py.number(place.index))
        place = place.parent


def observed(place: Place, inputs: Sequence[Tree]) -> Tree:
    """The program that notes the inputs and the value at this place, whenever the value matters."""
    node, holder = place.node, place.holder
    is_read = not place.parent.is_target and not _has_effects(node)
    if isinstance(holder, py.Subscript) and node is holder.index and is_read:
        # Any index of an equal item will do.
        return place.parent.put(py.call(_NOTE, py.Tuple(inputs), node, holder.owner))
    noted: Tree = py.call(_NOTE, py.Tuple(inputs), node)
    if _has_effects(node):  # each input must be evaluated once
        names = [py.Name(f"_{at}") for at in range(len(inputs))]
        formula = _with_names(node, dict(zip(inputs, names, strict=True)))
        params = py.Params([py.Param("", name, None) for name in names])
        noted = py.Call(py.Lambda(params, py.call(_NOTE, py.Tuple(names), formula)), inputs)
    if tests := [test for test in _conditions(place) if not _has_effects(test)]:
        noted = py.IfElse(noted, py.joined("and", tests), node)
    return place.put(noted)


def _with_names(node: Tree, names: dict[Tree, py.Name]) -> Tree:
    """From the top down, since one input may be a part of another."""
    return names.get(node) or trees.mapped(node, lambda child: _with_names(child, names))
