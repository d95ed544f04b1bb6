"""Say how games of Connect Four stand, from the columns that were played.

Two runs of 500 share 1,000 shuffled games. The site plants 280 that fill the board: draws, and wins
on the last move. The rest are random play, which ends at a win or is cut off after seven moves or
more.
"""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_RUN, _RANDOM = 500, 720
_COLUMNS, _ROWS = 7, 6
# A player's checkers are the bits of a number, column by column from the bottom. A spare bit above
# each column keeps lines from wrapping into the next.
_STRIDE = _ROWS + 1
_DIRECTIONS = (1, _STRIDE - 1, _STRIDE, _STRIDE + 1)


def read(site: Site) -> dict[str, Any]:
    return {"planted": re.findall(r'"([0-6](?: [0-6]){41})"', site.source)}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    games = shuffled(dice, [*data["planted"], *(_game(dice) for _ in range(_RANDOM))])
    return [games[:_RUN], games[_RUN:]]


def _game(dice: Random) -> str:
    free, heights = list(range(_COLUMNS)), [0] * _COLUMNS
    player, other, moves = 0, 0, []
    while True:
        moves.append(column := dice.choice(free))
        player |= 1 << column * _STRIDE + heights[column]
        heights[column] += 1
        if heights[column] == _ROWS:
            free.remove(column)
        # The chance of a cut is 1 in 99 while all columns are free, and certain when none is.
        if len(moves) >= 7 and (_has_four(player) or dice.random() < 1 / (1 + 14 * len(free))):
            return " ".join(map(str, moves))
        player, other = other, player


def _has_four(checkers: int) -> bool:
    for step in _DIRECTIONS:
        pairs = checkers & checkers >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


def _checkers(game: str) -> list[int]:
    """Red's, and then Yellow's."""
    players, heights = [0, 0], [0] * _COLUMNS
    for turn, column in enumerate(map(int, game.split())):
        players[turn % 2] |= 1 << column * _STRIDE + heights[column]
        heights[column] += 1
    return players


def answer(argument: str) -> str:
    red, yellow = _checkers(argument)
    if _has_four(red):
        return "Red"
    if _has_four(yellow):
        return "Yellow"
    return "Draw" if (red | yellow).bit_count() == _COLUMNS * _ROWS else "-"


def picture(argument: str) -> str:
    red, yellow = _checkers(argument)

    def cell(column: int, row: int) -> str:
        bit = 1 << column * _STRIDE + row
        return "R" if red & bit else "Y" if yellow & bit else "."

    rows = [[cell(column, row) for column in range(_COLUMNS)] for row in reversed(range(_ROWS))]
    return "\n".join(" ".join(row) for row in [*rows, list("0123456")])


GENERATOR = Generator(submission, counts={_RUN}, answer=answer, picture=picture)
