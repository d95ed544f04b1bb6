"""The messages of the QR holes: those that the site's encoder writes in byte mode, with mask 0.

That encoder picks modes and masks by rules that are close to the standard's, but not the same.
"""

import re
from itertools import groupby, pairwise
from random import Random
from string import ascii_uppercase, digits

from golfbench.generators import _qr

_NUMERIC, _ALPHANUMERIC, _BYTE = range(3)  # each mode has the characters of those before it
_FINDER = "# ### #"
_MARGIN = "    "


def message(dice: Random) -> str:
    while True:
        text = "".join(chr(dice.randint(33, 126)) for _ in range(17))
        if takes_byte_mode(text) and takes_mask_0(text):
            return text


def _mode(character: str) -> int:
    if character in digits:
        return _NUMERIC
    return _ALPHANUMERIC if character in ascii_uppercase + "$%*+-./:" else _BYTE


def _cost(mode: int, length: int) -> int:
    """The bits in a segment."""
    return (14 + (10 * length + 2) // 3, 13 + (11 * length + 1) // 2, 12 + 8 * length)[mode]


def takes_byte_mode(text: str) -> bool:
    """Is one segment of bytes needed, and no longer than segments that are joined greedily?"""
    pieces = [(mode, len(list(run))) for mode, run in groupby(text, _mode)]
    segments = pieces[:1]
    for mode, length in pieces[1:]:
        last_mode, last_length = segments[-1]
        apart = _cost(last_mode, last_length) + _cost(mode, length)
        if mode <= last_mode and _cost(last_mode, last_length + length) < apart:
            segments[-1] = last_mode, last_length + length
        else:
            segments.append((mode, length))
    split = sum(_cost(*segment) for segment in segments)
    return _BYTE in map(_mode, text) and split >= _cost(_BYTE, len(text))


def _finders(line: str) -> int:
    """How often a finder's pattern has a light margin on one side, or ends the line."""
    count, rest = 0, _MARGIN + line
    while match := re.search(f"{_MARGIN}{_FINDER}|{_FINDER}(?:{_MARGIN}|$)", rest):
        count += 1
        if not (rest := rest[match.end() :]):
            break
        rest = "#" + rest  # what has been matched counts as dark
    return count


def penalty(rows: list[str]) -> int:
    lines = rows + ["".join(column) for column in zip(*rows, strict=True)]
    runs = sum(len(run) - 2 for run in re.findall("#{6,}| {6,}", "\n".join(lines)))
    blocks = sum(
        upper[at : at + 2] + lower[at : at + 2] in ("####", "    ")
        for upper, lower in pairwise(rows)
        for at in range(len(upper) - 1)
    )
    imbalance = abs(220 - "".join(rows).count("#")) // 22
    return runs + 3 * blocks + 40 * sum(map(_finders, lines)) + 10 * imbalance


def takes_mask_0(text: str) -> bool:
    check_bytes = _qr.correction(text)
    penalties = (penalty(_qr.symbol(text, check_bytes, mask)) for mask in range(8))
    first = next(penalties)
    return all(first <= other for other in penalties)
