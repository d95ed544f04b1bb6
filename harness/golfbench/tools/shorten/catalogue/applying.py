"""Apply the catalogue's rewrites wherever they match."""

import contextlib
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from golfbench.base.decoding import decode
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.text import unfenced
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.arithmetic import MIRRORED
from golfbench.tools.shorten.catalogue import notation
from golfbench.tools.shorten.catalogue.matching import (
    Around,
    Many,
    Misfit,
    One,
    built,
    compiled,
    matches,
)
from golfbench.tools.shorten.catalogue.notation import PatternTrick, Rewrite
from golfbench.tools.shorten.program import ParsedSource

_MOST_MATCHES = 12  # of one pattern at one place
_MOST_VARIABLES = 12  # that ANY stands for
_MOST_REMEMBERED = 50_000
_MOST_PARTS = 60  # of a list or a call; runs in a pattern would take time as the square of more
_UNUSABLE = (
    "this rewrite makes no program, even of its own pattern; "
    "a pattern cannot begin with AROUND, or with a run such as AA"
)
_SOME_VARIABLE = py.assign(py.Name("_"), py.Name("_"))  # for ANY
_DIGITS = [py.number(digit) for digit in range(10)]
_LARGEST_FILE = 1 << 20
_CHOSEN = {"NEW", "NEW2", "ANY", "DIGIT"}  # they depend on the program, not on the match


class _Rule(NamedTuple):
    trick: str
    pattern: Tree
    needs: frozenset[object]  # the pattern's features
    replacements: list[tuple[Tree, list[str]]]  # each with the words of `_CHOSEN` in it


_Found = tuple[str, Tree, list[str]]
_Head = tuple[type[Tree] | str, ...]


def _head(node: Tree) -> _Head:
    """What a node has in common with every pattern that fits it."""
    if isinstance(node, py.Block):
        return py.Block, *_head(node.statements[0])
    if isinstance(node, py.Compare):
        return py.Compare, min(node.op, MIRRORED.get(node.op, node.op))
    if isinstance(node, (py.Operation, py.UnaryOp, py.AugAssign)):
        return type(node), node.op
    return (type(node),)


@functools.lru_cache(maxsize=4096)
def _features(node: Tree) -> frozenset[object]:
    """Its leaves, operators and kinds of node. A pattern fits only nodes with all of its own."""
    if isinstance(node, py.Leaf):
        return frozenset([node])
    own = [] if isinstance(node, (One, Many, Around, py.Block)) else [_head(node)]
    return frozenset[object](own).union(*[_features(p) for p in node.parts if isinstance(p, Tree)])


def _compiled_sides(rewrite: Rewrite) -> Sequence[Tree]:
    """Expressions, or else runs of statements, which match anywhere in a block."""
    runs = [[*map(compiled, s.statements)] for s in (rewrite.pattern, *rewrite.replacements)]
    values = [first.value for first, *rest in runs if isinstance(first, py.Expr) and not rest]
    if len(values) == len(runs):
        return values
    return [py.Block([*run, Many("following")]) for run in runs]


class Catalogue:
    """The rewrites for one version of Python."""

    def __init__(self, tricks: Sequence[PatternTrick], version: tuple[int, int]) -> None:
        self._rules: dict[_Head, list[_Rule]] = defaultdict(list)
        self._known: dict[Tree, list[_Found]] = {}
        for trick in tricks:
            for rewrite in (each for each in trick.rewrites if each.suits(version)):
                pattern, *sides = _compiled_sides(rewrite)
                afters = [(s, sorted(_CHOSEN.intersection(trees.names(s)))) for s in sides]
                self._rules[_head(pattern)].append(
                    _Rule(trick.name, pattern, _features(pattern), afters)
                )

    def forget(self) -> None:
        """Free the matches that it remembers, which are of no use for another program."""
        self._known.clear()

    def proposals(self, program: ParsedSource) -> Iterator[tuple[str, Tree]]:
        """Each changed program, with the name of its trick."""
        if len(self._known) > _MOST_REMEMBERED:
            self.forget()
        for place in program.new_values:
            for trick, new in self._chosen(self._at(place.node), program):
                yield trick, place.put(new)
        for place, block in program.find(py.Block):
            statements = block.statements
            for start in range(len(statements)):
                for trick, new in self._chosen(self._at(py.Block(statements[start:])), program):
                    assert isinstance(new, py.Block)
                    yield trick, place.put(py.Block([*statements[:start], *new.statements]))

    def _at(self, node: Tree) -> list[_Found]:
        if len(node.parts) >= _MOST_PARTS and not isinstance(node, py.Block):
            return []
        if (found := self._known.get(node)) is not None:
            return found
        found = self._whole(node)
        # In a chain such as a*b*c, the pair that is no node of the tree.
        if isinstance(node, py.BoolOp) and py.is_op(rest := node.right, op := node.op):
            pair = self._whole(py.BoolOp(op, node.left, rest.left))
            found += [(trick, py.BoolOp(op, new, rest.right), words) for trick, new, words in pair]
        elif py.is_op(node, *"+*|&") and py.is_op(rest := node.left, op := node.op):
            pair = self._whole(py.BinOp(op, rest.right, node.right))
            found += [(trick, py.BinOp(op, rest.left, new), words) for trick, new, words in pair]
        self._known[node] = found
        return found

    def _whole(self, node: Tree) -> list[_Found]:
        found = []
        heads = [_head(node)] if isinstance(node, py.Block) else [_head(node), (One,)]
        rules = [rule for head in heads for rule in self._rules.get(head, ())]
        features = _features(node) if rules else frozenset()
        for rule in (rule for rule in rules if rule.needs <= features):
            for bound in itertools.islice(matches(rule.pattern, node, {}), _MOST_MATCHES):
                for shape, words in rule.replacements:
                    with contextlib.suppress(Misfit):
                        found.append((rule.trick, built(shape, bound), words))
        return found

    def _chosen(self, found: list[_Found], program: ParsedSource) -> Iterator[tuple[str, Tree]]:
        for trick, new, words in found:
            if not words:
                yield trick, new
                continue
            choices: dict[str, Sequence[Tree]] = {
                "NEW": program.unused[:1],
                "NEW2": program.unused[1:2],
                "ANY": [*map(py.Name, program.variables[:_MOST_VARIABLES])],
                "DIGIT": _DIGITS,
            }
            names = [*map(py.Name, words)]
            for choice in itertools.product(*(choices[word] for word in words)):
                yield trick, trees.replace_all(new, dict(zip(names, choice, strict=True)))


@functools.cache
def bundled() -> tuple[PatternTrick, ...]:
    files = (notation.read(file.read_text("utf-8"), file.name) for file in notation.BUNDLED)
    return tuple(itertools.chain.from_iterable(files))


def load(file: Path) -> list[PatternTrick]:
    """A golfer's own tricks. Each must do what its example says."""
    tricks = notation.read(unfenced(decode(read_limited(file, _LARGEST_FILE)).text), file)
    if not tricks:
        raise InputError(f"{file}: it has no tricks")
    for trick in tricks:
        check(trick)
    return tricks


def check(trick: PatternTrick) -> None:
    """Each rewrite must make a program of its own pattern, and each example must hold."""
    for rewrite in trick.rewrites:
        alone = PatternTrick(trick.name, trick.origin, [rewrite])
        program = py.Block([*notation.instance(rewrite.pattern).statements, _SOME_VARIABLE])
        if not _made(alone, program, rewrite):
            raise InputError(f"{rewrite.origin}: {_UNUSABLE}")
    for example in trick.examples:
        # An example that names no version is for that of any of the rewrites.
        lines = [example] if example.python else trick.rewrites
        lines = list({line.python[:1] == (2,): line for line in lines}.values())
        made = {text for line in lines for text in _made(trick, example.pattern, line)}
        for replacement in example.replacements:
            wanted = _writer(lines[0]).source(replacement)
            if all(_writer(line).source(replacement) not in made for line in lines):
                gives = " ; ".join(sorted(made)[:5]) or "nothing"
                hint = "" if made else "; in a pattern, only capitals stand for other code"
                raise InputError(f"{example.origin}: the trick gives {gives}, not {wanted}{hint}")


def _writer(line: Rewrite) -> Writer:
    return Writer((2, 7) if line.python[:1] == (2,) else (3, 99), 127)


def _made(trick: PatternTrick, tree: py.Block, line: Rewrite) -> set[str]:
    writer = _writer(line)
    program = ParsedSource(tree, writer, None)
    found = Catalogue([trick], writer.version).proposals(program)
    return {text for _, new in found if (text := program.spelled(new))}
