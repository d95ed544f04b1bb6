"""Read a column of numbers. A cell such as 1,200 or 1.10 cannot be read alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

from golfbench.base.text import MINUS, clip
from golfbench.problem.reader import grammar
from golfbench.problem.reader.table import MARGIN, Column, Mark

PADDED = re.compile(r"0[0-9]+")
INTEGER = re.compile(r"-?[1-9][0-9]{0,999}|0")

_MOST_PLACES = 40  # a longer decimal is there for its digits
_GROUPING = str.maketrans(dict.fromkeys("\xa0\u2009\u202f\u2019", "'"))
_DECIMAL = re.compile(r"[-\u2212]?[0-9]++(?:\.[0-9]++)?")
_SPELLED = re.compile(r"-?[0-9]++(?:e|\^|\*\*)[0-9]++")  # such as 1e6, which is usual if it is rare
_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?:[0-9]++|[1-9][0-9]{{0,2}}(?>(?:[{group}'][0-9]{{3}})+))(?:[{mark}][0-9]++)?"
        r"(?:[eE][-+]?[0-9]++)?"
    )
    for mark, group in (".,", ",.")
}


def number(text: str, mark: str = ".") -> Any:
    """As `grammar.scalar`, with this decimal mark, and the other one between thousands."""
    if not text.isascii():  # full NFKC would turn 2² into 22
        narrow = (
            unicodedata.normalize("NFKC", c) if "\uff01" <= c <= "\uff5e" else c for c in text
        )
        text = "".join(narrow).translate(MINUS | _GROUPING)
    if _PATTERNS[mark].fullmatch(text):
        return grammar.scalar(re.sub(f"(?![{mark}])[.,']", "", text).replace(mark, "."))
    return grammar.NO_VALUE if mark == "," and "." in text else grammar.scalar(text)


def respelled(column: Column) -> list[Mark]:
    """A tie with text, if a number would be written back otherwise, as +1 or 1.10 beside 2.5."""
    spelled = [at for at, text in enumerate(column.texts) if _SPELLED.fullmatch(text)]
    signed = [at for at, text in enumerate(column.texts) if text[:1] == "+" or text == "-0"]
    for at in signed or (spelled if 2 * len(spelled) >= len(column.texts) else ()):
        return _tie(column.lines[at], column.texts[at])
    if not all(map(_DECIMAL.fullmatch, column.texts)):
        return []
    places = Counter(len(text.partition(".")[2]) for text in column.texts if "." in text)
    for line, text in zip(column.lines, column.texts, strict=True):
        digits = text.partition(".")[2]
        is_padded = len(places) > 1 and len(digits) < 4 and digits.endswith("0")
        is_long = len(digits) > _MOST_PLACES and places[len(digits)] == 1
        if digits != "0" and (is_padded or is_long):
            return _tie(line, text)
    return []


def _tie(line: int, text: str) -> list[Mark]:
    note = f"line {line}: {clip(text, 40)} is taken as a number, not as text"
    return [Mark(2 * MARGIN, "numbers", note, keeps_text=True)]


def is_whole(values: Sequence[Any]) -> bool:
    return all(
        type(each) is int or (type(each) is float and each.is_integer() and abs(each) < 1e15)
        for each in values
    )
