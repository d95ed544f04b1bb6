"""Ways of dealing arguments into runs that many holes share."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


def shuffled(dice: Random, items: Iterable[Item]) -> list[Item]:
    mixed = list(items)
    dice.shuffle(mixed)
    return mixed


def overlapping(items: Sequence[Item], size: int) -> list[list[Item]]:
    """Two runs: the first `size` items, and the last `size`."""
    return [list(items[:size]), list(items[-size:])]
