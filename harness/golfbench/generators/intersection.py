"""Find the area that two boxes share.

A submission is one run of about 190 arguments, each `x y w h` twice: 6 planted, 100 random, and
about half of the 169 small boxes that are set against one fixed box.
"""

from collections.abc import Sequence
from itertools import product
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

PLANTED = [
    "0 0 1 1 0 0 2 2",
    "0 0 1 1 3 3 2 1",
    "3 3 2 1 3 1 2 3",
    "3 1 2 3 3 1 1 3",
    "3 1 2 3 0 0 10 10",
    "0 0 2 2 2 2 2 2",
]
FIXED_BOX = "2 2 3 3"
# The lengths that a side of a small box may have, by where it starts.
LENGTHS = {0: (1, 2, 3, 5, 6), 2: (1, 3, 4), 3: (1, 2, 3), 5: (1,), 6: (1,)}
SIDES = [(start, length) for start, lengths in LENGTHS.items() for length in lengths]
BOUNDS = [(0, 100), (0, 100), (1, 50), (1, 50)]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    arguments = [_random_boxes(dice, overlap=True) for _ in range(90)]
    arguments += [_random_boxes(dice, overlap=False) for _ in range(10)]
    for (x, width), (y, height) in product(SIDES, repeat=2):
        if dice.random() < 1 / 2:
            arguments.append(" ".join(shuffled(dice, [FIXED_BOX, f"{x} {y} {width} {height}"])))
    return [shuffled(dice, PLANTED + arguments)]


def _random_boxes(dice: Random, overlap: bool) -> str:
    while True:
        numbers = [dice.randint(least, most) for least, most in BOUNDS * 2]
        if (_area(numbers) > 0) == overlap:
            return " ".join(map(str, numbers))


def _area(numbers: Sequence[int]) -> int:
    x1, y1, w1, h1, x2, y2, w2, h2 = numbers
    width = min(x1 + w1, x2 + w2) - max(x1, x2)
    height = min(y1 + h1, y2 + h2) - max(y1, y2)
    return max(width, 0) * max(height, 0)


def answer(argument: str) -> str:
    return str(_area([int(word) for word in argument.split()]))


GENERATOR = Generator(submission, counts=range(106, 276), answer=answer)
