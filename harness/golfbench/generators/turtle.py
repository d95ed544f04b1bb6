"""Draw the path of a turtle on a lawn.

One run of one argument. Its 84 lines are every distance from 0 to 20 in every direction, shuffled.
So the turtle always ends where it began, and hides the flag.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}  # in rows and columns


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    moves = (f"{distance} {direction}" for distance in range(21) for direction in _STEPS)
    return [["\n".join(shuffled(dice, moves))]]


def answer(argument: str) -> str:
    path = [(0, 0)]
    for distance, direction in map(str.split, argument.split("\n")):
        (row, column), (down, right) = path[-1], _STEPS[direction]
        path += [(row + down * step, column + right * step) for step in range(1, int(distance) + 1)]
    marks = dict.fromkeys(path, "⬜") | {path[0]: "🏁"} | {path[-1]: "🐢"}
    rows, columns = (range(min(values), max(values) + 1) for values in zip(*path, strict=True))
    return "\n".join("".join(marks.get((row, column), "🟩") for column in columns) for row in rows)


GENERATOR = Generator(submission, counts={1}, answer=answer)
