"""Inputs that are too regular for a hunt to come by, though a question may be all about them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from golfbench.inputs import recipes
from golfbench.inputs.dice import Dice
from golfbench.inputs.recipes import Recipe

_SIDES = 4, 5  # from 4, a grid has inner rows and columns that the outer ones do not settle
_STEPS = (1, 1), (1, -1), (1, 2), (0, 1), (1, 0)  # of a cell's value, by row and by column
_SWAPS = 4  # near misses of each grid


def two_valued(argument: Recipe, dice: Dice) -> Recipe:
    """In the same shape, so that sums and items are often equal."""
    by_type = defaultdict(list)
    for part in recipes.flat(argument):
        by_type[type(part)].append(part)
    pairs = {kind: (dice.pick(its), dice.pick(its)) for kind, its in by_type.items()}
    return recipes.each_leaf(argument, lambda leaf: dice.pick(pairs[type(leaf)]))


def _is_grid(argument: Recipe) -> bool:
    if not isinstance(argument, tuple) or not all(isinstance(row, tuple) for row in argument):
        return False
    widths, kinds = set(map(len, argument)), {type(cell) for row in argument for cell in row}
    return len(widths) == 1 and kinds in ({int}, {str})


def cyclic_grids(case: Recipe, dice: Dice) -> Iterator[Recipe]:
    """The case with each grid as Latin squares or stripes, whole and with two cells swapped."""
    for at in (at for at, argument in enumerate(case) if _is_grid(argument)):
        seen = sorted({cell for row in case[at] for cell in row})
        for side, (down, across) in itertools.product(_SIDES, _STEPS):
            many = type(seen[0]) is int and len(seen) > 2
            values, places = range(seen[0], seen[0] + side) if many else seen * side, range(side)
            rows = tuple(
                tuple(values[(down * y + across * x) % side] for x in places) for y in places
            )
            yield recipes.put(case, at, rows)
            for turn in range(_SWAPS):
                yield recipes.put(case, at, _swapped(rows, dice, in_column=bool(turn % 2)))


def _swapped(rows: Recipe, dice: Dice, in_column: bool) -> Recipe:
    if in_column:
        return tuple(zip(*_swapped(tuple(zip(*rows, strict=True)), dice, False), strict=True))
    y, x = dice.below(len(rows)), dice.below(len(rows) - 1)
    row = rows[y]
    return recipes.put(rows, y, (*row[:x], row[x + 1], row[x], *row[x + 2 :]))
