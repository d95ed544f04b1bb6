"""Count the tickets of d digits in base b whose two halves have the same sum.

A submission is 40 arguments, `d b`, dealt into two runs of 20. Only planted ones have d above 10.
"""

from collections import Counter
from random import Random

from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

PLANTED_BASES = {
    2: (10,),
    4: (8, 9, 10, 15, 16),
    6: (6, 10, 13, 15),
    8: (2, 9, 10, 15),
    10: (15,),
    12: (7, 9, 10, 11),
    14: (5, 7, 12),
}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    planted = [f"{length} {base}" for length, bases in PLANTED_BASES.items() for base in bases]
    drawn = [f"{2 * dice.randint(1, 5)} {dice.randint(2, 16)}" for _ in range(18)]
    return overlapping(shuffled(dice, planted + drawn), 20)


def answer(argument: str) -> str:
    length, base = map(int, argument.split())
    halves = Counter({0: 1})  # how many half tickets have each sum
    for _ in range(length // 2):
        shorter, halves = halves, Counter()
        for total, count in shorter.items():
            for digit in range(base):
                halves[total + digit] += count
    return str(sum(count**2 for count in halves.values()))


GENERATOR = Generator(submission, counts={20}, answer=answer)
