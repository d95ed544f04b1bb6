"""Programs as nested tuples: a kind, then its parts. `boot/reader.py` shows every kind.

One shape serves Python 2 and 3, and an edit shares all that it does not change.
"""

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
Place = tuple[int, ...]

EXPRESSIONS = frozenset(
    "name num str bin un bool cmp ifelse lambda call attr sub list tuple set dict comp walrus repr "
    "fstr".split()
)
_TARGETS = {
    "aug": 2,
    "walrus": 1,
    "for": 1,
    "loop": 1,
    "def": 1,
    "class": 1,
    "param": 2,
    "alias": 2,
}


@contextlib.contextmanager
def parser(interpreter: Interpreter) -> Iterator[Callable[[bytes], Tree | None]]:
    """The target interpreter does the parsing: other parsers misread ordinary golf."""
    script = Script(Path(reader.__file__).read_bytes(), interpreter, Limits(output=16 << 20))
    with Worker(script, "f") as worker:
        yield lambda source: next(worker.calls([(source,)])).value


def pattern(text: str) -> Tree:
    """The block that a piece of our own source parses to."""
    with no_warnings():
        tree: Tree = reader.f(text)  # type: ignore[no-untyped-call]
    assert tree, text
    return tree


def walk(tree: Tree, place: Place = ()) -> Iterator[tuple[Place, Tree]]:
    yield place, tree
    for index, part in enumerate(tree):
        if type(part) is tuple:
            yield from walk(part, (*place, index))


def at(tree: Tree, place: Place) -> Tree:
    for index in place:
        tree = tree[index]
    return tree


def put(tree: Tree, place: Place, *new: Tree | None) -> Tree:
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


def is_target(tree: Tree, place: Place) -> bool:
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
