"""Write numbers in Roman numerals.

Two runs of 2,000 hold all of 1 to 3,999, shuffled. The first ends with the second's first number.
"""

from random import Random

from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

RUN = 2000
_PLACES = [
    ["", "M", "MM", "MMM"],
    ["", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"],
    ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"],
    ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"],
]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return overlapping(shuffled(dice, map(str, range(1, 4000))), RUN)


def answer(argument: str) -> str:
    digits = map(int, argument.zfill(4))
    return "".join(place[digit] for place, digit in zip(_PLACES, digits, strict=True))


GENERATOR = Generator(submission, counts={RUN}, answer=answer)
