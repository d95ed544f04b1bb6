"""How one source differs from another."""

import difflib
import re
from collections.abc import Iterator

_FINE = 4000  # matching is quadratic
_SIMILAR = 30  # after a larger change in length, single characters match only by chance


def pieces(old: str, new: str, words: bool = True) -> Iterator[tuple[str, str]]:
    """Runs of text, each marked "same", "cut" or "added". With `words`, none splits a word."""
    fine = max(len(old), len(new)) <= _FINE
    small = r"[A-Za-z]+|." if words else "."
    unit = small if fine and abs(len(old) - len(new)) < _SIMILAR else r"\w+|\s+|."
    a, b = (re.findall(unit, text, re.DOTALL) for text in (old, new))
    for change, a1, a2, b1, b2 in difflib.SequenceMatcher(None, a, b, not fine).get_opcodes():
        if a1 < a2:
            yield "same" if change == "equal" else "cut", "".join(a[a1:a2])
        if b1 < b2 and change != "equal":
            yield "added", "".join(b[b1:b2])


def common_start(one: bytes, other: bytes) -> int:
    """How many bytes they start with in common."""
    size = min(len(one), len(other))
    return (
        size - ((int.from_bytes(one[:size]) ^ int.from_bytes(other[:size])).bit_length() + 7) // 8
    )
