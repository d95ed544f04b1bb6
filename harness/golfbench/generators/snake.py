"""Draw the trail of a snake that goes forward, and turns left or right on the spot.

One run of 100 arguments, each of 10 to 100 moves. The snake starts in the top left corner, facing
east, and never crosses its trail or the top or left edge.
"""

from random import Random

from golfbench.problem.generator import Generator, SiteData

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # in rows and columns, clockwise from east


class _Snake:
    def __init__(self) -> None:
        self.trail = [(0, 0)]
        self.heading = 0

    def ahead(self) -> tuple[int, int]:
        (row, column), (down, right) = self.trail[-1], _STEPS[self.heading % 4]
        return row + down, column + right

    def blocked(self) -> bool:
        cell = self.ahead()
        return min(cell) < 0 or cell in self.trail

    def move(self, letter: str) -> None:
        if letter == "F":
            self.trail.append(self.ahead())
        else:
            self.heading += {"L": -1, "R": 1}[letter]


def _moves(dice: Random) -> str:
    snake, letters = _Snake(), ""
    for _ in range(dice.randint(10, dice.randint(20, 100))):
        letters += dice.choice("LR" if snake.blocked() else "FLR")
        snake.move(letters[-1])
    return letters


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[_moves(dice) for _ in range(100)]]


def answer(argument: str) -> str:
    snake = _Snake()
    for letter in argument:
        snake.move(letter)
    rows, columns = (range(max(values) + 1) for values in zip(*snake.trail, strict=True))
    return "\n".join(
        "".join("#" if (row, column) in snake.trail else " " for column in columns).rstrip()
        for row in rows
    )


GENERATOR = Generator(submission, counts={100}, answer=answer, between="\n\n")
