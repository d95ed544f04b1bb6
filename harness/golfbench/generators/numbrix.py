"""Fill a 9 by 9 grid with 1 to 81, so that consecutive numbers are side by side.

Ten runs of one drawn grid each: one from each of the site's ten groups of five.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

# A set of cells is a bit mask. A spare bit after each row keeps a shift from wrapping round.
_STRIDE = 10
_CELLS = [1 << (row * _STRIDE + column) for row in range(9) for column in range(9)]
_GRID = sum(_CELLS)


def read(site: Site) -> dict[str, Any]:
    blocks = re.findall(r"\t\{\n((?:\t\t(?:\d+, ){8}\d+,\n){9})\t\},", site.source)
    boards = [" ".join(re.findall(r"\d+", block)) for block in blocks]
    return {"groups": [boards[start : start + 5] for start in range(0, len(boards), 5)]}


def _drawn(numbers: Sequence[int]) -> str:
    cells = [f" {number or '':>2} " for number in numbers]
    rows = ["┃" + "│".join(cells[start : start + 9]) + "┃" for start in range(0, 81, 9)]
    top = "┏" + "┯".join(["━━━━"] * 9) + "┓"
    rule = "┠" + "┼".join(["────"] * 9) + "┨"
    bottom = "┗" + "┷".join(["━━━━"] * 9) + "┛"
    return "\n".join([top, f"\n{rule}\n".join(rows), bottom])


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    boards = shuffled(dice, (dice.choice(group) for group in data["groups"]))
    return [[_drawn([int(number) for number in board.split()])] for board in boards]


def _beside_neighbours(places: list[int]) -> list[int]:
    """Keep each number beside a place of the number before it, and of the one after it."""
    for _ in ("upwards", "downwards"):
        narrowed, near = [], _GRID
        for cells in places:
            cells &= near
            narrowed.append(cells)
            near = cells << 1 | cells >> 1 | cells << _STRIDE | cells >> _STRIDE
        places = narrowed[::-1]
    return places


def _one_to_a_cell(places: list[int]) -> list[int] | None:
    """A settled number has its cell to itself, and a cell that only one number can reach gets it.

    None if some cell is left without a number.
    """
    settled = reached = contested = 0
    for cells in places:
        contested |= reached & cells
        reached |= cells
        if cells.bit_count() == 1:
            settled |= cells
    if reached != _GRID:
        return None
    return [
        cells if cells.bit_count() == 1 else cells & ~contested or cells & ~settled
        for cells in places
    ]


def _solutions(places: list[int]) -> Iterator[list[int]]:
    """`places` has the cells where each number, from 1 up, may still stand."""
    while (narrowed := _one_to_a_cell(_beside_neighbours(places))) != places:
        if not narrowed or not all(narrowed):
            return
        places = narrowed
    unsettled = [index for index, cells in enumerate(places) if cells.bit_count() > 1]
    if not unsettled:
        yield places
        return
    index = min(unsettled, key=lambda each: places[each].bit_count())
    for cell in _CELLS:
        if cell & places[index]:
            yield from _solutions([*places[:index], cell, *places[index + 1 :]])


@functools.lru_cache(maxsize=64)  # the site has only 50 grids
def answer(argument: str) -> str:
    texts = re.findall(r"[ \d]{4}", argument)
    clues = {int(text): cell for text, cell in zip(texts, _CELLS, strict=True) if text.strip()}
    [solution] = _solutions([clues.get(number, _GRID) for number in range(1, 82)])
    return _drawn([solution.index(cell) + 1 for cell in _CELLS])


GENERATOR = Generator(submission, counts={1}, answer=answer)
