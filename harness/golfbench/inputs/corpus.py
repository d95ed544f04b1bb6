"""The inputs of a problem's quick check, built once and kept in the cache."""

import base64
import itertools
import marshal
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING

from golfbench.base import values
from golfbench.base.events import warn
from golfbench.base.values import Args
from golfbench.inputs import listing, recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.hunt import LEAST, Hunt
from golfbench.inputs.literals import Literals
from golfbench.inputs.numbers import Integers
from golfbench.inputs.probes import Probes, quietly
from golfbench.inputs.shapes import Tuples
from golfbench.problem.spec import Spec, key

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

QUICK = 6000  # inputs
_WHOLE = 12_000  # a finite domain up to this size runs whole, if its oracle is cheap
# Limits on the oracle's work, in the steps that `probes` counts.
_WHOLE_STEPS, _SURVEY_STEPS = 5_000_000, 30_000_000
_MOST_SURVEYED = 100_000
# How many integers a sweep tries, and the steps allowed for the last half of them.
_SWEPT, _SWEEP_STEPS = 50_000, 700_000
_FEW_ANSWERS = 30
_SAMPLE = 16
_SMALLEST = 24  # inputs that go first, so that a plain mistake has a plain counterexample
_PATIENCE = 10  # seconds
_SUBMISSIONS, _SUBMISSIONS_SIZE = 100, 1_000_000  # the most from a generator, and characters


@dataclass
class Corpus:
    """The inputs, as their keys, with the likeliest to catch a mistake first."""

    whole: bool = False
    total: int | None = None  # how many inputs there are, if that is known
    affordable: int = QUICK  # how many inputs of a finite domain the oracle can answer in time
    keys: list[bytes] = field(default_factory=list)  # none for a whole `domain`
    recipes: list[bytes] = field(default_factory=list)  # marshalled, one for each key
    telling: int = 0  # how many inputs at the front each made the oracle do something new
    unusual: list[int] = field(default_factory=list)  # places in a `domain`, rarest answer first
    literals: Literals = field(default_factory=Literals)  # the oracle's
    answers: list[str] = field(default_factory=list)  # of a generator's runs, one for each key

    def inputs(self, start: int = 0, stop: int | None = None) -> Iterator[Args]:
        return map(marshal.loads, self.keys[start:stop])

    def dumps(self) -> str:
        fields = vars(self) | {"literals": astuple(self.literals)}
        return base64.b64encode(marshal.dumps(fields, 2)).decode()

    @staticmethod
    def loads(text: str) -> "Corpus":
        fields = marshal.loads(base64.b64decode(text))
        return Corpus(**fields | {"literals": Literals(*fields["literals"])})


def build(spec: Spec, strategy: "Strategy | None") -> Corpus:
    quick, every = spec.problem.quick, spec.domain
    if every is None and strategy:
        every = listing.everything(strategy, quick * 2 if quick else 2 * _WHOLE)
    corpus = Corpus(total=len(every) if every else strategy.shape.count if strategy else None)
    probes = Probes(spec)
    corpus.literals = probes.literals
    steps = _mean_steps(spec, probes, every) if every else 1
    corpus.affordable = max(LEAST, min(_WHOLE, _WHOLE_STEPS // steps))
    if every and len(every) <= (quick or corpus.affordable):
        corpus.whole = True
        corpus.keys = [] if spec.domain else list(map(key, every))
        return corpus
    patience = _Patience(spec)
    if spec.domain and spec.oracle:
        corpus.unusual = _survey(spec, min(_MOST_SURVEYED, _SURVEY_STEPS // steps), patience)
    if strategy:
        count = (quick or QUICK) // (2 if spec.domain else 1)
        _hunt(corpus, strategy, probes, max(count, 1), patience)
    patience.report()
    return corpus


def generated(spec: Spec) -> Corpus:
    """A generator's runs. Those of the first submission are the `telling` ones."""
    first, *others = spec.submissions("quick", _SUBMISSIONS, _SUBMISSIONS_SIZE)
    runs = {key(args): args for args in itertools.chain(first, *others)}
    answers = [case.expected for case in spec.cases(runs.values())]
    return Corpus(keys=list(runs), answers=answers, telling=len(set(first)))


def _mean_steps(spec: Spec, probes: Probes, inputs: list[Args]) -> int:
    sample = inputs[:: -(-len(inputs) // _SAMPLE)]
    with spec.running(), quietly():
        return 1 + sum(probes.trace(key(args)).steps for args in sample) // len(sample)


class _Patience:
    """A CPU time limit, since steps do not count the time that a problem spends in libraries."""

    def __init__(self, spec: Spec) -> None:
        self._path, self._end = spec.path, time.process_time() + _PATIENCE
        self.ended = False

    def over(self, done: int) -> bool:
        if not self.ended and done >= LEAST and not done % 50 and time.process_time() > self._end:
            self.ended = True
        return self.ended

    def report(self) -> None:
        if self.ended:
            warn(
                f"{self._path}: its oracle is slow, so the choice of inputs was cut short after "
                f"{_PATIENCE} s and may differ on another machine; set `quick` to {LEAST} or less"
            )


def _by_answer(spec: Spec, inputs: Iterable[Args], patience: _Patience) -> list[list[int]]:
    """The inputs' indices, grouped by their answer, the rarest answer first."""
    groups = defaultdict(list)
    with spec.running():
        for place, args in enumerate(inputs):
            if patience.over(place):
                break
            answer = spec.ask_oracle(args)
            text = str(answer) if isinstance(answer, int) else values.dumps(answer)
            groups[hash(text)].append(place)
    return sorted(groups.values(), key=len)


def _survey(spec: Spec, count: int, patience: _Patience) -> list[int]:
    """Ask the oracle about the domain, then take an input of each answer in turn, rarest first."""
    domain = spec.domain or []
    places = listing.scattered(len(domain))[: max(count, LEAST)]
    found = _by_answer(spec, (domain[place] for place in places), patience)
    groups = [[places[at] for at in group] for group in found]
    groups.sort(key=lambda group: (len(group), min(group)))
    rows = itertools.zip_longest(*([min(group), *group] for group in groups))
    turns = (place for row in rows for place in row if place is not None)
    return list(dict.fromkeys(itertools.islice(turns, 2 * QUICK)))


def _sweep(strategy: "Strategy", probes: Probes, count: int, patience: _Patience) -> list[Args]:
    """Inputs for a single integer argument: small values, powers, and those with a rare answer.

    Mutation cannot find these: no edit leads from one perfect number to the next.
    """
    shape, spec = strategy.shape, strategy.spec
    fields = shape.fields if isinstance(shape, Tuples) and not spec.domain else ()
    if len(fields) != 1 or not isinstance(number := fields[0], Integers):
        return []
    inputs = [(number.nth(at),) for at in range(min(number.count or _SWEPT, _SWEPT, 10 * count))]
    size = min(len(inputs), 24)
    while size < len(inputs):  # a larger number may cost the oracle far more, so go by doubling
        if _mean_steps(spec, probes, inputs[size : 2 * size]) * size > _SWEEP_STEPS:
            break
        size *= 2
    groups = _by_answer(spec, inputs[:size], patience)
    rare = [group for group in groups if len(groups) <= _FEW_ANSWERS and len(group) < count // 20]
    unusual = [inputs[at] for group in rare for at in group]
    powers = [(base**n,) for base in range(2, 14) for n in range(2, 64)]
    unusual += [args for args in powers if number.holds(args[0]) and number.count]
    return unusual[: count // 10] + inputs[: min(size, count // 4)]


def _hunt(
    corpus: Corpus, strategy: "Strategy", probes: Probes, count: int, patience: _Patience
) -> None:
    spec = strategy.spec
    given = [case.args for case in spec.examples + spec.table][: count // 10 + 2]
    with strategy.making() as make:
        small = list(listing.smallest(make, count // 8))
        given += listing.largest(make)
    small += _sweep(strategy, probes, count, patience)
    hunt = Hunt(strategy, probes, Dice(0, probes.literals), lambda: patience.over(len(hunt.found)))
    hunt.run(count, itertools.chain(small[:_SMALLEST], given, small))
    if not hunt.found and not spec.domain:  # Hypothesis may do better, or will say what is wrong
        corpus.keys = list(map(key, strategy.drawn(count // 20 + 1)))
        return
    found = list(hunt.found.values())
    front, rest = found[: min(_SMALLEST, count // 4)], found[min(_SMALLEST, count // 4) :]
    front += sorted((each for each in rest if each.firsts), key=lambda each: each.rarity)
    rest = [each for each in rest if not each.firsts]
    ordered = front + [rest[place] for place in listing.scattered(len(rest))]
    corpus.telling = len(front)
    corpus.keys = [each.key for each in ordered]
    corpus.recipes = [marshal.dumps(recipes.plain(each.recipe), 2) for each in ordered]
