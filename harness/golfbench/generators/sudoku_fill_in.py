"""Fill in a drawn sudoku.

Three runs of one argument: a puzzle like those of `sudoku`, drawn with a space for each blank.
"""

from random import Random

from golfbench.generators.sudoku import BLANK, drawn, puzzle, solved
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[drawn(puzzle(dice))] for _ in range(3)]


def answer(argument: str) -> str:
    grid = "".join(line[2::4] for line in argument.split("\n")[1::2])
    return drawn(solved(grid.replace(" ", BLANK)))


GENERATOR = Generator(submission, counts={1}, answer=answer)
