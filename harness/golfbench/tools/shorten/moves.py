"""The guesses that can be made from one form: by tricks, by blind edits, and by the search."""

import bisect
import contextlib
import functools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Sized

from golfbench.base import extras
from golfbench.base.text import source_encoding
from golfbench.run.cancellation import tick
from golfbench.screen.sampled import SampledScreen
from golfbench.syntax import nodes as py
from golfbench.syntax import tree as trees
from golfbench.syntax.nodes import Tree
from golfbench.syntax.parsing import Parse
from golfbench.syntax.writer import Writer
from golfbench.tools.shorten import clock, costs, counts, edits
from golfbench.tools.shorten.forms import Form, Guess, shared_ends
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.program import ParsedSource
from golfbench.tools.shorten.searching import Searcher
from golfbench.tools.shorten.synthesis.synthesiser import Synthesiser
from golfbench.tools.shorten.text import Site, Text
from golfbench.tools.shorten.tricks import SOUND as SOUND
from golfbench.tools.shorten.tricks import AnyTrick, Tricks, Which

BLIND: dict[edits.Family, Trick] = {
    edits.cuts: Trick("tokens", "cut tokens"),
    edits.operators: Trick("swap", "another operator"),
    edits.atoms: Trick("swap", "a variable or digit for an expression"),
    edits.letters: Trick("swap", "another variable or digit"),
    edits.numbers: Trick("swap", "another number"),
    edits.nudges: Trick("swap", "a nearby number"),
    edits.phrases: Trick("swap", "a shorter expression"),
    edits.operations: Trick("swap", "a shorter operation"),
    edits.regroupings: Trick("tokens", "move a bracket or an operand"),
    edits.unbracketings: Trick("tokens", "precedence for brackets"),
    edits.insertions: Trick("tokens", "insert an operation"),
    edits.dots: Trick("tokens", "a dot in a string"),
    edits.uses: Trick("swap", "another use of a variable"),
    edits.pairs: Trick("swap", "one operation for an expression"),
    edits.everywhere: Trick("tokens", "the same edit everywhere"),
    edits.characters: Trick("tokens", "other characters in a string"),
}
_SEARCH = Trick("search", "search for an expression")
_SYNTHESIS = Trick("search", "synthesise an expression")
_BLIND_KINDS = ("deletion", "hoisting")
_CHUNK_SECONDS = 0.25  # of making proposals, before the best of them are tried
_NEAR = 5  # bytes
# The costs of the caller's own tricks, which come first.
_OWN: dict[counts.Role, float] = {"saving": -1000, "side": -0.6}


@functools.cache
def edit_costs() -> list[tuple[edits.Family, float, float | None]]:
    """`costs.EDITS`, as the counts correct it."""
    rows = {BLIND[row[0]].name: row for row in costs.EDITS}
    saving = counts.costs("saving", {name: row[1] for name, row in rows.items()})
    keeping = counts.costs("side", {name: row[2] for name, row in rows.items() if row[2]})
    # The tricks of a form always come before its blind edits.
    return [(row[0], max(0.2, saving[name]), keeping.get(name)) for name, row in rows.items()]


def _within(room: int, text: str, site: Site) -> Site:
    """Without the edits that are sure to add more than `room` characters."""
    start, stop, others, _, lead, tail = site
    spaces = text[max(0, start - 1) : start] == " ", text[stop : stop + 1] == " "
    longest = room + stop - start + sum(spaces) - len(lead or "") - len(tail)
    if not others or len(max(others, key=len)) <= longest:
        return site
    return site._replace(others=[each for each in others if len(each) <= longest])


def _change(old: Tree, new: Tree) -> Hashable:
    """What an edit is known by in another form: the node before and after, and what holds it."""
    holder, before, after = trees.difference(old, new)
    is_operator = isinstance(holder, (py.Operation, py.Compare, py.UnaryOp))
    return holder if is_operator else type(holder).__name__, before, after


class Moves:
    def __init__(
        self,
        screen: SampledScreen,
        parse: Parse,
        cores: int,
        own: Sequence[AnyTrick] = (),
        sound: bool = False,
    ) -> None:
        """With `sound`, only guesses that keep the behaviour, whatever the input."""
        self._sound = sound
        script, self._entry_point = screen.setup.script, screen.spec.problem.entry_point
        latin = source_encoding(script.source) == "iso8859-1"
        self._encoding, self._header = ("latin-1", b"#coding:L1\n") if latin else ("utf-8", b"")
        major, minor = map(int, script.interpreter.version.split(".")[:2])
        highest = 255 if self._header else 127 if major == 2 else 0x10FFFF
        self._writer, self._parse = Writer((major, minor), highest), parse
        in_string = functools.lru_cache(256)(lambda code: parse(code.encode(errors="replace")))
        self._tricks = Tricks((major, minor), in_string, own)
        self._costs = {
            role: counts.costs(role, dict.fromkeys(self._tricks.names, 0))
            | dict.fromkeys(self._tricks.own, cost)
            for role, cost in _OWN.items()
        }
        self._searcher = None
        if extras.has_extra("search") and not sound:
            self._searcher = Searcher(screen, self._header, self._encoding, cores)
        self._synthesiser = None if sound else Synthesiser(screen, self._header, self._encoding)
        firsts = (each for case in screen.cases for each in case.args[:1])
        lengths = {len(each) if isinstance(each, Sized) else 0 for each in firsts}
        self._length = lengths.pop() if len(lengths) == 1 else 0
        self._text = functools.lru_cache(32)(Text)

    def _program(self, form: Form, local: bool = False) -> ParsedSource | None:
        form.tree = form.tree or self._parse(form.source)
        earlier = form.parent.tree if local and form.parent else None
        if not form.tree:
            return None
        return ParsedSource(form.tree, self._writer, self._entry_point, None, earlier, self._length)

    def _encoded(self, text: str | None) -> bytes | None:
        if not text:
            return None
        try:
            return self._header * (not text.isascii()) + text.encode(self._encoding)
        except UnicodeEncodeError:
            return None

    def laid_out(self, form: Form) -> bytes:
        """Its source as the tricks write it."""
        program = self._program(form)
        return (program and self._encoded(program.spelled(program.tree))) or form.source

    def cost(self, role: counts.Role, trick: Trick) -> float:
        """Below 0 for a trick that has won more bytes a try than most, or is the caller's own."""
        return self._costs[role].get(trick.name, 0)

    def is_structural(self, trick: Trick) -> bool:
        return trick in self._tricks.structural

    def tidied(self, form: Form) -> list[Guess]:
        """By layout and names alone."""
        return self._all_by(form, "sound")

    def restructured(self, form: Form) -> list[Guess]:
        return [] if self._sound else self._all_by(form, "structural")

    def _all_by(self, form: Form, which: Which) -> list[Guess]:
        found: dict[bytes, Guess] = {}
        if program := self._program(form):
            for proposal in self._tricks.proposals(program, False, which):
                tick()
                if source := self._encoded(self._tricks.spelled(program, proposal)):
                    found.setdefault(source, Guess(source, form, (proposal.trick,), False))
        return list(found.values())

    def by_tricks(
        self,
        form: Form,
        wide: bool,
        local: bool,
        is_new: Callable[[Hashable], bool],
        which: Which = "ordinary",
    ) -> Iterator[list[Guess]]:
        """In chunks. With `local`, only changes near the last one, and only those that are new."""
        if not (program := self._program(form, local)):
            return
        chunk: dict[bytes, Guess] = {}
        resumed, tricks = clock.now(), self._tricks
        for proposal in tricks.proposals(program, wide, "sound" if self._sound else which):
            trick, tree = proposal
            # Writing a tree out takes far longer than seeing that its change was tried before.
            wanted = is_new(_change(program.tree, tree)) or not local
            source = self._encoded(tricks.spelled(program, proposal)) if wanted else None
            if source and source not in chunk:
                chunk[source] = Guess(source, form, (trick,), trick.kind in _BLIND_KINDS)
            laid_out = source and trick.kind == "layout" and len(source) < len(form.source)
            if clock.count(1) - resumed > _CHUNK_SECONDS or laid_out:
                tick()
                yield list(chunk.values())
                chunk, resumed = {}, clock.now()
        yield list(chunk.values())

    def by_edits(
        self,
        form: Form,
        family: edits.Family,
        near: bool,
        wanted: Callable[[str, Site], bool],
        room: int,
    ) -> Iterator[Guess]:
        """With `near`, only around what was last changed. `wanted` is asked about each site.

        Most edits that would add more than `room` characters are left out.
        """
        text, tricks = self._text(form.source), (BLIND[family],)
        places: Sequence[int] = range(len(text.words))
        if near and form.parent:
            head, tail = shared_ends(form.parent.source, form.source)
            first = bisect.bisect_right(text.stops, head - _NEAR)
            places = range(first, bisect.bisect_left(text.starts, len(form.source) - tail + _NEAR))
        is_ascii = form.source.isascii()
        for site in () if self._sound else family(text, places):
            site = _within(room, text.text, site) if is_ascii else site
            if site.others and wanted(text.text, site):
                stencils = text.stencils(site) if len(site.others) > 1 else (None,)
                for source, stencil in zip(text.edited(site), stencils, strict=False):
                    yield Guess(source, form, tricks, True, site.start, stencil)

    def by_search(self, form: Form, seconds: float, deadline: float) -> Iterator[Iterable[Guess]]:
        """What is found for each integer subexpression, in about so many seconds."""
        if self._searcher and (program := self._program(form)):
            with contextlib.suppress(RecursionError):
                for found in self._searcher.propose(program, seconds, deadline):
                    sources = filter(None, map(self._encoded, map(program.spelled, found)))
                    yield [Guess(source, form, (_SEARCH,), False) for source in sources]

    def by_synthesis(self, form: Form, seconds: float) -> Iterator[Iterable[Guess]]:
        """What is found for each scope, shortest first, in about so many seconds in all."""
        if self._synthesiser and (program := self._program(form)):
            with contextlib.suppress(RecursionError):
                for found in self._synthesiser.propose(program, seconds):
                    sources = filter(None, map(self._encoded, map(program.spelled, found)))
                    yield [Guess(s, form, (_SYNTHESIS,), False) for s in sorted(sources, key=len)]

    def too_slow(self, form: Form) -> Guess | None:
        """The shortest that the search has newly found, of those that only the judge can test."""
        if not self._searcher or not self._searcher.slow or not (program := self._program(form)):
            return None
        found, self._searcher.slow = self._searcher.slow, []
        sources = filter(None, map(self._encoded, map(program.spelled, found)))
        shortest = min(sources, key=len, default=None)
        return Guess(shortest, form, (_SEARCH,), False) if shortest else None
