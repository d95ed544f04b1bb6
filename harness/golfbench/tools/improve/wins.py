"""Turn the steps that saved bytes into patterns, which can then be tried on other problems.

A pattern is a line of the notation of `shorten --tricks`, so it still reads after an upgrade.
"""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Sequence

from golfbench.base.errors import InputError
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.literals import Unwritable
from golfbench.syntax.nodes import Tree
from golfbench.syntax.parsing import Parse
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.catalogue import applying, notation
from golfbench.tools.shorten.catalogue.notation import PatternTrick
from golfbench.tools.shorten.forms import JudgedStep

_CAPITALS = "ABCDEFGHIJKL"
_LONGEST, _MOST = 70, 8  # characters in a pattern's line, and patterns from one turn


def of_steps(steps: Sequence[JudgedStep], parse: Parse) -> tuple[str, ...]:
    """The last steps come first, since they were the hardest to find."""
    found: list[str] = []
    for step in reversed(steps):
        if "pack" not in step.passes and (old := parse(step.before)) and (new := parse(step.after)):
            with contextlib.suppress(RecursionError, Unwritable):
                found += patterns(old, new)
    return tuple(dict.fromkeys(found))[:_MOST]


def patterns(old: Tree, new: Tree) -> Iterator[str]:
    ours, theirs = trees.bound_names(old), trees.bound_names(new)
    gone = (py.Name(name) for name in ours if name not in theirs)
    come = (py.Name(name) for name in theirs if name not in ours)
    new = trees.replace_all(new, dict(zip(come, gone, strict=False)))  # undo a renaming
    variables = {*ours, *theirs}
    writer = Writer((3, 8), 127)
    for pair in _changes(old, new):
        before, after = _generalised(*pair, variables)
        if isinstance(before, py.Leaf) or isinstance(after, py.Leaf):
            continue  # the blind edits try these anyway
        sides = [writer.source(py.Block([py.Expr(each)])) for each in (before, after)]
        line = " => ".join(sides)
        is_shorter = len(writer.text(pair[1])) < len(writer.text(pair[0]))
        if is_shorter and len(line) <= _LONGEST and line.isprintable() and _trick(line):
            yield line


def _changes(old: Tree, new: Tree) -> Iterator[tuple[Tree, Tree]]:
    """Each changed expression, and each that holds two changes, since they may need each other."""
    pairs = [(a, b) for a, b in zip(old.parts, new.parts, strict=False) if a != b]
    inner = [(a, b) for a, b in pairs if isinstance(a, Tree) and isinstance(b, Tree)]
    alike = type(old) is type(new) and len(old) == len(new) and len(inner) == len(pairs)
    found = [change for a, b in inner if alike for change in _changes(a, b)]
    deeper = [each for each in found if not isinstance(each[1], py.Leaf)]
    yield from deeper
    is_value = isinstance(old, py.Expression) and isinstance(new, py.Expression)
    if is_value and old != new and (len(pairs) > 1 or not deeper):
        yield old, new


def _generalised(old: Tree, new: Tree, variables: set[str]) -> tuple[Tree, Tree]:
    """A capital stands for each variable, and for each part with one that the edit only moved."""
    kept, capitals = set(trees.walk(new)), dict[Tree, Tree]()

    def in_pattern(node: Tree) -> Tree:
        moved = node in kept and isinstance(node, py.Expression) and node is not old
        if (moved or isinstance(node, py.Name)) and variables.intersection(trees.names(node)):
            if node not in capitals and len(capitals) < len(_CAPITALS):
                capitals[node] = py.Name(_CAPITALS[len(capitals)])
            return capitals.get(node, node)
        return trees.mapped(node, in_pattern)

    def in_replacement(node: Tree) -> Tree:
        if isinstance(node, py.Name) and node not in capitals and node.name in variables:
            return py.Name("NEW" if node.name in trees.bound_names(new) else "ANY")
        return capitals.get(node) or trees.mapped(node, in_replacement)

    return in_pattern(old), in_replacement(new)


@functools.lru_cache(4096)
def _trick(line: str) -> PatternTrick | None:
    """None if the line is no usable rewrite, as where it has Python 2's backticks."""
    with contextlib.suppress(InputError):
        (trick,) = notation.read(f"trick: won before: {line}\n{line}\nexample: {line}", "a turn")
        trick.examples.clear()
        applying.check(trick)
        return trick
    return None


def as_tricks(lines: Iterable[str]) -> Iterator[PatternTrick]:
    return filter(None, map(_trick, filter(str.isprintable, lines)))
