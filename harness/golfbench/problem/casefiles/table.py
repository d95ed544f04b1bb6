"""Cases in CSV or TSV: one a row, with the answer last."""

import contextlib
import math
from typing import Any

from golfbench.decoding import bad_line
from golfbench.delimited import ANSWER_NAMES, Table, read_table
from golfbench.problem.case import Case
from golfbench.problem.casefiles.casefile import REMARKS, CaseFile
from golfbench.problem.casefiles.columns import Column


def read(text: str, origin: str) -> CaseFile:
    table = read_table(text, origin)
    used = _used_columns(table)
    columns = [Column(table, index, is_answer=index == used[-1]) for index in used]
    marks = {mark for column in columns for mark in column.marks()}
    values = [column.values(marks) for column in columns]
    _refuse_totals(table, values)
    notes = table.notes + [column.note for column in columns if column.note]
    notes += [f"column {i + 1} is left out" for i in range(len(table.names)) if i not in used]
    return CaseFile(
        "TSV" if table.separator == "\t" else "CSV",
        [Case(row[:-1], row[-1]) for row in zip(*values, strict=True)],
        lambda index: f"line {table.rows[index].line}",
        {"compare": "text"} if columns[-1].kind == "mixed" else {},  # so 7 and "7" both pass
        notes,
    )


def _used_columns(table: Table) -> list[int]:
    """All but remarks at the end, and the unnamed row numbers that pandas writes."""
    used = list(range(len(table.rows[0].cells)))
    if not table.header:
        return used
    names = [name.removesuffix(":text") for name in table.names]
    while len(used) > 2 and names[used[-1]] in REMARKS:
        used.pop()
    numbered = all(row.cells[0] == str(place) for place, row in enumerate(table.rows))
    if len(used) > 2 and not names[0] and numbered:
        del used[0]
    answers = [index for index in used if names[index] in ANSWER_NAMES]
    if answers and answers[-1] != used[-1]:
        name = table.header.cells[answers[-1]]
        cause = f"the answer must be the last column, but column {answers[-1] + 1} is {name!r}"
        raise bad_line(table.origin, table.header.line, f"{cause}; move it or rename it")
    return used


def _refuse_totals(table: Table, columns: list[list[Any]]) -> None:
    last = table.rows[-1]
    if len(table.rows) > 2 and last.cells[0].casefold().rstrip("s:") in ("total", "sum"):
        for *above, total in columns:
            with contextlib.suppress(TypeError, OverflowError):
                if math.isclose(sum(above), total):
                    raise bad_line(table.origin, last.line, "a row of totals is no case; delete it")
