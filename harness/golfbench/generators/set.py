"""Find the three cards whose four features are each all alike or all different.

One run of 100 arguments, each a hand of 12 different cards that holds exactly one such set.
"""

import functools
import itertools
from collections.abc import Iterator
from random import Random

from golfbench.problem.generator import Generator, SiteData

_FEATURES = ("123", "GPR", "EHS", "DOW")
_DECK = ["".join(card) for card in itertools.product(*_FEATURES)]


@functools.cache
def _third(first: str, second: str) -> str:
    """The only card that makes a set with these two."""
    return "".join(
        one if one == other else values.replace(one, "").replace(other, "")
        for values, one, other in zip(_FEATURES, first, second, strict=True)
    )


def _sets(hand: list[str]) -> Iterator[tuple[str, str, str]]:
    places = {card: place for place, card in enumerate(hand)}
    for first, second in itertools.combinations(hand, 2):
        third = _third(first, second)
        if third in places and places[third] > places[second]:
            yield first, second, third


def _hand(dice: Random) -> str:
    while True:
        hand = dice.sample(_DECK, 12)
        if len(list(itertools.islice(_sets(hand), 2))) == 1:
            return " ".join(hand)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [[_hand(dice) for _ in range(100)]]


def answer(argument: str) -> str:
    (only,) = _sets(argument.split())
    return " ".join(only)


GENERATOR = Generator(submission, counts={100}, answer=answer)
