"""A recursion on the rest of a list, as one that pops an item off it."""

import itertools
from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.passes.symbolic import in_order
from golfbench.tools.shorten.passes.templates import code, filled, uses
from golfbench.tools.shorten.program import ParsedSource

_ENDS = ("A[0]", "A[1:]"), ("A[-1]", "A[:-1]")


def _item_first(tree: Tree, item: Tree) -> Tree:
    """With the operands swapped that would read the item after the call."""

    def change(node: Tree) -> Tree:
        if py.is_op(node, *"+*|") and uses(node.right, item) and not uses(node.left, item):
            return py.BinOp(node.op, node.right, node.left)
        return node

    return trees.rewrite(tree, change)


@trick(
    "pop for the last item and the rest",
    "f=lambda a:a>[]and f(a[:-1])*2+a[-1] => f=lambda a:a>[]and a.pop()+f(a)*2",
    "f=lambda a:a and a[0]*a[0]+f(a[1:]) => f=lambda a:a and a[-1]*a.pop()+f(a)",
)
def pop_items(program: ParsedSource) -> Iterator[Tree]:
    for place, function in program.find(py.Lambda):
        parts = set(trees.find(function, py.Subscript))
        for name, (head, tail) in itertools.product(function.params.names if parts else (), _ENDS):
            if not {item := code(head, A=name), rest := code(tail, A=name)} <= parts:
                continue
            last, pop = code("A[-1]", A=name), code("A.pop()", A=name)
            body = filled(_item_first(function.body, item), {item: last, rest: name})
            reads = [each for each in in_order(Place(body)) if each.node == last]
            for final in reads[-1:]:
                yield place.put(py.amended(function, body=final.put(pop)))
            for kept in program.unused[:1] if reads[1:] and program.version >= (3, 8) else ():
                named = reads[0].within(trees.replace(body, last, kept)).put(py.Walrus(kept, pop))
                yield place.put(py.amended(function, body=named))
