"""A loop that unpacks its items only to pack them again."""

from collections.abc import Iterator

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree, number
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource


def _packed(tree: Tree, target: py.Ordered, name: Tree) -> Tree:
    whole: dict[Tree, Tree] = {py.Tuple(target.items): name, py.List(target.items): name}
    items: dict[Tree, Tree] = {
        item: py.Subscript(name, number(at)) for at, item in enumerate(target.items)
    }
    return trees.replace_all(trees.replace_all(tree, whole), items)


@trick(
    "one name for an item's parts",
    "[[x,y]for x,y in s if y>0] => [a for a in s if a[1]>0]",
    "[1for x,y in s for u,v in s if(x,y)<(u,v)] => [1for a in s for b in s if a<b]",
)
def keep_items_whole(program: ParsedSource) -> Iterator[Tree]:
    """Each loop, and then all at once, since a list does not compare with a tuple."""
    packed = [node.items for place, node in program.find(py.Ordered) if not place.is_target]
    targets = dict.fromkeys(
        node.target
        for _, node in program.find(py.Iteration)
        if isinstance(node.target, py.Ordered) and node.target.items in packed
        if all(isinstance(item, py.Name) for item in node.target.items)
    )
    every: Tree = program.tree
    for target, name in zip(targets, program.unused if targets else (), strict=False):
        yield _packed(program.tree, target, name)
        every = _packed(every, target, name)
    if len(targets) > 1:
        yield every
