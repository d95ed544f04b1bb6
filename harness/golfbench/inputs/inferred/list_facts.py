"""Facts about sequences: lists, and also texts, lines and words."""

import contextlib
import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from golfbench.inputs.dice import Dice
from golfbench.inputs.edits import in_order
from golfbench.inputs.inferred.facts import (
    ALWAYS,
    LIKELY,
    LONGEST,
    NEVER,
    SHORTEST,
    TESTED,
    Fact,
    limit,
)
from golfbench.inputs.recipes import Recipe

Items = Sequence[Any]
_FEW_SYMBOLS, _ENOUGH_GRIDS = 8, 4
_STRICT = 0.0005


def lengths(samples: Sequence[Items]) -> Iterator[Fact]:
    sizes = [len(each) for each in samples]
    low, high = min(sizes), max(sizes)
    if low == high and len(samples) >= 4:
        yield from (limit(SHORTEST, low), limit(LONGEST, low))
        return
    if low:
        yield limit(SHORTEST, 1)
    yield from (limit(SHORTEST, each, NEVER) for each in dict.fromkeys((2, low)))
    yield limit(LONGEST, high, NEVER)
    if len(set(sizes)) > 2:
        yield _length("a power of 2", lambda n: n > 0 == n & n - 1)
        yield _length("a square", lambda n: math.isqrt(n) ** 2 == n)
    yield _length("a multiple of 3", lambda n: n % 3 == 0)
    yield _length("even", lambda n: n % 2 == 0)
    yield _length("odd", lambda n: n % 2 == 1)


def _length(words: str, test: Callable[[int], bool]) -> Fact:
    def mend(recipe: Recipe, _: Dice) -> Recipe:
        return recipe[: next(filter(test, range(len(recipe), 0, -1)), 0)]

    return Fact(f"length is {words}", lambda items: test(len(items)), mend=mend)


def order(samples: Sequence[Items]) -> Iterator[Fact]:
    kinds = {type(item) for each in samples for item in each}
    if kinds == {int} and all(map(_neighbours(lambda a, b: b == a + 1), samples)):
        return  # runs such as 1, 2, 3 are just easy to type, so they show no order
    if kinds == {int}:
        yield from map(_permutation, (1, 0))
    # Authors tend to write words and pairs in order, and letters distinct, so those need more
    # evidence.
    doubt = TESTED if kinds <= {int, float} else _STRICT
    yield Fact("sorted", _neighbours(operator.le), doubt, lambda r, _: in_order(r))
    yield Fact("descending", _neighbours(operator.ge), doubt, lambda r, _: in_order(r)[::-1])
    yield Fact("distinct", _distinct, doubt, lambda r, _: tuple(dict.fromkeys(r)))
    yield Fact(
        "no equal neighbours",
        _neighbours(operator.ne),
        doubt,
        lambda r, _: tuple(item for item, _ in itertools.groupby(r)),
    )
    yield Fact("not all equal", lambda items: any(item != items[0] for item in items), NEVER)
    if kinds == {int}:
        yield from _sums()


def _neighbours(test: Callable[[Any, Any], Any]) -> Callable[[Items], bool]:
    def holds(items: Items) -> bool:
        with contextlib.suppress(TypeError):
            return all(map(test, items, items[1:]))
        return False

    return holds


def _distinct(items: Items) -> bool:
    return len(set(map(repr, items))) == len(items)


def _permutation(first: int) -> Fact:
    def mend(recipe: Recipe, _: Dice) -> Recipe:
        places = sorted(range(len(recipe)), key=recipe.__getitem__)
        return tuple(first + at for at in sorted(range(len(recipe)), key=places.__getitem__))

    def holds(items: Items) -> bool:
        return sorted(items) == list(range(first, first + len(items)))

    return Fact(f"a permutation from {first}", holds, mend=mend)


def _sums() -> Iterator[Fact]:
    yield Fact("sums to 0", lambda xs: not sum(xs), mend=lambda r, _: (*r[:-1], -sum(r[:-1])))
    yield Fact(
        "each is a place in the list",
        lambda xs: all(0 <= x < len(xs) for x in xs),
        0.001,
        lambda r, _: tuple(x % len(r) for x in r),
    )
    yield Fact(
        "each is from 0 to its length",
        lambda xs: all(0 <= x <= len(xs) for x in xs),
        0.01,
        lambda r, _: tuple(x % (len(r) + 1) for x in r),
    )
    yield Fact("sums to a multiple of its length", lambda xs: xs and not sum(xs) % len(xs))
    yield Fact("neighbours differ by at most 1", _neighbours(lambda a, b: abs(a - b) <= 1), 0.001)
    yield Fact("one most common item", _has_one_mode, 0.001)
    yield Fact("one largest item", lambda xs: not xs or xs.count(max(xs)) == 1, NEVER)
    yield Fact("one smallest item", lambda xs: not xs or xs.count(min(xs)) == 1, NEVER)
    yield Fact("some item is positive", lambda xs: any(x > 0 for x in xs), NEVER)
    yield Fact("does not start with 0", lambda xs: len(xs) < 2 or xs[0], 0.1)


def _has_one_mode(items: Items) -> bool:
    return len({times for _, times in Counter(items).most_common(2)}) == min(len(set(items)), 2)


def grids(samples: Sequence[Items]) -> Iterator[Fact]:
    """For lists of lists, and for lines of text."""
    if len({len(row) for each in samples for row in each}) < 2:
        return
    yield Fact("square", lambda rows: set(map(len, rows)) <= {len(rows)}, mend=_square)
    # An author who allows ragged rows shows some, since they are what breaks `zip`.
    doubt = ALWAYS if sum(len(each) > 1 for each in samples) >= _ENOUGH_GRIDS else LIKELY
    yield Fact("rectangular", lambda rows: len(set(map(len, rows))) < 2, doubt, _rectangle)
    yield Fact(
        "triangular",
        lambda rows: all(len(row) == at for at, row in enumerate(rows, 1)),
        mend=lambda rows, _: tuple(resized(row, at) for at, row in enumerate(rows, 1)),
    )
    yield Fact("symmetric", lambda rows: _transposed(rows) == [*map(tuple, rows)], mend=_mirrored)
    yield Fact(
        "0 on the diagonal",
        lambda rows: not any(any(row[at : at + 1]) for at, row in enumerate(rows)),
        mend=lambda rows, _: tuple((*r[:at], 0, *r[at + 1 :]) for at, r in enumerate(rows)),
    )


def resized(recipe: Recipe, length: int) -> Recipe:
    return (*recipe[:length], *[None] * (length - len(recipe)))


def _square(rows: Recipe, _: Dice) -> Recipe:
    return tuple(resized(row, len(rows)) for row in rows)


def _rectangle(rows: Recipe, dice: Dice) -> Recipe:
    width = len(dice.pick(rows))
    return tuple(resized(row, width) for row in rows)


def _transposed(rows: Items) -> list[tuple[Any, ...]]:
    return list(itertools.zip_longest(*rows))


def _mirrored(rows: Recipe, dice: Dice) -> Recipe:
    rows, sides = _square(rows, dice), range(len(rows))
    return tuple(tuple(rows[min(x, y)][max(x, y)] for x in sides) for y in sides)


def _cells(items: Items) -> Items:
    if isinstance(items, str) or not items or not isinstance(items[0], str | list | tuple):
        return items
    return [cell for row in items if isinstance(row, str | list | tuple) for cell in row]


def symbols(samples: Sequence[Items]) -> Iterator[Fact]:
    """Facts that a symbol occurs in every value, such as the start of a maze."""
    found = [{cell for cell in _cells(each) if type(cell) in (int, str)} for each in samples]
    few = len(set().union(*found)) <= _FEW_SYMBOLS
    for symbol in sorted(set.intersection(*found), key=repr)[:_FEW_SYMBOLS]:
        yield from _counts(symbol, few, len(samples) > 3)


def _counts(symbol: Any, few: bool, enough: bool) -> Iterator[Fact]:
    def has_one(items: Items) -> bool:
        return _cells(items).count(symbol) == 1

    yield Fact(
        f"has one {symbol!r}", has_one, ALWAYS if enough and type(symbol) is str else _STRICT
    )
    yield Fact(f"has a {symbol!r}", lambda items: symbol in _cells(items), 0.1 if few else 0.01)
