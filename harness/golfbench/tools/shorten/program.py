"""The input of every pass: a program's tree, with cached lists of its parts."""

import functools
import string
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.lexer import pieces
from golfbench.syntax.literals import Unwritable
from golfbench.syntax.nodes import Kind, Tree
from golfbench.syntax.tree import Place
from golfbench.syntax.writer import Writer

Other = TypeVar("Other", bound=Tree)
Found = list[tuple[Place, Kind]]

# What these hold cannot be deleted, or replaced by another kind of node.
_WRAPPERS = frozenset((py.Async, py.AsyncClause, py.Decorated))
_LETTERS = {letter: py.Name(letter) for letter in string.ascii_letters + "_"}


def of_kind(places: Iterable[Place], kind: type[Kind], *others: type[Other]) -> Found[Kind | Other]:
    kinds: tuple[type[Kind | Other], ...] = kind, *others
    return [(place, place.node) for place in places if isinstance(place.node, kinds)]


@dataclass
class ParsedSource:
    tree: py.Block
    writer: Writer
    entry_point: str | None
    outer: "ParsedSource | None" = None  # the program in whose string this one stands
    earlier: Tree | None = None  # a program much like it, whose parts have had their tricks
    argument_length: int | None = None  # of the first, in every case; 0 if that varies

    @property
    def version(self) -> tuple[int, int]:
        return self.writer.version

    @functools.cached_property
    def places(self) -> list[Place]:
        return list(Place(self.tree).walk())

    @functools.cached_property
    def _branches(self) -> list[Place]:
        return [
            place
            for place in self.places
            if not isinstance(place.node, py.Leaf) and type(place.holder) not in _WRAPPERS
        ]

    def find(self, kind: type[Kind], *others: type[Other]) -> Found[Kind | Other]:
        """The nodes of these kinds, other than leaves. Each statement stands in a block."""
        return of_kind(self._branches, kind, *others)

    @functools.cached_property
    def values(self) -> list[Place]:
        """The expressions that are evaluated, as opposed to assigned to."""
        return [
            place
            for place in self.places
            if isinstance(place.node, py.Expression)
            and not place.is_target
            and not isinstance(holder := place.holder, py.Formatted)
            and not (isinstance(holder, py.Field) and isinstance(place.node, py.FString))
        ]

    @functools.cached_property
    def new_values(self) -> list[Place]:
        """Those of `values` that `earlier` lacks. A trick that is local need try no others."""
        if not self.earlier:
            return self.values
        old = set(trees.walk(self.earlier))
        return [
            place
            for place in self.values
            if place.node not in old or (len(place.node.parts) > 1 and place.holder not in old)
        ]

    def changed(self, kind: type[Kind], *others: type[Other]) -> Found[Kind | Other]:
        return of_kind(self.new_values, kind, *others)

    @functools.cached_property
    def variables(self) -> list[str]:
        outer = self.outer.variables if self.outer else []
        return list(dict.fromkeys(trees.bound_names(self.tree) + outer))

    @functools.cached_property
    def unused(self) -> list[py.Name]:
        """Letters that appear nowhere, not even inside a string that may be code."""
        if self.outer:
            return self.outer.unused
        taken = {*pieces(self.writer.source(self.tree)), self.entry_point, "f"}
        return [name for letter, name in _LETTERS.items() if letter not in taken]

    def within(self, tree: py.Block) -> "ParsedSource":
        """The code in one of its strings."""
        return ParsedSource(tree, self.writer, self.entry_point, self)

    def spelled(self, tree: Tree) -> str | None:
        """None if it is too deep to write, or has a string that this Python cannot spell."""
        try:
            return self.writer.source(tree)
        except (Unwritable, RecursionError):
            return None

    def length(self, expression: Tree) -> int:
        return len(self.writer.text(expression))

    def quoted(self, tree: Tree) -> list[str]:
        """Its code, to stand in a string: with either quote, to leave the other one free."""
        text = self.spelled(tree)
        return [text, text.translate({34: 39, 39: 34})] if text else []
