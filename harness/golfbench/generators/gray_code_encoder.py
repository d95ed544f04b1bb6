"""Write a number in Gray code, without leading zeros.

A submission is two runs of the same 2,000 numbers. The second starts with the planted ones.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def numbers(dice: Random) -> list[str]:
    """The planted numbers come first. Zero is never drawn again."""
    return ["0", "1", "4095", *(str(dice.randint(1, 4095)) for _ in range(1997))]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = numbers(dice)
    return [shuffled(dice, drawn), drawn]


def answer(argument: str) -> str:
    number = int(argument)
    return f"{number ^ (number >> 1):b}"


GENERATOR = Generator(submission, counts={2000}, answer=answer)
