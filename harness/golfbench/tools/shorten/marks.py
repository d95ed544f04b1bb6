"""What has been tried, in a hash table that forked processes share.

Its size is fixed: a new entry replaces whatever has its slot. It has no lock either. Both can only
make some work be done twice.
"""

import mmap

_OWNERS = 1 << 20
_LOW, _HIGH = _OWNERS - 1, -_OWNERS  # a slot holds an owner, under the high bits of a hash
_EVERYONE = 0
_FEWEST_BITS, _MOST_BITS = 16, 23


def owner(number: int) -> int:
    """Any integer, as an owner of marks."""
    return number % _LOW + 1


class Marks:
    """It has room for about `expected` keys. A key is a hash."""

    def __init__(self, expected: float) -> None:
        bits = max(_FEWEST_BITS, int(min(2 * expected, 1 << _MOST_BITS - 1)).bit_length())
        self._mask = (1 << bits) - 1
        self._slots = memoryview(mmap.mmap(-1, 8 << bits)).cast("q")

    def take(self, key: int, taker: int) -> bool:
        """Mark the key as this owner's. False if it already was, or if it is closed."""
        at, high = key & self._mask, key & _HIGH
        if (held := self._slots[at] - high) == taker or held == _EVERYONE:
            return False
        self._slots[at] = high + taker
        return True

    def is_taken(self, key: int, taker: int) -> bool:
        return self._slots[key & self._mask] - (key & _HIGH) in (taker, _EVERYONE)

    def close(self, key: int) -> None:
        """Let nobody take the key again."""
        self._slots[key & self._mask] = key & _HIGH

    def is_first(self, key: int, asker: int) -> bool:
        """Was this owner the first to ask about the key?"""
        at, high = key & self._mask, key & _HIGH
        if 0 <= (held := self._slots[at] - high) <= _LOW:
            return held == asker
        self._slots[at] = high + asker
        return True
