"""The input of every pass: a program's tree, with cached lists of its parts."""

import functools
import string
from dataclasses import dataclass

from golfbench.syntax import tree as trees
from golfbench.syntax.lexer import pieces
from golfbench.syntax.tree import EXPRESSIONS, Tree, TreePath
from golfbench.syntax.writer import Writer

# What a trick or the writer raises on a tree of a shape, or a depth, that it does not expect.
MISFITS = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass
class ParsedSource:
    tree: Tree
    writer: Writer
    entry_point: str | None
    outer: "ParsedSource | None" = None  # the program in whose string this one stands
    earlier: Tree | None = None  # a program much like it, whose parts have had their tricks

    @property
    def version(self) -> tuple[int, int]:
        return self.writer.version

    @functools.cached_property
    def nodes(self) -> list[tuple[TreePath, Tree]]:
        return list(trees.walk(self.tree))

    @functools.cached_property
    def values(self) -> list[tuple[TreePath, Tree]]:
        """The expressions that are evaluated, as opposed to assigned to."""
        return [
            (place, node)
            for place, node in self.nodes
            if node[0] in EXPRESSIONS
            and not trees.is_target(self.tree, place)
            and trees.at(self.tree, place[:-1])[0] != "fstr"
            and (node[0] != "fstr" or trees.at(self.tree, place[:-1])[0] != "field")
        ]

    @functools.cached_property
    def changed(self) -> list[tuple[TreePath, Tree]]:
        """Those of `values` that `earlier` lacks. A trick that is local need try no others."""
        if not self.earlier:
            return self.values
        old = {node for _, node in trees.walk(self.earlier)}
        return [
            (place, node)
            for place, node in self.values
            if node not in old or (len(node) > 2 and trees.at(self.tree, place[:-1]) not in old)
        ]

    @functools.cached_property
    def blocks(self) -> list[tuple[TreePath, Tree]]:
        return [(place, node) for place, node in self.nodes if node[0] == "block"]

    @functools.cached_property
    def variables(self) -> list[str]:
        outer = self.outer.variables if self.outer else []
        return list(dict.fromkeys(trees.bound_names(self.tree) + outer))

    @functools.cached_property
    def unused(self) -> list[str]:
        """Letters that appear nowhere, not even inside a string that may be code."""
        if self.outer:
            return self.outer.unused
        taken = {*pieces(self.writer.source(self.tree)), self.entry_point, "f"}
        return [letter for letter in string.ascii_letters + "_" if letter not in taken]

    def within(self, tree: Tree) -> "ParsedSource":
        """The code in one of its strings."""
        return ParsedSource(tree, self.writer, self.entry_point, self)

    def spelled(self, tree: Tree) -> str | None:
        """None if a trick has made a tree that is no program."""
        try:
            return self.writer.source(tree)
        except MISFITS:
            return None

    def quoted(self, tree: Tree) -> list[str]:
        """Its code, to stand in a string: with either quote, to leave the other one free."""
        text = self.spelled(tree)
        return [text, text.translate({34: 39, 39: 34})] if text else []

    def put(self, place: TreePath, *new: Tree | None) -> Tree:
        return trees.put(self.tree, place, *new)
