"""Dates go wrong at the end of February in a few years, which no edit of one number reaches."""

from collections.abc import Sequence

from golfbench.inputs.dice import Dice
from golfbench.inputs.recipes import Recipe

Bounds = Sequence[int]

_DAYS = ((2, 28), (2, 28), (2, 28), (2, 29), (2, 29), (3, 1), (12, 31), (1, 1))


def awkward_day(fields: Sequence[Recipe], bounds: Sequence[Bounds], dice: Dice) -> Recipe:
    """Move fields whose bounds are those of a date to such a day. None if there are none."""
    months = [at for at, each in enumerate(bounds) if list(each) == [1, 12]]
    if not months:
        return None
    month, edited = dice.pick(months), list(fields)
    edited[month], day = dice.pick(_DAYS)
    nearest = sorted(range(len(fields)), key=lambda at: abs(at - month))
    ranges = [(at, *bounds[at]) for at in nearest if len(bounds[at]) == 2]
    for at in [at for at, low, high in ranges if low == 1 and 28 <= high <= 31][:1]:
        edited[at] = day
    for at, low, high in [each for each in ranges if each[2] > 31][:1]:
        year = dice.pick((fields[at], low + dice.below(high - low + 1)))
        edited[at] = year - year % dice.pick((1, 4, 4, 4, 100, 100))
    return tuple(edited)
