"""Draw a ball's diagonal path from the top left corner of a table until it meets a corner.

One run of 64 `HEIGHT WIDTH`, shuffled. Half are small ratios scaled by 1 to 5; the other half have
each height of 1 to 8 four times, with a width of up to 20.
"""

import math
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_RATIOS = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 1), (2, 3), (2, 5)]
_SCALES = [1, 2] * 7 + [3, 4, 5] * 6


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    tables = [f"{height} {dice.randint(1, 20)}" for height in range(1, 9) for _ in range(4)]
    for scale in _SCALES:
        height, width = dice.choice(_RATIOS)
        tables.append(f"{scale * height} {scale * width}")
    return [shuffled(dice, tables)]


def answer(argument: str) -> str:
    height, width = map(int, argument.split())
    table = [[" "] * width for _ in range(height)]
    for step in range(math.lcm(height, width)):
        (row, going_up), (column, going_left) = _bounced(step, height), _bounced(step, width)
        table[row][column] = "\\" if going_up == going_left else "/"
    return "\n".join("".join(cells).rstrip() for cells in table)


def _bounced(step: int, size: int) -> tuple[int, bool]:
    """Along one side: the cell that a step crosses, and whether the ball is on its way back."""
    bounces, cell = divmod(step, size)
    return (size - 1 - cell, True) if bounces % 2 else (cell, False)


GENERATOR = Generator(submission, counts={64}, answer=answer, between="\n\n")
