"""Reduce a fraction to its lowest terms. A submission is one run of 128 arguments, `a/b`."""

from math import gcd
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

LIMIT = 250
PLANTED = (
    "1/1 1/2 10/20 100/200 2/1 200/100 0/1 225/210 250/249 250/248 248/250 250/5 5/250 249/2 "
    "2/249 135/117 75/65 117/135 195/143 143/195 221/247 247/221"
).split()
SMALL = [(top, bottom) for top in range(16) for bottom in range(1, 16) if gcd(top, bottom) == 1]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    same, under_zero = dice.randint(2, LIMIT), dice.randint(2, LIMIT)
    pairs = [(same, same), (0, under_zero)]
    for whole in (dice.randint(2, LIMIT), dice.randint(100, LIMIT)):
        pairs += [(1, whole), (whole, 1)]
    pairs += [_scaled(dice, *dice.choice(SMALL)) for _ in range(60)]
    pairs += [_large(dice, reduced) for reduced in (True, False) for _ in range(20)]
    return [shuffled(dice, PLANTED + [f"{top}/{bottom}" for top, bottom in pairs])]


def _scaled(dice: Random, top: int, bottom: int) -> tuple[int, int]:
    """The site never uses the greatest factor that would fit, unless that is 1."""
    factor = dice.randint(1, max(1, LIMIT // max(top, bottom) - 1))
    return top * factor, bottom * factor


def _large(dice: Random, reduced: bool) -> tuple[int, int]:
    """A fraction whose lowest terms have a number above 15."""
    most = LIMIT if reduced else LIMIT // 3
    while True:
        lowest = dice.randint(1, most), dice.randint(1, most)
        if max(lowest) > 15 and gcd(*lowest) == 1:
            pair = _scaled(dice, *lowest)
            if (pair == lowest) == reduced:
                return pair


def answer(argument: str) -> str:
    top, bottom = map(int, argument.split("/"))
    factor = gcd(top, bottom)
    return f"{top // factor}/{bottom // factor}"


GENERATOR = Generator(submission, counts={128}, answer=answer)
