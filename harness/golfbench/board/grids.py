"""ARC grids side by side: input, expected and actual, for the terminal and as SVG."""

import itertools
from typing import Any

import click

from golfbench.judge.verdict import Counterexample

Grid = list[list[int]]
Panels = dict[str, Grid]

_COLOURS = "000000 0074d9 ff4136 2ecc40 ffdc00 aaaaaa f012be ff851b 7fdbff 870c25".split()
_LARGEST, _CELL = 64, 14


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
        mark, ink = " *"[_wrong(shown, name, y, x)], "white" if digit in (0, 1, 9) else "black"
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


def svg(shown: Panels) -> str:
    parts, left = [], 8
    for name, grid in shown.items():
        parts.append(f'<text x="{left}" y="17" font-size="13">{name}</text>')
        for y, row in enumerate(grid):
            for x, digit in enumerate(row):
                place = f"{left + x * _CELL} {24 + y * _CELL}"
                parts.append(f'<path d="M{place}h13v13h-13z" fill="#{_COLOURS[digit]}"/>')
                if _wrong(shown, name, y, x):
                    parts.append(
                        f'<path d="M{place}m3 3l7 7m0-7l-7 7" stroke="#fff" stroke-width="2"/>'
                    )
        left += max(60, _CELL * max(map(len, grid))) + 16
    height = 32 + _CELL * max(map(len, shown.values()))
    size = f'width="{left - 8}" height="{height}" viewBox="0 0 {left - 8} {height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )
