"""Walk every start up to a bound, and recompute the claims of OEIS A393472. Needs numpy.

The claims are Scott R. Shannon's, about the starts 0..1,000,000.
"""

import argparse
import sys
from collections.abc import Iterator
from math import isqrt
from pathlib import Path
from typing import NamedTuple

from problem import MOVES, position, walk

try:
    import census_map
    import numpy as np
except ImportError:
    sys.exit("the census needs numpy: pip install numpy")

MAX_BOUND = 200_000_000
CORNER = 50  # squares across the map in which each start can be seen
LAST_SQUARES = (
    "15 16 24 25 35 48 63 79 80 81 99 100 120 143 168 195 224 255 288 323 324 360 399 400 440 483 "
    "528 575 675"
)


class Census(NamedTuple):
    last: np.ndarray  # by start
    length: np.ndarray  # in squares
    peak: int  # the highest square that any path visits after its first step up


def squares(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    shell = np.maximum(x, y)
    return shell * shell + shell + np.where(shell % 2, y - x, x - y)


def after_rising(path: list[int]) -> list[int]:
    return next((path[at:] for at in range(1, len(path)) if path[at] > path[at - 1]), [])


def census(bound: int, core: int = 8) -> Census:
    """Walk the starts in the first `core` shells in full, and let the rest share their work.

    Why sharing is sound. Outside the core, a square always has a neighbour in a lower shell. So
    a knight that has only ever descended, and so has visited only higher squares, takes its
    lowest neighbour whatever its history, until it enters the core at some square e. From there
    it differs from a knight that started on e only in having visited some squares outside the
    core. Visited squares matter only when they would otherwise be chosen, so if e's own path stays
    inside the core, the two make the same moves and are stuck on the same square. That condition
    is not assumed: where it fails, we start again with a larger core.
    """
    inner = core * core
    paths = [walk(start) for start in range(min(inner, bound + 1))]
    peak = max(max(after_rising(path)) for path in paths)
    if bound >= inner and peak >= inner:
        return census(bound, isqrt(peak) + 1)
    shells = max(core, isqrt(bound) + 1)
    last, length = np.zeros(shells * shells, np.int32), np.zeros(shells * shells, np.int32)
    last[: len(paths)] = [path[-1] for path in paths]
    length[: len(paths)] = [len(path) for path in paths]
    dx, dy = np.array(MOVES).T[:, :, None]
    inward = ((dx < 0) | (dy < 0)).ravel()  # the other two moves lead to a higher shell
    dx, dy = dx[inward], dy[inward]
    for shell in range(core, shells):
        offsets = np.arange(-shell, shell + 1)
        x, y = shell - np.maximum(offsets, 0), shell + np.minimum(offsets, 0)
        u, v = (x + dx, y + dy) if shell % 2 else (y + dx, x + dy)
        lowest = np.where((u | v) < 0, shells * shells, squares(u, v)).min(axis=0)
        assert lowest.max() < shell * shell
        here = slice(shell * shell, (shell + 1) ** 2)
        last[here], length[here] = last[lowest], length[lowest] + 1
    return Census(last[: bound + 1], length[: bound + 1], peak)


def claims(found: Census) -> Iterator[tuple[str, object, object]]:
    """Each claim's subject, what we found, and what is claimed."""
    counts, late = np.bincount(found.last), np.bincount(found.last[10_001:])
    ends = np.flatnonzero(counts).tolist()
    yield f"The {len(ends)} last squares", ends, [int(each) for each in LAST_SQUARES.split()]
    commonest = np.argsort(-counts, kind="stable")[:3].tolist()
    yield (
        "Those above 10,000, and the three commonest",
        (np.flatnonzero(late).tolist(), commonest),
        ([24, 25, 35, 48, 63, 143, 168, 224, 528], [168, 24, 25]),
    )
    yield (
        "Reached from one start only, and that start",
        {end: int(np.argmax(found.last == end)) for end in ends if counts[end] == 1},
        {79: 48, 100: 26, 323: 177, 400: 267, 440: 45, 575: 42, 675: 413},
    )
    yield "The starts that end on 15", np.flatnonzero(found.last == 15).tolist(), [18, 34, 63]
    inside = {end: position(end) for end in ends if all(position(end))}
    yield "Last squares off the edge, and their places", inside, {79: (8, 1)}
    yield "The highest square after a step up", found.peak, 791


def verdict(ours: object, claimed: object) -> str:
    return "confirmed" if ours == claimed else f"differs from the claim, {claimed}"


def write_b_file(path: Path, terms: np.ndarray) -> None:
    with path.open("w") as file:
        for start in range(0, len(terms), 100_000):
            block = terms[start : start + 100_000].tolist()
            file.write("".join(f"{n} {term}\n" for n, term in enumerate(block, start)))


def write_map(path: Path, last: np.ndarray, key: dict[int, str]) -> None:
    """Of the largest square board that the starts fill, with the origin at the bottom left."""
    across = np.arange(isqrt(len(last)))
    board = np.array([last[squares(across, np.full_like(across, y))] for y in reversed(across)])
    is_svg = path.suffix.lower() == ".svg"
    path.write_bytes(census_map.svg(board, key).encode() if is_svg else census_map.png(board, key))


def in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{end} → {other}" for end, other in value.items()) or "none"
    if isinstance(value, tuple):
        return "; ".join(map(in_words, value))
    return (", ".join(map(str, value)) or "none") if isinstance(value, list) else str(value)


def write_appendix(folder: Path, found: Census, key: dict[int, str]) -> None:
    """`golf report` shows a problem's appendix.md, with the pictures that it names."""
    folder.mkdir(parents=True, exist_ok=True)
    write_map(folder / "census-corner.svg", found.last[: CORNER * CORNER], key)
    write_map(folder / "census.svg", found.last, key)
    lines = [
        "# Census",
        "",
        f"Where the knight is stuck, from every start in 0..{len(found.last) - 1:,}. "
        "Written by `census.py --appendix`.",
        "",
        "Each square of a map has the colour of its knight's last square. The first map is a "
        "corner of the second, in which fine stripes of those colours blend.",
        "",
        "![The starts near the corner, each coloured by its last square](census-corner.svg)",
        "![All the starts, each coloured by its last square](census.svg)",
        "",
        "Scott R. Shannon's claims in OEIS A393472, and what the census finds:",
        "",
    ]
    for number, (subject, ours, claimed) in enumerate(claims(found), 1):
        lines.append(f"{number}. {subject}: {in_words(ours)}: **{verdict(ours, claimed)}**.")
    (folder / "appendix.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bound", nargs="?", type=int, default=1_000_000)
    parser.add_argument("--b-files", type=Path, metavar="DIR", help="write A393472 and A393473")
    parser.add_argument("--map", type=Path, metavar="FILE", help="a .png, or an .svg with a key")
    parser.add_argument("--appendix", type=Path, metavar="DIR", help="write the report's appendix")
    options = parser.parse_args()
    if not 0 <= options.bound <= MAX_BOUND:
        parser.error(f"the bound must be from 0 to {MAX_BOUND:,}")
    found = census(options.bound)
    key = census_map.colours(found.last)
    try:
        if options.b_files:
            options.b_files.mkdir(parents=True, exist_ok=True)
            write_b_file(options.b_files / "b393472.txt", found.last)
            write_b_file(options.b_files / "b393473.txt", found.length)
        if options.map:
            write_map(options.map, found.last, key)
        if options.appendix:
            write_appendix(options.appendix, found, key)
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")
    print(f"Starts 0..{options.bound:,}. Each last square, and how many end there:")
    for end, count in enumerate(np.bincount(found.last).tolist()):
        if count:
            print(f"{end} {count} {key[end]}" if options.map else f"{end} {count}")
    differing = 0
    for number, (subject, ours, claimed) in enumerate(claims(found), 1):
        differing += ours != claimed
        print(f"Claim {number}. {subject}: {ours}: {verdict(ours, claimed)}")
    return int(differing > 0 and options.bound == 1_000_000)


if __name__ == "__main__":
    sys.exit(main())
