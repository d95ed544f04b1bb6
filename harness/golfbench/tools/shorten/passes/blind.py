"""Passes that ignore meaning: they delete, hoist and move parts, for the judge to check."""

from collections.abc import Iterator
from typing import NamedTuple

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.shapes import (
    Shapes,
    agree,
    local_names,
    needed_shape,
    visible_names,
)
from golfbench.tools.shorten.program import ParsedSource, of_kind

_LISTS = (py.Block, py.Collection, py.Dict, py.Params, py.Call, py.Comprehension)
_WRAPPING = (py.Operation, py.UnaryOp, py.Subscript, py.Call, py.Collection, py.Compare, py.Walrus)
_LONGEST_WRAPPER, _DEEPEST_WRAPPER = 24, 5  # characters, and levels of the tree
_MOST_VALUES = 250  # moving them takes time as the square of this
_HOLE = py.Name("")


@trick("delete a part", "f(a,b) => f(a)", kind="deletion")
def delete_parts(program: ParsedSource) -> Iterator[Tree]:
    for place, node in program.find(*_LISTS):
        yield from (each.put() for each in place.children() if node.is_item(each.index))


@trick("a part for the whole", "f(a+b) => b", kind="hoisting")
def hoist_subtrees(program: ParsedSource) -> Iterator[Tree]:
    shapes, local = Shapes(program), local_names(program.tree)
    for place in program.new_values:
        needed = needed_shape(place)
        for below, inner in of_kind(place.below(3), py.Expression):
            if (not needed or agree(needed, shapes.of(inner))) and _is_in_scope(
                below, place, local
            ):
                yield place.put(inner)


def _is_in_scope(inner: Place, outer: Place, local: set[str]) -> bool:
    """Could the inner expression read its variables, if it stood at the outer place?"""
    between = (inner.holder, inner.parent.holder, inner.parent.parent.holder)
    if not any(isinstance(each, py.Comprehension | py.Lambda) for each in between):
        return True
    used = local.intersection(trees.names(inner.node)) - local_names(inner.node)
    return not used or used & visible_names(inner) <= visible_names(outer)


class _Wrapper(NamedTuple):
    """What is done to a value, such as `k*` or `[*zip(*` and `)]`."""

    outer: Place
    inner: Place

    def around(self, node: Tree) -> Tree:
        place = self.inner
        while place is not self.outer:
            node, place = trees.with_part(place.holder, place.index, node), place.parent
        return node


def _wrappers(program: ParsedSource, shapes: Shapes) -> Iterator[_Wrapper]:
    """Those that are short and keep the value's shape."""
    for outer in program.values if len(program.values) <= _MOST_VALUES else ():
        level, shape = [outer] * isinstance(outer.node, _WRAPPING), shapes.at(outer)
        for _ in range(_DEEPEST_WRAPPER):
            level = [child for each in level for child in each.children() if not child.is_target]
            for inner, node in of_kind(level, py.Expression):
                extra = program.length(outer.node) - program.length(node)
                is_constant = isinstance(node, py.Num | py.Str)
                if extra <= _LONGEST_WRAPPER and not is_constant and agree(shape, shapes.at(inner)):
                    yield _Wrapper(outer, inner)
            through = py.Star, py.Call, py.Collection, py.UnaryOp
            level = [each for each in level if isinstance(each.node, through)]


@trick(
    "move an operation",
    "(a+[x*x for x in b])[1:] => [x*x for x in a+b][1:]",
    "f(k*a)+b => f(a)+k*b",
    kind="hoisting",
    late=True,
)
def move_wrappers(program: ParsedSource) -> Iterator[Tree]:
    """Do it to another value, wherever its variables can be read."""
    shapes, local = Shapes(program), local_names(program.tree)
    for wrapper in _wrappers(program, shapes):
        needed = local.intersection(trees.names(wrapper.around(_HOLE)))
        needed &= visible_names(wrapper.outer)
        shape = shapes.at(wrapper.inner) or shapes.at(wrapper.outer)
        for place, node in of_kind(
            Place(wrapper.outer.put(wrapper.inner.node)).walk(), py.Expression
        ):
            if isinstance(place.holder, py.Formatted | py.Param) or place.is_target:
                continue
            if agree(shape, shapes.at(place)) and (not needed or needed <= visible_names(place)):
                yield place.put(wrapper.around(node))
