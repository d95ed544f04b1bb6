"""Count the diamonds and medals that a list of scores wins, where the lowest is best.

A submission is one run of 223 lists. Their patterns of ties are always the same.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

DIAMOND, MEDALS = "💎", {1: "🥇", 2: "🥈", 3: "🥉"}


class Pattern(NamedTuple):
    """How many scores there are, and the sizes of the leading ties. No later scores are tied."""

    length: int
    gold: int
    silver: int = 0
    bronze: int = 0
    unplaced: int = 0


def _patterns() -> Iterator[Pattern]:
    yield from (Pattern(1, gold=1), Pattern(2, gold=2), Pattern(2, gold=1, silver=1))
    for length in range(3, 11):
        for gold in range(3, length):
            for unplaced in range(length - gold + 1):
                yield Pattern(length, gold, unplaced=unplaced)
        for tied in range(1, length - 1):
            yield Pattern(length, gold=2, bronze=tied)
            yield Pattern(length, gold=1, silver=tied + 1)
            yield Pattern(length, gold=1, silver=1, bronze=tied)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, [_scores(dice, pattern) for pattern in _patterns()])]


def _scores(dice: Random, pattern: Pattern) -> str:
    """An empty group still uses up a value, and the greatest values are never reached."""
    length, *ties = pattern
    values = sorted(dice.sample(range(1, 100), length + len(ties)))
    sizes = ties + [1] * (length - sum(ties))
    groups = zip(values, sizes, strict=False)
    return " ".join(str(value) for value, size in groups for _ in range(size))


def answer(argument: str) -> str:
    scores = sorted(map(int, argument.split()))
    places = Counter(scores.index(score) + 1 for score in scores)
    won = [f"{places[place]}{medal}" for place, medal in MEDALS.items() if places[place]]
    return " ".join([f"1{DIAMOND}", *won] if places[1] == 1 else won)


GENERATOR = Generator(submission, counts={223}, answer=answer)
