"""Read Roman numerals. The runs are those of arabic-to-roman, written as its answers."""

from itertools import pairwise
from random import Random

from golfbench.generators import arabic_to_roman
from golfbench.problem.generator import Generator, SiteData

_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    runs = arabic_to_roman.submission(dice, data)
    return [list(map(arabic_to_roman.answer, run)) for run in runs]


def answer(argument: str) -> str:
    values = [_VALUES[letter] for letter in argument]
    subtracted = sum(value for value, following in pairwise(values) if value < following)
    return str(sum(values) - 2 * subtracted)


GENERATOR = Generator(submission, counts={arabic_to_roman.RUN}, answer=answer)
