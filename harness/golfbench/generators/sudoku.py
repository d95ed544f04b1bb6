"""Solve a sudoku, and draw it.

Three runs, each one puzzle as nine rows, with `_` for a blank. A puzzle has one solution, and at
most 50 blanks. Here a grid is a text of 81 cells, row by row.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

BLANK = "_"
_DIGITS = "123456789"
_CELLS = range(81)


@functools.cache
def _peers(cell: int) -> list[int]:
    """The cells of its row, its column and its box."""
    row, column = divmod(cell, 9)
    return [
        9 * y + x
        for y, x in itertools.product(range(9), repeat=2)
        if y == row or x == column or (y // 3, x // 3) == (row // 3, column // 3)
    ]


def _fillings(options: dict[int, str]) -> Iterator[dict[int, str]]:
    """Every way to give each of these cells one of its digits, so that no two peers are alike."""
    if not options:
        yield {}
        return
    sizes = list(map(len, options.values()))
    cell = list(options)[sizes.index(min(sizes))]
    for digit in options[cell]:
        rest = dict(options)
        del rest[cell]
        for peer in _peers(cell):
            if peer in rest:
                rest[peer] = rest[peer].replace(digit, "")
        for filling in _fillings(rest):
            filling[cell] = digit
            yield filling


def _options(grid: Sequence[str], cell: int) -> str:
    taken = {grid[peer] for peer in _peers(cell)}
    return "".join(digit for digit in _DIGITS if digit not in taken)


def puzzle(dice: Random) -> str:
    """Of 50 cells in a random full grid, blank each one that no other digit could then take."""
    full = next(_fillings({cell: "".join(shuffled(dice, _DIGITS)) for cell in _CELLS}))
    grid = [full[cell] for cell in _CELLS]
    for cell in dice.sample(_CELLS, 50):
        others = _options(grid, cell)
        grid[cell] = BLANK
        if others and any(_fillings(_blanks(grid) | {cell: others})):
            grid[cell] = full[cell]
    return "".join(grid)


def _blanks(grid: Sequence[str]) -> dict[int, str]:
    return {cell: _options(grid, cell) for cell in _CELLS if grid[cell] == BLANK}


def solved(grid: str) -> str:
    (only,) = itertools.islice(_fillings(_blanks(grid)), 2)
    return "".join(only.get(cell, given) for cell, given in enumerate(grid))


def _line(cells: Sequence[str], joints: str) -> str:
    left, thin, thick, right = list(joints)
    return left + thick.join(thin.join(cells[at : at + 3]) for at in (0, 3, 6)) + right


def drawn(grid: str) -> str:
    cells = [f" {cell} ".replace(BLANK, " ") for cell in grid]
    thick, thin = ["━━━"] * 9, ["───"] * 9
    lines = [_line(thick, "┏┯┳┓")]
    for row in range(9):
        if row:
            lines.append(_line(thin, "┠┼╂┨") if row % 3 else _line(thick, "┣┿╋┫"))
        lines.append(_line(cells[9 * row : 9 * row + 9], "┃│┃┃"))
    return "\n".join([*lines, _line(thick, "┗┷┻┛")])


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    grids = [puzzle(dice) for _ in range(3)]
    return [[grid[at : at + 9] for at in _CELLS[::9]] for grid in grids]


def output(arguments: Sequence[str]) -> str:
    return drawn(solved("".join(arguments)))


def picture(rows: str) -> str:
    return drawn(rows.replace("\n", ""))


GENERATOR = Generator(submission, counts={9}, output=output, picture=picture)
