"""Print an ISBN-10 with its missing check digit.

A submission is one run of 100 arguments like `0-123-45678-`. At least five need an X.
"""

from random import Random
from string import digits

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    numbers: list[str] = []
    while len(numbers) < 5:
        if _check_digit(number := _nine_digits(dice)) == "X":
            numbers.append(number)
    numbers += ["0" * 9, "9" * 9, *(_nine_digits(dice) for _ in range(93))]
    return [shuffled(dice, [_with_dashes(dice, number) for number in numbers])]


def _nine_digits(dice: Random) -> str:
    return "".join(dice.choices(digits, k=9))


def _with_dashes(dice: Random, number: str) -> str:
    cut = dice.randint(4, 8)
    return f"{number[0]}-{number[1:cut]}-{number[cut:]}-"


def _check_digit(number: str) -> str:
    weighted = zip(range(10, 1, -1), map(int, number), strict=True)
    return "0123456789X"[-sum(weight * digit for weight, digit in weighted) % 11]


def answer(argument: str) -> str:
    return argument + _check_digit(argument.replace("-", ""))


GENERATOR = Generator(submission, counts={100}, answer=answer)
