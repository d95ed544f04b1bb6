"""Take the cheapest reading of a text or, where that is in doubt, ask which one is meant."""

import contextlib
import itertools
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from golfbench.base.errors import InputError
from golfbench.problem.casefiles.casefile import CaseFile
from golfbench.problem.casefiles.questions import Ambiguous, Choice
from golfbench.problem.reader.interpreting import Reading
from golfbench.problem.reader.options import LAYOUTS, OMITTING, ORDINALS, SEPARATOR, Hints
from golfbench.problem.reader.table import MARGIN, LineError

_WORTH_OFFERING = 2.5 * MARGIN  # above the cheapest reading
_UNLIKELY = 14  # a reading that costs more is not worth a question
_HOPELESS = 50  # nor is its fault worth a message
_WEAK_LAYOUTS = ("pasted colons", "pasted paragraphs", "pasted answers under inputs")
_REMEDY = "write each case as `input -> answer`, or name what stands between with --separator"

_Offer = list[tuple[Reading, CaseFile]]


@dataclass(frozen=True)
class Chooser:
    origin: str
    readings: Callable[[Hints], Sequence[Reading]]
    complete: Callable[[CaseFile], CaseFile]  # raises InputError if the cases disagree

    def choose(self, hints: Hints) -> CaseFile:
        """Raises Ambiguous to ask, and InputError if no reading is likely."""
        numbers = [ORDINALS.index(word) for word in hints.read_as if word in ORDINALS]
        hints = replace(hints, read_as=tuple(w for w in hints.read_as if w not in ORDINALS))
        readings = self.readings(hints)
        offer = self._offer(readings, hints)
        best, found = offer[0]
        if numbers:
            if numbers[0] >= len(offer):
                raise InputError(f"{self.origin}: there is no {ORDINALS[numbers[0]]}")
            return offer[numbers[0]][1]
        if _is_clear(offer, hints):
            return found
        doubts = best.doubts(hints.words)
        if doubts and best.cost(hints.words) > _UNLIKELY and not hints:
            raise InputError(f"{self.origin}: {doubts[0]}; {_REMEDY}")
        # Only what every reading leaves out can be taken for prose.
        agreed = frozenset.intersection(*(reading.omissions for reading, _ in offer))
        choices = [
            Choice(
                self._stating(reading, each, readings, hints) or hints.plus([ordinal]),
                each,
                reading.omissions != agreed or _omits_in_doubt(reading, hints),
            )
            for (reading, each), ordinal in zip(offer, ORDINALS, strict=False)
        ]
        cause = doubts[0] if doubts else _difference(found, offer[1][1])
        raise Ambiguous(f"{self.origin}: {cause}", choices, is_tie=not doubts)

    def _offer(self, readings: Sequence[Reading], hints: Hints) -> _Offer:
        """The cheapest reading alone if it is clear; otherwise the likely ones, best first."""
        given = hints.words
        ranked = _ranked(readings, given)
        if not ranked or (cheapest := ranked[0].cost(given)) > _HOPELESS:
            wanted = f" with {shlex.join(hints.as_options())}" * bool(given)
            raise InputError(f"{self.origin}: no cases were found{wanted}; {_REMEDY}")
        offer: _Offer = []
        faults: list[InputError] = []
        for reading in _distinct(ranked, given, cheapest + MARGIN, offer):
            try:
                offer.append((reading, self.complete(reading.found)))
            except LineError as error:
                if not offer:
                    raise InputError(f"{self.origin}: {error}") from None
            except InputError as error:
                faults.append(error)
        if not offer or (faults and offer[0][0].doubts(given) and not ranked[0].doubts(given)):
            is_weak = ranked[0].doubts(given) or ranked[0].found.format in _WEAK_LAYOUTS
            raise (
                InputError(f"{faults[0]}; if those are not its cases, {_REMEDY}")
                if is_weak
                else faults[0]
            )
        if not _is_clear(offer, hints):
            for reading in _distinct(ranked, given, cheapest + _WORTH_OFFERING, offer):
                with contextlib.suppress(LineError, InputError):
                    offer.append((reading, self.complete(reading.found)))
        return offer

    def _stating(
        self, reading: Reading, found: CaseFile, readings: Sequence[Reading], hints: Hints
    ) -> Hints | None:
        """One or two further words with which this reading is taken without a question."""

        def is_taken(among: Sequence[Reading], more: Hints) -> bool:
            offer = self._offer(among, more)
            return _is_clear(offer, more) and offer[0][1].cases == found.cases

        words = sorted(reading.words - hints.words, key=lambda w: (w.startswith(SEPARATOR), w))
        for some in (*itertools.combinations(words, 1), *itertools.combinations(words, 2)):
            with contextlib.suppress(InputError):
                more = hints.plus(some)
                # The options also change which readings there are, so make sure.
                if is_taken(readings, more) and is_taken(self.readings(more), more):
                    return more
        return None


def _is_clear(offer: _Offer, hints: Hints) -> bool:
    return len(offer) == 1 and not offer[0][0].doubts(hints.words)


def _omits_in_doubt(reading: Reading, hints: Hints) -> bool:
    return any(mark.doubt and mark.word in OMITTING - hints.words for mark in reading.marks)


def _ranked(readings: Sequence[Reading], given: frozenset[str]) -> list[Reading]:
    """A word that no reading has does not apply, unless it names a layout."""
    for word in sorted(given, key=lambda word: (word not in LAYOUTS, word)):
        stating = [reading for reading in readings if word in reading.words]
        if stating or word in LAYOUTS or word.startswith(SEPARATOR):
            readings = stating
    return sorted(readings, key=lambda reading: reading.cost(given))


def _distinct(
    ranked: Sequence[Reading], given: frozenset[str], limit: float, offer: _Offer
) -> Iterator[Reading]:
    """Those that cost less than the limit, and give other cases than any in the growing offer."""
    for reading in itertools.takewhile(lambda each: each.cost(given) < limit, ranked):
        if len(offer) == len(ORDINALS):
            return
        with contextlib.suppress(LineError):
            if any(reading.found.cases == other.found.cases for other, _ in offer):
                continue
        yield reading


def _difference(one: CaseFile, other: CaseFile) -> str:
    pairs = enumerate(zip(one.cases, other.cases, strict=False))
    place = one.locate(next((at for at, (a, b) in pairs if a != b), 0))
    return f"{place} could be read in several ways"
