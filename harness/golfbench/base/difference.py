"""How one source differs from another."""

import difflib
import re
from collections.abc import Iterator

_FINE = 4000  # matching is quadratic
_MOST_MATCHED = 4000  # words and signs; with more, all between the common ends is one change
_SIMILAR = 30  # after a larger change in length, single characters match only by chance


def pieces(old: str, new: str, words: bool = True) -> Iterator[tuple[str, str]]:
    """Runs of text, each marked "same", "cut" or "added". With `words`, none splits a word."""
    fine = max(len(old), len(new)) <= _FINE
    small = r"[A-Za-z]+|." if words else "."
    unit = small if fine and abs(len(old) - len(new)) < _SIMILAR else r"\w+|\s+|."
    a, b = (re.findall(unit, text, re.DOTALL) for text in (old, new))
    if max(len(a), len(b)) > _MOST_MATCHED:
        yield from _by_their_ends(old, new)
        return
    for change, a1, a2, b1, b2 in difflib.SequenceMatcher(None, a, b, not fine).get_opcodes():
        if a1 < a2:
            yield "same" if change == "equal" else "cut", "".join(a[a1:a2])
        if b1 < b2 and change != "equal":
            yield "added", "".join(b[b1:b2])


def _by_their_ends(old: str, new: str) -> Iterator[tuple[str, str]]:
    start = _common(old, new)
    head, old, new = old[:start], old[start:], new[start:]
    tail = old[len(old) - _common(old[::-1], new[::-1]) :]
    old, new = old.removesuffix(tail), new.removesuffix(tail)
    runs = ("same", head), ("cut", old), ("added", new), ("same", tail)
    return (run for run in runs if run[1])


def _common(one: str, other: str) -> int:
    return common_start(*(each.encode("utf-32-be", "surrogatepass") for each in (one, other))) // 4


def common_start(one: bytes, other: bytes) -> int:
    """How many bytes they start with in common."""
    size = min(len(one), len(other))
    return (
        size - ((int.from_bytes(one[:size]) ^ int.from_bytes(other[:size])).bit_length() + 7) // 8
    )
