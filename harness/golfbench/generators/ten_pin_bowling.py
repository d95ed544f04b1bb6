"""Score a game of ten-pin bowling.

Three runs of 40 games, each 30 characters wide. The first two runs each start with half of the 18
planted games. The rest are those games again, and 84 random ones. Fouls and splits are marked anew
in every game.
"""

import re
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_SPLITS = dict(zip("5678", "⑤⑥⑦⑧", strict=True))
_MARKS = "-123456789X"  # by the number of pins
_PINS = {mark: pins for pins, mark in enumerate(_MARKS)} | {"F": 0}
_PINS |= {circled: int(digit) for digit, circled in _SPLITS.items()}


def read(site: Site) -> dict[str, Any]:
    return {"games": re.findall(r'\{\[\]rune\("([^"]*)"\), "\d+"\}', site.source)}


def _ball(dice: Random, standing: int) -> int:
    """A miss is twice as likely as any other number of pins."""
    return dice.choice([0, *range(standing + 1)])


def _rack(dice: Random) -> str:
    """The one or two balls at a fresh rack of pins."""
    first = _ball(dice, 10)
    if first == 10:
        return "X"
    second = _ball(dice, 10 - first)
    return _MARKS[first] + ("/" if first + second == 10 else _MARKS[second])


def _game(dice: Random) -> str:
    frames = [_rack(dice).rjust(2) for _ in range(9)]
    last = _rack(dice)
    if last[-1] in "X/":
        last = (last + _rack(dice) + _rack(dice))[:3]
    return " ".join([*frames, last.ljust(3)])


def _marked(dice: Random, game: str) -> str:
    """Half of the misses become fouls, and half of the 5s to 8s that open a frame become splits."""
    marks = list(game)
    for at, mark in enumerate(game):
        if mark == "-":
            marks[at] = dice.choice("-F")
        elif mark in _SPLITS and at % 3 == 0:
            marks[at] = dice.choice([mark, _SPLITS[mark]])
    return "".join(marks)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    planted = data["games"]
    rest = shuffled(dice, planted + [_game(dice) for _ in range(84)])
    runs = [planted[:9] + rest[:31], planted[9:] + rest[31:62], rest[62:]]
    return [[_marked(dice, game) for game in run] for run in runs]


def _totals(game: str) -> list[int]:
    """The score after each frame."""
    balls: list[int] = []
    for mark in game.replace(" ", ""):
        balls.append(10 - balls[-1] if mark == "/" else _PINS[mark])
    totals = [0]
    for _ in range(10):
        cleared = balls[0] == 10 or balls[0] + balls[1] == 10
        totals.append(totals[-1] + sum(balls[: 3 if cleared else 2]))
        del balls[: 1 if balls[0] == 10 else 2]
    return totals[1:]


def answer(argument: str) -> str:
    return str(_totals(argument)[-1])


def picture(argument: str) -> str:
    """A score card."""
    frames = [argument[at : at + 3].strip() for at in range(0, 30, 3)]
    rows = (frames, map(str, _totals(argument)))
    return "\n".join("|" + "|".join(cell.rjust(3) for cell in row) + "|" for row in rows)


GENERATOR = Generator(submission, counts={40}, answer=answer, picture=picture)
