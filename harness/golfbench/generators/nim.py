"""Give the winning move of a Nim position: the pile's index, from 0, and how many to take.

One run of the 120 positions of 1 to 5 piles of 1 to 5 objects that have just one winning move.
The piles of each are in a random order.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations_with_replacement
from operator import xor
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def _winning_moves(piles: Sequence[int]) -> list[tuple[int, int]]:
    """The moves that leave a nim-sum of 0."""
    total = reduce(xor, piles)
    return [
        (index, pile - (pile ^ total)) for index, pile in enumerate(piles) if pile ^ total < pile
    ]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    positions = [
        " ".join(shuffled(dice, map(str, piles)))
        for count in range(1, 6)
        for piles in combinations_with_replacement(range(1, 6), count)
        if len(_winning_moves(piles)) == 1
    ]
    return [shuffled(dice, positions)]


def answer(argument: str) -> str:
    [(index, taken)] = _winning_moves([int(pile) for pile in argument.split()])
    return f"{index} {taken}"


GENERATOR = Generator(submission, counts={120}, answer=answer)
