"""Anneal a text's names, a choice of edits to it, and its codes, for the fewest bits.

It does not run the text: the caller must have each result judged.
"""

import bisect
import itertools
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golfbench.tools.pack.deflate import ENCODER, writer
from golfbench.tools.pack.deflate.block import BIT, DISTANCES, NEVER, TABLE
from golfbench.tools.pack.deflate.kernels import Array
from golfbench.tools.pack.deflate.sizing import Sized, Sizer
from golfbench.tools.pack.names import Renaming
from golfbench.tools.pack.wrapper import ZlibWrapper

Hunk = tuple[int, int, bytes]  # a start, a stop, and what to put between them
Clock = Callable[[], float]

BLANK = ord(" ")
# Steps from hot to cold, and between two looks at the clock: in plain Python, and compiled.
_PACES = (150, 1), (2500, 128)
_HOT, _COLD = (0.8, 2.6), 0.3  # in bits; each round starts somewhere in that range
_MOST_KEPT = 400
_WRITING_SHARE = 0.3  # of the time that `anneal` took, for writing afterwards
_WRITTEN_A_ROUND = 2


def edited(text: bytes, hunks: Iterable[Hunk]) -> bytes:
    parts, done = list[bytes](), 0
    for start, stop, new in sorted(hunks):
        parts += text[done:start], new
        done = stop
    return b"".join(parts) + text[done:]


@dataclass(frozen=True)
class Choices:
    """What the annealer may vary.

    In `template` and the edits, each variable is one byte, its mark.
    """

    template: bytes
    rivals: dict[int, frozenset[int]]  # for each mark, the marks that must not share its letter
    letters: bytes  # what a variable may be called
    tabs: bool  # may tabs stand for all the spaces?
    edits: Sequence[Sequence[Hunk]] = ()
    costs: Sequence[float] = ()  # the bits that each edit adds by itself

    def with_edits(self, indices: Iterable[int]) -> bytes:
        return edited(self.template, (hunk for index in indices for hunk in self.edits[index]))


class Variant(NamedTuple):
    edits: tuple[int, ...]  # indices of those that it has
    naming: bytes  # for `bytes.translate`
    sized: Sized


class Annealed(NamedTuple):
    variants: list[Variant]  # the best for each set of edits, fewest bits first
    programs: list[tuple[bytes, Variant]]  # ever shorter


def anneal(
    choices: Choices,
    start: Variant,
    wrapper: ZlibWrapper,
    length: int,
    deadline: float,
    seed: int,
    now: Clock = time.monotonic,
) -> Annealed:
    """Anneal until `deadline` on the clock `now`.

    Only programs shorter than `length` are written.
    """
    began, annealer = now(), Annealer(choices, start, wrapper, length, seed, now)
    annealer.cool(deadline)
    while now() <= deadline:
        annealer.cool(deadline)
    programs = list(annealer.write(deadline + (deadline - began) * _WRITING_SHARE))
    variants = [annealer.best, *(variant for _, variant in annealer.kept.values())]
    best: dict[frozenset[int], Variant] = {}
    for variant in sorted(variants, key=lambda each: (each.sized.bits, len(each.edits))):
        best.setdefault(frozenset(variant.edits), variant)
    return Annealed(list(best.values())[:8], programs)


def anneal_names(
    text: bytes, names: Renaming, wrapper: ZlibWrapper, length: int, deadline: float, guesses: float
) -> Iterator[bytes]:
    """Programs shorter than `length`, as they are found, with no edits but renaming."""
    choices, naming = _marked(text, names)
    start = Variant((), naming, Sizer().afresh(text))
    annealer = Annealer(choices, start, wrapper, length, 0, time.monotonic)
    annealer.keep(start)
    while True:
        yield from (program for program, _ in annealer.write(deadline, _WRITTEN_A_ROUND))
        if guesses <= 0 or time.monotonic() > deadline:
            return
        guesses -= annealer.cool(deadline)


def _marked(text: bytes, names: Renaming) -> tuple[Choices, bytes]:
    """The choices that these names allow, and the naming that gives the text back."""
    template, naming = bytearray(text), bytearray(range(256))
    marks = sorted({*naming} - {*text, BLANK})
    if len(marks) <= len(names.groups):
        return Choices(text, {}, b"", tabs=False), bytes(naming)
    # Spaces in strings get a mark too, so that they stay when tabs replace the others.
    spaces = {at for at, byte in enumerate(text) if byte == BLANK} - {*names.blanks}
    variables = dict(zip(marks[1:], names.groups, strict=False))
    for mark, offsets in [(marks[0], spaces), (BLANK, names.blanks), *variables.items()]:
        for at in offsets:
            template[at], naming[mark] = mark, text[at]
    rivals = {mark: frozenset(variables) - {mark} for mark in variables}
    return Choices(bytes(template), rivals, names.letters, bool(names.blanks)), bytes(naming)


class Annealer:
    """`cool` looks for variants with few bits, and `write` turns the best into programs."""

    def __init__(
        self,
        choices: Choices,
        start: Variant,
        wrapper: ZlibWrapper,
        length: int,
        seed: int,
        now: Clock,
    ) -> None:
        self._wrapper, self._length = wrapper, length  # of the shortest program so far
        self._now = now
        self._written: set[int] = set()  # hashes of keys
        self._choices, self._chance, self._sizer = choices, random.Random(seed), Sizer()
        self.best, self._marks = start, list(choices.rivals)
        self._common = bytes(each for each in choices.letters if each in start.sized.text)
        # Edits that touch the same bytes exclude each other.
        self._spans = [sum((2 << b) - (1 << a) for a, b, _ in each) for each in choices.edits]
        self._odds = list(itertools.accumulate(0.8 ** max(0, cost) for cost in choices.costs))
        # Variants near the best, each with its bits plus a random fraction that breaks ties.
        self.kept: dict[tuple[bytes, bytes], tuple[float, Variant]] = {}

    def keep(self, variant: Variant) -> None:
        """Note a variant as one to write."""
        bits = variant.sized.bits
        if bits <= self.best.sized.bits - (len(variant.edits) > len(self.best.edits)):
            self.best = variant
        self.kept[variant.sized.key()] = bits + self._chance.random(), variant
        if len(self.kept) > 2 * _MOST_KEPT:
            self.kept = dict(sorted(self.kept.items(), key=lambda each: each[1][0])[:_MOST_KEPT])

    def write(self, deadline: float, most: int | None = None) -> Iterator[tuple[bytes, Variant]]:
        """Write up to `most` new variants, and yield each that is the shortest so far.

        It writes one even past the deadline.
        """
        wrapper = self._wrapper
        # Python 2's overhead may include an escape in the checksum, which another text lacks.
        overhead = wrapper.overhead(self.best.sized.text) - wrapper.python2
        promising = (
            variant
            for key, (_, variant) in sorted(self.kept.items(), key=lambda each: each[1][0])
            if variant.sized.bits <= 8 * (self._length - 1 - overhead)
            and hash(key) not in self._written
        )
        for variant in itertools.islice(promising, most):
            text, _, _, lengths = variant.sized
            self._written.add(hash(variant.sized.key()))
            stream = writer.write(text, lengths, self._length - 1 - overhead)
            if stream and len(program := wrapper.wrap(stream, text)) < self._length:
                self._length = len(program)
                yield program, variant
            if self._now() > deadline:
                return

    def cool(self, deadline: float) -> int:
        """One round of annealing, from the best variant so far. Returns its number of steps."""
        if not self._sizer.is_compiled and ENCODER.ready():
            self._sizer = Sizer()
        chance, sizer, hot = self._chance, self._sizer, self._chance.uniform(*_HOT)
        steps, steps_a_look = _PACES[sizer.is_compiled]
        current = self.best
        if chance.random() < 0.25:  # codes are slow to change by small steps
            fresh = sizer.afresh(current.sized.text, chance.uniform(4, 7), chance.uniform(2, 8))
            current = current._replace(sized=fresh)
        template = self._choices.with_edits(current.edits)
        editing = 0.55 * len(self._odds) / (len(self._odds) + 10) * any(self._odds)
        for step in range(steps):
            if step % steps_a_look == steps_a_look - 1 and self._now() > deadline:
                return step
            edits, naming, (text, bits, prices, _) = current
            move, changed = chance.random(), template
            if move < editing:
                edits = self._toggled(edits)
                changed = self._choices.with_edits(edits)
            elif move < 0.75 and self._marks:
                naming = self._renamed(naming)
            else:
                prices = self._shaken(prices)
            room = (hot + (_COLD - hot) * step / steps) * chance.expovariate(1)
            text = changed.translate(naming)
            new = sizer.bits(text, prices, room)
            accepted, near = new <= bits + room, new < min(self.best.sized.bits + 8, NEVER)
            if accepted or near:
                variant = Variant(edits, naming, sizer.last(text, new))
                if accepted:
                    current, template = variant, changed
                if near and variant.sized.key() not in self.kept:
                    self.keep(variant)
        return steps

    def _toggled(self, edits: tuple[int, ...]) -> tuple[int, ...]:
        """Undo an edit, or make one in place of those that it excludes."""
        chance = self._chance
        if edits and chance.random() < 0.15:
            edit = chance.choice(edits)
        else:
            edit = bisect.bisect(self._odds, chance.random() * self._odds[-1])
        others = tuple(each for each in edits if not self._spans[each] & self._spans[edit])
        return others if edit in edits else (*others, edit)

    def _renamed(self, naming: bytes) -> bytes:
        """Give a variable another letter, and swap the two letters in each rival that clashes."""
        chance, changed = self._chance, bytearray(naming)
        if self._choices.tabs and chance.random() < 0.03:
            changed[BLANK] ^= BLANK ^ ord("\t")
            return bytes(changed)
        mark = chance.choice(self._marks)
        letters = self._common if chance.random() < 0.85 else b""
        pair = naming[mark], chance.choice(letters or self._choices.letters)
        others = {each for each in self._marks if naming[each] in pair and each != mark}
        chain = [mark]
        if chance.random() < 0.3:
            chain += others
        else:
            for each in chain:
                chain += (reached := others & self._choices.rivals[each])
                others -= reached
        for each in chain:
            changed[each] ^= pair[0] ^ pair[1]
        return bytes(changed)

    def _shaken(self, prices: Array) -> Array:
        """Raise or lower the prices of a few copy lengths, distances or symbols of the table."""
        chance, prices = self._chance, prices.copy()
        for _ in range(1 + int(3 * chance.random())):
            first, count = chance.choice(((257, 18), (DISTANCES, 19), (TABLE, 10), (TABLE + 16, 3)))
            at = first + int(count * chance.random())
            prices[at] = max(BIT, prices[at] + BIT * chance.choice((-5, -2, -1, 1, 2, 12)))
        return prices
