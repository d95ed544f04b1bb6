"""Print the 16-digit card numbers that pass the Luhn check.

One run of 106, shuffled: six planted, 50 valid, and 50 of any digits.
"""

from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

# Three valid numbers, each followed by a slip in it.
_PLANTED = [
    *("4242 4242 4242 4242", "4242 4244 4242 4242"),
    *("5555 5555 5555 4444", "5555 5555 5555 5444"),
    *("3566 0020 2036 0505", "3656 0020 2036 0505"),
]


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    cards = [_card(dice) for _ in range(50)]
    for _ in range(50):
        start = _card(dice)[:-1]
        cards.append(f"{start}{-_checksum(start + '0') % 10}")
    return [shuffled(dice, _PLANTED + cards)]


def _card(dice: Random) -> str:
    return " ".join(f"{dice.randrange(10_000):04}" for _ in range(4))


def _checksum(card: str) -> int:
    digits = [int(digit) for digit in card.replace(" ", "")]
    return sum(sum(divmod(2 * digit, 10)) for digit in digits[::2]) + sum(digits[1::2])


def answer(argument: str) -> str:
    return argument if _checksum(argument) % 10 == 0 else ""


GENERATOR = Generator(submission, counts={106}, answer=answer)
