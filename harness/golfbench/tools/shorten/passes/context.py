"""The input of every pass: a program's tree, with cached lists of its parts."""

import functools
import string
from dataclasses import dataclass

from golfbench.syntax import tree as trees
from golfbench.syntax.lexer import pieces
from golfbench.syntax.tree import EXPRESSIONS, Tree, TreePath
from golfbench.syntax.writer import Writer


@dataclass
class ParsedSource:
    tree: Tree
    writer: Writer
    entry_point: str | None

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
    def blocks(self) -> list[tuple[TreePath, Tree]]:
        return [(place, node) for place, node in self.nodes if node[0] == "block"]

    @functools.cached_property
    def variables(self) -> list[str]:
        return trees.bound_names(self.tree)

    @functools.cached_property
    def unused(self) -> list[str]:
        """Letters that appear nowhere, not even inside a string that may be code."""
        taken = {*pieces(self.writer.source(self.tree)), self.entry_point, "f"}
        return [letter for letter in string.ascii_letters + "_" if letter not in taken]

    def put(self, place: TreePath, *new: Tree | None) -> Tree:
        return trees.put(self.tree, place, *new)
