"""A pasted column as text. Anything can be text, so this reading pays for what it ignores."""

import itertools
import re
from collections.abc import Iterator

from golfbench.base.values import show
from golfbench.problem.reader import grammar, lines, prose, tokens
from golfbench.problem.reader.table import MARGIN, Column, Mark, Typed, noted, share

EMPTY = re.compile(
    r"""(?i)|""|''|[(<\[](?:an? )?(?:empty|nothing|blank|no (?:in|out)put)[a-z ]{0,24}[)>\]]"""
    r"|empty (?:string|list|array|input|output)(?:/\w++)?"
)
UNSPECIFIED = re.compile(
    r"(?i)[(<\[]?(?:undefined(?: behaviou?r)?|unspecified|anything|whatever|n/a|don't care)[)>\]]?"
    r"(?:\s++[(#].*)?"
)

_REMARK = re.compile(  # the bounds keep a search linear
    r"(?<=\S)\s++(?:(?:#|//|<--?) ?(?=.{0,99}[^\W\d_]{2}).*+|\((?=.{0,99}\w).{0,300}\)\.?$)"
)
_REMARK_OR_CHOICE = re.compile(rf"{_REMARK.pattern}|(?<=\S)(?>(?: (?:or|OR) \S++){{1,9}})$")
_ARROW = re.compile(rf"(?<!\S)(?:{tokens.ARROW}|<-)(?!\S)|(?<=\d)->(?=\d)")
_SEPARATOR = re.compile(r"(?<!\S)(?:==?|\||-)(?!\S)|:(?!\S)|\S\s{2,}+\S|\t")
_HAS_ARROW = "has an arrow in it"
_MEANT_AS_VALUE = re.compile(r"""\s*+(?:["'].*["']|\[.*?(?:\d,|\d \d|\d\]))""")
_CALL = re.compile(r"""[A-Za-z]\w++\((?:["'].*|[-\d, ]*+)\);?(?:$|\s++//)|\./\w|\w++\(.*?\)\(""")
_IMAGE = re.compile(r"https?://\S+\.(?:png|jpe?g|gif|svg)\b|imgur\.com")
_ABRIDGED = re.compile(r"(?m)[\w\])], ?\.\.\.|\d ?\.\.\.|^ *+\.\.\.\.?$(?<!\.{4})")


def typings(column: Column, valued: list[bool]) -> Iterator[Typed]:
    """`valued` says which cells could be values instead."""
    yield _typed(column, valued, [])
    remark = _REMARK_OR_CHOICE if column.side == "answer" else _REMARK
    cut = column.of(remark.sub("", text) for text in column.texts)
    pairs = enumerate(zip(column.texts, cut.texts, strict=True))
    if places := [place for place, (whole, kept) in pairs if whole != kept]:
        note = noted([column.lines[place] for place in places], "a remark is left out")
        rests = [remark.findall(column.texts[place])[0] for place in places]
        is_set_off = all(re.match(r"\s*+(?:#|//|<-)|\s\s|\t", rest) for rest in rests)
        is_word = not any(" " in text.strip() for text in cut.texts)
        marks = [Mark(0, "trimmed", note)]
        if not (is_set_off or is_word) or not all(re.search(r"[^\W\d_]{2}", r) for r in rests):
            marks.append(column.doubt("trimmed", places[0], "may end in a remark"))
        yield _typed(cut, valued, marks)


def stream(column: Column) -> Typed:
    """As a program reads or prints it: only the indentation of a Markdown block is removed."""
    is_indented = all(not x or x.startswith("    ") for t in column.texts for x in t.split("\n"))
    cells = [re.sub(r"(?m)^ {4}", "", text) if is_indented else text for text in column.texts]
    marks = [Mark(-3 * MARGIN)]
    for place, text in enumerate(cells):
        *above, last = re.split(r"\n\s*\n", text)
        *rows, end = text.split("\n")
        is_added = prose.is_sentence(end) and all(map(grammar.is_values, rows))
        is_apart = above and prose.is_worded(last) and not any(map(prose.is_sentence, above))
        if rows and (is_added or is_apart or re.search(r"(?m)^[A-Z][a-z]++:$|\s//[a-z ]", text)):
            marks.append(column.doubt("verbatim", place, "may have a remark in it", 2 * MARGIN))
            break
    return Typed([cells], marks, is_text=True, is_stream=True)


def _typed(column: Column, valued: list[bool], marks: list[Mark]) -> Typed:
    is_lines = any("\n" in text for text in column.texts)
    cells = (
        lines.dedented(column.texts)
        if is_lines or all(x[:1] == " " for x in column.texts)
        else column.texts
    )
    cells = ["" if EMPTY.fullmatch(text) else _unquoted(text) for text in cells]
    cost = 1 + 2 * MARGIN * all(valued[p] or not text for p, text in enumerate(cells))
    cost += MARGIN * (share(_SEPARATOR.search(x) for x in cells) > 0.8 and not is_lines)
    if is_lines:  # a value above or below each picture is more likely the other side of the case
        ends = [[text.partition("\n")[0] for text in cells], [x.split("\n")[-1] for x in cells]]
        cost += MARGIN * any(all(map(grammar.is_values, each)) for each in ends)
    marks = [*marks, Mark(cost, column.text_word)]
    for place, cause in _doubts(column, valued):
        word = column.separator_word if cause == _HAS_ARROW else ""
        marks.append(column.doubt(word or column.text_word, place, cause, MARGIN))
        break
    for place, text in enumerate(column.texts):
        if _REMARK.search(text):
            marks.append(column.doubt("verbatim", place, "may end in a remark", MARGIN))
            break
    return Typed([cells], marks, is_text=True)


def _unquoted(text: str) -> str:
    """Among bare text, quotes are data, unless they are there to show spaces at its ends."""
    is_quoted = re.fullmatch(r'"( .*|.* )"', text) and text.count('"') == 2
    return text[1:-1] if is_quoted else text


def _doubts(column: Column, valued: list[bool]) -> Iterator[tuple[int, str]]:
    """Signs that some cells are not plain text, with their places."""
    cells = column.texts
    yield from _unlike_the_others(column, valued)
    if not any("\n" in text for text in cells):
        yield from _all_framed(column)
    is_prose = share(len(text.split()) > 4 for text in cells) >= 0.5
    among_values = share(valued) >= 0.5 or not cells[1:]
    choice = r"(?i).*? or .*" if column.side == "answer" else r"\S++ or \S++"
    for place, text in enumerate(cells):
        rows = text.split("\n")
        if any(_ARROW.search(tokens.masked(row)) for row in rows):
            yield place, _HAS_ARROW
        if _IMAGE.search(text):
            yield place, "is a link to a picture, which cannot be judged"
        if _ABRIDGED.search(text) and re.search(r"\d|, \.", text):
            yield place, "may not be written out in full"
        if any(prose.label(row) or prose.is_title(row) for row in rows):
            yield place, "has a label or a title in it"
        if rows[1:] and _may_have_remark(rows, among_values):
            yield place, "may have a remark in it"
        if not is_prose and any(re.fullmatch(choice, row) for row in rows):
            yield place, "may be a choice of two"


def _unlike_the_others(column: Column, valued: list[bool]) -> Iterator[tuple[int, str]]:
    cells = column.texts
    odd = [place for place, text in enumerate(cells) if not valued[place] and text.strip()]
    long = [place for place, text in enumerate(cells) if "\n" in text]
    unusual = r"[\s,^(]|[a-z]{4}|^\W$" if column.side == "input" else r"[\s,^(]"
    spaced = [place for place in odd if re.search(unusual, cells[place].strip())]
    are_values = share(valued) >= 0.5 and spaced and not long
    are_values = are_values or any(re.fullmatch(r"\[\d++(?>(?:, ?\d++){2,})\]", x) for x in cells)
    if odd and (are_values or share(map(_MEANT_AS_VALUE.match, cells)) >= 0.5):
        unlike = f", unlike {show(cells[valued.index(True)].strip(), 40)}" if any(valued) else ""
        yield (spaced or odd)[0], f"is not a value{unlike}"
    if len(long) == 1 and (cells[2:] or any(valued)) and re.search("[a-z]{3}", cells[long[0]]):
        yield long[0], "has more lines than the other cases"


def _all_framed(column: Column) -> Iterator[tuple[int, str]]:
    """What all cells start with, such as `>>` or `Size `, may be no part of the case."""
    cells = column.texts
    shared = itertools.takewhile(lambda column: len({*column}) == 1, zip(*cells, strict=False))
    frame = re.split(r"\d", "".join(each[0] for each in shared))[0]
    if (
        cells[1:]
        and frame not in "$£€-#"
        and all(grammar.is_values(x[len(frame) :]) for x in cells)
    ):
        yield 0, "starts as all the others do, which may be no part of the case"
    words = [text.lower().split() for text in cells]
    for end in (0, -1) if cells[1:] and all(each[1:] for each in words) else ():
        is_verb = re.match(r"(?:in|out)put|print|return|give|produce|yield|error", words[0][end])
        if len({each[end] for each in words}) == 1 and (is_verb or len(words[0][end]) == 1):
            yield 0, "has a word that all the others have, which may be no part of the case"
    if share(re.match(r"[A-Z][a-z]++: ", text) for text in cells) > 0.8:
        yield 0, "starts with a label"
    if column.side == "input" and share(map(_CALL.match, cells)) > 0.4:
        yield 0, "may be a call or a command"
    if (
        share(re.fullmatch(r"[-+*/\d ()]++= ?\d++|\([^ ]*+ .*\)", text) for text in cells) > 0.5
        and column.side == "answer"
    ):
        yield 0, "may be working"
    units = [re.fullmatch(r"[\d.]++ ([a-z]+?)s?", text) for text in cells]
    if all(units) and len({unit[1] for unit in units if unit}) == 1 and column.side == "input":
        yield 0, "may end in a unit"


def _may_have_remark(rows: list[str], among_values: bool) -> bool:
    """Are the lines of two kinds, such as a picture and a sentence, or a value and words?"""
    filled = [row for row in rows if row.strip()]
    has_prose = any(map(prose.is_prose, filled)) and not all(map(prose.is_worded, filled))
    labels = sum(bool(re.match(r"\s*+[A-Za-z][a-z ]{2,20}:", row)) for row in filled)
    goes_on = not rows[1].strip() or any(re.search("[a-z]{3}", row) for row in rows)
    is_added = among_values and (
        prose.is_sentence(rows[-1]) or (goes_on and grammar.is_values(rows[0]))
    )
    are_named = all(re.fullmatch(r"\s*+\w++ ?[:=] ?[-\d.]++", row) for row in filled)
    worded = [bool(re.search(r"[a-z]{4,}+ \S", row)) for row in filled]
    has_prose |= worded[-1] and not re.search("[a-z]{2}", "".join(filled[:-1]))
    return has_prose or 0 < labels < len(filled) or is_added or are_named
