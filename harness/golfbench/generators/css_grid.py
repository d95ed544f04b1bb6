"""Place boxes in a grid of a given width as CSS does by default, and print their corners.

The first run has 20 grids of 1 to 15 columns, with 5 to 45 boxes that are up to 10 high. Small
boxes are the more common. The second run has only the two planted grids.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLANTED = ["4 2,1 3,1 1,2 4,1", "6 3,2 4,2 2,3 5,2"]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[_grid(dice) for _ in range(20)], shuffled(dice, _PLANTED)]


def _grid(dice: Random) -> str:
    def side(most: int) -> int:
        return min(dice.randint(1, most), dice.randint(1, most))

    columns = dice.randint(1, 15)
    boxes = [f"{side(columns)},{side(10)}" for _ in range(dice.randint(5, 45))]
    return " ".join([str(columns), *boxes])


def answer(argument: str) -> str:
    first, *boxes = argument.split()
    columns = int(first)
    taken: set[tuple[int, int]] = set()
    x, y, corners = 0, 0, []
    for box in boxes:
        width, height = map(int, box.split(","))
        if width > columns:
            raise ValueError(f"the box {box} is wider than the grid")
        cells = [(right, down) for down in range(height) for right in range(width)]
        while x + width > columns or any((x + right, y + down) in taken for right, down in cells):
            x, y = (x + 1, y) if x + width < columns else (0, y + 1)
        taken.update((x + right, y + down) for right, down in cells)
        corners.append(f"{x},{y}")
    return " ".join(corners)


GENERATOR = Generator(submission, counts={20, len(_PLANTED)}, answer=answer)
