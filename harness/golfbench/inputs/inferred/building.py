"""Generate inferred inputs: first of the cases' size, then larger until the reference is slow."""

import contextlib
import functools
import itertools
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from golfbench.base.values import Args
from golfbench.inputs import listing, recipes
from golfbench.inputs.dice import Dice, Rejected
from golfbench.inputs.hunt import Hunt
from golfbench.inputs.inferred import regular
from golfbench.inputs.inferred.answering import InferredSpec
from golfbench.inputs.inferred.kinds import Growth, Misfit, Number, Sequential
from golfbench.inputs.recipes import Recipe
from golfbench.inputs.shapes import Make
from golfbench.problem.case import key
from golfbench.problem.reference import TOO_SLOW

FARTHEST = Growth(numbers=40, lengths=3)
_NUMBER_STEPS = (1, 2, 4, 6, 9, 13, 20, 30, 40)
# The share of the inputs, and of the reference's time, for inputs of the cases' size.
_NEAR_SHARE = 0.7
_SECONDS = 1.0  # of the reference's CPU, for 3,000 inputs
_WORK = 120  # the budget for generating one input, in units of `Dice.work`
_SLOW = 0.004  # seconds; after a few inputs take this long, no larger ones are tried
_FEW_PARTS = 6  # an input with no more has ties often enough
_SPARSEST, _MARGIN = 3, 1.5  # see `has_found_all`
_TINY = 10, 6  # every entry must handle numbers and lengths up to these


class Size(NamedTuple):
    """The size of an input: for each argument, its largest number and how many parts it has."""

    numbers: tuple[int, ...]
    lengths: tuple[int, ...]

    def within(self, other: "Size") -> bool:
        mine, theirs = self.numbers + self.lengths, other.numbers + other.lengths
        return len(mine) == len(theirs) and all(map(int.__le__, mine, theirs))

    @staticmethod
    def of(recipe: Recipe) -> "Size":
        parts = [recipes.flat(each) for each in recipe]
        numbers = (max((abs(n) for n in each if type(n) is int), default=0) for each in parts)
        return Size(tuple(numbers), tuple(map(len, parts)))


class InferredStrategy:
    """Makes the inputs that obey the assumed facts, and that the reference answers."""

    def __init__(self, spec: InferredSpec, growth: Growth, pace: "Pace") -> None:
        self.spec, self._pace = spec, pace
        self.shape = spec.inference.root.shape(growth)

    @contextlib.contextmanager
    def making(self) -> Iterator[Make]:
        with self.spec.consulting():
            yield self._make

    def fit(self, recipe: Recipe, dice: Dice) -> tuple[Recipe, Args] | None:
        """Make a recipe into an input, without asking the reference."""
        try:
            return self.shape.fit(recipe, dice)
        except Rejected:
            return None

    def _make(self, recipe: Recipe, dice: Dice) -> tuple[Recipe, Args] | None:
        if not (made := self.fit(recipe, dice)):
            return None
        spec, (recipe, args) = self.spec, made
        if (packed := key(args)) in spec.answered or spec.is_given(args):
            return made
        if packed in spec.dropped or not spec.inference.holds(args):
            return None
        if self._pace.is_too_large(size := Size.of(recipe)):
            return None
        reply = spec.ask(args)
        self._pace.note(size, reply.seconds, reply.failure == TOO_SLOW)
        return None if reply.failure else made


class Pace:
    """Tracks which input sizes are within the cases', and which are too slow for the reference."""

    def __init__(self, spec: InferredSpec) -> None:
        self.seeds = []
        for args in (spec.given.domain or [])[:200]:
            with contextlib.suppress(Misfit):
                self.seeds.append(spec.inference.root.recipe(args))
        sizes = {Size.of(each) for each in self.seeds}
        tiny = (Size(*((n,) * len(each.numbers) for n in _TINY)) for each in sizes)
        self._cases = _largest({*sizes, *tiny})
        self._slow: list[Size] = []
        assert spec.reference is not None
        self._limit = max(_SLOW, spec.reference.seconds / 8)
        self._start_cost = spec.reference.start_cost

    def is_usual(self, size: Size) -> bool:
        return any(map(size.within, self._cases))

    def is_too_large(self, size: Size) -> bool:
        slower = sum(each.within(size) for each in self._slow)
        return slower >= 3 and not self.is_usual(size)

    def note(self, size: Size, seconds: float, late: bool) -> None:
        seconds -= self._start_cost
        # A fast answer shows that the smaller slow inputs were not slow because of their size.
        if seconds < self._limit / 4:
            self._slow = [each for each in self._slow if not each.within(size)]
        elif seconds > self._limit and not self.is_usual(size):
            self._slow += [size] * (1 + late)

    def ladders(self, found: Iterable[tuple[bytes, Recipe]]) -> list[list[bytes]]:
        """Three lists of inputs, each by size: within the cases' size, larger numbers, longer."""
        most = [max(each) for each in zip(*(size.numbers for size in self._cases), strict=False)]
        rungs: list[list[tuple[float, int, bytes]]] = [[], [], []]
        for packed, recipe in found:
            size = Size.of(recipe)
            number, length = max(size.numbers, default=0), sum(size.lengths)
            if self.is_usual(size):
                rungs[0].append((length + number.bit_length(), sum(size.numbers), packed))
            elif any(map(int.__gt__, size.numbers, most)):
                excess = max(
                    mine / (top + 1) for mine, top in zip(size.numbers, most, strict=False)
                )
                rungs[1].append((excess, length, packed))
            else:
                rungs[2].append((length, number, packed))
        return [[packed for *_, packed in sorted(each)] for each in rungs]


def _largest(sizes: set[Size]) -> list[Size]:
    return sorted(a for a in sizes if not any(a != b and a.within(b) for b in sizes))


class Expedition:
    """Runs hunts of growing size.

    `found` has each input's recipe, and `telling` lists the inputs that gave a new kind of answer.
    """

    def __init__(
        self, spec: InferredSpec, dice: Dice, stop: Callable[[], bool] = bool, huge: bool = False
    ) -> None:
        self._huge = huge
        self._spec, self._dice, self._stop, self.pace = spec, dice, stop, Pace(spec)
        self.found: dict[bytes, Recipe] = {}
        self.telling: list[bytes] = []
        self._small: list[Recipe] = []  # the smallest inputs, in order
        self._near = InferredStrategy(spec, Growth(), self.pace)  # for inputs of the cases' size

    def has_found_all(self) -> bool:
        """Does the reference answer most inputs up to some size, and none of the many beyond?"""
        spec, near = self._spec, self._near
        fitted = filter(None, (near.fit(each, self._dice) for each in self._small))
        places = {key(args): at for at, (_, args) in enumerate(fitted)}
        valid = {*self.found, *spec.given.places}
        if len(self.found) <= len(spec.given.places) or not valid <= places.keys():
            return False
        end = max(places[each] for each in valid) + 1
        return end <= _SPARSEST * len(valid) and _MARGIN * end <= len(places)

    def run(
        self, count: int, seeds: Sequence[Recipe] = (), favourites: Sequence[Recipe] = ()
    ) -> None:
        spec, kinds = self._spec, self._spec.inference.kinds
        seconds, near = _SECONDS * count / 3000, self._near
        with spec.consulting():
            small = self._small = [] if seeds else _smallest(near, count // 8)
            start = [*small[:40], *self.pace.seeds, *seeds, *small]
            self._hunt(near, int(count * _NEAR_SHARE), seconds * _NEAR_SHARE, start, favourites)
            parents = [self.found[each] for each in self.telling] + self.pace.seeds * 3
            stages = [
                Growth(n, 0, self._huge)
                for n in _NUMBER_STEPS
                if any(isinstance(k, Number) for k in kinds)
            ]
            if any(isinstance(kind, Sequential) for kind in kinds):
                stages += [Growth(n + 1, n) for n in range(1, FARTHEST.lengths + 1)]
            stages = _that_differ(spec, stages)
            for done, growth in enumerate(stages):
                share = max(count - len(self.found), count // 4) // (len(stages) - done)
                share = min(share, count // 8 // 2**growth.lengths) if growth.lengths else share
                far = InferredStrategy(spec, growth, self.pace)
                start = [self._larger(parents, growth) for _ in range(share * 2 // 3)]
                self._hunt(far, share, seconds * 0.6 / len(stages), start)

    def add_ties(self, count: int) -> None:
        """With two values in each argument, each of several tests for equality gets to decide."""
        dice = self._dice
        if cases := [each for each in self.pace.seeds if len(recipes.flat(each)) > _FEW_PARTS]:
            picked = (dice.pick(cases) for _ in range(count))
            self._around((tuple(regular.two_valued(e, dice) for e in c) for c in picked), count)

    def add_grids(self, count: int) -> None:
        """A test of a whole grid is seldom passed by chance, unless the grid is tiny."""
        largest = max(self.pace.seeds, key=lambda each: len(recipes.flat(each)), default=())
        if seeds := [*regular.cyclic_grids(largest, self._dice)]:
            self._around(seeds, count)

    def _around(self, seeds: Iterable[Recipe], count: int) -> None:
        with self._spec.consulting():
            self._hunt(self._near, count // 4, _SECONDS * count / 3000, seeds)

    def _larger(self, parents: Sequence[Recipe], growth: Growth) -> Recipe:
        dice = self._dice
        recipe = dice.pick(parents)
        if growth.lengths:
            times = 2 + dice.below(2 * 3**growth.lengths)
            return self._spec.inference.root.grown(recipe, dice, times)
        share = dice.pick((0.3, 0.6, 1))
        redrawn = functools.cache(lambda _: dice.random() < share)
        return recipes.each_leaf(recipe, lambda n: None if type(n) is int and redrawn(n) else n)

    def _hunt(
        self,
        strategy: InferredStrategy,
        count: int,
        seconds: float,
        seeds: Iterable[Recipe],
        favourites: Sequence[Recipe] = (),
    ) -> None:
        spec, dice = self._spec, self._dice
        end, most_work = spec.seconds + seconds, dice.work + _WORK * max(count, 500)

        def stop() -> bool:
            return spec.seconds > end or dice.work > most_work or self._stop()

        hunt = Hunt(strategy, None, dice, stop)
        hunt.run(count, itertools.takewhile(lambda _: not stop(), seeds), favourites)
        for packed, each in hunt.found.items():
            if packed in spec.answered and packed not in self.found:
                self.found[packed] = recipes.plain(each.recipe)
                self.telling += [packed] * bool(each.firsts)


def _smallest(strategy: InferredStrategy, count: int) -> list[Recipe]:
    return list({marshal.dumps(r, 2): r for r in listing.smallest(strategy.fit, count)}.values())


def _that_differ(spec: InferredSpec, stages: list[Growth]) -> list[Growth]:
    """Drop each stage that the inputs' limits make the same as an earlier stage."""
    seen, kept = set[object](), []
    for growth in [Growth(), *stages]:
        room = tuple(kind.room(growth) for kind in spec.inference.kinds)
        kept += [growth] * (room not in seen)
        seen.add(room)
    return kept[1:]
