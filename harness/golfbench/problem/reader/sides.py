"""What is particular to the inputs of pasted cases, and to their answers."""

import re
from collections.abc import Iterator, Sequence

from golfbench.problem.reader import cells, grammar, tokens
from golfbench.problem.reader.table import MARGIN, Column, Mark, Table, Typed

MAX_ARGUMENTS = 6  # more values of one kind are a list
CALL = re.compile(rf"(?:assert |print ?)?([A-Za-z_][\w.]*+) ?({tokens.HIDDEN}++)[;:]?")

_COMMENT = re.compile(r"\s(?:#|//)(?!\S)")
_WORKING = re.compile(r"^(?=[^=]*?[-+*/^])[-+*/^()\d .=!]+= ?(?=-?[\d.]++$)")  # as in `2 + 2 = 4`
_NAME = re.compile(
    r"\s*+([A-Za-z][\w +()]{0,20}?(?=\ ?=(?![=>])|:\s)|(?:For|Given|With|If)(?>(?: [a-z]++)*)(?= ))"
    r" ?[=:]?\s*+(?=\S)"
)
_LINES, _COMMAS = re.compile(r"\n++"), re.compile(r",\s*+(?:and )?| and ")
_NAMES, _SIGNS = (
    re.compile(r"(?<=\S)\s++(?=[A-Za-z]\w*+ ?=)"),
    re.compile(r" [-+*xX\xd7] |(?<=\x00)[+*](?=\x00)"),
)
_GAPS, _SPACES = re.compile(r"(?<=\S)(?:\s{2,}+|\t)"), re.compile(r"(?<=\S) ++")
_BARS, _SEMICOLONS = re.compile(r"(?<!\s)\s++\|\s++"), re.compile(r";\s*+")
_BETWEEN = (_LINES, _BARS, _SEMICOLONS, _COMMAS, _NAMES, _SIGNS, _GAPS, _SPACES)
_DECISIONS = (
    ("yes", "no"),
    ("t", "f"),
    ("y", "n"),
    ("valid", "invalid"),
    ("\u2713", "\u2717"),
    ("\u2714", "\u2718"),
    ("\u2705", "\u274c"),
)


def inputs(column: Column, has_siblings: bool = False) -> Iterator[Typed]:
    """`has_siblings` says that other columns hold inputs too, so that this is one argument."""
    column = _undecorated(column)
    stripped = [tokens.split(text, _COMMENT)[0].strip() for text in column.texts]
    calls = [CALL.fullmatch(tokens.masked(text)) for text in stripped]
    calls = [None if ")(" in text else call for text, call in zip(stripped, calls, strict=True)]
    is_call = all(calls) and len({call[1].lower() for call in calls if call}) == 1
    is_tuple = all(re.fullmatch(r"\(.*,.*\)", text) and _is_one_value(text) for text in stripped)
    if is_call or (is_tuple and not has_siblings):
        inner = [text.partition("(")[2].rpartition(")")[0] for text in stripped]
        found = [*_arguments(column.of(inner), [_COMMAS])]
        if is_call and all(inner):
            found += [typed.plus(Mark(MARGIN * bool(found))) for typed in _one(column.of(inner))]
        yield from (typed.plus(Mark(-2 * MARGIN if is_call else -MARGIN - 1)) for typed in found)
    if not has_siblings:
        yield from _arguments(column, _BETWEEN)
    yield from _one(column)


def answers(column: Column) -> Iterator[Typed]:
    column = _undecorated(column)
    words = [
        re.sub(r"(?s)(?:(?<!\s)\s++[(#]|[:,] ).*|\.$", "", text.strip()).lower()
        for text in column.texts
    ]
    for yes, no in _DECISIONS:
        if set(words) == {yes, no}:
            note = (
                f"{yes!r} and {no!r} are taken as true and false; --read-as text-answer keeps them"
            )
            yield Typed(
                [[word == yes for word in words]], [Mark(-MARGIN, note=note, keeps_text=True)]
            )
    yield from _one(column)
    worked = [_WORKING.sub("", text) for text in column.texts]
    if worked != column.texts and all(map(cells.starts_as_value, worked)):
        mark = Mark(-MARGIN, note="the working before each `=` is left out")
        yield from (typed.plus(mark) for typed in _one(column.of(worked)) if not typed.is_text)


def is_code(table: Table, given: int, answer: int) -> bool:
    """Are the cases written as calls, or with names or remarks? No program reads those."""
    first = table.rows[0].cells[given].strip()
    has_remarks = bool(cells.without_remarks(table.column(answer, "answer"))[1])
    return not table.sample and bool(
        CALL.fullmatch(tokens.masked(first)) or _NAME.match(first) or has_remarks
    )


def _is_one_value(text: str) -> bool:
    return len(grammar.items(text) or ()) == 1


def _undecorated(column: Column) -> Column:
    """Without Markdown's backticks and stars, a prompt, or the signs that a decimal is rounded."""
    column = column.of(re.sub(r"^(-?\d++\.\d++)\.\.\.(?!\S)", r"\1", x) for x in column.texts)
    column = column.of(re.sub(r"^[≈~] ?(?=-?\d++\.\d++$)", "", x) for x in column.texts)
    if column.side == "answer" and all(re.match(r"[>=] \S", x) for x in column.texts):
        column = column.of(text[2:] for text in column.texts)
    if all(re.fullmatch(r"\s*+`[^`]++`.*", text) for text in column.texts):
        return column.of(text.replace("`", "") for text in column.texts)
    bare = [re.sub(r"^\s*+(`|\*\*)(.+)\1\s*+$", r"\2", text) for text in column.texts]
    return column.of(bare) if all(map(grammar.is_values, bare)) else column


def _one(column: Column) -> Iterator[Typed]:
    """The column as one value. A name that all its cells have, as in `n = 3`, is left out."""
    names = [_NAME.match(text) for text in column.texts]
    is_lines = any("\n" in text for text in column.texts)
    is_spaced = all(name and name[0].endswith(" ") for name in names)
    if all(names) and len({name[1].lower() for name in names if name}) == 1:
        unnamed = column.of(_NAME.sub("", text, count=1) for text in column.texts)
        for typed in cells.typings(unnamed):
            if not typed.is_text or (is_spaced and not is_lines):
                yield typed.plus(Mark(-1 if typed.is_text else -MARGIN, "trimmed" * typed.is_text))
    yield from cells.typings(column)


def _arguments(column: Column, separators: Sequence[re.Pattern[str]]) -> Iterator[Typed]:
    """Split all cells into the same number of parts, at the first separator that does so."""
    bare, marks = cells.without_remarks(column)
    for separator in separators:
        rows = [tokens.split(text, separator) for text in bare.texts]
        widths = set(map(len, rows))
        if len(widths) > 1 or not 1 < min(widths) <= 2 * MAX_ARGUMENTS:
            continue
        signs = {sign for text in bare.texts for sign in separator.findall(tokens.masked(text))}
        if separator is _SIGNS and len(signs) > 1:
            return
        rows = [_in_order(row, rows[0]) for row in rows]
        parts = [
            min(_one(bare.of(part)), key=lambda typed: typed.cost)
            for part in zip(*rows, strict=True)
        ]
        kinds = {type(value) for part in parts for value in part.columns[0]}
        words = sum(part.is_text for part in parts)
        is_named = any(all(map(_NAME.match, part)) for part in zip(*rows, strict=True))
        if separator is _NAMES and not all(map(_NAME.match, rows[0])):
            continue
        if is_named:
            cost = -2 * MARGIN
        elif not words:  # values, which could be one list as well
            is_list = len(parts) > MAX_ARGUMENTS and len(kinds) == 1
            is_matrix = separator is _LINES and kinds == {list} and "[" not in bare.texts[0]
            cost = 3.0 if is_list or is_matrix else -1.5
            is_grouped = all(re.fullmatch(r"-?\d{1,3}(,\d{3})+", text) for text in bare.texts)
            cost = 0.0 if is_grouped else cost
        else:
            cost = _cost_of_splitting_text(separator, rows, words)
        doubts = [mark._replace(cost=0) for part in parts for mark in part.marks if mark.doubt]
        notes = [
            Mark(note=mark.note, keeps_text=mark.keeps_text)
            for part in parts
            for mark in part.marks
        ]
        columns = [part.columns[0] for part in parts]
        yield Typed(
            columns, [Mark(cost, "arguments"), *marks, *doubts, *notes], words == len(parts)
        )
        return


def _cost_of_splitting_text(separator: re.Pattern[str], rows: list[list[str]], words: int) -> float:
    """Text has commas and spaces of its own, so each needs more evidence than other separators."""
    has_values, is_repeated = words < len(rows[0]), len(rows) > 2
    parts = list(zip(*rows, strict=True))
    if rows[1:] and any(len({*part}) == 1 and not grammar.is_values(part[0]) for part in parts):
        return 4 * MARGIN  # a word that never changes is no argument
    if separator is _LINES:
        return -1 if has_values and len(rows) > 1 else 2 * MARGIN + 2
    if separator in (_SIGNS, _SPACES):
        is_quoted = any(part[:1] in "\"'[" for part in rows[0] if part)
        if not is_repeated or not (len(parts) < 4 or (is_quoted and words == 1)):
            return 2 * MARGIN + 2
        return 1 if any(re.search("[a-z]{2}", "".join(part)) for part in parts) else -1
    text = "".join(part.strip() for row in rows for part in row)
    is_tight = " " not in text and (len(rows[0]) > 2 or text in (text.lower(), text.upper()))
    return -1 if (has_values and len(rows) > 1) or (is_tight and is_repeated) else MARGIN


def _in_order(parts: list[str], first: Sequence[str] = ()) -> list[str]:
    """Named values, in the order of the first case."""
    names, order = ([name[1] for x in each if (name := _NAME.match(x))] for each in (parts, first))
    if len(set(names)) == len(parts) and sorted(names) == sorted(order):
        return [parts[names.index(name)] for name in order]
    return parts
