"""Mark the squares where O may play on a Reversi board.

Two runs. The first has 20 boards from random games of 1 to 21 moves, the shortest first. The
second has the site's 20 boards, each turned or mirrored in three ways, shuffled.
"""

from itertools import product
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

Square = tuple[int, int]
Board = dict[Square, str]

_SQUARES = [(row, column) for row in range(8) for column in range(8)]
_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_START = dict.fromkeys(_SQUARES, ".") | {(3, 3): "O", (3, 4): "X", (4, 3): "X", (4, 4): "O"}
_OPPONENT = {"X": "O", "O": "X"}
_GAME_LENGTHS = [1, *sorted([*range(3, 20, 2)] * 2), 21]


def read(site: Site) -> dict[str, Any]:
    return {"boards": [board for board, _ in site.tests]}


def _parsed(text: str) -> Board:
    return dict(zip(_SQUARES, text.replace("\n", ""), strict=True))


def _written(board: Board) -> str:
    return "\n".join("".join(board[row, column] for column in range(8)) for row in range(8))


def _moves(board: Board, player: str) -> dict[Square, list[Square]]:
    """The squares where the player may play, each with the tiles that would flip."""
    moves: dict[Square, list[Square]] = {}
    own = [square for square in _SQUARES if board[square] == player]
    for (row, column), (down, across) in product(own, _DIRECTIONS):
        passed, square = [], (row + down, column + across)
        while board.get(square) == _OPPONENT[player]:
            passed.append(square)
            square = square[0] + down, square[1] + across
        if passed and board.get(square) == ".":
            moves.setdefault(square, []).extend(passed)
    return moves


def _played(dice: Random, length: int) -> Board:
    """A game in which a player would have to pass is started again."""
    board, player = _START, "X"
    for _ in range(length):
        if not (moves := _moves(board, player)):
            return _played(dice, length)
        square = dice.choice(sorted(moves))
        board = board | dict.fromkeys([square, *moves[square]], player)
        player = _OPPONENT[player]
    return board


def _images(board: Board) -> list[Board]:
    return [
        {(row, column): board[column, row] for row, column in _SQUARES},
        {(row, column): board[7 - row, 7 - column] for row, column in _SQUARES},
        {(row, column): board[7 - column, 7 - row] for row, column in _SQUARES},
    ]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    played = [_written(_played(dice, length)) for length in _GAME_LENGTHS]
    planted = [_written(image) for text in data["boards"] for image in _images(_parsed(text))]
    return [played, shuffled(dice, planted)]


def answer(argument: str) -> str:
    board = _parsed(argument)
    return _written(board | dict.fromkeys(_moves(board, "O"), "!"))


GENERATOR = Generator(submission, counts={20, 60}, answer=answer, between="\n\n")
