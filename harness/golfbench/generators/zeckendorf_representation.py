"""Write a number as a sum of Fibonacci numbers, no two of them consecutive.

One run of 48 positive numbers below 2**31, of which 8 are planted.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = (7, 64, 89, 144, 165580140, 701408733, 1568397607, 1836311905)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    drawn = [dice.randrange(1, 2**31) for _ in range(40)]
    return [shuffled(dice, map(str, [*_PLANTED, *drawn]))]


def answer(argument: str) -> str:
    rest, fibonacci, terms = int(argument), [1, 2], []
    while fibonacci[-1] < rest:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    for term in reversed(fibonacci):
        if term <= rest:
            terms.append(str(term))
            rest -= term
    return " + ".join(terms)


GENERATOR = Generator(submission, counts={48}, answer=answer)
