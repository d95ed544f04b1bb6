"""Other ways to state a function's lowered statements, from which the loops fold differently."""

import contextlib
import functools
from collections.abc import Sequence

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.tools.shorten.passes.blocks import expanded
from golfbench.tools.shorten.passes.effects import empties, lowered
from golfbench.tools.shorten.passes.simplifying import NO_ITEMS, NO_TEXT, simplified
from golfbench.tools.shorten.passes.symbolic import BREAK, CONTINUE, Inexpressible, leaves, negated
from golfbench.tools.shorten.passes.templates import code, fit, uses

_MOST_NODES = 600  # in a function; a longer one makes no short lambda, and takes long
_MOST_UNROLLED, _MOST_UNROLLED_NODES = 4, 200  # turns, and their size


def _size(tree: Tree) -> int:
    return sum(1 for _ in trees.walk(tree))


def bodies(function: py.Def) -> list[list[Tree]]:
    """Its statements, lowered, and in each other way that applies."""
    with contextlib.suppress(Inexpressible):
        body = lowered(function.body.statements)
        if _size(py.Block(body)) > _MOST_NODES:
            return []
        others = (restate(body) for restate in _RESTATEMENTS)
        return [body, *(each for each in others if each != body)]
    return []


def _unrolled(body: Sequence[Tree]) -> list[Tree]:
    """With each loop over a few written items written out."""

    def change(loop: Tree) -> list[Tree]:
        if not isinstance(loop, py.For) or uses(loop, BREAK, CONTINUE) or loop.orelse:
            return [loop]
        items = loop.items.items if isinstance(loop.items, py.Ordered) else ()
        items = [*map(py.string, loop.items.value)] if py.is_string(loop.items) else items
        if not 0 < len(items) <= _MOST_UNROLLED or py.Star in map(type, items):
            return [loop]
        if len(items) * _size(loop.body) > _MOST_UNROLLED_NODES:
            return [loop]
        return [s for item in items for s in (py.assign(loop.target, item), *loop.body.statements)]

    return [*expanded(py.Block(body), change).statements]


def _as_text(body: Sequence[Tree]) -> list[Tree]:
    """With a string for each list that is joined or used as a stack."""
    block = py.Block(body)
    for name, empty in empties(body).items():
        joined, reverse = code("''.join(X)", X=name), code("X[::-1]", X=name)
        whole: dict[Tree, Tree] = {joined: name, code("''.join(X)", X=reverse): reverse}
        whole[code("''.join(reversed(X))", X=name)] = reverse
        if empty == NO_ITEMS and uses(block, *whole, code("X[:-1]", X=name)):
            for each in trees.find(block, py.Assign):
                if name in each.targets:
                    whole[each] = py.Assign(each.targets, _spliced(each.value))
            block = trees.replace_inside(block, whole)
    return [*block.statements] if block == py.Block(body) else [*map(simplified, block.statements)]


def _spliced(items: Tree) -> Tree:
    """The text that these items make."""
    match items:
        case py.List([py.Star(_, text)]):
            return text
        case py.List(parts):
            return py.joined("+", parts or [NO_TEXT])
        case py.BinOp("+" | "*"):
            return trees.mapped(items, _spliced)
    return items


def _split_later(body: Sequence[Tree]) -> list[Tree]:
    """A loop that collects a word and then uses it, as one that makes a text and one over its
    words."""
    for at, loop in enumerate(body):
        for block in trees.find(loop, py.Block) if isinstance(loop, py.For) else ():
            match block.statements:
                case [*use, py.Assign([py.Name() as word], value)] if use and value == NO_TEXT:
                    space = code("X=X+' '", X=word)
                    maker = trees.replace(loop, block, py.Block([space]))
                    maker = expanded(maker, lambda each: _unguarded(each, word, space))  # noqa: B023
                    user = py.For(word, code("X.split()", X=word), py.Block(use), None)
                    rest = [each for each in body[at + 1 :] if not uses(each, word)]
                    return [*body[:at], maker, user, *rest]
    return [*body]


def _unguarded(statement: Tree, word: Tree, space: Tree) -> list[Tree]:
    """Without the test that the word is not empty, since `split` gives no empty words."""
    is_guard = isinstance(statement, py.If) and statement.branches == ((space,), ())
    return [space] if is_guard and uses(statement, word) > uses(space, word) else [statement]


def _filtered(body: Sequence[Tree]) -> list[Tree]:
    """With the items that a loop skips taken out first, where it keeps several variables."""

    def change(loop: Tree) -> list[Tree]:
        match loop:
            case py.For(py.Name(), _, py.Block([py.If(test, then, None), *rest])):
                changed = [*map(py.Name, trees.bound_names(loop.body))]
            case _:
                return [loop]
        if then == py.Block([CONTINUE]):
            test, then, rest = negated(test), py.Block(rest), []
        if rest or uses(test, *changed) or len(changed) + leaves(then) < 2:
            return [loop]
        items = code("[X for X in A if B]", X=loop.target, A=loop.items, B=test)
        return [py.amended(loop, items=items, body=then)]

    return [*expanded(py.Block(body), change).statements]


def _counting_items(body: Sequence[Tree]) -> list[Tree]:
    """With a counter for the length of a list that grows until it is long enough."""
    count = py.Name("#count")

    def counting(statement: Tree, items: Tree) -> list[Tree]:
        match statement:
            case py.Assign([name], py.BinOp("+", old, more)) if name == old == items:
                return [code("I=I+len(A)", I=count, A=more), statement]
        return [statement]

    for at, loop in enumerate(body):
        if isinstance(loop, py.While) and (bound := fit(loop.test, "len(X)<A", "len(X)<=A")):
            length = code("len(X)", **bound)
            counted = expanded(loop, functools.partial(counting, items=bound["X"]))
            new = py.assign(count, length), trees.replace(counted, length, count)
            return [*body[:at], *new, *body[at + 1 :]]
    return [*body]


_RESTATEMENTS = _as_text, _unrolled, _split_later, _filtered, _counting_items
