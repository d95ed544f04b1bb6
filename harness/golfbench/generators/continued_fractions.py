"""Expand each `a/b` as a continued fraction, in its shorter form.

One run of 100, shuffled: 16 planted, and 84 with `a` from 0 and `b` from 1, both up to 250.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = (
    "0/1 0/7 4/1 87/1 50/10 242/11 249/2 5/3 205/102 234/233 233/144 144/233 3/14 5/75 7/147 1/211"
).split()


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    fractions = [f"{dice.randint(0, 250)}/{dice.randint(1, 250)}" for _ in range(84)]
    return [shuffled(dice, _PLANTED + fractions)]


def answer(argument: str) -> str:
    numerator, denominator = map(int, argument.split("/"))
    terms = []
    while denominator:
        terms.append(str(numerator // denominator))
        numerator, denominator = denominator, numerator % denominator
    whole, *rest = terms
    return f"[{whole}; {', '.join(rest)}]" if rest else f"[{whole}]"


GENERATOR = Generator(submission, counts={100}, answer=answer)
