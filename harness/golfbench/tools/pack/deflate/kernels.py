"""The encoder's arrays and innermost loops, in plain Python. `compiled.py` has a twin of each.

A kernel is `sizing.build`, or any function that it calls. It runs as it is, or compiled by numba.
So it allocates nothing: it gets its arrays, and `rows` of scratch space, from its caller. It must
work on both lists and NumPy arrays, so it takes no slices.
"""

import operator
from collections.abc import Iterable
from typing import Annotated, Any, cast

Array = Annotated[Any, "a list, or a NumPy array of 32-bit integers"]
Rows = Annotated[Any, "the same in two dimensions"]
Shorts = Annotated[Any, "a list, or a NumPy array of 16-bit integers"]


def array(items: Iterable[int]) -> Array:
    return list(map(int, items))


def scratch(size: int) -> Array:
    return [0] * size


def scratch_rows(count: int, size: int) -> Rows:
    return [[0] * size for _ in range(count)]


def scratch_shorts(size: int) -> Shorts:
    return []  # `fill_shorts` makes it as long as is needed


def fill(items: Array, start: int, stop: int, value: int) -> None:
    items[start:stop] = [value] * (stop - start)


def fill_shorts(items: Shorts, stop: int, value: int) -> None:
    items[:] = [value] * stop


def least_sum(a: Array, b: Array, shift: int, start: int, stop: int) -> int:
    """The least `a[n] + b[n + shift]`, for `n` from `start` to `stop`."""
    return cast(int, min(map(operator.add, a[start:stop], b[start + shift : stop + shift])))


def relax(costs: Shorts, source: int, target: int, size: int, price: int) -> None:
    """Lower `size` costs from `target` on to those from `source` on, plus `price`."""
    pairs = zip(costs[source : source + size], costs[target : target + size], strict=True)
    costs[target : target + size] = [a + price if a + price < b else b for a, b in pairs]
