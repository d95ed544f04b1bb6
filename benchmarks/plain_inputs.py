"""Parts from which the plain problems make the inputs of their long run."""

import itertools
import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar

Item = TypeVar("Item")


def ints(items: Any, low: int, high: int, least: int = 0, most: int = 99) -> bool:
    """Is it a list of `least` to `most` integers, each from `low` to `high`?"""
    if not isinstance(items, list) or not least <= len(items) <= most:
        return False
    return all(type(item) is int and low <= item <= high for item in items)


def spelt(text: Any, alphabet: str, least: int, most: int) -> bool:
    return isinstance(text, str) and least <= len(text) <= most and not text.strip(alphabet)


def every(pool: Sequence[Item], least: int, most: int) -> Iterator[list[Item]]:
    """Every list of these lengths."""
    for length in range(least, most + 1):
        yield from map(list, itertools.product(pool, repeat=length))


def between(rng: Random, low: int, high: int) -> int:
    """As `randint`, in a third of the time."""
    return low + int(rng.random() * (high - low + 1))


def number(rng: Random, low: int, high: int) -> int:
    """Uniform, of any magnitude, near an end, or near a round number or a power."""
    kind = rng.random()
    if kind < 0.3:
        return rng.randint(low, high)
    if kind < 0.4:
        step = int(rng.expovariate(0.7))
        value = rng.choice((low + step, high - step))
    else:
        value = int((max(-low, high) + 1) ** rng.random()) - between(rng, 0, 1)
        if kind < 0.6 and value > 0:
            base = rng.choice((2, 10))
            unit = base ** between(rng, 0, int(math.log(value, base)))
            value = value // unit * unit + between(rng, -1, 1)
        if low < 0 and rng.random() < 0.5:
            value = -value
    return value if low <= value <= high else rng.randint(low, high)


def real(rng: Random, low: float, high: float) -> float:
    """Uniform, tiny, whole, a short fraction, or just beside one of those."""
    kind = rng.random()
    value = rng.uniform(low, high)
    if kind < 0.15:
        value *= 10 ** -rng.uniform(0, rng.choice((6, 20, 320)))
    elif kind < 0.75:
        parts = rng.choice((1, 1, 2, 4, 10, 100))
        value = number(rng, math.ceil(low * parts), math.floor(high * parts)) / parts
        if kind < 0.25:
            value = math.nextafter(value, rng.choice((low, high)))
        elif kind < 0.35:
            value += rng.choice((-1, 1)) * 10 ** -rng.uniform(1, 13)
    return min(max(value, low), high)


def row(rng: Random, pool: Sequence[Item], least: int, most: int) -> list[Item]:
    """Uniform or of few values; as drawn, in runs, periodic, mirrored or sorted."""
    length = most if rng.random() < 0.15 else between(rng, least, most)
    kind = rng.random()
    if kind < 0.35:
        pool = rng.choices(pool, k=between(rng, 1, 4))
    elif kind < 0.5:
        start = rng.choice((0, len(pool) // 2, between(rng, 0, len(pool) - 1), len(pool) - 1))
        reach = between(rng, 1, 5)
        pool = pool[max(0, start - reach) : start + reach]
    items: list[Any] = rng.choices(pool, k=length)
    shape = rng.random()
    if shape < 0.5 or not items:
        return items
    if shape < 0.62:
        runs = ([item] * int((length + 1) ** rng.random()) for item in items)
        items = list(itertools.islice(itertools.chain.from_iterable(runs), length))
    elif shape < 0.72:
        items = (items[: between(rng, 1, length // 2 + 1)] * length)[:length]
    elif shape < 0.82:
        items = items[: (length + 1) // 2] + items[: length // 2][::-1]
    else:
        items.sort(reverse=shape < 0.9)
    if rng.random() < 0.4:
        items[between(rng, 0, length - 1)] = rng.choice(pool)
    return items


def word(rng: Random, alphabet: str, least: int, most: int) -> str:
    return "".join(row(rng, alphabet, least, most))


def edited(rng: Random, items: Sequence[Item], pool: Sequence[Item]) -> list[Item]:
    """With one item inserted, deleted, replaced or swapped."""
    changed, kind = list(items), between(rng, 0, 3)
    if not changed or kind == 0:
        changed.insert(between(rng, 0, len(changed)), rng.choice(pool))
        return changed
    here, there = (between(rng, 0, len(changed) - 1) for _ in range(2))
    if kind == 1:
        del changed[here]
    elif kind == 2:
        changed[here] = rng.choice(pool)
    else:
        changed[here], changed[there] = changed[there], changed[here]
    return changed


def grid(rng: Random, pool: Sequence[Item], height: int, width: int) -> list[list[Item]]:
    """Noise of any density, or a plain ground; then perhaps some straight strokes."""
    weights = [rng.random() ** 2 + 1e-9 for _ in pool]
    if rng.random() < 0.25:
        cells = [rng.choice(pool)] * (height * width)
    else:
        cells = rng.choices(pool, weights, k=height * width)
    rows = [cells[top * width : (top + 1) * width] for top in range(height)]
    for _ in range(rng.choice((0, 0, 1, 2, 3, 5))):
        y, x, ink = between(rng, 0, height - 1), between(rng, 0, width - 1), rng.choice(pool)
        down, across = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1)))
        for _ in range(between(rng, 1, max(height, width))):
            if 0 <= y < height and 0 <= x < width:
                rows[y][x] = ink
            y, x = y + down, x + across
    return rows


def edges(rng: Random, nodes: int, most: int) -> list[tuple[int, int]]:
    """Random pairs, or a path, a cycle or a tree with a few changes. Loops and repeats occur."""

    def pair() -> tuple[int, int]:
        return between(rng, 0, nodes - 1), between(rng, 0, nodes - 1)

    kind = rng.random()
    if kind < 0.35:
        return [pair() for _ in range(between(rng, 0, most))]
    size = nodes if rng.random() < 0.6 else between(rng, 1, nodes)
    order = rng.sample(range(nodes), size) if rng.random() < 0.8 else list(range(size))
    if kind < 0.75:
        found = list(itertools.pairwise(order + order[:1] * (kind < 0.55)))
    else:
        found = [(order[between(rng, 0, at - 1)], order[at]) for at in range(1, size)]
    if found and rng.random() < 0.2:
        del found[between(rng, 0, len(found) - 1)]
    found += [pair() for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 4)))]
    if rng.random() < 0.3:
        found = [(b, a) if rng.random() < 0.5 else (a, b) for a, b in found]
    if rng.random() < 0.7:
        rng.shuffle(found)
    return found[:most]
