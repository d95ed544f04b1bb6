"""Put an entry's own numbers and strings into inputs: as values, lengths, runs and words."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from golfbench.base.values import Args
from golfbench.inputs import recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.literals import Literals, around, literals
from golfbench.inputs.recipes import Recipe
from golfbench.inputs.shapes import Maker

_LONGEST = 1100
_WORK = 60  # the budget for making one input, in units of `Dice.work`
_BOUNDS, _MOST_BOUNDS = range(20, _LONGEST), 2  # a source's numbers that may be loops' bounds
_DELAYS, _DELAY_WORK = 8, 6000  # inputs for each of those, and the budget for them all


def planted(
    source: bytes,
    strategy: Maker,
    bases: Sequence[Recipe],
    count: int,
    stop: Callable[[], bool] = bool,
) -> list[tuple[Recipe, Args]]:
    """Up to `count` inputs with their recipes: each is one of `bases` with a literal put in."""
    own = literals(source)
    dice, found = Dice(0, own), []
    with strategy.making() as make:
        for recipe in itertools.islice(_recipes(own, bases, dice), count):
            if dice.work >= _WORK * count or stop():
                break
            if made := make(recipe, dice):
                found.append(made)
    return found


def delayed(source: bytes, strategy: Maker, bases: Sequence[Recipe]) -> list[tuple[Recipe, Args]]:
    """Inputs in which a row or a word starts with as many items as one of the source's numbers.

    A loop with that bound misses the rest.
    """
    own = literals(source)
    dice, found = Dice(0, own), []
    bounds = [each for each in own.integers if each in _BOUNDS][:_MOST_BOUNDS]
    with strategy.making() as make:
        for bound in bounds * _DELAYS if bases else ():
            dice.start(base := dice.pick(bases))
            recipe = dice.work < _DELAY_WORK and _padded(base, bound, dice)
            if recipe and (made := make(recipe, dice)):
                found.append(made)
    return found


def _padded(recipe: Recipe, count: int, dice: Dice, depth: int = 0) -> Recipe:
    """None if the part that it comes to is not inside an argument."""
    if not isinstance(recipe, tuple) or not recipe:
        return None
    place = dice.below(len(recipe))
    if inner := _padded(recipe[place], count, dice, depth + 1):
        return recipes.put(recipe, place, inner)
    return (recipe[place],) * count + recipe if depth > 1 else None


def _recipes(own: Literals, bases: Sequence[Recipe], dice: Dice) -> Iterator[Recipe]:
    """Endless recipes, each one of `bases` with the next literal put in. It may yield None."""
    derived = [each for number in own.integers[:20] for each in _beyond(number)]
    numbers = [*around(own.integers), *derived]
    wanted: list[float | str] = [*numbers, *own.floats, *own.words]
    for literal in itertools.cycle(wanted if bases else ()):
        base = dice.pick(bases)
        dice.start(base)
        yield _plant(base, literal, dice)


def _beyond(bound: int) -> list[int]:
    """Inputs that are likely too large for a loop with this bound."""
    square, exponent = bound * bound, min(bound, 70)
    triangle = (square + bound) // 2
    return [square, 1 << exponent, 2 * square, triangle, square * bound, 10 ** min(bound, 20)]


def _plant(recipe: Recipe, literal: float | str, dice: Dice) -> Recipe:
    if not isinstance(recipe, tuple):
        return literal if isinstance(literal, str) == isinstance(recipe, str) else recipe
    if not recipe:
        return recipe
    place = dice.below(len(recipe))
    item = recipe[place]
    if recipe is dice.parent or dice.random() < (0.4 if isinstance(item, str) else 0.75):
        return recipes.put(recipe, place, _plant(item, literal, dice))
    if isinstance(item, str) and (not isinstance(literal, int) or dice.random() < 0.4):
        text = tuple(str(literal))
        if isinstance(literal, int) and 32 <= literal < 127 and dice.random() < 0.5:
            text = (chr(literal),)
        return recipe[:place] + text + recipe[place + len(text) * dice.below(2) :]
    if isinstance(literal, int) and 0 <= literal <= _LONGEST:
        pattern = dice.pick((recipe, [item], [None]))
        return tuple(itertools.islice(itertools.cycle(pattern), literal))
    return recipes.put(recipe, place, _plant(item, literal, dice))
