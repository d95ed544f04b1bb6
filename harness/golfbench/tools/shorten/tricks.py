"""Every trick that changes a program's tree: the catalogue's patterns, and the coded ones."""

import contextlib
import importlib
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from golfbench.syntax import tree as trees
from golfbench.syntax.tree import Tree, TreePath
from golfbench.tools.shorten import passes
from golfbench.tools.shorten.catalogue.applying import Catalogue, bundled
from golfbench.tools.shorten.catalogue.notation import PatternTrick
from golfbench.tools.shorten.passes import CODED, Trick
from golfbench.tools.shorten.program import MISFITS, ParsedSource

for _module in pkgutil.iter_modules(passes.__path__):  # each adds its tricks to CODED
    importlib.import_module(f"{passes.__name__}.{_module.name}")


class Proposal(NamedTuple):
    trick: Trick
    tree: Tree


class Tricks:
    """`parse` reads the code in a string, as the target Python would."""

    def __init__(
        self,
        version: tuple[int, int],
        parse: Callable[[str], Tree | None],
        own: Sequence[PatternTrick] = (),
    ) -> None:
        self._catalogue = Catalogue([*own, *bundled()], version)
        # Of two tricks that give the same source, the first names it.
        self._coded = sorted(CODED, key=lambda coded: coded.trick.kind != "layout")
        self._parse = parse

    def proposals(self, program: ParsedSource, wide: bool = False) -> Iterator[Proposal]:
        """With `wide`, those of the tricks that propose much and seldom succeed, and no others."""
        yield from self._outside_strings(program, wide)
        for place, code in _code_strings(program):
            yield from self._inside(program, place, code, wide)

    def _outside_strings(self, program: ParsedSource, wide: bool) -> Iterator[Proposal]:
        """A trick that cannot cope with a program has no more to propose."""
        for coded in self._coded:
            if wide == (coded.wide or (coded.sweeping and bool(program.earlier))):
                with contextlib.suppress(*MISFITS):
                    yield from (Proposal(coded.trick, tree) for tree in coded.propose(program))
        with contextlib.suppress(*MISFITS):
            for name, tree in () if wide else self._catalogue.proposals(program):
                yield Proposal(Trick("idiom", name), tree)

    def _inside(
        self, program: ParsedSource, place: TreePath, code: str, wide: bool
    ) -> Iterator[Proposal]:
        if not (tree := self._parse(code)):
            return
        ending = code[len(code.rstrip(";\n")) :]  # what lets the string be repeated
        inner = program.within(tree)
        for trick, changed in self._outside_strings(inner, wide):
            if (text := inner.spelled(changed)) is not None:
                end = "\n" if ending and "\n" in text else ending
                kind = "idiom" if trick.kind == "names" else trick.kind  # it is seen from outside
                yield Proposal(Trick(kind, trick.name), program.put(place, ("str", "", text + end)))


def _code_strings(program: ParsedSource) -> Iterator[tuple[TreePath, str]]:
    for place, node in program.nodes:
        if node[0] == "exec" or (node[0] == "call" and node[1][1:] in (("exec",), ("eval",))):
            for below, inner in trees.walk(node):
                holder = trees.at(node, below[:-1])
                if inner[:2] == ("str", "") and (len(below) == 1 or holder[0] == "bin"):
                    yield (*place, *below), inner[2]
