"""Programs as nested tuples: a kind, then its parts. `boot/reader.py` shows every kind.

The same kinds serve Python 2 and 3, and an edit shares all that it does not change.
"""

import ast
import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from golfbench.base.silence import no_warnings
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script
from golfbench.run.worker import Worker
from golfbench.syntax.boot import reader

Tree = tuple[Any, ...]
TreePath = tuple[int, ...]  # the indices that lead from the root to a node
# Where each node starts: a line from 1, and a column from 0 in UTF-8 bytes. A node that Python
# gives no position, such as a block, has its parent's.
Positions = dict[TreePath, tuple[int, int]]

EXPRESSIONS = frozenset(
    "name num str bin un bool cmp ifelse lambda call attr sub list tuple set dict comp walrus repr "
    "fstr".split()
)
# The index of the part that each kind assigns to.
_TARGETS = dict.fromkeys(("walrus", "for", "loop", "def", "class"), 1)
_TARGETS |= dict.fromkeys(("aug", "param", "alias"), 2)


def _reader(interpreter: Interpreter) -> Worker:
    """The target interpreter does the parsing: other parsers misread ordinary golf."""
    source = Path(reader.__file__).read_bytes()
    return Worker(Script(source, interpreter, Limits(output=16 << 20)), "f")


@contextlib.contextmanager
def parser(interpreter: Interpreter) -> Iterator[Callable[[bytes], Tree | None]]:
    with _reader(interpreter) as worker:
        yield lambda source: next(worker.calls([(source,)])).value


def parse_with_positions(source: bytes, interpreter: Interpreter) -> tuple[Tree, Positions] | None:
    with _reader(interpreter) as worker:
        found = next(worker.calls([(source, True)])).value
    return (found[0], dict(found[1])) if found else None


def parse_expression(text: str) -> tuple[Tree, Positions]:
    """Parsed by our own interpreter. Raises SyntaxError."""
    with no_warnings():
        root = ast.parse(text, mode="eval").body
    try:
        return reader.read(root), dict(reader.positions(root))  # type: ignore[no-untyped-call]
    except KeyError:
        raise SyntaxError("this kind of expression is not supported") from None


def pattern(text: str) -> Tree:
    """Parse trusted source, such as a rewrite rule, in this process. Returns a block."""
    with no_warnings():
        tree: Tree = reader.f(text)  # type: ignore[no-untyped-call]
    assert tree, text
    return tree


def walk(tree: Tree, place: TreePath = ()) -> Iterator[tuple[TreePath, Tree]]:
    yield place, tree
    for index, part in enumerate(tree):
        if type(part) is tuple:
            yield from walk(part, (*place, index))


def at(tree: Tree, place: TreePath) -> Tree:
    for index in place:
        tree = tree[index]
    return tree


def put(tree: Tree, place: TreePath, *new: Tree | None) -> Tree:
    """Replace the node at `place` by any number of nodes."""
    if not place:
        return new[0] or ("block",)
    index = place[0]
    middle = (put(tree[index], place[1:], *new),) if place[1:] else new
    return (*tree[:index], *middle, *tree[index + 1 :])


def rewrite(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    return change(tuple(rewrite(part, change) if type(part) is tuple else part for part in tree))


def replace(tree: Tree, old: Tree, new: Tree) -> Tree:
    return rewrite(tree, lambda node: new if node == old else node)


def is_target(tree: Tree, place: TreePath) -> bool:
    """Is the node at `place` assigned to, rather than evaluated?"""
    while place:
        parent = at(tree, place[:-1])
        if parent[0] not in ("tuple", "list", "star"):
            assigned = parent[0] == "assign" and place[-1] < len(parent) - 1
            return assigned or _TARGETS.get(parent[0]) == place[-1]
        place = place[:-1]
    return False


def names(tree: Tree) -> list[str]:
    return [node[1] for _, node in walk(tree) if node[0] == "name"]


def bound_names(tree: Tree) -> list[str]:
    targets = (node for place, node in walk(tree) if node[0] == "name" and is_target(tree, place))
    return list(dict.fromkeys(node[1] for node in targets))
