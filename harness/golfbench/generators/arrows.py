"""Follow arrows from 0 0, and print the position after each.

Five shuffled runs. The first has every arrow one to three times. The others each head into one
quadrant, with its nine arrows three or four times; two runs on the same side have 63 together.
"""

from collections.abc import Sequence
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_ARROWS = {
    (-1, -1): "↙↲⇙",
    (-1, 0): "←⇐⇦",
    (-1, 1): "↖↰⇖",
    (0, -1): "↓⇓⇩",
    (0, 0): "↔↕⇔⇕⥀⥁",
    (0, 1): "↑⇑⇧",
    (1, -1): "↘↳⇘",
    (1, 0): "→⇒⇨",
    (1, 1): "↗↱⇗",
}
_MOVES = {arrow: move for move, arrows in _ARROWS.items() for arrow in arrows}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    runs = ["".join(arrow * dice.randint(1, 3) for arrow in _MOVES)]
    for x in (-1, 1):
        for y, times in zip((-1, 1), shuffled(dice, (3, 4)), strict=True):
            runs.append((_ARROWS[x, 0] + _ARROWS[0, y] + _ARROWS[x, y]) * times)
    return [shuffled(dice, run) for run in runs]


def output(arguments: Sequence[str]) -> str:
    x, y, lines = 0, 0, []
    for arrow in arguments:
        right, up = _MOVES[arrow]
        x, y = x + right, y + up
        lines.append(f"{x} {y}")
    return "\n".join(lines)


GENERATOR = Generator(submission, counts={27, *range(30, 91)}, output=output)
