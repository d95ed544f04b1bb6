"""Every trick that changes a program's tree: the catalogue's patterns, and the coded ones."""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from golfbench.base import events
from golfbench.syntax import nodes as py
from golfbench.syntax.literals import Unwritable
from golfbench.syntax.nodes import Tree
from golfbench.syntax.tree import Place
from golfbench.tools.shorten import passes
from golfbench.tools.shorten.catalogue.applying import Catalogue, bundled
from golfbench.tools.shorten.catalogue.notation import PatternTrick
from golfbench.tools.shorten.passes import CODED, CodedTrick, Trick
from golfbench.tools.shorten.passes.blocks import runs_code
from golfbench.tools.shorten.program import ParsedSource, of_kind

for _module in pkgutil.iter_modules(passes.__path__):  # each adds its tricks to CODED
    importlib.import_module(f"{passes.__name__}.{_module.name}")

AnyTrick = PatternTrick | CodedTrick
Which = Literal["all", "sound", "structural", "late", "ordinary"]  # the last are the rest
SOUND = {"layout", "names", "pack"}  # the kinds of trick that keep a program's behaviour


class Proposal(NamedTuple):
    trick: Trick
    tree: Tree


class Tricks:
    """`parse` reads the code in a string, as the target Python would.

    A fault in one trick gets a warning, and does not stop the others.
    """

    def __init__(
        self,
        version: tuple[int, int],
        parse: Callable[[str], py.Block | None],
        own: Sequence[AnyTrick] = (),
    ) -> None:
        patterns = [each for each in own if isinstance(each, PatternTrick)]
        self._own_patterns, self._patterns = Catalogue(patterns, version), _bundled_for(version)
        self._patterns.forget()
        # Of two tricks that give the same source, the first names it.
        own_coded = [each for each in own if isinstance(each, CodedTrick)]
        self._coded = sorted(
            dict.fromkeys([*own_coded, *CODED]), key=lambda each: each.trick.kind != "layout"
        )
        self.own = {*(each.name for each in patterns), *(each.trick.name for each in own_coded)}
        self.names = [each.name for each in bundled()]  # those that the counts order
        self.names += [each.trick.name for each in CODED if each.trick.kind not in SOUND]
        self.structural = {each.trick for each in self._coded if each.structural}
        self._parse, self._faulty = parse, set[str]()

    def proposals(
        self, program: ParsedSource, wide: bool = False, which: Which = "all"
    ) -> Iterator[Proposal]:
        """With `wide`, only those that are tried late: the wide tricks', on a side step."""
        yield from self._outside_strings(program, wide, which)
        for place, code in _code_strings(program) if which != "sound" else ():
            yield from self._inside(program, place, code, wide, which)

    def spelled(self, program: ParsedSource, proposal: Proposal) -> str | None:
        try:
            return program.spelled(proposal.tree)
        except Exception as error:  # the trick has put a node where it cannot stand
            self._report(proposal.trick.name, error)
            return None

    def _report(self, name: str, error: Exception) -> None:
        if name not in self._faulty:
            self._faulty.add(name)
            events.survive(error, f"some edits of the trick `{name}` were left out")

    def _outside_strings(
        self, program: ParsedSource, wide: bool, which: Which
    ) -> Iterator[Proposal]:
        patterns = not wide and which in ("all", "ordinary")
        if patterns and self.own:
            yield from self._guarded("your patterns", _matches_of(self._own_patterns, program))
        for coded in self._coded:
            if wide == (coded.wide and bool(program.earlier)) and _is_among(coded, which):
                yield from self._guarded(coded.trick.name, _proposals_of(coded, program))
        if patterns:
            yield from self._guarded("patterns", _matches_of(self._patterns, program))

    def _guarded(self, name: str, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
        try:
            yield from proposals
        except (RecursionError, Unwritable):  # no fault: Python has its limits
            pass
        except Exception as error:
            self._report(name, error)

    def _inside(
        self, program: ParsedSource, place: Place, code: str, wide: bool, which: Which
    ) -> Iterator[Proposal]:
        if not (tree := self._parse(code)):
            return
        ending = code[len(code.rstrip(";\n")) :]  # what lets the string be repeated
        inner = program.within(tree)
        for proposal in self._outside_strings(inner, wide, which):
            if (text := self.spelled(inner, proposal)) is not None:
                end = "\n" if ending and "\n" in text else ending
                kind, name = proposal.trick
                kind = "idiom" if kind == "names" else kind  # it is seen from outside
                yield Proposal(Trick(kind, name), place.put(py.string(text + end)))


@functools.lru_cache(2)
def _bundled_for(version: tuple[int, int]) -> Catalogue:
    return Catalogue(bundled(), version)


def _is_among(coded: CodedTrick, which: Which) -> bool:
    if which == "sound":
        return coded.trick.kind in SOUND
    return which in (
        "all",
        "structural" if coded.structural else "late" if coded.late else "ordinary",
    )


def _matches_of(catalogue: Catalogue, program: ParsedSource) -> Iterator[Proposal]:
    for name, tree in catalogue.proposals(program):
        yield Proposal(Trick("idiom", name), tree)


def _proposals_of(coded: CodedTrick, program: ParsedSource) -> Iterator[Proposal]:
    for tree in coded.propose(program):
        yield Proposal(coded.trick, tree)


def _code_strings(program: ParsedSource) -> Iterator[tuple[Place, str]]:
    for call, node in program.find(py.Call, py.Exec):
        for place, text in of_kind(call.walk(), py.Str) if runs_code(node) else ():
            if not text.prefix and (place.parent is call or isinstance(place.holder, py.BinOp)):
                yield place, text.value
