"""The inputs of a problem's quick check, built once and kept in the cache."""

import base64
import itertools
import marshal
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING

from golfbench import values
from golfbench.inputs import listing, recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.hunt import LEAST, Hunt
from golfbench.inputs.literals import Literals
from golfbench.inputs.probes import Probes, quietly
from golfbench.problem.spec import Spec, key
from golfbench.text import warn
from golfbench.values import Args

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

QUICK = 6000  # inputs
_WHOLE = 12_000  # a finite domain up to this size runs whole, if its oracle is cheap
_WHOLE_STEPS, _SURVEY_STEPS = 5_000_000, 30_000_000  # the oracle's work, as `probes` counts it
_MOST_SURVEYED = 100_000
_SAMPLE = 30
_SMALLEST = 24  # inputs that go first, so that a plain mistake has a plain counterexample
_PATIENCE = 10  # seconds


@dataclass
class Corpus:
    """Inputs are kept as their keys, likeliest to catch a mistake first."""

    whole: bool = False
    total: int | None = None  # how many inputs there are, if that is known
    affordable: int = QUICK  # inputs of a finite domain, given the oracle's work on each
    keys: list[bytes] = field(default_factory=list)  # none for a whole `domain`
    recipes: list[bytes] = field(default_factory=list)  # marshalled, one for each key
    telling: int = 0  # how many at the front each made the oracle do something new
    unusual: list[int] = field(default_factory=list)  # places in a `domain`, rarest answer first
    literals: Literals = field(default_factory=Literals)  # the oracle's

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
    return corpus


def _mean_steps(spec: Spec, probes: Probes, inputs: list[Args]) -> int:
    sample = inputs[:: -(-len(inputs) // _SAMPLE)]
    with spec.running(), quietly():
        return 1 + sum(probes.trace(key(args)).steps for args in sample) // len(sample)


class _Patience:
    """Steps count only the problem's own Python code. A slow library could keep us for hours."""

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


def _survey(spec: Spec, count: int, patience: _Patience) -> list[int]:
    """Ask the oracle about the domain, then take an input of each answer in turn, rarest first."""
    domain = spec.domain or []
    by_answer = defaultdict(list)
    with spec.running():
        for done, place in enumerate(listing.scattered(len(domain))[: max(count, LEAST)]):
            if patience.over(done):
                break
            by_answer[hash(values.dumps(spec.case(domain[place]).expected))].append(place)
    patience.report()
    groups = sorted(by_answer.values(), key=lambda places: (len(places), min(places)))
    rows = itertools.zip_longest(*([min(places), *places] for places in groups))
    turns = (place for row in rows for place in row if place is not None)
    return list(dict.fromkeys(itertools.islice(turns, 2 * QUICK)))


def _hunt(
    corpus: Corpus, strategy: "Strategy", probes: Probes, count: int, patience: _Patience
) -> None:
    spec = strategy.spec
    given = [case.args for case in spec.examples + spec.table][: count // 10 + 2]
    with strategy.making() as make:
        small = list(listing.smallest(make, count // 8))
    warned = patience.ended
    hunt = Hunt(strategy, probes, Dice(0, probes.literals), lambda: patience.over(len(hunt.found)))
    hunt.run(count, itertools.chain(small[:_SMALLEST], given, small))
    if not warned:
        patience.report()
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
