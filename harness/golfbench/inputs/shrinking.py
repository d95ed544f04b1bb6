"""Make a failing input simpler, within its strategy."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from golfbench.base.values import Args
from golfbench.inputs import recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.literals import Literals
from golfbench.inputs.recipes import Recipe
from golfbench.problem.spec import key

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

_MOST_TRIES = 3000
_FIRST_BATCH, _LARGEST_BATCH = 4, 32
_SIMPLE: dict[type, tuple[Any, ...]] = {int: (1, 2), str: ("a", "b", "c")}


# The place of the first input that fails, if any does. A batch costs little more than one input.
FirstFailing = Callable[[Sequence[Args]], int | None]


def shrink(
    strategy: "Strategy",
    recipe: Recipe,
    args: Args,
    first_failing: FirstFailing,
    stop: Callable[[], bool],
) -> Args:
    """The simplest failing input of those reached from `args`, which `recipe` may make."""
    dice = Dice(0, Literals())
    dice.choose = lambda count: 0  # what a cut leaves missing is filled with the simplest
    tried: set[Recipe] = {key(args)}  # recipes, and inputs by their keys

    def candidates(recipe: Recipe) -> Iterator[tuple[Recipe, Recipe, Args]]:
        weight = _weight(recipe)
        for simpler in _simpler(strategy, recipe):
            dice.start()
            if simpler not in tried and (made := make(simpler, dice)):
                if key(made[1]) not in tried and _weight(made[0]) < weight:
                    yield simpler, *made
                else:
                    tried.add(simpler)

    with strategy.making() as make:
        if not (made := make(recipe, dice)) or key(made[1]) != key(args):
            return args
        waiting, size = candidates(made[0]), _FIRST_BATCH
        while len(tried) < _MOST_TRIES and not stop():
            if not (batch := list(itertools.islice(waiting, size))):
                break
            place = first_failing([each for *_, each in batch])
            for simpler, _, each in batch[:place]:
                tried.update((simpler, key(each)))
            if place is None:
                size = min(2 * size, _LARGEST_BATCH)
            else:
                _, recipe, args = batch[place]
                waiting, size = candidates(recipe), _FIRST_BATCH
    return args


def _simpler(strategy: "Strategy", recipe: Recipe) -> Iterator[Recipe]:
    yield from strategy.shape.smaller(recipe)
    # Parts that must stay alike can only shrink together.
    leaves = [part for part in recipes.flat(recipe) if not isinstance(part, tuple)]
    for leaf in dict.fromkeys(leaves):
        if leaves.count(leaf) > 1:
            yield _dropping(recipe, leaf)
            others = (None, *_SIMPLE.get(type(leaf), ()))
            for new in (*others, leaf // 2, leaf - 1) if type(leaf) is int else others:
                yield recipes.swapped(recipe, leaf, new)
    yield recipes.each_leaf(recipe, lambda old: old // 2 if type(old) is int else old)
    yield recipes.each_leaf(recipe, lambda old: old - 1 if type(old) is int else old)


def _dropping(recipe: Recipe, leaf: Any) -> Recipe:
    """With one copy of a leaf less in each list."""
    if not isinstance(recipe, tuple):
        return recipe
    if leaf in recipe:
        return recipes.without(recipe, 0, recipe.index(leaf))
    return tuple(_dropping(part, leaf) for part in recipe)


def _weight(recipe: Recipe) -> tuple[int, list[tuple[int, Any, bool]]]:
    """Fewer parts is simpler, and then smaller ones, from the left."""
    parts = recipes.flat(recipe)
    return len(parts), [_leaf_weight(part) for part in parts if not isinstance(part, tuple)]


@functools.lru_cache(maxsize=1000, typed=True)
def _leaf_weight(leaf: Any) -> tuple[int, Any, bool]:
    if isinstance(leaf, str):
        return 0, sum(ord(each) - 48 & 0x1FFFFF for each in leaf), False
    return len(repr(abs(leaf))), abs(leaf), leaf < 0
