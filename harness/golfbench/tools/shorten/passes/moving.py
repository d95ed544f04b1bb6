"""Move an operation, such as `[::-1]` or a factor, to another part of the same expression."""

from collections.abc import Iterator

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import EXPRESSIONS, Tree, TreePath
from golfbench.tools.shorten.passes import trick
from golfbench.tools.shorten.program import ParsedSource

_DEEPEST = 7  # levels of the tree between the two places
_LONGEST = 14  # characters that an operation adds to its operand
_MOST_NODES = 300


def _operations(program: ParsedSource) -> Iterator[tuple[TreePath, Tree, TreePath]]:
    """Each short operation: its place, its node, and the path from that to its operand."""
    for place, node in program.changed:
        holes: list[TreePath] = []
        match node:
            case ("bin" | "bool", *_):
                holes = [(2,), (3,)]
            case ("un" | "walrus", *_):
                holes = [(2,)]
            case ("sub", *_):
                holes = [(1,)]
            case ("call", _, ("star", *_)):
                holes = [(2, 2)]
            case ("call", _, _):
                holes = [(2,)]
            case ("list" | "set", ("star", _, ("call", _, ("star", *_)))):
                holes = [(1, 2), (1, 2, 2, 2)]
            case ("list" | "set", ("star", *_)):
                holes = [(1, 2)]
        for hole in holes:
            operand = trees.at(node, hole)
            if operand[0] in EXPRESSIONS:
                added = len(program.writer.text(node)) - len(program.writer.text(operand))
                if added <= _LONGEST:
                    yield place, node, hole


@trick(
    "move an operation",
    "f(a[::-1])+b => (f(a)+b)[::-1]",
    "k*[x for x in a] => [x for x in k*a]",
    wide=True,
)
def move_operations(program: ParsedSource) -> Iterator[Tree]:
    if len(program.values) > _MOST_NODES:
        return
    for place, node, hole in _operations(program):
        operand = trees.at(node, hole)
        rest = program.put(place, operand)
        above = (place[:depth] for depth in range(max(1, len(place) - _DEEPEST), len(place)))
        below = ((*place, *at) for at, _ in trees.walk(operand) if 0 < len(at) <= _DEEPEST)
        for other in (*above, *below):
            there = trees.at(rest, other)
            is_value = there[0] in EXPRESSIONS and not trees.is_target(rest, other)
            if (
                is_value
                and there[0] not in ("num", "str", "lambda")
                and not _is_called(rest, other)
            ):
                yield trees.put(rest, other, trees.put(node, hole, there))


def _is_called(tree: Tree, place: TreePath) -> bool:
    return place[-1] == 1 and trees.at(tree, place[:-1])[0] == "call"
