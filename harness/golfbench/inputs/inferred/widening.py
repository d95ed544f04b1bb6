"""Drop assumed facts: those that the reference shows to be no precondition, and doubtful ones.

A readable draft has no code for inputs that cannot occur. If one of its lines runs only when a fact
is broken, as `if not items: return 0` does, then that fact is no precondition.
"""

import itertools
import marshal
import string
from collections.abc import Callable, Iterable, Iterator, Sequence

from golfbench.base.values import Args
from golfbench.inputs import listing
from golfbench.inputs.dice import Dice
from golfbench.inputs.inferred.answering import InferredSpec
from golfbench.inputs.inferred.building import Expedition, InferredStrategy, Pace
from golfbench.inputs.inferred.facts import (
    ALWAYS,
    LEAST,
    LONGEST,
    MOST,
    ONLY,
    SHORTEST,
    Fact,
    limit,
)
from golfbench.inputs.inferred.inference import Change, Inference, statement
from golfbench.inputs.inferred.kinds import Growth, Kind
from golfbench.inputs.inferred.texts import Numeral
from golfbench.inputs.literals import Literals

_USUAL, _BOLD = 600, 60  # how many inputs to try that obey every fact, and that break one
_MOST_TRIALS = 24
_SECONDS = 0.3  # of the reference's CPU
# A question that allows all of these seldom forbids punctuation.
_ANY_TEXT = frozenset(string.ascii_letters + string.digits + " ")


class _Coverage:
    def __init__(self, spec: InferredSpec) -> None:
        assert spec.reference is not None
        self._reference, self._ran, self._all = spec.reference, set[int](), set[int]()

    @property
    def is_whole(self) -> bool:
        return self._all <= self._ran

    def grows(self, args: Args) -> bool:
        ran, entered = self._reference.lines(args)
        new = not self._ran.issuperset(ran)
        self._ran.update(ran)
        self._all.update(entered)
        return new

    def add(self, inputs: Iterable[Args]) -> None:
        for args in inputs:
            self.grows(args)
            if self.is_whole:
                return


def changes(spec_with: Callable[[Sequence[Change]], InferredSpec], own: Literals) -> list[Change]:
    """The changes to the facts that make more of the reference's lines run.

    `spec_with` gives the problem with some changes applied.
    """
    spec, found = spec_with(()), list[Change]()
    coverage = _Coverage(spec)
    with spec.consulting():
        for args in (spec.given.domain or [])[:100]:
            coverage.grows(args)
        if coverage.is_whole:
            return []
        (run := Expedition(spec, Dice("widening", own))).run(_USUAL)
        usual, *larger = run.pace.ladders(run.found.items())
        coverage.add(map(marshal.loads, itertools.chain(usual, *(each[:60] for each in larger))))
        kinds = spec.inference.kinds
        trials = [
            (kind, fact, change)
            for kind in kinds
            for fact in kind.assumed.values()
            for change in _loosenings(kind, fact, own)
        ]
        spent = 0.0
        for kind, fact, change in trials[:_MOST_TRIALS]:
            if coverage.is_whole or spent > _SECONDS:
                break
            wider = spec_with([*found, change])
            for args in _breaking(wider, wider.inference.kinds[kinds.index(kind)], fact, own):
                if spent + wider.seconds > _SECONDS:
                    break
                if wider.answerable(args) and coverage.grows(args) and change not in found:
                    found.append(change)
            spent += wider.seconds
    return found


def doubtful(inference: Inference) -> Iterator[Change]:
    """Changes that drop the facts which may be accidents of the cases, lest a tool exploit them."""
    for kind in inference.kinds:
        for fact in kind.assumed.values():
            value, listed = kind.limit(fact.topic), kind.place.endswith("[]")
            if fact.topic == LEAST and value > 0 and not listed:
                yield statement(kind, limit(LEAST, 0)), True
            elif fact.topic == MOST and isinstance(kind, Numeral) and kind.width:
                yield statement(kind, limit(MOST, 10**kind.width - 1)), True
            elif fact.topic == ONLY and _ANY_TEXT.issubset(value):
                yield statement(kind, limit(ONLY, value + string.punctuation)), True
            elif (
                (fact.topic == MOST and not (listed and value == 1))  # bits are no accident
                or (fact.topic == LEAST and listed and kind.limit(MOST) is None)
                or (fact.topic == SHORTEST and kind.limit(LONGEST) is None and not listed)
                or (not fact.limit and fact.doubt != ALWAYS)
            ):
                yield statement(kind, fact), False


def _loosenings(kind: Kind, fact: Fact, own: Literals) -> Iterator[Change]:
    """Ways to loosen a fact, the mildest first."""
    name, value = fact.topic, kind.limit(fact.topic)
    if name in (LEAST, SHORTEST) and value > 0:
        lower = dict.fromkeys(each for each in (value - 1, 1, 0) if each < value)
        yield from ((statement(kind, limit(name, each)), True) for each in lower)
    if name == ONLY and (more := {each for each in own.words if len(each) == 1} - set(value)):
        yield from ((statement(kind, limit(name, value + each)), True) for each in sorted(more)[:3])
    if name != SHORTEST or not value:
        yield statement(kind, fact), False


def _breaking(spec: InferredSpec, kind: Kind, fact: Fact, own: Literals) -> Iterator[Args]:
    """Inputs in which a value of this kind does not obey the fact."""
    pace, dice = Pace(spec), Dice(0, own)
    strategy = InferredStrategy(spec, Growth(), pace)

    def recipes() -> Iterator[object]:
        yield from listing.smallest(strategy.fit, _BOLD)
        for _ in range(5 * _BOLD * bool(pace.seeds)):
            dice.start(seed := dice.pick(pace.seeds))
            if fitted := strategy.fit(seed, dice):
                yield strategy.shape.edit(fitted[0], dice)

    def breaks(args: Args) -> bool:
        parts = spec.inference.root.walk(args) if spec.inference.holds(args) else ()
        return any(each is kind and not fact.holds(view) for each, view in parts)

    made = filter(None, (strategy.fit(recipe, dice) for recipe in recipes()))
    return itertools.islice(filter(breaks, (args for _, args in made)), _BOLD)
