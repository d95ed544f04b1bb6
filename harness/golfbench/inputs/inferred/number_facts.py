"""The facts that numbers may obey."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from golfbench.inputs.inferred.facts import LEAST, MOST, NEVER, TESTED, Fact, limit

# A case that holds just one of these is there to show the largest input.
_CEILINGS = frozenset({23, 36, 59, 255, 359, 3999, 9999, 65535, 86399, 2**31 - 1, 2**32 - 1})
_HABIT = 30


def facts(numbers: Sequence[float], alone: bool, listed: bool, width: int | None) -> Iterator[Fact]:
    """`alone` says that each case has one; `listed`, that they are the items of lists; and `width`,
    that they are part of a text, padded to so many digits."""
    low, high = min(numbers), max(numbers)
    whole = type(low) is int
    most = _most(numbers, width or 0, width is not None) if whole else None
    # Lists in examples are small positive numbers out of habit, so it takes many to show a bound.
    habit = listed and most is None and len(numbers) < _HABIT
    if (least := _least(numbers, alone)) is not None and not habit:
        yield limit(LEAST, least)
    if most is not None:
        yield limit(MOST, most)
    yield Fact("not 0", bool, NEVER if habit else TESTED, mend=lambda n, dice: dice.pick((1, -1)))
    if whole and high - low > 2:
        yield from _arithmetic()
    for each in dict.fromkeys((0, 1, low)):
        yield limit(LEAST, each, NEVER)
    for each in dict.fromkeys((10 ** len(str(abs(int(high)))) - 1, high)):
        yield limit(MOST, each, NEVER)


def _same_digits(numbers: Sequence[float]) -> int:
    """How many digits each has, if that is several and the same for all, as with years."""
    counts = {len(str(each)) for each in numbers}
    alike = len(counts) == 1 and len(set(numbers)) >= 4 and type(numbers[0]) is int
    return min(counts) if alike and min(numbers) >= 100 else 0


def _least(numbers: Sequence[float], alone: bool) -> float | None:
    """An author shows the smallest input, so none much below it is assumed valid."""
    low = min(numbers)
    if low < 0:
        return low if _recurs(numbers, low) and low == -1 == -max(numbers) else None
    if type(low) is float:
        return 0
    if digits := _same_digits(numbers):
        return int(10 ** (digits - 1))
    return low if low <= (3 if alone and len(numbers) >= 6 else 1) else 1


def _most(numbers: Sequence[float], width: int, written: bool) -> float | None:
    high = max(numbers)
    if width:
        clock = (12, 23, 31, 59) if min(numbers) > 0 else (23, 59)
        return next(each for each in (*clock * (width == 2), 10**width - 1) if high <= each)
    if digits := _same_digits(numbers):
        return int(10**digits - 1)
    if written and len(numbers) >= 12 and high - 2 <= len(set(numbers)) <= 9:
        return high  # such as the ranks of a chessboard
    closed = _recurs(numbers, high) and len(set(numbers)) > high - min(numbers) - 1
    return high if high in _CEILINGS or (closed and len(numbers) > 3 * high) else None


def _recurs(numbers: Sequence[float], extreme: float) -> bool:
    """Where numbers have no bound they thin out, so a common extreme is a bound."""
    counts = Counter(numbers)
    return len(counts) > 1 and counts[extreme] >= max(3, 0.7 * len(numbers) / len(counts))


def _is_prime(n: int) -> bool:
    return n in (2, 3, 5) or (n > 5 and all(pow(base, n - 1, n) == 1 for base in (2, 3, 5)))


def _next_prime(n: int) -> int:
    return next(filter(_is_prime, range(max(n, 2), 2 * abs(n) + 3)))


def _arithmetic() -> Iterator[Fact]:
    yield Fact("a power of 2", lambda n: n > 0 == n & n - 1, mend=lambda n, _: 1 << n.bit_length())
    yield Fact("prime", lambda n: n < 1 << 64 and _is_prime(n), mend=lambda n, _: _next_prime(n))
    yield Fact(
        "a square",
        lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
        mend=lambda n, _: math.isqrt(abs(n)) ** 2,
    )
    yield Fact(
        "written with 0 and 1",
        lambda n: not str(n).strip("01"),
        mend=lambda n, _: int("".join(str(ord(digit) % 2) for digit in str(n))),
    )
    yield Fact("odd", lambda n: n % 2, mend=lambda n, _: n | 1)
    for factor in (10, 5, 3, 2):
        yield _multiple(factor)
    yield Fact("without the digit 0", lambda n: "0" not in str(n), NEVER)
    yield Fact("not ending in 0", lambda n: n % 10, NEVER)


def _multiple(factor: int) -> Fact:
    words = "even" if factor == 2 else f"a multiple of {factor}"
    return Fact(words, lambda n: not n % factor, mend=lambda n, _: n - n % factor)
