"""What a layout finds in a text: rows of cells that are still text, and marks for the score."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from golfbench.base.values import show
from golfbench.problem.reader.options import SEPARATOR

MARGIN = 2.0  # readings whose costs differ by less are a question for the user


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    line: int
    cells: list[str]


class Mark(NamedTuple):
    """One choice that a reading makes. A user who gives its word is neither charged nor asked."""

    cost: float = 0
    word: str = ""  # for --read-as
    note: str = ""  # for the user, if the reading is taken
    doubt: str = ""  # why the reading is not taken without asking
    keeps_text: bool = False  # its note is on how a value is read, and not on what is left out


class LineError(Exception):
    """The text cannot be read in this way. The message starts with the line."""


def about(line: int, text: str, cause: str) -> str:
    return f"line {line}: {show(text.strip(), 60) if text.strip() else 'the empty cell'} {cause}"


def doubt(word: str, line: int, text: str, cause: str, cost: float = 1) -> Mark:
    return Mark(cost, word, doubt=about(line, text, cause))


def noted(lines: Sequence[int], what: str) -> str:
    """Such as "lines 2, 5: a remark is left out"."""
    more = f" and {len(lines) - 8:,} more" * (len(lines) > 8)
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:8]))}{more}: {what}"


def share(findings: Iterable[object]) -> float:
    """How many of them are true, from 0 to 1."""
    truths = list(map(bool, findings))
    return sum(truths) / max(1, len(truths))


@dataclass
class Table:
    """Every row has as many cells as the first, with the spaces around them."""

    layout: str
    rows: list[Row]
    marks: list[Mark]
    skipped: list[Line] = field(default_factory=list)
    header: Row | None = None
    delimiter: str = ""  # of a CSV file, whose cells hold one value each and nothing else
    sample: int = 0  # 1 if the cells look like a program's input and output, 2 if labels say so

    def column(self, index: int, side: str) -> "Column":
        lines = array("L", (row.line for row in self.rows))
        word = next((mark.word for mark in self.marks if mark.word.startswith(SEPARATOR)), "")
        return Column(side, lines, [row.cells[index] for row in self.rows], word)


@dataclass(frozen=True)
class Column:
    side: str  # "input" or "answer"
    lines: Sequence[int]
    texts: list[str]
    separator_word: str = ""  # a user who gives it says that arrows are data

    @property
    def text_word(self) -> str:
        return f"text-{self.side}"

    def of(self, texts: Iterable[str]) -> "Column":
        return replace(self, texts=list(texts))

    def doubt(self, word: str, place: int, cause: str, cost: float = 1) -> Mark:
        return doubt(word, self.lines[place], self.texts[place], cause, cost)


@dataclass(frozen=True)
class Typed:
    """One way to give a column its values. It may yield several columns, which are arguments."""

    columns: list[list[Any]]
    marks: list[Mark]
    is_text: bool = False
    is_stream: bool = False  # it is what a program reads or prints

    @property
    def cost(self) -> float:
        return sum(mark.cost for mark in self.marks)

    def plus(self, *marks: Mark) -> "Typed":
        return replace(self, marks=[*self.marks, *marks])
