"""Short expressions that send a table's keys to few slots, with no two values in one slot."""

import functools
from collections.abc import Iterator, Sequence

_HIGHEST_MODULUS, _HIGHEST_FIRST = 40, 100  # alone, and as the first of two
_MOST_HASHED = 30  # keys, for two moduli to be tried
_BASE = 36

Slots = tuple[int, ...]


def _codes(keys: Sequence[str | int]) -> Iterator[tuple[str, Slots]]:
    """Ways to make an integer of a key, A."""
    words = [key for key in keys if isinstance(key, str)]
    if not words:
        yield "A", tuple(map(int, keys))
        return
    shortest, longest = min(map(len, words)), max(map(len, words))
    if all(word.isascii() and word.isdigit() for word in words):
        yield "int(A)", tuple(map(int, words))
    if shortest == longest == 1:
        yield "ord(A)", tuple(map(ord, words))
        return
    yield "len(A)", tuple(map(len, words))
    for at in [*range(min(shortest, 3)), -1] if shortest else ():
        yield f"ord(A[{at}])", tuple(ord(word[at]) for word in words)
    if all(word.isascii() and word.isalnum() for word in words):
        yield f"int(A,{_BASE})", tuple(int(word, _BASE) for word in words)


def _separates(slots: Iterator[int], values: Slots) -> bool:
    held: dict[int, int] = {}
    return all(held.setdefault(s, value) == value for s, value in zip(slots, values, strict=True))


@functools.lru_cache(256)
def hashes(keys: tuple[str | int, ...], values: Slots) -> list[tuple[str, Slots]]:
    """Each expression of A, with the slot of each key. Equal numbers stand for equal values."""
    found, fewest = [], len({*values})
    for text, codes in _codes(keys) if keys else ():
        if not _separates(iter(codes), values):
            continue
        found.append((text, codes))
        moduli = range(max(2, fewest), _HIGHEST_MODULUS)
        single = next((n for n in moduli if _separates((c % n for c in codes), values)), None)
        if single:
            found.append((f"{text}%{single}", tuple(c % single for c in codes)))
        # A second modulus costs three characters, and must save as many slots.
        lasts = range(max(2, fewest), min((single or _HIGHEST_MODULUS) - 1, fewest + 6))
        pairs = ((n, m) for m in lasts for n in range(m + 1, _HIGHEST_FIRST))
        for first, last in pairs if len(keys) <= _MOST_HASHED else ():
            if _separates((c % first % last for c in codes), values):
                found.append((f"{text}%{first}%{last}", tuple(c % first % last for c in codes)))
                break
    return found
