"""Print the moves, such as `Nb1c3`, that are legal on an empty board.

Three shuffled runs, of 256, 512 and 1,024 distinct moves. Exactly half of each are legal. There are
no pawns, and no move ends where it starts.
"""

import functools
from itertools import permutations
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_RUNS = (256, 512, 1024)
_FILES, _RANKS = "abcdefgh", "12345678"


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    legal, illegal = _moves()
    halves = [size // 2 for size in _RUNS]
    return [shuffled(dice, dice.sample(legal, n) + dice.sample(illegal, n)) for n in halves]


@functools.cache
def _moves() -> tuple[list[str], list[str]]:
    """All the legal moves, and all the illegal ones."""
    squares = [file + rank for file in _FILES for rank in _RANKS]
    legal: list[str] = []
    illegal: list[str] = []
    for start, end in permutations(squares, 2):
        able = _able_pieces(start, end)
        for piece in "KQRBN":
            (legal if piece in able else illegal).append(piece + start + end)
    return legal, illegal


def _able_pieces(start: str, end: str) -> str:
    short, long = sorted(abs(ord(a) - ord(b)) for a, b in zip(start, end, strict=True))
    king = "K" if long == 1 else ""
    if short == 0:
        return king + "QR"
    if short == long:
        return king + "QB"
    return "N" if (short, long) == (1, 2) else ""


def answer(argument: str) -> str:
    return argument if argument[0] in _able_pieces(argument[1:3], argument[3:]) else ""


def picture(argument: str) -> str:
    marks = {argument[1:3]: argument[0], argument[3:]: "*"}
    rows = [[rank, *(marks.get(file + rank, ".") for file in _FILES)] for rank in reversed(_RANKS)]
    return "\n".join(" ".join(row) for row in [*rows, [" ", *_FILES]])


GENERATOR = Generator(submission, counts=_RUNS, answer=answer, picture=picture)
