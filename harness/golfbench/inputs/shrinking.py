"""Make a failing input simpler, within its strategy."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from golfbench.inputs import recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.literals import Literals
from golfbench.inputs.recipes import Recipe
from golfbench.problem.spec import key
from golfbench.values import Args

if TYPE_CHECKING:
    from golfbench.inputs.strategies import Strategy

_MOST_TRIES = 3000
_SIMPLE: dict[type, tuple[Any, ...]] = {int: (1, 2), str: ("a", "b", "c")}


def shrink(
    strategy: "Strategy",
    recipe: Recipe,
    args: Args,
    fails: Callable[[Args], bool],
    stop: Callable[[], bool],
) -> Args:
    """The simplest input that `fails`, of those reached from `args`, which `recipe` may make."""
    dice = Dice(0, Literals())
    dice.choose = lambda count: 0  # what a cut leaves missing is filled with the simplest

    def make(recipe: Recipe) -> tuple[Recipe, Args] | None:
        dice.start()
        with strategy.making() as follow:
            return follow(recipe, dice)

    if not (made := make(recipe)) or key(made[1]) != key(args):
        return args
    recipe, weight, tried = made[0], _weight(made[0]), {key(args)}
    while True:
        for simpler in _simpler(strategy, recipe):
            if stop() or len(tried) > _MOST_TRIES:
                return args
            made = make(simpler)
            if made and key(made[1]) not in tried and _weight(made[0]) < weight:
                tried.add(key(made[1]))
                if fails(made[1]):
                    recipe, args = made
                    weight = _weight(recipe)
                    break
        else:
            return args


def _simpler(strategy: "Strategy", recipe: Recipe) -> Iterator[Recipe]:
    yield from strategy.shape.smaller(recipe)
    # Parts that must stay alike can only shrink together.
    leaves = [part for _, part in recipes.parts(recipe) if not isinstance(part, tuple)]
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
    parts = [part for _, part in recipes.parts(recipe)]
    return len(parts), [_leaf_weight(part) for part in parts if not isinstance(part, tuple)]


def _leaf_weight(leaf: Any) -> tuple[int, Any, bool]:
    if isinstance(leaf, str):
        return 0, sum(ord(each) - 48 & 0x1FFFFF for each in leaf), False
    return len(repr(abs(leaf))), abs(leaf), leaf < 0
