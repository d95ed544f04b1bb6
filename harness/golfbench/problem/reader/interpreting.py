"""The readings of one table: each choice of its columns' roles, with each way to type them."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import CaseFile
from golfbench.problem.reader import (
    cells,
    grammar,
    implied,
    leftovers,
    roles,
    sides,
    spreadsheet,
    texts,
)
from golfbench.problem.reader.layouts import (
    decisions,
    delimited,
    terms,
)
from golfbench.problem.reader.options import Hints
from golfbench.problem.reader.table import (
    MARGIN,
    Column,
    Line,
    LineError,
    Mark,
    Table,
    Typed,
    noted,
    share,
)

_UNLIKELY_ROLES = 14  # a cost that only an option can outweigh


@dataclass(frozen=True)
class Context:
    hints: Hints
    is_named_csv: bool = False
    programs_only: bool = False  # entries must read standard input
    conventions: bool = False  # an entry chooses how it takes a value


@dataclass(frozen=True)
class Reading:
    marks: list[Mark]
    make: Callable[[], CaseFile]  # raises LineError if the layout found a fault

    @functools.cached_property
    def words(self) -> frozenset[str]:
        return frozenset(mark.word for mark in self.marks if mark.word)

    @property
    def omissions(self) -> frozenset[str]:
        """Its notes on the text that it leaves out."""
        return frozenset(mark.note for mark in self.marks if mark.note and not mark.keeps_text)

    def cost(self, given: frozenset[str]) -> float:
        return sum(mark.cost for mark in self.marks if mark.word not in given or mark.cost < 0)

    def doubts(self, given: frozenset[str]) -> list[str]:
        return [mark.doubt for mark in self.marks if mark.doubt and mark.word not in given]

    @functools.cached_property
    def found(self) -> CaseFile:
        return self.make()


def fault(error: LineError, marks: list[Mark]) -> Reading:
    def make() -> CaseFile:
        raise error

    return Reading(marks, make)


def readings_of(table: Table, block: Sequence[Line], context: Context) -> Iterator[Reading]:
    given = context.hints.words
    for inputs, answer, marks in roles.candidates(table):
        if sum(mark.cost for mark in marks if mark.word not in given) > _UNLIKELY_ROLES:
            continue
        marks = table.marks + marks
        try:
            chosen = table if table.delimiter else _without_open_cases(table, answer, marks)
            args, answers = _typings(chosen, inputs, answer, context)
        except LineError as error:
            yield fault(error, marks)
            continue
        skipping = functools.cache(functools.partial(leftovers.marks, table, block))
        empty, written = replace(table, rows=[]), chosen.column(answer, "answer")
        written = written.of(()) if table.delimiter else written
        for left, right in itertools.product(args, answers):
            skips = skipping(left.is_text, right.is_text) if table.skipped else []
            every = [*left.marks, *right.marks, *marks, *skips]
            yield Reading(every, functools.partial(_case_file, empty, left, right, written, every))


def _without_open_cases(table: Table, answer: int, marks: list[Mark]) -> Table:
    """Among values, an answer such as `undefined` says that the question leaves the input open."""
    is_open = [bool(texts.UNSPECIFIED.fullmatch(row.cells[answer].strip())) for row in table.rows]
    kept = [row for row, skip in zip(table.rows, is_open, strict=True) if not skip]
    is_said = all("behav" in row.cells[answer] for row in itertools.compress(table.rows, is_open))
    are_values = share(cells.starts_as_value(row.cells[answer]) for row in kept[:100]) > 0.5
    if not (kept and any(is_open) and (is_said or are_values)):
        return table
    gone = [row.line for row in itertools.compress(table.rows, is_open)]
    marks.append(Mark(note=noted(gone, "there is no definite answer, and so no case")))
    return replace(table, rows=kept)


def _typings(
    table: Table, inputs: list[int], answer: int, context: Context
) -> tuple[list[Typed], list[Typed]]:
    if table.delimiter:
        delimited.refuse_totals(table)
        typings = functools.partial(spreadsheet.typings, table, context.hints.words)
        args, answers = _together([typings(i, "input") for i in inputs]), typings(answer, "answer")
    else:
        columns = [[*sides.inputs(table.column(i, "input"), len(inputs) > 1)] for i in inputs]
        args, answers = _together(columns), [*sides.answers(table.column(answer, "answer"))]
    if table.layout == decisions.LAYOUT:
        answers = [typed for typed in answers if not typed.is_text][:1]
    if (
        len(inputs) == 1
        and _is_stream(table, context)
        and not sides.is_code(table, inputs[0], answer)
    ):
        if not context.hints.words & {"arguments", "list-input", "list-answer", "thousands"}:
            args, answers = [], []
        args.append(texts.stream(table.column(inputs[0], "input")))
        answers.append(texts.stream(table.column(answer, "answer")))
    return args, answers


def _is_stream(table: Table, context: Context) -> bool:
    """Is a program to be fed the text of the cells, as it is written?"""
    if table.delimiter or table.layout in (terms.TERMS, decisions.LAYOUT):
        return False
    return context.programs_only or table.sample > context.conventions


def _together(columns: list[list[Typed]]) -> list[Typed]:
    """Several input columns. A word changes each column that is in doubt, or else all."""
    if len(columns) == 1:
        return columns[0]
    best = [min(each, key=lambda typed: typed.cost) for each in columns]
    words = {mark.word for each in columns for typed in each for mark in typed.marks} - {""}
    choices = [best]
    for word in sorted(words):
        stating = [[x for x in each if any(m.word == word for m in x.marks)] for each in columns]
        other = [
            min(x, key=lambda t: t.cost, default=b) for x, b in zip(stating, best, strict=True)
        ]
        close = [a if a.cost < b.cost + MARGIN else b for a, b in zip(other, best, strict=True)]
        choices.append(other if all(a is b for a, b in zip(close, best, strict=True)) else close)
    return [
        Typed(
            [column for typed in choice for column in typed.columns],
            [mark for typed in choice for mark in typed.marks],
            all(typed.is_text for typed in choice),
        )
        for choice in choices
    ]


def _case_file(
    table: Table, args: Typed, answers: Typed, written: Column, marks: list[Mark]
) -> CaseFile:
    """`table` has no rows, so that those of a long file can be freed. `written` is the answers."""
    columns, (values,) = args.columns, answers.columns
    keywords: dict[str, Any] = {}
    if not table.delimiter:
        columns, values = grammar.as_json(columns), grammar.as_json(values)
        keywords = implied.keywords(written.texts, values)
        keywords |= {"compare": "text"} if answers.is_stream else {}
        values = implied.as_floats(values) if keywords.get("compare") == "float" else values
    elif {int, str} == set(map(type, values)):
        keywords = {"compare": "text"}  # so that 7 and "7" both pass
    cases = list(map(Case, zip(*columns, strict=True), values))
    notes = list(dict.fromkeys(mark.note for mark in marks if mark.note))
    numbers, is_pasted = written.lines, not table.delimiter
    return CaseFile(
        table.layout,
        cases,
        lambda at: f"line {numbers[at]}",
        keywords,
        notes,
        as_json=is_pasted,
        prose=dict(table.skipped),
    )
