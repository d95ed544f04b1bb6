"""ARC grids side by side: input, expected and actual, for the terminal and as SVG."""

import html
import itertools
import shutil
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import click

from golfbench.base import values
from golfbench.base.text import count
from golfbench.judge.verdict import Counterexample

_COLOURS = "000000 0074d9 ff4136 2ecc40 ffdc00 aaaaaa f012be ff851b 7fdbff 870c25 ffffff".split()
_ODD = 10  # the colour of a cell that is no digit
_DARK = (0, 1, 9)  # colours that need white ink
_LARGEST = 64
_MARKS = {"": " ", "wrong": "*", "missing": "_", "extra": "+"}  # in the terminal, by fault
_DIMMED = 0.3  # the strength of a right cell's colour, in a grid with faults
_MOST_CIRCLED = 12
_MOST_NOTES = 3


@dataclass(frozen=True)
class Cell:
    text: str  # empty if it is missing
    colour: int
    fault: str = ""  # a key of _MARKS

    def fitted(self, room: int) -> str:
        return self.text if len(self.text) <= room else "?"


@dataclass(frozen=True)
class Panel:
    rows: list[list[Cell]]  # with the missing rows and cells
    size: str
    faults: Sequence[tuple[str, str]] = ()  # a key of _MARKS, and a count in words

    @property
    def width(self) -> int:
        return max(map(len, self.rows))

    def cells(self) -> Iterator[tuple[int, int, Cell]]:
        return ((y, x, cell) for y, row in enumerate(self.rows) for x, cell in enumerate(row))

    def notes(self, room: int) -> list[str]:
        """What the cells hold whose text does not fit, each value at its first place."""
        places: dict[str, str] = {}
        for y, x, cell in self.cells():
            if len(cell.text) > room:
                places.setdefault(cell.text, f"[{y}][{x}]")
        notes = [f"? at {place} is {text}" for text, place in places.items()]
        more = len(notes) - _MOST_NOTES
        return notes[:_MOST_NOTES] + ([f"and {count(more, 'other value')}"] if more > 0 else [])


Panels = dict[str, Panel]


def panels(example: Counterexample) -> Panels:
    """The grids to show, by title. Empty unless the input and the expected answer are grids."""
    if len(example.args) != 1 or not (_is_grid(example.args[0]) and _is_grid(example.expected)):
        return {}
    shown = {"input": _panel(example.args[0]), "expected": _panel(example.expected)}
    if _can_be_drawn(example.got):
        shown["actual"] = _compared(_panel(example.got), shown["expected"])
    return shown


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _can_be_drawn(value: Any) -> bool:
    """Is it a list with some rows, and not too large? Its cells may be anything."""
    if not _is_list(value) or len(value) > _LARGEST:
        return False
    widths = [len(row) for row in value if _is_list(row)]
    return bool(widths) and max(widths) <= _LARGEST


def _is_grid(value: Any) -> bool:
    if not _can_be_drawn(value) or not all(_is_list(row) and row for row in value):
        return False
    return all(isinstance(cell, int) and 0 <= cell <= 9 for row in value for cell in row)


def _cell(value: Any) -> Cell:
    """As for the judge, True and 1.0 are digits, and -0.0 is not."""
    if isinstance(value, int | float) and value in range(10) and "-" not in repr(value):
        return Cell(str(int(value)), int(value))
    return Cell(values.show(value, 30), _ODD)


def _panel(grid: Any) -> Panel:
    rows = [
        list(map(_cell, row))
        if _is_list(row)
        else [Cell(f"{values.show(row, 30)}, in place of a row", _ODD)]
        for row in grid
    ]
    widths = sorted({len(row) for row in rows})
    width = f"{widths[0]}..{widths[-1]}" if widths[1:] else widths[0]
    return Panel(rows, f"{len(rows)}\N{MULTIPLICATION SIGN}{width}")


def _compared(actual: Panel, expected: Panel) -> Panel:
    """Mark the faults and count them. A row that is missing or extra counts once, as a row."""

    def marked(cell: Cell | None, wanted: Cell | None) -> Cell:
        if cell is None:
            return Cell("", _ODD, "missing")
        return cell if cell == wanted else replace(cell, fault="wrong" if wanted else "extra")

    pairs = itertools.zip_longest(actual.rows, expected.rows, fillvalue=list[Cell]())
    rows = [list(itertools.starmap(marked, itertools.zip_longest(*pair))) for pair in pairs]
    height, wanted_height = len(actual.rows), len(expected.rows)
    cells = Counter(cell.fault for row in rows[: min(height, wanted_height)] for cell in row)
    counts = [
        ("wrong", "cell", cells["wrong"]),
        ("missing", "row", wanted_height - height),
        ("missing", "cell", cells["missing"]),
        ("extra", "row", height - wanted_height),
        ("extra", "cell", cells["extra"]),
    ]
    faults = [(fault, count(n, f"{fault} {thing}")) for fault, thing, n in counts if n > 0]
    return Panel(rows, actual.size, faults)


def describe(shown: Panels) -> str:
    """The picture in words, for its alt text. Small grids are spelled out, row by row."""

    def parts(name: str, panel: Panel) -> Iterator[str]:
        yield f"{name} {panel.size}"
        if sum(map(len, panel.rows)) <= 100:
            rows = ("".join(cell.fitted(1) for cell in row) for row in panel.rows)
            yield f"rows {' '.join(rows).strip()}"
        yield from (words for _, words in panel.faults)
        yield from panel.notes(1)

    return "; ".join(", ".join(parts(*each)) for each in shown.items())


def text(shown: Panels) -> str:
    """Coloured digits, which also read without colour. Panels that do not fit go below."""
    room = shutil.get_terminal_size((120, 24)).columns - 8  # the caller may indent
    bands: list[list[list[str]]] = []
    for block in reversed([_text_block(*each) for each in shown.items()]):
        if bands and sum(map(_width, [block, *bands[0]])) <= room:
            bands[0].insert(0, block)
        else:
            bands.insert(0, [block])
    lines = []
    for band in bands:
        widths = list(map(_width, band))
        for parts in itertools.zip_longest(*band, fillvalue=""):
            pairs = zip(parts, widths, strict=True)
            padded = (part + " " * (width - len(click.unstyle(part))) for part, width in pairs)
            lines.append("".join(padded).rstrip())
    return "\n".join(lines)


def _width(block: list[str]) -> int:
    return 3 + max(len(click.unstyle(line)) for line in block)


def _text_block(name: str, panel: Panel) -> list[str]:
    room, widths = 5, Counter[int]()
    for _, x, cell in panel.cells():
        widths[x] = max(widths[x], len(cell.fitted(room)), 1)

    def painted(x: int, cell: Cell) -> str:
        digits = (cell.fitted(room) or "_").rjust(widths[x]) + _MARKS[cell.fault]
        if cell.fault == "missing":
            return click.style(digits, fg="red", bold=True)
        dimmed = panel.faults and not cell.fault
        strength = _DIMMED if dimmed else 1
        red, green, blue = (int(strength * part) for part in bytes.fromhex(_COLOURS[cell.colour]))
        ink = "bright_black" if dimmed else "bright_white" if cell.colour in _DARK else "black"
        return click.style(digits, fg=ink, bg=(red, green, blue))

    counts = ", ".join(f"{words} ({_MARKS[fault]})" for fault, words in panel.faults)
    rows = ["".join(itertools.starmap(painted, enumerate(row))) for row in panel.rows]
    return [f"{name}: {counts}" if counts else name, *rows, *panel.notes(room)]


def svg(shown: Panels) -> str:
    """On a slate card, against which all ten colours show, on a light page or a dark one."""
    columns = sum(panel.width for panel in shown.values())
    step = 20 if columns <= 24 else 14
    # A wide picture is shrunk to fit its page, so it needs larger text and a circle at each fault.
    font = max(13, columns * step // 42)
    letter, leading = 0.6 * font, font * 3 // 2
    actual = shown.get("actual")
    wrong = [(y, x) for y, x, cell in (actual.cells() if actual else ()) if cell.fault == "wrong"]
    circled = wrong if font > 13 and len(wrong) <= _MOST_CIRCLED else []
    parts, left, top, height = [], font, leading + font // 2, 0
    for name, panel in shown.items():
        label, below = f"{name} {panel.size}", len(panel.rows) * step
        width = max(panel.width * step, letter * len(label))
        drawn = [_svg_text(0, -font // 2, label, font), *_svg_cells(panel, step)]
        if name != "input":
            ring = f'r="{step * 1.4:g}" fill="none" stroke="#fff" stroke-width="4"'
            centres = (((x + 0.5) * step, (y + 0.5) * step) for y, x in circled)
            drawn += [f'<circle cx="{x:g}" cy="{y:g}" {ring}/>' for x, y in centres]
        notes = (line for note in panel.notes(2) for line in textwrap.wrap(note, 24))
        for fault, words in [*panel.faults, *(("", line) for line in notes)]:
            below += leading
            indent = leading if fault else 0
            drawn += [_svg_text(indent, below, words, font)]
            drawn += [_svg_mark(fault, 0, below - font + 2, font)]
            width = max(width, indent + letter * len(words))
        parts.append(f'<g id="{name}" transform="translate({left} {top})">{"".join(drawn)}</g>')
        left, height = left + int(width) + font, max(height, top + below + font)
    size = f'width="{left}" height="{height}" viewBox="0 0 {left} {height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        f"<title>{html.escape(describe(shown))}</title>"
        f'<rect width="100%" height="100%" fill="#4a525c"/>{"".join(parts)}</svg>\n'
    )


def _svg_text(x: int, y: int, words: str, size: int) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="#fff">{html.escape(words)}</text>'


def _svg_mark(fault: str, x: int, y: int, side: int) -> str:
    """A frame for a wrong cell, a dashed one for a missing cell, a stroke for an extra."""
    frame = f"M{x + 1} {y + 1}h{side - 3}v{side - 3}H{x + 1}z"
    shapes = {
        "wrong": f'd="{frame}" fill="none" stroke="#fff" stroke-width="2"',
        "missing": f'd="{frame}" fill="#ff8f8780" stroke="#fff" stroke-dasharray="3 2"',
        "extra": f'd="{frame}m0 {side - 3}l{side - 3} -{side - 3}" fill="none" stroke="#ffe9a8"',
    }
    return f'<path class="{fault}" {shapes[fault]}/>' if fault else ""


def _svg_cells(panel: Panel, step: int) -> Iterator[str]:
    """One grid, from the origin. If it has faults, its right cells are dimmed."""
    right = [each for each in panel.cells() if not each[2].fault]
    faulty = [each for each in panel.cells() if each[2].fault]
    yield f'<g opacity="{_DIMMED if panel.faults else 1}">{"".join(_svg_squares(right, step))}</g>'
    yield from _svg_squares([each for each in faulty if each[2].text], step)
    yield from (_svg_mark(cell.fault, x * step, y * step, step) for y, x, cell in faulty)


def _svg_squares(cells: Sequence[tuple[int, int, Cell]], step: int) -> Iterator[str]:
    """One path for each colour, and one text for each row and ink, to keep the file small."""
    squares, side = defaultdict[int, str](str), step - 1
    letters = defaultdict[tuple[int, str], list[tuple[str, str]]](list)
    for y, x, cell in cells:
        squares[cell.colour] += f"M{x * step} {y * step}h{side}v{side}h-{side}z"
        if cell.colour or cell.fault:
            ink, shown = "#fff" if cell.colour in _DARK else "#000", cell.fitted(2)
            start = x * step + side // 2 - 3 * len(shown)
            letters[y, ink] += [(str(start + 6 * at), each) for at, each in enumerate(shown)]
    yield from (f'<path d="{d}" fill="#{_COLOURS[colour]}"/>' for colour, d in squares.items())
    for (y, ink), each in letters.items():
        xs, line = zip(*each, strict=True)
        place = f'x="{" ".join(xs)}" y="{y * step + step // 2 + 3}"'
        yield f'<text {place} fill="{ink}" font-size="10">{html.escape("".join(line))}</text>'
