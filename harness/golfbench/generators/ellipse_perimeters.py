"""Print the perimeter of each ellipse, rounded down.

One run of ten independent pairs of radii: the first is 5 to 19, and the second 1 to 5.
"""

import math
from random import Random

from golfbench.problem.generator import Generator, SiteData

# The ellipse is a smooth closed curve, so the error of an even sum falls exponentially with this.
_STEPS = 500


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[f"{dice.randint(5, 19)} {dice.randint(1, 5)}" for _ in range(10)]]


def answer(argument: str) -> str:
    a, b = map(int, argument.split())
    step = math.tau / _STEPS
    speeds = (math.hypot(a * math.sin(n * step), b * math.cos(n * step)) for n in range(_STEPS))
    return str(math.floor(step * sum(speeds)))


GENERATOR = Generator(submission, counts={10}, answer=answer)
