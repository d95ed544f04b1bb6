"""Mark the path from S to E in a maze with dots.

A submission is five runs, each of one maze of 51 by 51 characters, dug depth-first from S.
About once in 1,250 submissions the site gives a maze with no E; we never do.
"""

from random import Random

from golfbench.problem.generator import Generator, SiteData

Place = tuple[int, int]
SIZE = 51
DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[_maze(dice)] for _ in range(5)]


def _maze(dice: Random) -> str:
    while True:
        start = dice.randrange(1, SIZE, 2), dice.randrange(1, SIZE, 2)
        grid, distances = _dug(dice, start)
        end = _end(dice, distances)
        if end != start:
            for (y, x), mark in ((start, "S"), (end, "E")):
                grid[y][x] = mark
            return "\n".join(map("".join, grid))


def _dug(dice: Random, start: Place) -> tuple[list[list[str]], dict[Place, int]]:
    """The grid, and each cell's distance from the start. Cells have two odd coordinates."""
    grid = [["#"] * SIZE for _ in range(SIZE)]
    trail, distances = [start], {start: 0}
    while trail:
        y, x = trail[-1]
        grid[y][x] = " "
        beside = [(y + 2 * down, x + 2 * right) for down, right in DIRECTIONS]
        fresh = [
            cell for cell in beside if cell not in distances and min(cell) > 0 and max(cell) < SIZE
        ]
        if fresh:
            next_y, next_x = cell = dice.choice(fresh)
            grid[(y + next_y) // 2][(x + next_x) // 2] = " "
            distances[cell] = len(trail)
            trail.append(cell)
        else:
            trail.pop()
    return grid, distances


def _end(dice: Random, distances: dict[Place, int]) -> Place:
    """Always a cell that is farther from the start than all those before it in reading order."""
    records = [min(distances)]
    for cell in sorted(distances):
        if distances[cell] > distances[records[-1]]:
            records.append(cell)
    return next((cell for cell in records if dice.random() < 1 / 10), records[-1])


def answer(argument: str) -> str:
    width = argument.index("\n") + 1
    start, end = argument.index("S"), argument.index("E")
    came_from, queue = {start: start}, [start]
    for place in queue:
        for beside in (place - width, place - 1, place + 1, place + width):
            if argument[beside] != "#" and beside not in came_from:
                came_from[beside] = place
                queue.append(beside)
    marked, place = list(argument), came_from[end]
    while place != start:
        marked[place] = "."
        place = came_from[place]
    return "".join(marked)


GENERATOR = Generator(submission, counts={1}, answer=answer)
