"""Apply the catalogue's rewrites wherever they match."""

import contextlib
import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from golfbench.base.decoding import decode, unfenced
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten.catalogue import notation
from golfbench.tools.shorten.catalogue.matching import MIRRORED, built, compiled, matches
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
_SOME_VARIABLE = ("assign", ("name", "_"), ("name", "_"))  # for ANY
_LARGEST_FILE = 1 << 20
_CHOSEN = ("NEW", "NEW2", "ANY", "DIGIT")  # they depend on the program, not on the match


class _Rule(NamedTuple):
    trick: str
    pattern: Tree
    replacements: list[tuple[Tree, list[str]]]  # each with the words of `_CHOSEN` in it


_Found = tuple[str, Tree, list[str]]


def _head(node: Tree) -> tuple[str, ...]:
    """What a node has in common with every pattern that fits it."""
    if node[0] == "cmp":
        symbol: str = node[2]
        return ("cmp", min(symbol, MIRRORED.get(symbol, symbol))) if len(node) == 4 else ("cmp",)
    return node[:2] if node[0] in ("bin", "bool", "un", "aug") else node[:1]


class Catalogue:
    """The rewrites for one version of Python."""

    def __init__(self, tricks: Sequence[PatternTrick], version: tuple[int, int]) -> None:
        self._rules: dict[tuple[str, ...], list[_Rule]] = defaultdict(list)
        self._known: dict[Tree, list[_Found]] = {}
        for trick in tricks:
            for rewrite in (each for each in trick.rewrites if each.suits(version)):
                sides = [compiled(side) for side in (rewrite.pattern, *rewrite.replacements)]
                if all(len(side) == 2 and side[1][0] == "expr" for side in sides):
                    sides = [side[1][1] for side in sides]
                else:  # a run of statements, anywhere in a block
                    sides = [(*side, ("?many", "following")) for side in sides]
                afters = [(s, [w for w in _CHOSEN if w in trees.names(s)]) for s in sides[1:]]
                first = sides[0][1] if sides[0][0] == "block" else sides[0]
                head = ("block",) * (sides[0][0] == "block") + _head(first)
                self._rules[head].append(_Rule(trick.name, sides[0], afters))

    def proposals(self, program: ParsedSource) -> Iterator[tuple[str, Tree]]:
        """Each changed program, with the name of its trick."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        for place, node in program.changed:
            for trick, new in self._chosen(self._at(node), program):
                yield trick, program.put(place, new)
        for place, block in program.blocks:
            for start in range(1, len(block)):
                for trick, new in self._chosen(self._at(("block", *block[start:])), program):
                    yield trick, program.put(place, (*block[:start], *new[1:]))

    def _at(self, node: Tree) -> list[_Found]:
        if len(node) > _MOST_PARTS and node[0] != "block":
            return []
        if (found := self._known.get(node)) is not None:
            return found
        found = self._whole(node)
        # In a chain such as a*b*c, the pair that is no node of the tree.
        if node[0] == "bool" and node[3][:2] == node[:2]:
            pair = self._whole((*node[:3], node[3][2]))
            found += [(trick, (*node[:2], new, node[3][3]), words) for trick, new, words in pair]
        elif node[0] == "bin" and node[1] in "+*|&" and node[2][:2] == node[:2]:
            pair = self._whole((*node[:2], node[2][3], node[3]))
            found += [(trick, (*node[2][:3], new), words) for trick, new, words in pair]
        self._known[node] = found
        return found

    def _whole(self, node: Tree) -> list[_Found]:
        found = []
        heads = [("block", *_head(node[1]))] if node[0] == "block" else [_head(node), ("?one",)]
        for rule in (rule for head in heads for rule in self._rules.get(head, ())):
            for bound in itertools.islice(matches(rule.pattern, node, {}), _MOST_MATCHES):
                for shape, words in rule.replacements:
                    with contextlib.suppress(ValueError, LookupError, TypeError):  # no program
                        found.append((rule.trick, built(shape, bound), words))
        return found

    def _chosen(self, found: list[_Found], program: ParsedSource) -> Iterator[tuple[str, Tree]]:
        for trick, new, words in found:
            if not words:
                yield trick, new
                continue
            choices = {
                "NEW": [("name", name) for name in program.unused[:1]],
                "NEW2": [("name", name) for name in program.unused[1:2]],
                "ANY": [("name", name) for name in program.variables[:_MOST_VARIABLES]],
                "DIGIT": [("num", str(digit)) for digit in range(10)],
            }
            for choice in itertools.product(*(choices[word] for word in words)):
                tree = new
                for word, value in zip(words, choice, strict=True):
                    tree = trees.replace(tree, ("name", word), value)
                yield trick, tree


@functools.cache
def bundled() -> tuple[PatternTrick, ...]:
    files = (notation.read(file.read_text("utf-8"), file.name) for file in notation.BUNDLED)
    return tuple(itertools.chain.from_iterable(files))


def load(file: Path) -> list[PatternTrick]:
    """A golfer's own tricks. Each must do what its example says."""
    tricks = notation.read(unfenced(decode(read_limited(file, _LARGEST_FILE), file)), file)
    if not tricks:
        raise InputError(f"{file}: it has no tricks")
    for trick in tricks:
        check(trick)
    return tricks


def check(trick: PatternTrick) -> None:
    """Each rewrite must make a program of its own pattern, and each example must hold."""
    for rewrite in trick.rewrites:
        alone = PatternTrick(trick.name, trick.origin, [rewrite])
        made = _made(alone, (*notation.instance(rewrite.pattern), _SOME_VARIABLE), rewrite)
        if not made:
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


def _made(trick: PatternTrick, tree: Tree, line: Rewrite) -> set[str]:
    writer = _writer(line)
    program = ParsedSource(tree, writer, None)
    found = Catalogue([trick], writer.version).proposals(program)
    return {text for _, new in found if (text := program.spelled(new))}
