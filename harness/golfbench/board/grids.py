"""ARC grids side by side: input, expected and actual, for the terminal and as SVG."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import click

from golfbench.base.text import count
from golfbench.judge.verdict import Counterexample

Grid = list[list[int]]
Panels = dict[str, Grid]

_COLOURS = "000000 0074d9 ff4136 2ecc40 ffdc00 aaaaaa f012be ff851b 7fdbff 870c25".split()
_DARK = (0, 1, 9)  # digits whose colour needs white ink
_LARGEST = 64


def _grid(value: Any) -> Grid | None:
    def short_list(each: Any) -> bool:
        return isinstance(each, list | tuple) and 0 < len(each) <= _LARGEST

    if not short_list(value) or not all(map(short_list, value)):
        return None
    digits = all(isinstance(c, int | float) and c in range(10) for row in value for c in row)
    return [[int(cell) for cell in row] for row in value] if digits else None


def panels(example: Counterexample) -> Panels:
    """The grids to show, by title. Empty unless the input and the expected answer are grids."""
    given, expected = len(example.args) == 1 and _grid(example.args[0]), _grid(example.expected)
    if not given or not expected:
        return {}
    actual = _grid(example.got)
    return {"input": given, "expected": expected, **({"actual": actual} if actual else {})}


def _wrong(shown: Panels, name: str, y: int, x: int) -> bool:
    row = shown["expected"][y : y + 1]
    return name == "actual" and (not row or row[0][x : x + 1] != [shown[name][y][x]])


def text(shown: Panels) -> str:
    """Coloured digits, which also read without colour. A * follows a wrong cell."""

    def cell(name: str, y: int, x: int) -> str:
        digit = shown[name][y][x]
        red, green, blue = bytes.fromhex(_COLOURS[digit])
        mark, ink = " *"[_wrong(shown, name, y, x)], "white" if digit in _DARK else "black"
        return click.style(f"{digit}{mark}", fg=ink, bg=(red, green, blue))

    columns = []
    for name, grid in shown.items():
        width = max(2 * max(map(len, grid)), len(name)) + 3
        rows = [
            "".join(cell(name, y, x) for x in range(len(row))) + " " * (width - 2 * len(row))
            for y, row in enumerate(grid)
        ]
        columns.append(itertools.chain([name.ljust(width)], rows, itertools.repeat(" " * width)))
    lines = itertools.islice(zip(*columns, strict=True), 1 + max(map(len, shown.values())))
    return "\n".join("".join(line).rstrip() for line in lines)


def _size(grid: Grid) -> str:
    return f"{len(grid)}\N{MULTIPLICATION SIGN}{max(map(len, grid))}"


def describe(shown: Panels) -> str:
    """The picture in words, for its alt text. Small grids are spelled out, row by row."""

    def words(name: str, grid: Grid) -> str:
        cells = [(y, x) for y, row in enumerate(grid) for x in range(len(row))]
        rows = " ".join("".join(map(str, row)) for row in grid)
        wrong = sum(_wrong(shown, name, y, x) for y, x in cells)
        parts = [f"{name} {_size(grid)}", f"rows {rows}" * (len(cells) <= 100)]
        return ", ".join(filter(None, [*parts, count(wrong, "wrong cell") * bool(wrong)]))

    return "; ".join(words(*each) for each in shown.items())


def _cells(shown: Panels, name: str, step: int) -> Iterator[str]:
    """One grid, from the origin. Each cell has its digit, or a cross if it is wrong."""
    squares, crosses = defaultdict[int, str](str), defaultdict[str, str](str)
    side, arm, digits = step - 1, step - 7, []
    for y, row in enumerate(shown[name]):
        places = defaultdict(list)
        for x, digit in enumerate(row):
            corner, ink = f"M{x * step} {y * step}", "#fff" if digit in _DARK else "#000"
            squares[digit] += f"{corner}h{side}v{side}h-{side}z"
            if _wrong(shown, name, y, x):
                crosses[ink] += f"{corner}m3 3l{arm} {arm}m0-{arm}l-{arm} {arm}"
            elif digit:
                places[ink].append((str(x * step + step // 2 - 3), str(digit)))
        for ink, each in places.items():
            xs, line = zip(*each, strict=True)
            place = f'x="{" ".join(xs)}" y="{y * step + step // 2 + 3}"'
            digits.append(f'<text {place} fill="{ink}" font-size="10">{"".join(line)}</text>')
    yield from (f'<path d="{d}" fill="#{_COLOURS[digit]}"/>' for digit, d in squares.items())
    yield from (f'<path d="{d}" stroke="{ink}" stroke-width="2"/>' for ink, d in crosses.items())
    yield from digits


def svg(shown: Panels) -> str:
    """On a slate card, against which all ten colours show, on a light page or a dark one."""
    widths = {name: max(map(len, grid)) for name, grid in shown.items()}
    step = 20 if sum(widths.values()) <= 24 else 14
    parts, left = [], 10
    for name, grid in shown.items():
        label = f"{name} {_size(grid)}"
        parts.append(f'<text x="{left}" y="19" font-size="13" fill="#fff">{label}</text>')
        cells = "".join(_cells(shown, name, step))
        parts.append(f'<g transform="translate({left} 27)">{cells}</g>')
        left += max(7 * len(label) + 6, step * widths[name]) + 16
    width, height = left - 6, 36 + step * max(map(len, shown.values()))
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        f"<title>{describe(shown)}</title>"
        f'<rect width="100%" height="100%" fill="#4a525c"/>{"".join(parts)}</svg>\n'
    )
