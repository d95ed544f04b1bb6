"""List the numbers up to k that have no prime factor above n.

Five runs of two arguments, n and k. Two runs are planted.
"""

from collections.abc import Sequence
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [[str(dice.randint(1, 127)), str(dice.randint(1, 32767))] for _ in range(3)]
    return shuffled(dice, [["2", "32768"], ["3", "529"], *drawn])


def output(arguments: Sequence[str]) -> str:
    bound, last = map(int, arguments)
    largest_factor = [1] * (last + 1)
    for number in range(2, last + 1):
        if largest_factor[number] == 1:  # a prime
            largest_factor[number::number] = [number] * (last // number)
    return "\n".join(str(each) for each in range(1, last + 1) if largest_factor[each] <= bound)


GENERATOR = Generator(submission, counts={2}, output=output)
