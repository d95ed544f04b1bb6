"""Print the Chess960 back rank that has each number, in Scharnagl's standard numbering.

Two runs of 480 hold all of 0 to 959, shuffled. The pieces are the white ones of Unicode.
"""

from itertools import combinations
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

POSITIONS, RUN = 960, 480
_KNIGHTS = list(combinations(range(5), 2))


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    numbers = shuffled(dice, map(str, range(POSITIONS)))
    return [numbers[:RUN], numbers[RUN:]]


def answer(argument: str) -> str:
    rest, light = divmod(int(argument), 4)
    rest, dark = divmod(rest, 4)
    knights, queen = divmod(rest, 6)
    rank = list("♖♔♖")
    for place in _KNIGHTS[knights]:
        rank.insert(place, "♘")
    rank.insert(queen, "♕")
    for place in sorted((2 * light + 1, 2 * dark)):
        rank.insert(place, "♗")
    return "".join(rank)


GENERATOR = Generator(submission, counts={RUN}, answer=answer)
