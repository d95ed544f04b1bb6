"""Give values to a column of a CSV file, whose cells are numbers, literals or plain text."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from golfbench.base.values import show
from golfbench.problem.reader import grammar, numerals, tokens
from golfbench.problem.reader.grammar import NO_VALUE
from golfbench.problem.reader.table import (
    MARGIN,
    LineError,
    Mark,
    Table,
    Typed,
    about,
    share,
)

SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z][A-Z/0]+[!?])")  # such as #DIV/0!

_MISSING = re.compile(rf"(?i:|-+|\?+|\u2014|\u2013|n/?a|nan|tbd|todo)|{SHEET_ERROR.pattern}")
_WITH_UNIT = re.compile(r"-?[$£€¥] ?-?[0-9][0-9.,]*|-?[0-9][0-9.,]*(?:\s?[$£€¥%]|\s[A-Za-z]{1,3})")
_BRACKETS = re.compile(r"[][(){}<>]*")
_LEFT_OVER = re.compile(
    rf"""(?:[-\d.]++|.*["'\])])(?:\s*+(?:{tokens.ARROW}|==?|\|)|:\s|\s\s)"""
    r"""\s*+[-\d.\["'(]+[^=>]*+"""
    rf"|\s*+(?:{tokens.ARROW}).*+"
)
_UNREAD = re.compile(
    r"""'.*'|[-\d]++(?>(?:,? [-\d]++)+)|\w++\([^)]*+|[^(]*+\).*+|(?i:truthy|false?y)"""
)
_ARROW = re.compile(rf"[^>]*? (?:{tokens.ARROW}) [^>]*+")
_ROUNDED = re.compile(r"-?[0-9](?:[.,][0-9]+)?E\+(?:1[1-9]|[2-9][0-9]|[0-9]{3})")


def typings(table: Table, given: frozenset[str], index: int, side: str) -> list[Typed]:
    """Raises LineError for a cell that is unlike the rest of its column."""
    found = list(_SheetColumn(table, index, side).typings())
    # A long column of numbers keeps its text only if that could be wanted.
    return found if found[0].cost or f"text-{side}" in given else found[:1]


def _value(text: str, mark: str) -> Any:
    if numerals.INTEGER.fullmatch(text):
        return int(text)
    text = text.strip()
    return grammar.literal(text) if text[:1] in ("[", "(", "{") else numerals.number(text, mark)


class _SheetColumn:
    def __init__(self, table: Table, index: int, side: str) -> None:
        self.table, self.column = table, table.column(index, side)
        self.name, self.texts = f"column {index + 1}", self.column.texts
        self.is_text = bool(table.header and table.header.cells[index].lower().endswith(":text"))

    @functools.cached_property
    def point(self) -> list[Any]:
        return [_value(text, ".") for text in self.texts]

    @functools.cached_property
    def comma(self) -> list[Any]:
        """The values if the decimal mark is a comma."""
        return [
            _value(text, ",") if ("," in text or "." in text) and text[-1].isdigit() else value
            for text, value in zip(self.texts, self.point, strict=True)
        ]

    def typings(self) -> Iterator[Typed]:
        if self.is_text:
            yield self._text(0)
            return
        if all(map(numerals.INTEGER.fullmatch, self.texts)):  # the usual column, and maybe long
            yield from (Typed([list(map(int, self.texts))], []), self._text(2.5 * MARGIN))
            return
        pairs = enumerate(zip(self.point, self.comma, strict=True))
        if odd := [place for place, pair in pairs if pair == (NO_VALUE, NO_VALUE)]:
            yield from self._with_text(odd)
        else:
            yield from self._values()
            yield self._text(2.5 * MARGIN)

    def _text(self, cost: float, cause: str = "") -> Typed:
        note = f"{self.name} is taken as text, since {cause}" if cause else ""
        marks = [Mark(cost, self.column.text_word, note, keeps_text=True), *self._leftovers]
        return Typed([self.texts], marks, is_text=True)

    @functools.cached_property
    def _leftovers(self) -> list[Mark]:
        """Pasted cases such as `1, 2 -> 3` also split at their commas, but leave this behind."""
        signs = [] if self.is_text else [_LEFT_OVER, _UNREAD, _ARROW]
        return [
            Mark(MARGIN) for sign in signs if share(map(sign.fullmatch, self.texts[:200])) > 0.5
        ]

    def _values(self) -> Iterator[Typed]:
        fitting = {".": self.point, ",": self.comma}
        fitting = {mark: values for mark, values in fitting.items() if NO_VALUE not in values}
        if not fitting:
            first, second = sorted(values.index(NO_VALUE) for values in (self.point, self.comma))
            raise self._fault(second, f"has another decimal mark than {self._cell(first)}")
        pairs = enumerate(zip(self.point, self.comma, strict=True))
        unlike = next((at for at, (a, b) in pairs if a != b or type(a) is not type(b)), None)
        if len(fitting) == 1 or unlike is None:
            mark = next(iter(fitting))
        elif len(shown := self._marks_in_table()) == 1:
            (mark,) = shown
        elif self.table.delimiter != ";" and not any("," in text for text in self.texts):
            mark = "."
        else:
            cause = f"in {self.name} could be {self.point[unlike]} or {self.comma[unlike]}"
            for values in fitting.values():
                word = "thousands" if type(values[unlike]) is int else "numbers"
                yield Typed([values], [self.column.doubt(word, unlike, cause)])
            return
        typed = self._checked(fitting[mark]).plus(*numerals.respelled(self.column))
        if mark == self.table.delimiter:  # such a file seldom has decimal commas
            lists = [grammar.items(text) for text in self.texts]
            yield Typed([typed.columns[0]], [Mark(2 * MARGIN, "numbers")])
            if all(each and not any(isinstance(x, str) for x in each) for each in lists):
                yield Typed([lists], [Mark(2.2 * MARGIN, f"list-{self.column.side}")])
        else:
            yield typed

    def _marks_in_table(self) -> set[str]:
        """The decimal marks without which some cell is no number."""
        cells = (cell for row in self.table.rows for cell in row.cells if cell[-1:].isdigit())
        fits = ([mark for mark in ".," if _value(cell, mark) is not NO_VALUE] for cell in cells)
        return {marks[0] for marks in fits if len(marks) == 1}

    def _checked(self, values: list[Any]) -> Typed:
        floats = [place for place, value in enumerate(values) if isinstance(value, float)]
        # Spreadsheets save a long integer as 1.23457E+15, and its digits are gone.
        if 0 < len(floats) < len(values) and all(_ROUNDED.fullmatch(self.texts[p]) for p in floats):
            raise self._fault(floats[0], "looks like a rounded integer; write all its digits")
        if floats and self.column.side == "input" and numerals.is_whole(values):
            note = f"{self.name} is taken as integers, since every number in it is whole"
            return Typed([list(map(int, values))], [Mark(note=note, keeps_text=True)])
        return Typed([values], [])

    def _with_text(self, odd: list[int]) -> Iterator[Typed]:
        words = [self.texts[place] for place in odd]
        gaps = [place for place in odd if _MISSING.fullmatch(self.texts[place])]
        is_counted = {*map(type, self.point)} <= {int, type(NO_VALUE)} and not gaps
        if not any(self.texts):
            raise self._fault(0, "has only empty cells below it; fill the column, or delete it")
        if any(map(numerals.PADDED.fullmatch, words)):
            yield self._text(1, "it has leading zeros")
        elif len(odd) == len(self.texts) and all(map(_WITH_UNIT.fullmatch, words)):
            yield self._text(1, f"{show(words[0], 60)} has a unit")
        elif len(odd) == len(self.texts) or all(map(_BRACKETS.fullmatch, self.texts)):
            yield self._text(1)
        elif self.column.side == "answer" and is_counted and not re.search(r"\d", "".join(words)):
            note = f"{self.name} has both numbers and words, such as {show(words[0], 60)}"
            mixed = [int(text) if numerals.INTEGER.fullmatch(text) else text for text in self.texts]
            yield Typed([mixed], [Mark(1, note=note, keeps_text=True)])
            yield self._text(1 + MARGIN)
        elif 2 * len(odd) > len(self.texts) and len(gaps) < len(odd):
            yield self._text(1, "most of it is")
        else:
            other = self._cell(min({*range(len(odd) + 1)} - {*odd}))
            cause = f"in {self.name} is not a number or other value, unlike {other}; correct it"
            doubt = self.column.doubt(self.column.text_word, (gaps or odd)[0], cause)
            yield self._text(1).plus(doubt)

    def _cell(self, place: int) -> str:
        return f"{show(self.texts[place], 60)} on line {self.column.lines[place]}"

    def _fault(self, place: int, cause: str) -> LineError:
        line, text = self.column.lines[place], self.texts[place]
        return LineError(about(line, text, f"in {self.name} {cause}"))
