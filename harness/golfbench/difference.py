"""How one source differs from another, character by character."""

import difflib
import re
from collections.abc import Iterator

_FINE = 4000  # longer texts are compared by words, since matching is quadratic


def pieces(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Runs of text, each marked "same", "cut" or "added"."""
    fine = max(len(old), len(new)) <= _FINE
    a, b = (list(text) if fine else re.split(r"(?<=\s)", text) for text in (old, new))
    for change, a1, a2, b1, b2 in difflib.SequenceMatcher(None, a, b, not fine).get_opcodes():
        if a1 < a2:
            yield "same" if change == "equal" else "cut", "".join(a[a1:a2])
        if b1 < b2 and change != "equal":
            yield "added", "".join(b[b1:b2])
