"""Count the paths of a chess knight on a phone keypad."""

from hypothesis import strategies as st

from golfbench import Problem, Published

STATEMENT = """\
A chess knight stands on key `s` of a phone keypad:

    1 2 3
    4 5 6
    7 8 9
      0

Write `f(s, n)`, the number of different paths of exactly `n` moves. The knight must land on a
key each time, and may visit a key more than once. Standing still is the one path of no moves.

`s` is in 0..9 and `n` in 0..12. Return the answer or print it; `True` counts as 1.
"""

KEYPAD = ("123", "456", "789", " 0 ")
POSITIONS = {
    int(key): (column, row)
    for row, keys in enumerate(KEYPAD)
    for column, key in enumerate(keys)
    if key != " "
}
MOVES = {
    key: [other for other, (u, v) in POSITIONS.items() if abs((x - u) * (y - v)) == 2]
    for key, (x, y) in POSITIONS.items()
}


def count_paths(s: int, n: int) -> int:
    """Return the number of knight's paths of exactly `n` moves from key `s`."""
    paths = dict.fromkeys(MOVES, 1)
    for _ in range(n):
        paths = {key: sum(paths[other] for other in MOVES[key]) for key in MOVES}
    return paths[s]


SITE = "Code Golf Stack Exchange"

problem = Problem(
    title="Knight on a numpad",
    statement=STATEMENT,
    oracle=count_paths,
    inputs=st.tuples(st.integers(0, 9), st.integers(0, 12)),
    examples=[((1, 1), 2), ((1, 2), 5), ((0, 3), 12), ((1, 6), 136), ((0, 8), 880)],
    domain=[(s, n) for n in range(13) for s in range(10)],
    seconds=5,
    timed=[(1, 4), (6, 8), (0, 12)],
    sized=lambda n: (1, n),
    max_size=100_000,
    published=[
        Published(
            bytes=68,
            python="2",
            technique="Recursion on class representatives",
            credit=f'{SITE}; an answer to "The Knight\'s Dialer"',
        ),
        Published(bytes=83, python="2", technique="Recursive string adjacency", credit=SITE),
        Published(
            bytes=83,
            python="2",
            technique="Magic-modulus adjacency, better constants",
            credit=f"{SITE}; check by Arnauld",
        ),
        Published(
            bytes=84,
            python="2",
            technique="Magic-modulus adjacency",
            credit=f"{SITE}; check by Arnauld",
        ),
        Published(
            bytes=85,
            python="2",
            technique="Iterative a,b,c,d, updated in two halves",
            credit=f"{SITE}; saving by ovs",
        ),
        Published(bytes=87, python="2", technique="Iterative a,b,c,d", credit=SITE),
    ],
)
