"""A wrong answer beside the right one, cut down to the place where they differ."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.text import count, visible
from golfbench.judge.locate import Difference, as_texts
from golfbench.rules.compare import listed

_SMALL = 80  # characters of a value that are read at a glance
_WHOLE = 30  # lines of a text that is shown whole
_AROUND = 2  # lines or items on each side of the place
_COLUMNS = 80
_LABEL = 9  # the width of "expected "
_SPACE = "·"


def is_small(*answers: Any) -> bool:
    return all(len(values.show(each, 2 * _SMALL)) <= _SMALL for each in answers)


def are_pictures(expected: Any, got: Any) -> bool:
    texts = isinstance(expected, str) and isinstance(got, str)
    return texts and any("\n" in text.rstrip("\n") for text in (expected, got))


def one_line(found: Difference) -> str:
    """The place and the mistake."""
    expected = _brief(found.expected, found.expected_column if found.kind == "changed" else None)
    got = _brief(found.got, found.column if found.kind == "changed" else None)
    given = "" if found.input_index is None else f" (input {values.show(found.input, 60)})"
    where = _place(found) + given
    if found.kind == "changed":
        if found.unordered:
            return f"{where}: {expected} is missing, and {got} is extra"
        return f"{where}: expected {expected}, got {got}"
    part = expected if found.kind == "missing" else got
    if found.line and "" in (found.expected, found.got):
        part = "a newline"
    more = f" and {found.count - 1:,} more are" if found.count > 1 else " is"
    return f"{where}: {part}{more} {found.kind}"


def lines(expected: Any, got: Any, found: Difference | None) -> list[str]:
    """Both answers around the place. With no place, the start of two texts."""
    if found is None:
        return _texts(expected, got, None)
    in_list = bool(found.path) and found.line is None and not found.unordered
    for step in found.path[: -1 if in_list else None]:
        expected, got = expected[step], listed(got)[step]
    got, texts = listed(got), as_texts(expected, got)
    if texts:
        shown = _texts(*texts, found)
    elif found.unordered or isinstance(expected, dict):
        sides = (("expected", found.expected, "extra"), ("got", found.got, "missing"))
        shown = [_labelled(name, values.show(part)) for name, part, no in sides if found.kind != no]
    else:
        shown = _items(expected, got, found)
    given = []
    if found.input_index is not None:
        given = [
            _labelled("input", f"{values.show(found.input)}, number {found.input_index + 1:,}")
        ]
    return [_labelled("at", _heading(found, expected, got)), *given, *shown]


def _labelled(label: str, text: str) -> str:
    return label.ljust(_LABEL) + text


def _place(found: Difference) -> str:
    steps = "".join(f"[{values.show(step, 40)}]" for step in found.path)
    parts = [f"item {steps}"] if steps else []
    if found.unordered:
        parts.append("in any order")
    elif found.line:
        parts.append(f"line {found.line:,}")
        parts += [f"column {found.column:,}"] if found.column else []
    return ", ".join(parts)


def _heading(found: Difference, expected: Any, got: Any) -> str:
    """The place, and whatever the excerpts do not make plain."""
    texts, notes = as_texts(expected, got), []
    noun = "item" if not texts else "word" if found.column else "line"
    if found.kind != "changed":
        blank = (
            texts and not (found.expected or found.got) and len(set(map(str.rstrip, texts))) == 1
        )
        notes.append(count(found.count, f"{found.kind} {'final newline' if blank else noun}"))
    elif found.unordered:
        notes.append(f"one {noun} is missing, and another is extra")
    elif texts:
        places = (found.expected_line, found.expected_column), (found.line, found.column)
        pair = [_character(text, *place) for text, place in zip(texts, places, strict=True)]
        if not "".join(pair).isascii():  # they may look alike
            codes = [f"U+{ord(each):04X}" if each else "the line's end" for each in pair]
            notes.append("expected {}, got {}".format(*codes))
    sizes = [len(_lines(text)) for text in texts] if texts else [len(expected), len(got)]
    if sizes[0] != sizes[1]:
        notes.append(f"expected {count(sizes[0], 'line' if texts else 'item')}, got {sizes[1]:,}")
    place = _place(found).replace("in any order", "any place")
    return f"{place}: {'; '.join(notes)}" if notes else place


def _character(text: str, line: int | None, column: int | None) -> str:
    return text.split("\n")[line - 1][column - 1 : column] if line and column else ""


def _brief(part: Any, column: int | None) -> str:
    """A long line or word is cut to what lies around the column."""
    if not isinstance(part, str) or len(part) <= 60:
        return values.show(part, 70)
    start = max(0, min((column or 0) - 30, len(part) - 60))
    shown = values.show(part[start : start + 60], 1000)
    return "..." * (start > 0) + shown + "..." * (start + 60 < len(part))


def _items(expected: Sequence[Any], got: Sequence[Any], found: Difference) -> list[str]:
    at = found.path[-1]

    def row(items: Sequence[Any]) -> tuple[str, int]:
        """The items around the place, and the column in which that starts."""
        start = max(0, at - _AROUND)
        before = ["..."] * (start > 0) + [values.show(each, 24) for each in items[start:at]]
        rest = [values.show(each, _SMALL) for each in items[at : at + 1]]
        rest += [values.show(each, 24) for each in items[at + 1 : at + 1 + _AROUND]]
        rest += ["..."] * (at + 1 + _AROUND < len(items))
        return f"[{', '.join(before + rest)}]", 1 + sum(_width(each) + 2 for each in before)

    shown = []
    for name, items in (("expected", expected), ("got", got)):
        text, column = row(items)
        shown.append(_labelled(name, text))
        if (name == "expected") == (found.kind == "missing"):
            shown.append(_labelled("", " " * column + "^"))
    return shown


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _texts(expected: str, got: str, found: Difference | None) -> list[str]:
    sides = {"expected": _lines(expected), "got": _lines(got)}
    places: dict[str, tuple[int | None, int | None]] = dict.fromkeys(sides, (None, None))
    if found:
        places["expected"] = found.expected_line, found.expected_column
        places["got"] = found.line, found.column
    longest = max(map(len, sides.values()))
    shown, dotted = [], False
    for name, rows in sides.items():
        line, column = places[name]
        first, last = 1, _WHOLE
        if longest > _WHOLE and found:
            if not line:  # in any order, one side may have no line to show
                continue
            first, last = max(1, line - _AROUND), line + _AROUND
        absent = found and found.kind == ("extra" if name == "expected" else "missing")
        marked = line if column or not absent else None
        part = rows[first - 1 : last]
        dotted |= any(row.endswith(" ") for row in part)
        body = list(_numbered(part, first, len(str(longest)), marked, column)) or ["(no text)"]
        if len(rows) > last and not found:
            body.append(f"  and {count(len(rows) - last, 'more line')}")
        shown += [_labelled("" if at else name, row) for at, row in enumerate(body)]
    return shown + [_labelled("", f"{_SPACE} is a trailing space")] * dotted


def _numbered(
    rows: Sequence[str], first: int, digits: int, marked: int | None, column: int | None
) -> Iterator[str]:
    """Lines with their numbers. Long ones are all cut at the same columns, to stay lined up."""
    start = column - _COLUMNS // 2 if column and column > _COLUMNS - 10 else 0
    for number, row in enumerate(rows, first):
        row = row.rstrip(" ").ljust(len(row), _SPACE)
        lead = "..." * bool(start and row)
        text = lead + visible(row[start : start + _COLUMNS]) + "..." * (len(row) > start + _COLUMNS)
        yield f"{'>' if number == marked else ' '} {number:{digits}} |{text}"
        if number == marked and column:
            indent = _width(lead + visible(row[start : column - 1]))
            yield f"  {'':{digits}} |{' ' * indent}^"


def _width(text: str) -> int:
    """In a terminal's cells."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me"))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in spacing)
