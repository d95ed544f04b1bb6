"""Give a number its English ordinal suffix.

One run of the numbers from 0 to 999, shuffled.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, map(str, range(1000)))]


def answer(argument: str) -> str:
    number = int(argument)
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return argument + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


GENERATOR = Generator(submission, counts={1000}, answer=answer)
