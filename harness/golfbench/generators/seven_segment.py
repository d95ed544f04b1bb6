"""Draw a number as a seven-segment display would show it.

One run of one argument, which has every digit twice, and may start with a zero.
"""

from random import Random
from string import digits

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

# The segments have their usual letters: clockwise from the top, and then the middle.
_LAYOUT = (" a ", "fgb", "edc")
_LIT = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg".split()


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [["".join(shuffled(dice, digits * 2))]]


def _stroke(digit: str, segment: str) -> str:
    if segment not in _LIT[int(digit)]:
        return " "
    return "_" if segment in "adg" else "|"


def answer(argument: str) -> str:
    rows = ("".join(_stroke(digit, each) for digit in argument for each in row) for row in _LAYOUT)
    return "\n".join(row.rstrip() for row in rows)


GENERATOR = Generator(submission, counts={1}, answer=answer)
