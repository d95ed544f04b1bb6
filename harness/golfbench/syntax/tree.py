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
    "fstr tstr await".split()
)
# The statements that hold blocks.
COMPOUND = frozenset("def class if while loop try decorated with match async".split())
# The index of the part that each kind assigns to.
_TARGETS = dict.fromkeys(
    ("walrus", "for", "loop", "def", "class", "generic", "type", "annotated"), 1
)
_TARGETS |= dict.fromkeys(("aug", "param", "alias", "with", "capture", "typevar"), 2)
_TARGETS["clause"] = 3
_UNPACKING = frozenset(("tuple", "list", "star"))
_LEAVES = frozenset(("name", "num", "str"))


def _reader(interpreter: Interpreter, function: str = "f") -> Worker:
    """The target interpreter does the parsing: other parsers misread ordinary golf."""
    source = Path(reader.__file__).read_bytes()
    return Worker(Script(source, interpreter, Limits(output=16 << 20)), function)


@contextlib.contextmanager
def parser(interpreter: Interpreter) -> Iterator[Callable[[bytes], Tree | None]]:
    with _reader(interpreter, "flat") as worker:
        yield lambda source: _nested(next(worker.calls([(source,)])).value or [None])


def _nested(flat: list[Any]) -> Tree | None:
    parts: list[Any] = []
    for item in flat:
        if type(item) is list:
            start = len(parts) - item[0]
            parts[start:] = [tuple(parts[start:])]
        else:
            parts.append(item)
    tree: Tree | None = parts[0]
    return tree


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
    tree = parsed_here(text)
    assert tree, text
    return tree


def parsed_here(text: str) -> Tree | None:
    """A block, as our own interpreter reads the text. None if that is no program."""
    with no_warnings():
        tree: Tree | None = reader.f(text)  # type: ignore[no-untyped-call]
    return tree


def walk(tree: Tree, place: TreePath = ()) -> Iterator[tuple[TreePath, Tree]]:
    """Every node with its path, each before its parts."""
    waiting = [(place, tree)]
    while waiting:
        place, node = found = waiting.pop()
        yield found
        if node[0] not in _LEAVES:
            index = len(node)
            while index := index - 1:
                if type(node[index]) is tuple:
                    waiting.append((place + (index,), node[index]))  # noqa: RUF005 (faster)


def at(tree: Tree, place: TreePath) -> Tree:
    for index in place:
        tree = tree[index]
    return tree


def put(tree: Tree, place: TreePath, *new: Tree | None) -> Tree:
    """Replace the node at `place` by any number of nodes."""
    if not place:
        return new[0] or ("block",)
    above = []
    for index in place[:-1]:
        above.append((tree, index))
        tree = tree[index]
    tree = tree[: place[-1]] + new + tree[place[-1] + 1 :]
    for parent, index in reversed(above):
        parts = [*parent]
        parts[index] = tree
        tree = tuple(parts)
    return tree


def rewrite(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """Apply `change` to every node, parts first. What it leaves alone stays the same object."""
    parts = None
    for index, part in enumerate(tree):
        if type(part) is tuple:
            new = change(part) if part[0] in _LEAVES else rewrite(part, change)
            if new is not part and (part[0] not in _LEAVES or new != part):
                parts = parts or [*tree]
                parts[index] = new
    return change(tuple(parts) if parts else tree)


def replace(tree: Tree, old: Tree, new: Tree) -> Tree:
    return rewrite(tree, lambda node: new if node == old else node)


def _assigns(parent: Tree, index: int) -> bool:
    return index < len(parent) - 1 if parent[0] == "assign" else _TARGETS.get(parent[0]) == index


def is_target(tree: Tree, place: TreePath) -> bool:
    """Is the node at `place` assigned to, rather than evaluated?"""
    assigned = False
    for index in place:
        if tree[0] not in _UNPACKING:
            assigned = _assigns(tree, index)
        tree = tree[index]
    return assigned


def names(tree: Tree) -> list[str]:
    return [node[1] for _, node in walk(tree) if node[0] == "name"]


def _bindings(tree: Tree, assigned: bool, in_class: bool) -> Iterator[tuple[str, bool]]:
    """Each name that is assigned to, and whether that makes it an attribute of a class."""
    kind = tree[0]
    for index, part in enumerate(tree):
        if type(part) is not tuple:
            continue
        target = assigned if kind in _UNPACKING else _assigns(tree, index)
        if part[0] == "name" and target:
            yield part[1], in_class
        elif part[0] not in _LEAVES:
            opens_scope = kind in ("lambda", "comp") or (kind in ("def", "class") and index > 1)
            yield from _bindings(part, target, kind == "class" if opens_scope else in_class)


def bound_names(tree: Tree) -> list[str]:
    """The variables: not a method or class attribute that is reached by a dot or by Python.

    Nor is an annotated field: a "member" node holds its name as a string, as "attr" and "kw" do.
    """
    found = list(_bindings(tree, assigned=False, in_class=False))
    fixed = {name for name, in_class in found if in_class}
    if fixed:
        dotted = {node[2] for _, node in walk(tree) if node[0] == "attr"}
        fixed = {name for name in fixed if name in dotted or name.endswith("__")}
    return list(dict.fromkeys(name for name, _ in found if name not in fixed))
