"""Give each column of a table its type. A cell such as 0101 or 1,200 cannot be read alone."""

import re
from collections.abc import Callable
from typing import Any

from golfbench.base.decoding import bad_line
from golfbench.base.errors import InputError
from golfbench.base.values import show
from golfbench.problem.casefiles.cells import readings
from golfbench.problem.delimited import SHEET_ERROR, TextTable

_MISSING = re.compile(rf"(?i:|-+|\?+|\u2014|\u2013|n/?a|nan|tbd|todo)|{SHEET_ERROR.pattern}")
_PADDED = re.compile(r"0[0-9]+")
_WITH_UNIT = re.compile(r"-?[$£€¥] ?-?[0-9][0-9.,]*|-?[0-9][0-9.,]*(?:\s?[$£€¥%]|\s[A-Za-z]{1,3})")
_BRACKETS = re.compile(r"[][(){}<>]*")
_ROUNDED = re.compile(r"-?[0-9](?:[.,][0-9]+)?E\+(?:1[1-9]|[2-9][0-9]|[0-9]{3})")

_UNREAD = object()
_CellValues = tuple[Any, ...]
"""A cell's values with a decimal point and with a decimal comma, or nothing if it is text."""


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer() and abs(value) < 1e15)


class Column:
    """`kind` is "values", "text", or "mixed": answers like FizzBuzz's, both numbers and words."""

    def __init__(self, table: TextTable, index: int, is_answer: bool) -> None:
        self.table, self.is_answer = table, is_answer
        self.name = f"column {index + 1}"
        self.cells = table.rows.column(index)
        self.note = ""
        self._readings: list[_CellValues] = []
        if table.header and table.names[index].endswith(":text"):
            self.kind = "text"
        else:
            self._readings = [self._read(place) for place in range(len(self.cells))]
            self.kind = self._kind()

    def marks(self) -> dict[str, int]:
        """The decimal marks that some cell can only be read with, each with that cell's row."""
        if self.kind != "values":
            return {}
        marks: dict[str, int] = {}
        for place, (point, comma) in enumerate(self._readings):
            if point is _UNREAD or comma is _UNREAD:
                marks.setdefault("," if point is _UNREAD else ".", place)
        return marks

    def values(self, table_marks: Callable[[], set[str]]) -> list[Any]:
        if self.kind == "text":
            return self.cells
        if self.kind == "mixed":
            return [int(c) if re.fullmatch(r"0|-?[1-9][0-9]*", c) else c for c in self.cells]
        own = self.marks()
        if len(own) > 1:
            first, second = sorted(own.values())
            other = f"{show(self.cells[first], 60)} on line {self.table.rows[first].line}"
            raise self._fault(second, f"has another decimal mark than {other}")
        marks = (lambda: set(own)) if own else table_marks
        values = [self._value(place, marks) for place in range(len(self.cells))]
        self._refuse_rounded(values)
        if not self.is_answer and float in map(type, values) and all(map(_is_whole, values)):
            self.note = f"{self.name} is taken as integers, since every number in it is whole"
            return list(map(int, values))
        return values

    def _read(self, place: int) -> _CellValues:
        try:
            found = readings(self.cells[place])
        except ValueError:
            if self.cells[place].strip("+-").isdigit():
                raise self._fault(place, "has too many digits") from None
            return ()  # such as the hexadecimal 1e999
        return (found.get(".", _UNREAD), found.get(",", _UNREAD)) if found else ()

    def _kind(self) -> str:
        texts = [place for place, found in enumerate(self._readings) if not found]
        if not texts:
            return "values"
        if not any(self.cells):
            raise self._fault(0, "has only empty cells below it; fill the column, or delete it")
        words = [self.cells[place] for place in texts]
        if any(map(_PADDED.fullmatch, words)):
            self.note = f"{self.name} is taken as text, since it has leading zeros"
            return "text"
        if len(texts) == len(self.cells) and all(map(_WITH_UNIT.fullmatch, words)):
            self.note = f"{self.name} is taken as text, since {show(words[0], 60)} has a unit"
        if len(texts) == len(self.cells) or all(map(_BRACKETS.fullmatch, self.cells)):
            return "text"
        gaps = [place for place in texts if _MISSING.fullmatch(self.cells[place])]
        counted = all(type(found[0]) is int for found in self._readings if found)
        if self.is_answer and counted and not gaps and not any(re.search(r"\d", w) for w in words):
            self.note = f"{self.name} has both numbers and words, such as {show(words[0], 60)}"
            return "mixed"
        if 2 * len(texts) > len(self.cells) and len(gaps) < len(texts):
            self.note = f"{self.name} is taken as text, since most of it is"
            return "text"
        other = next(place for place, found in enumerate(self._readings) if found)
        unlike = f"unlike {show(self.cells[other], 60)} on line {self.table.rows[other].line}"
        remedy = "correct it, or end the column's name with `:text` if it is all text"
        raise self._fault((gaps or texts)[0], f"is not a number or other value, {unlike}; {remedy}")

    def _value(self, place: int, marks: Callable[[], set[str]]) -> Any:
        point, comma = self._readings[place]
        if point is _UNREAD:
            return comma
        if comma is _UNREAD or point is comma or (point == comma and type(point) is type(comma)):
            return point
        if len(marks()) == 1:
            return point if "." in marks() else comma
        if self.table.separator != ";" and "," not in self.cells[place]:
            return point
        remedy = "write it without a thousands mark, or with a fourth decimal"
        raise self._fault(place, f"could be {point} or {comma}; {remedy}")

    def _refuse_rounded(self, values: list[Any]) -> None:
        """Spreadsheets save a long integer as 1.23457E+15, and its digits are gone."""
        floats = [place for place, value in enumerate(values) if isinstance(value, float)]
        if 0 < len(floats) < len(values) and all(_ROUNDED.fullmatch(self.cells[p]) for p in floats):
            raise self._fault(floats[0], "looks like a rounded integer; write all its digits")

    def _fault(self, place: int, cause: str) -> InputError:
        cell = show(self.cells[place], 60) if self.cells[place] else "the empty cell"
        line = self.table.rows[place].line
        return bad_line(self.table.origin, line, f"{cell} in {self.name} {cause}")
