"""Choose the inputs of a check, and their order."""

import functools
import itertools
import marshal
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from golfbench.base.values import Args
from golfbench.inputs import corpus, listing, planting
from golfbench.inputs.corpus import QUICK, Corpus
from golfbench.inputs.dice import Dice
from golfbench.inputs.hunt import LEAST, Hunt
from golfbench.inputs.literals import around, literals
from golfbench.inputs.probes import Probes
from golfbench.inputs.recipes import Recipe
from golfbench.inputs.shrinking import Shrinker
from golfbench.problem.spec import Spec, key

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

QUICK_RUNS = 100  # a call takes microseconds, a run of a program milliseconds
DEEP_FACTOR = 20  # how many times as many inputs a deep check hunts
# A deep check runs all of a strategy's inputs if there are at most MOST_LISTED, and at most
# WHOLE_FACTOR times as many as the quick check runs.
MOST_LISTED = 1_000_000
WHOLE_FACTOR = 200
_SEEDS = 400  # inputs of the corpus from which a further hunt starts


class InputSource:
    """The inputs that all entries of a problem share. `saved` is the corpus as text, if cached."""

    def __init__(self, spec: Spec, saved: str | None = None) -> None:
        self.spec, self.saved = spec, saved
        self._listed: dict[int, list[Args] | None] = {}
        self._forms: dict[Spec, InputSource] = {spec: self}

    def as_sequence(self, form: str) -> "InputSource":
        spec = self.spec.as_sequence(form)
        if spec not in self._forms:
            # Entries that chose the nth term have the problem's own cases.
            self._forms[spec] = InputSource(spec, self.saved if form == "nth" else None)
        return self._forms[spec]

    @functools.cached_property
    def strategy(self) -> "Strategy | None":
        if self.spec.inputs is None:
            return None
        from golfbench.inputs.strategies import Strategy

        return Strategy(self.spec)

    @functools.cached_property
    def corpus(self) -> Corpus:
        spec, domain = self.spec, self.spec.domain
        if domain:
            written = spec.oracle is None and not spec.problem.quick  # cases in a table all run
            if written or spec.rules.once_in_order or len(domain) <= (spec.problem.quick or LEAST):
                return Corpus(whole=True, total=len(domain))
        if not self.saved:
            built = corpus.generated(spec) if spec.generator else corpus.build(spec, self.strategy)
            self.saved = built.dumps()
        found = Corpus.loads(self.saved)
        if found.answers:
            spec.remember(dict(zip(found.keys, found.answers, strict=True)))
        return found

    def listed(self, most: int) -> Sequence[Args] | None:
        """Every input. A strategy is listed only if it has at most `most`."""
        if self.spec.domain is not None or self.strategy is None:
            return self.spec.domain
        if self.corpus.whole:
            return list(self.corpus.inputs()) if len(self.corpus.keys) <= most else None
        if most not in self._listed:
            # Where the strategy's own code has to run, listing is much slower.
            limit = most if self.strategy.shape.count else most // 5
            self._listed[most] = listing.everything(self.strategy, limit)
        return self._listed[most]

    @functools.cached_property
    def bases(self) -> list[Recipe]:
        """Recipes of the corpus's most telling inputs."""
        telling = self.corpus.recipes[: self.corpus.telling]
        return [marshal.loads(each) for each in telling[:: len(telling) // _SEEDS + 1]]

    @functools.cached_property
    def by_number(self) -> dict[int, list[Args]]:
        """The inputs of a `domain`, by each number and length among their arguments."""
        index = defaultdict(list)
        for args in self.spec.domain or ():
            for arg in args:
                if isinstance(arg, int | str | list | tuple):
                    index[arg if isinstance(arg, int) else len(arg)].append(args)
        return dict(index)


@dataclass(frozen=True)
class Plan:
    """What a check draws its inputs from. `io` is how the entry takes them, as in `CallStyle`."""

    input_source: InputSource
    stored: Sequence[Args] = ()
    _recipes: dict[bytes, Recipe] = field(default_factory=dict)  # of inputs made for this check
    rehearsal_seconds: ClassVar[float] = 2  # the most CPU time for the quick check's rehearsal

    @property
    def spec(self) -> Spec:
        return self.input_source.spec

    @property
    def given(self) -> "Plan":
        """The plan without its inferred inputs."""
        return self

    @property
    def total(self) -> int | None:
        return self.input_source.corpus.total

    def as_sequence(self, form: str) -> "Plan":
        """The plan for an entry that chose this form of an `any` sequence."""
        source = self.input_source.as_sequence(form)
        return self if source is self.input_source else Plan(source, self.stored)

    def _few(self, io: str) -> bool:
        """Is each case so costly that only a few run?"""
        spec = self.spec
        costly = io != "function" or spec.problem.sequence in ("first", "endless")
        return costly and not spec.problem.quick and spec.oracle is not None

    def budget(self, io: str) -> int:
        return self.spec.problem.quick or (QUICK_RUNS if self._few(io) else QUICK)

    def whole(self, io: str) -> bool:
        found = self.input_source.corpus
        return found.whole and not (self._few(io) and (found.total or 0) > QUICK_RUNS)

    def quick(self, source: bytes, io: str) -> Iterator[Args]:
        spec = self.spec
        if spec.rules.once_in_order and spec.domain is not None:
            yield from spec.domain
            return
        seen: set[bytes] = set()
        given = [case.args for case in spec.examples + (spec.table if spec.oracle else [])]
        first = [(filter(spec.admits, self.stored), None), (given, None)]
        for inputs, most in itertools.chain(first, self._shares(source, io)):
            goal = math.inf if most is None else len(seen) + most
            for args in inputs:
                if (name := key(args)) not in seen:
                    seen.add(name)
                    yield args
                    if len(seen) >= goal:
                        break

    def telling(self, count: int) -> list[Args]:
        """Inputs of a hunt, among the likeliest to catch a mistake."""
        found = self.input_source.corpus
        return list(found.inputs(0, min(count, found.telling)))

    def rehearsed(self, source: bytes, io: str) -> Iterator[Args]:
        """For a program: the further inputs that a function would get, to be run in a rehearsal."""
        if io != "function":
            ran = set(map(key, self.quick(source, io)))
            yield from (args for args in self.quick(source, "function") if key(args) not in ran)

    def _shares(self, source: bytes, io: str) -> Iterator[tuple[Iterable[Args], int | None]]:
        """Each source of inputs in turn, with how many new ones to take from it."""
        found, domain, budget = self.input_source.corpus, self.spec.domain, self.budget(io)
        if self.whole(io):
            yield domain or found.inputs(), None
        elif domain is None and not found.whole:
            front = budget * 4 // 5 if self._few(io) else max(found.telling, LEAST)
            yield found.inputs(0, front), None
            yield self._planted(source, max(budget // 20, 25)), None
            yield found.inputs(front, front if self._few(io) else None), None
        else:
            domain = domain or list(found.inputs())
            shares = (
                (domain, 0.3),
                (self._holding(source), 0.2),
                ((domain[place] for place in found.unusual), 0.2),
                (found.inputs() if found.recipes else (), 0.15),
                ((domain[place] for place in listing.scattered(len(domain))), 0.15),
            )
            budget = self.spec.problem.quick or min(budget, found.affordable)
            yield from ((inputs, max(1, int(budget * share))) for inputs, share in shares)

    def _holding(self, source: bytes) -> Iterator[Args]:
        """Inputs with one of the source's numbers as an argument or a length, each in turn."""
        index = self.input_source.by_number
        groups = [index[n] for n in around(literals(source).integers) if n in index]
        for row in itertools.zip_longest(*groups):
            yield from (args for args in row if args is not None)

    def _planted(self, source: bytes, count: int) -> Iterator[Args]:
        strategy = self.input_source.strategy
        assert strategy is not None
        made = planting.planted(source, strategy, self.input_source.bases, count)
        self._recipes.update((key(args), recipe) for recipe, args in made)
        yield from (args for _, args in made)

    def everything(self, io: str) -> Sequence[Args] | None:
        """The inputs of a deep check, if it runs them all."""
        return self.input_source.listed(min(MOST_LISTED, WHOLE_FACTOR * self.budget(io)))

    def hunt(
        self,
        seed: str,
        sources: Iterable[bytes],
        favourites: Iterable[Args] = (),
        stop: Callable[[], bool] = bool,
    ) -> list[Args]:
        """About as many inputs as the corpus has, but fresh ones, which hold the sources' literals.

        Half of them descend from `favourites`, which are inputs of this plan.
        """
        strategy, found = self.input_source.strategy, self.input_source.corpus
        if strategy is None:
            return []
        dice = Dice(seed, sum(map(literals, sources), found.literals))
        hunt = Hunt(strategy, Probes(self.spec), dice, stop)
        count = self.spec.problem.quick or QUICK
        seeds = dice.shuffled(self.input_source.bases)[: count // 30 + 1]
        hunt.run(count, seeds, map(self._recipe, favourites))
        known = set(found.keys)
        fresh = {name: each.recipe for name, each in hunt.found.items() if name not in known}
        self._recipes.update(fresh)
        return list(map(marshal.loads, fresh))

    def _recipe(self, args: Args) -> Recipe:
        """An input's recipe.

        If none is known, the input itself, which works for a plain strategy.
        """
        found, name = self.input_source.corpus, key(args)
        if name in self._recipes:
            return self._recipes[name]
        if found.recipes and name in found.keys:
            return marshal.loads(found.recipes[found.keys.index(name)])
        return args

    def shrinker(self, args: Args) -> Shrinker:
        """For a problem with a strategy."""
        assert self.input_source.strategy is not None
        return Shrinker(self.input_source.strategy, self._recipe(args), args)
