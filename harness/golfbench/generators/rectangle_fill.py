"""Fill in nine rectangles from their opposite corners, with the higher digits on top.

Three runs of one 10 by 10 grid each, which has the digits 1 to 9 twice among zeros.
"""

from itertools import product
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_DIGITS = "123456789"


def _grid(cells: list[str]) -> str:
    return "\n".join("".join(cells[start : start + 10]) for start in range(0, 100, 10))


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[_grid(shuffled(dice, (_DIGITS * 2).zfill(100)))] for _ in range(3)]


def answer(argument: str) -> str:
    marks, cells = argument.replace("\n", ""), ["0"] * 100
    for digit in sorted(set(marks) & set(_DIGITS)):
        corners = divmod(marks.index(digit), 10), divmod(marks.rindex(digit), 10)
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            cells[10 * row + column] = digit
    return _grid(cells)


GENERATOR = Generator(submission, counts={1}, answer=answer)
