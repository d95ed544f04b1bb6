"""CSV and TSV, as people and spreadsheets write them.

The `csv` module cannot say which cells were quoted. We need that to tell a comment from a row,
padding from content, and a blank row from empty strings, so the splitting is done here.
"""

import contextlib
import itertools
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golfbench.base.text import clip, count
from golfbench.problem.reader import padding, tokens
from golfbench.problem.reader.names import ANSWER_NAMES, INPUT_NAMES, plain_name
from golfbench.problem.reader.spreadsheet import SHEET_ERROR
from golfbench.problem.reader.table import MARGIN, LineError, Mark, Row, Table, share

_DELIMITERS = "\t;,"  # the first wins a tie, so the one that is rarest in text comes first
_SAMPLE = 500  # rows
_MAYBE_NAMES = INPUT_NAMES | {"word", "text", "string", "name"}
_DECLARED = re.compile(r'\s*"?sep=([^\s"]|\t)"?[,;]* *(?=\n)', re.IGNORECASE)
_QUOTED = re.compile(r' *"((?>(?:[^"]++|"")*))" *')
_VALUE = re.compile(
    r"[^\w\s]?[.,]?\d[\d.,'\u2019\s]*+(?:e\W?\d+)?|true|false|none|null|[\[{].*|\(.*,.*\)",
    re.IGNORECASE | re.DOTALL,
)
_LIST_PART = re.compile(
    r"""([\[({])|([\])}])|"[^"\n]*"|'[^'\n]*'|[-+\u2212\d.eE,: ]+|[Tt]rue|[Ff]alse|None|null"""
)


class _Record(NamedTuple):
    line: int
    cells: list[str]
    written: list[str] | None  # the cells with their spaces, if they have any outside quotes
    start: str  # the first characters
    is_broken: bool  # it has a quote that is not closed


def is_value(cell: str) -> bool:
    """Does it look like a number, a truth value or a list, rather than a name or other text?"""
    return bool(_VALUE.fullmatch(cell))


def tables(text: str) -> Iterator[Table]:
    """The likeliest comes first. Raises LineError unless there is a row, and two columns."""
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each))
    records = list(_records(text, delimiter))
    blank = [record.line for record in records if _is_blank(record)]
    records = [record for record in records if not _is_blank(record)]
    if not (plain := _surely_rows(records)):
        raise LineError("there are no rows")
    written = _usual_width(plain)[0]
    # Separators at the end of each row make empty columns.
    width = next(
        (n for n in range(written, 1, -1) if any(any(r.cells[n - 1 : n]) for r in plain)), 1
    )
    if width < 2:
        cause = "only one column; put commas, semicolons or tabs between the columns"
        raise LineError(f"line {plain[0].line}: {cause}")
    lower = plain[len(plain) // 2 :][:_SAMPLE]  # which has no header in it
    valued = [_mostly_values(lower, column) for column in range(width)]
    records = [record for record in records if not _is_comment(record, valued)]
    for titles, has_header, marks in _headings(records, valued):
        notes = [f"line {record.line} is taken as a title" for record in records[:titles]]
        notes += [f"line {records[titles].line} is taken as the header"] if has_header else []
        if written > width and not has_header:
            notes.append(f"column {width + 1} is empty, so the last is column {width}")
        if blank and not any(valued):
            notes.append(f'line {blank[0]} is taken as blank; write empty text as ""')
        rows = [_row(record, width) for record in records[titles:]]
        header = rows.pop(0) if has_header else None
        if not rows:
            raise LineError(f"line {plain[-1].line}: there are no rows below the header")
        marks += [Mark(word="table"), Mark(word="csv"), *(Mark(note=note) for note in notes)]
        if header and delimiter != "\t" and plain_name(header.cells[-1]) in ANSWER_NAMES:
            marks.append(Mark(-5 * MARGIN))  # pasted cases have no such header
        table = Table("TSV" if delimiter == "\t" else "CSV", rows, marks, [], header, delimiter)
        yield from _with_spaces(table, records[titles + has_header :], valued)


def is_tight(text: str) -> bool:
    """Do all rows have as many commas, or semicolons, with no space after them? Prose has not."""
    rows = [tokens.masked(row) for row in text.split("\n", 200)[:200] if row.strip()]
    rows = [row for row in rows if not row.startswith("# ")]
    counts = ({len(re.findall(f"{each}(?=\\S)", row)) for row in rows} for each in ",;")
    return bool(rows[1:]) and any(len(each) == 1 and 0 not in each for each in counts)


def fault_cost(text: str) -> float:
    """A fault is worth reporting if the text is much like a table."""
    rows = [row for row in text[:20_000].split("\n") if row.strip()]
    return 7 if share(re.search(r"[,;\t]\S", tokens.masked(row)) for row in rows) > 0.7 else 99


def refuse_totals(table: Table) -> None:
    *rows, last = table.rows
    if rows[1:] and last.cells[0].casefold().rstrip("s:") in ("total", "sum"):
        for index, total in enumerate(last.cells):
            with contextlib.suppress(ValueError, OverflowError):
                numbers = (float(row.cells[index].replace(",", ".")) for row in rows)
                if math.isclose(sum(numbers), float(total.replace(",", "."))):
                    raise LineError(f"line {last.line}: a row of totals is not a case; delete it")


def _with_spaces(table: Table, records: Sequence[_Record], valued: list[bool]) -> Iterator[Table]:
    """Spaces around text are data if they differ from row to row, and do not line the rows up."""
    spaced = {}
    if not all(valued) and any(record.written for record in records):
        rows = [(record.written or record.cells)[: len(valued)] for record in records]
        spaced = {
            index: cells
            for index, cells in padding.unexplained(rows, trailing=True).items()
            if not valued[index] and cells != [row.cells[index] for row in table.rows]
        }
    # One stray space here and there is more likely a typist's.
    is_data = any(
        re.search(r"(?m)^  |  $", text := "\n".join(cells)) and re.search(r"(?m)^ ", text)
        for cells in spaced.values()
    )
    yield from padding.variants(table, spaced, MARGIN * is_data)


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    special = re.compile(r'["\[({]' if delimiter == "," else '"')
    place, line = 0, 1
    while place < len(text):
        end = _find(text, "\n", place, len(text))
        if (row := text[place:end]).strip(" \t\xa0\x1a"):
            if not special.search(row):
                written, is_broken = row.split(delimiter), False
                cells = list(map(str.strip, written))
            elif row.lstrip().startswith("#"):  # a quote in a comment ends with the line
                cells, written, _, is_broken = _split(row, 0, delimiter)
            else:
                cells, written, end, is_broken = _split(text, place, delimiter)
            start = sys.intern(row.lstrip()[:2])
            yield _Record(line, cells, None if written == cells else written, start, is_broken)
        line += text.count("\n", place, end) + 1
        place = end + 1


def _find(text: str, wanted: str, start: int, end: int) -> int:
    found = text.find(wanted, start, end)
    return end if found < 0 else found


def _split(text: str, place: int, delimiter: str) -> tuple[list[str], list[str], int, bool]:
    """The row at `place` without and with spaces, where it ends, and whether a quote is open."""
    cells, written, is_broken, has_lists = list[str](), list[str](), False, delimiter == ","
    line_end = _find(text, "\n", place, len(text))
    while True:
        quoted = _QUOTED.match(text, place)
        if quoted and text[quoted.end() : quoted.end() + 1] in (delimiter, "\n", ""):
            cells.append(quoted[1].replace('""', '"'))
            written.append(padding.Quoted(cells[-1]))
            if (end := quoted.end()) > line_end:
                line_end = _find(text, "\n", end, len(text))
        else:
            end = _find(text, delimiter, place, line_end)
            if has_lists and text[place:end].lstrip().startswith(("[", "(", "{")):
                closed = _list_end(text, place, line_end)
                end, has_lists = _find(text, delimiter, closed or place, line_end), bool(closed)
            written.append(text[place:end])
            cells.append(written[-1].strip())
            is_broken |= cells[-1].startswith('"')
        if end == line_end:
            return cells, written, end, is_broken
        place = end + 1


def _list_end(text: str, start: int, end: int) -> int | None:
    """Where an unquoted list such as [1, 2] closes. Brackets alone, as in `((,))`, are text."""
    place, depth = start, 0
    while part := _LIST_PART.match(text, place, end):
        place, depth = part.end(), depth + bool(part[1]) - bool(part[2])
        if part[2] and not depth:
            written = text[start:place]
            return place if "," not in written or re.search(r"""[\w"']""", written) else None
    return None


def _is_blank(record: _Record) -> bool:
    return not any(record.cells) and '"' not in record.start


def _surely_rows(records: Sequence[_Record]) -> list[_Record]:
    plain = [record for record in records if not record.start.startswith(("#", "//"))]
    if any(is_value(record.cells[0]) for record in plain[:_SAMPLE]):
        return plain
    return [record for record in records if record.start not in ("#", "# ", "##", "//")]


def _usual_width(records: Sequence[_Record]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    widths = Counter(len(each.cells) for each in records if each.cells[1:] and not each.is_broken)
    return widths.most_common(1)[0] if widths else (1, 0)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """Score a delimiter: how many rows agree on a width, then how many end in a value."""
    records = (record for record in _records(text, delimiter) if record.start != "# ")
    sample = _surely_rows(list(itertools.islice(records, _SAMPLE)))
    split = [record for record in sample if any(record.cells[1:])]
    return _usual_width(split)[1], sum(is_value(record.cells[-1]) for record in split)


def _mostly_values(records: Sequence[_Record], column: int) -> bool:
    cells = [cell for record in records for cell in record.cells[column : column + 1] if cell]
    return 2 * sum(map(is_value, cells)) >= len(cells) > 0


def _is_comment(record: _Record, valued: Sequence[bool]) -> bool:
    """A line that starts with #, unless it fits the table, as `#ff0000,255` may."""
    if not record.start.startswith(("#", "//")) or SHEET_ERROR.fullmatch(record.cells[0]):
        return False
    if valued[0] or len(record.cells) < len(valued) or any(record.cells[len(valued) :]):
        return True
    if record.start not in ("# ", "//"):
        return False
    if all(is_value(cell) for cell, wanted in zip(record.cells, valued, strict=False) if wanted):
        cause = "this could be a comment or a row; delete it, or put its first cell in quotes"
        raise LineError(f"line {record.line}: {cause}")
    return True


def _headings(
    records: Sequence[_Record], valued: Sequence[bool]
) -> list[tuple[int, bool, list[Mark]]]:
    """How many titles there could be, and whether a header follows them."""
    width = len(valued)

    def is_full(record: _Record) -> bool:
        return any(record.cells[width - 1 : width]) and not any(record.cells[width:])

    def is_worded(record: _Record) -> bool:
        if is_full(record):
            return not any(is_value(cell) or SHEET_ERROR.match(cell) for cell in record.cells)
        return not is_value(record.cells[0]) and any(map(str.isalpha, "".join(record.cells)))

    worded = list(itertools.takewhile(is_worded, records))
    full = [place for place, record in enumerate(worded) if is_full(record)]
    if valued[0]:  # the first column holds values, so a row of words is a title or the header
        return [(full[-1], True, []) if full else (len(worded), False, [])]
    if not full:
        return [(0, False, [])]
    first = worded[full[0]]
    names = {plain_name(cell).removesuffix(":text") for cell in first.cells}
    is_declared = any(cell.endswith(":text") for cell in first.cells)
    if any(valued) or is_declared or ANSWER_NAMES & names or names <= _MAYBE_NAMES:
        return [(full[0], True, [])]
    if not _MAYBE_NAMES & names:
        return [(0, False, [])]
    cause = f"line {first.line}: this could be a header or a row"
    return [
        (full[0], True, [Mark(word="header", doubt=cause)]),
        (0, False, [Mark(word="no-header", doubt=cause)]),
    ]


def _row(record: _Record, width: int) -> Row:
    line, cells = record.line, record.cells
    if record.is_broken:
        cause = 'a quote is not closed where its cell ends; write a quote inside a cell as ""'
        raise LineError(f"line {line}: {cause}")
    if len(cells) < width or any(cells[width:]):
        found = f"{count(len(cells), 'cell')} ({clip(repr(cells)[1:-1], 60)})"
        raise LineError(f"line {line}: {found}, where other rows have {width}")
    return Row(line, cells[:width] if cells[width:] else cells)
