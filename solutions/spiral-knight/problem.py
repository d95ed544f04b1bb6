"""Find where a knight is trapped in the first quadrant (OEIS A393472, by Scott R. Shannon)."""

from functools import lru_cache
from math import isqrt

from hypothesis import strategies as st

from golfbench import Problem

STATEMENT = """\
Number the squares `(x, y)` of the first quadrant in shells that run back and forth:

    16 17 18 19 20
    15 14 13 12 21
     4  5  6 11 22
     3  2  7 10 23
     0  1  8  9 24

With `m = max(x, y)`, the square is `m*m + m + d`, where `d` is `y - x` for odd `m` and `x - y`
for even `m`.

A chess knight starts on square `n` and always moves to the lowest-numbered square that it has
not visited. Write `f(n)`, the square where it has no move left. `n` is in 0..10000.

This is OEIS A393472, by Scott R. Shannon.
"""

MOVES = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def square(x: int, y: int) -> int:
    """Return the number of the square at `(x, y)`."""
    shell = max(x, y)
    offset = y - x if shell % 2 else x - y
    return shell * shell + shell + offset


def position(n: int) -> tuple[int, int]:
    """Return the `(x, y)` of square `n`: the inverse of `square`."""
    shell = isqrt(n)
    offset = n - shell * shell - shell
    x, y = shell - max(offset, 0), shell + min(offset, 0)
    return (x, y) if shell % 2 else (y, x)


@lru_cache(maxsize=1 << 14)  # Room for every square that the domain's walks touch.
def neighbours(n: int) -> tuple[int, ...]:
    """Return the squares a knight's move from square `n`, lowest first."""
    x, y = position(n)
    return tuple(sorted(square(x + i, y + j) for i, j in MOVES if x + i >= 0 and y + j >= 0))


def walk(n: int) -> list[int]:
    """Return the knight's path, from square `n` to the square where it is trapped."""
    path, visited = [n], {n}
    while True:
        for step in neighbours(path[-1]):
            if step not in visited:
                path.append(step)
                visited.add(step)
                break
        else:
            return path


def last_square(n: int) -> int:
    """Return the square where a knight that starts on square `n` is trapped."""
    return walk(n)[-1]


problem = Problem(
    title="Trapped knight in a quadrant",
    statement=STATEMENT,
    oracle=last_square,
    inputs=st.tuples(st.integers(0, 10_000)),
    examples=[((0,), 24), ((3,), 16), ((10,), 63), ((34,), 15)],
    domain=[(n,) for n in range(10_001)],
    quick=160,
    seconds=5,
    timed=[(0,), (34,), (100,), (2000,)],
    sized=lambda n: (n,),
    max_size=10**9,
)
