"""Give values to a pasted column. All its cells are read alike: one `0110` makes them all text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from golfbench.base.values import show
from golfbench.problem.reader import grammar, numerals, prose, texts, tokens
from golfbench.problem.reader.grammar import NO_VALUE, Word
from golfbench.problem.reader.table import MARGIN, Column, Mark, Typed, noted, share

_POWER = re.compile(r"(-?)([0-9]{1,9})(?:\^|\*\*)([0-9]{1,3})(?: ?([-+]) ?([0-9]{1,99}))?")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?>(?:,[0-9]{3})+)(?:\.[0-9]++)?")
_BRACKETS = re.compile(r"(?>(?:[][(){}<> \n]|, )*)")
_WORDS = re.compile(r"[^\s,]++(?>(?:, ?[^\s,]++)*)")
# What may follow a value: a comment, working in brackets or in a further column, or words.
_REMARK = re.compile(
    rf"(?<!\s)(?:[,;.]?\s++(?=#|//|/\*|<-|--|[-=|;\u2014] |{tokens.ARROW}|\(|{tokens.HIDDEN}|\w)"
    r"|\s{2,}+|\t|[,;.]$|(?=//))"
)
_MARKERS = ("#", "//", "/*", "(", "<-", "--", "| ")
_ASIDE = re.compile(r"\s*+(?:or |-{2,}+\s*+$)")
_CHOICE = re.compile(r"(?i)[,(\s]*+or\b")


def typings(column: Column) -> Iterator[Typed]:
    """Each cell as one value, as a list of its values, and as text."""
    bare, marks = without_remarks(column)
    if _is_bracket_text(bare.texts):
        yield from texts.typings(column, [False] * len(bare.texts))
        return
    values = [*_single(bare), *_lists(bare)]
    yield from (typed.plus(*marks) for typed in values)
    valued = list(map(is_plain, bare.texts))
    if all(valued) and not any(typed.cost < 3 * MARGIN for typed in values):
        valued = list(map(is_plain, column.texts))
    yield from texts.typings(column, valued)


def without_remarks(column: Column) -> tuple[Column, list[Mark]]:
    """Cut each cell where its values end and a remark starts."""
    cut = [_before_remark(text.strip(), column.side) for text in column.texts]
    rests = [text.strip()[len(kept) :] for text, kept in zip(column.texts, cut, strict=True)]
    places = [place for place, rest in enumerate(rests) if rest.strip(",;.")]
    choices = [place for place in places if _CHOICE.match(rests[place])]
    marks = []
    for these, what in (
        (choices, "only the first answer will pass; a checker as `compare` can allow the others"),
        (sorted(set(places) - set(choices)), "a remark is left out"),
    ):
        if these:
            marks.append(Mark(0.5, "trimmed", noted([column.lines[p] for p in these], what)))
    unmarked = [p for p in places if not re.search(r"#|//|[^\W\d]{2}", rests[p])]
    if unmarked and (
        column.side == "input" or all(re.fullmatch(r"[][(){}\d\s,.-]++", x) for x in rests)
    ):
        marks.append(column.doubt("trimmed", unmarked[0], "may end in a remark"))
    return column.of(cut), marks


def starts_as_value(text: str) -> bool:
    return is_plain(_before_remark(text.strip(), "answer"))


def _before_remark(text: str, side: str) -> str:
    """The longest start of the text that is only values, and that a remark could follow."""
    if "\n" in text:
        first, *below = filter(str.strip, text.split("\n"))
        is_remark = all(prose.is_worded(x) or prose.is_heading(x) or _ASIDE.match(x) for x in below)
        kept = _before_remark(first.strip(), side)
        return kept if is_remark and is_plain(kept) and not any(map(prose.label, below)) else text
    if is_plain(text):
        return text.rstrip(",;")
    start, end = 0, len(text)
    for gap in _REMARK.finditer(tokens.masked(text)):
        piece, rest = text[start : gap.start()], text[gap.end() : gap.end() + 9]
        if not is_plain(piece) or (piece[0] == "(" != text[0]):
            break
        # After a number, a word may be its unit or a part of the text, as in `3 days`.
        is_joined = gap[0] in (" ", ", ") and not rest.startswith(_MARKERS)
        is_closed = piece[-1] in "]\"'" or piece.lower() in ("true", "false")
        is_closed = (is_closed and rest[:1].isalpha()) or piece.lower() in grammar.TRUTH_WORDS
        is_remark = is_closed or bool(_CHOICE.match(rest)) or rest[:2] == "= "
        if not is_joined or (is_remark and side == "answer"):
            end = gap.start()
        start = gap.end()
    return text[:end]


@tokens.remembered
def is_plain(text: str) -> bool:
    """Is it only values? Parentheses after another kind of value are a remark."""
    if _GROUPED.fullmatch(text) or _POWER.fullmatch(text):
        return True
    groups = re.finditer(rf"(?<=[^,\s])\s++{tokens.HIDDEN}", tokens.masked(text))
    has_remark = text[:1] != "(" and any(text[group.end() - 1] == "(" for group in groups)
    return grammar.is_values(text) and not has_remark and not text.endswith(".")


def _is_bracket_text(cells: Sequence[str]) -> bool:
    """Such as `(())` and `[]{}`, but not a column of `[]` and `[[]]`."""
    is_list = (text[:1] == "[" and grammar.literal(text) is not NO_VALUE for text in cells)
    return all(map(_BRACKETS.fullmatch, cells)) and not all(is_list)


def _parsed(cells: Sequence[str]) -> list[list[Any] | None]:
    """The items of each cell. A word with a digit, such as 007, makes text of all numbers."""
    has_sets = any(re.search(r"{[^:}]++}", text) for text in cells) and '"' not in "".join(cells)
    found = [grammar.items(text.replace("{}", "[]") if has_sets else text) for text in cells]
    lists = [item for each in found for item in each or () if not isinstance(item, Word)]
    words = [leaf for leaf in grammar.leaves(lists) if isinstance(leaf, Word)]
    if words and all(grammar.fraction(word) is not NO_VALUE for word in words):
        return [each and _with_fractions(each) for each in found]
    if any(re.match(r"[0-9]\w", word) for word in words):
        return [grammar.items(text, numbers=False) for text in cells]
    return found


def _with_fractions(value: Any) -> Any:
    if isinstance(value, Word) and grammar.fraction(value) is not NO_VALUE:
        return grammar.fraction(value)
    return list(map(_with_fractions, value)) if isinstance(value, list | tuple) else value


def _single(column: Column) -> Iterator[Typed]:
    cells, marks = column.texts, numerals.respelled(column)
    values = [
        each[0] if each and len(each) == 1 and grammar.is_values(text) else NO_VALUE
        for text, each in zip(cells, _parsed(cells), strict=True)
    ]
    pairs = zip(cells, values, strict=True)
    kinds = {
        type(value) for text, value in pairs if text[:1] in "\"'" or not texts.EMPTY.fullmatch(text)
    }
    if grouped := sum(bool(_GROUPED.fullmatch(text)) for text in cells):
        marks.append(Mark(-MARGIN * (grouped > 1 and int in kinds), "thousands"))
    for place, text in enumerate(cells):
        if _GROUPED.fullmatch(text):
            values[place] = numerals.number(text)
        elif values[place] is NO_VALUE or (texts.EMPTY.fullmatch(text) and text[0] not in "\"'"):
            values[place] = _among(text, kinds, column.side)
    if "e" in "".join(cells).lower() and not re.search(r"\.\d++(?!e)", " ".join(cells)):
        values = [int(v) if type(v) is float and numerals.is_whole([v]) else v for v in values]
    if any(isinstance(x, Word) for x in grammar.leaves(values)) and "," not in "".join(cells):
        marks.append(Mark(MARGIN + 1, f"list-{column.side}"))  # `[abc]` may be text
    odd = [text for text, value in zip(cells, values, strict=True) if value is NO_VALUE]
    if not odd:
        yield Typed([values], marks)
    elif column.side == "answer" and _are_words_among(odd, values):
        mixed = [t if v is NO_VALUE else v for t, v in zip(cells, values, strict=True)]
        note = f"some answers are words, such as {show(odd[0], 40)}"
        marks.append(Mark(-1, note=note, keeps_text=True))
        yield Typed([mixed], marks)


def _among(text: str, kinds: set[type], side: str) -> Any:
    """What is a value only beside others of its kind."""
    if texts.EMPTY.fullmatch(text) and kinds & {list, tuple, str}:
        return "" if str in kinds and list not in kinds else []
    if (power := _POWER.fullmatch(text)) and int in kinds and side == "input":
        sign, base, exponent, operator, rest = power.groups("")
        return int(f"{sign}1") * int(base) ** int(exponent) + int(operator + rest or 0)
    if float in kinds and side == "answer":
        return grammar.fraction(text)
    return NO_VALUE


def _are_words_among(odd: Sequence[str], values: Sequence[Any]) -> bool:
    """Such as Fizz and Buzz among numbers, or `error` among lists."""
    is_few = len(set(odd)) <= 3 and 3 * len(odd) <= 2 * len(values)
    return is_few and all(re.fullmatch(r"[^\W\d_]{2,}+(?: [^\W\d_]++)?[!.]?", text) for text in odd)


def _lists(column: Column) -> Iterator[Typed]:
    word = f"list-{column.side}"
    cells = [
        "" if texts.EMPTY.fullmatch(x) and not grammar.is_values(x) else x for x in column.texts
    ]
    if any("\n" in text for text in cells):
        yield from _matrices(column.of(cells), word)
    elif all(not text or grammar.is_values(text) for text in cells):
        runs = [each or [] for each in _parsed(cells)]
        if max(map(len, runs)) < 2 and all(cells):
            if not any(isinstance(run[0], list | tuple) for run in runs):
                yield Typed([runs], [Mark(6 * MARGIN, word)])
            return
        kinds = {isinstance(item, list | tuple) for run in runs if run[1:] for item in run}
        marks = [Mark(0.5 + MARGIN * (len(kinds) > 1), word)]
        is_rare = 0 < share(run[1:] for run in runs) < 0.2 and column.side == "answer"
        # An answer with a list after it, and no comma between, is often followed by its working.
        is_loose = True in kinds and not any("," in tokens.masked(text) for text in cells)
        is_ragged = len(set(map(len, runs))) > 1
        has_working = is_loose and column.side == "answer" and (False in kinds or is_ragged)
        if is_rare or has_working or (len(kinds) > 1 and is_ragged):
            place = max(range(len(runs)), key=lambda place: len(runs[place]))
            marks.append(column.doubt(word, place, "may be more than one value"))
        yield Typed([[run[0] if _stands_alone(run, kinds) else run for run in runs]], marks)
    else:
        is_list = all(not text or _WORDS.fullmatch(tokens.masked(text)) for text in cells)
        least = 1 + any(map(str.isalpha, "".join(cells)))  # commas, where there are words
        is_list &= share(text.count(",") >= least for text in cells) > 0.5 and len(cells) > 2
        is_list &= not re.search(r"[][(){}\"]", "".join(cells)) and ", " in "".join(cells)
        between = r"\s*+,\s*+" if "," in "".join(cells) else r"\s++"
        lists = [re.split(between, text) if text else [] for text in cells]
        yield Typed(
            [lists], [Mark(-1 if is_list and len(set(map(len, lists))) > 1 else 4 * MARGIN, word)]
        )


def _stands_alone(run: Sequence[Any], kinds: set[bool]) -> bool:
    """Among cells like `1 2 3`, a `5` is a list of one, but a `false` or a `[]` is itself."""
    if len(run) != 1:
        return False
    is_list = isinstance(run[0], list | tuple) and (True not in kinds or not run[0])
    return is_list or run[0] is None or (isinstance(run[0], bool) and False in kinds)


def _matrices(column: Column, word: str) -> Iterator[Typed]:
    """Rectangles of numbers, or a value on each line."""
    found: list[Any] = []
    for text in column.texts:
        rows = [grammar.items(line) for line in text.split("\n") if text]
        is_plain = all(map(grammar.is_values, text.split("\n"))) or not text
        if not is_plain or len({len(row or ()) for row in rows}) > 1:
            return
        if "," not in text and any(isinstance(leaf, Word) for leaf in grammar.leaves(rows)):
            return  # a picture in brackets
        found.append(rows)
    if all(len(row) == 1 for rows in found for row in rows):
        found = [[row[0] for row in rows] for rows in found]
        # Rows of digits with no spaces are more often a picture than a list of numbers.
        widths = [set(map(len, text.split())) for text in column.texts if "\n" in text]
        is_digits = all(type(item) is int for each in found for item in each)
        if is_digits and all(len(each) == 1 for each in widths) and max(map(max, widths)) > 2:
            yield Typed([found], [Mark(4 * MARGIN, word)])
            return
    yield Typed([found], [Mark(0.5, word)])
