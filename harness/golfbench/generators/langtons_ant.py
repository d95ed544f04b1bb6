"""Draw a 33 by 33 grid after 1,000 steps of an ant that turns by a rule such as `LRRL`.

A submission is 40 rules, dealt into two runs of 20. One rule always has ten letters, although the
description allows only nine.
"""

from random import Random

from golfbench.generators._runs import overlapping, shuffled
from golfbench.problem.generator import Generator, SiteData

SIZE, STEPS = 33, 1000
PLANTED = ["LLLLR", "LRLRLLRR", "RRRRL", "LLLRRR", "RRRLLL"]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    lengths = [*range(2, 11), *(dice.randint(2, 9) for _ in range(26))]
    rules = ["".join(dice.choices("LR", k=length)) for length in lengths]
    return overlapping(shuffled(dice, PLANTED + rules), 20)


def answer(argument: str) -> str:
    grid = [[0] * SIZE for _ in range(SIZE)]
    y = x = SIZE // 2
    down, right = -1, 0
    for _ in range(STEPS):
        state = grid[y][x]
        down, right = (right, -down) if argument[state] == "R" else (-right, down)
        grid[y][x] = (state + 1) % len(argument)
        y, x = y + down, x + right
        if not (0 <= y < SIZE and 0 <= x < SIZE):
            break
    return "\n".join("".join(map(str, row)) for row in grid)


GENERATOR = Generator(submission, counts={20}, answer=answer, between="\n\n")
