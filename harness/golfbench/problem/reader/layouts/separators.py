"""What can stand between the cells of a row. A separator that is common in text costs more."""

import re
from typing import NamedTuple

from golfbench.problem.reader import tokens
from golfbench.problem.reader.options import SEPARATOR


class Separator(NamedTuple):
    layout: str
    pattern: re.Pattern[str]
    cost: float
    word: str = ""


ARROWS = Separator(
    "arrows",
    re.compile(rf"(?:(?<=[{tokens.HIDDEN}; ] )(?:#|//) ?)?(?:{tokens.ARROW})(?: Output:)?"),
    0,
)
BARS = Separator("columns", re.compile(r"(?<!\\)[|\u2502\u2551]"), 1, SEPARATOR + "|")
GAPS = Separator("columns", re.compile(r"(?<=\S)(?:[ \t]*\t[ \t]*+| {2,}+)(?=\S)"), 2, "columns")
SPACES = Separator("columns", re.compile(r"(?<=\S)\s++(?=\S)"), 4, "columns")
BACK = Separator("arrows", re.compile(r"(?<!\S)(?:<-++|<=++|[←⟵])(?!\S)"), 1)
_WORDS = (
    r"(?:returns?|gives|yields|becomes|outputs?|is|(?:should|must|will) (?:return|output|be|give))"
)
SEPARATORS = (
    ARROWS,
    BACK,
    BARS,
    Separator("equations", re.compile(r"(?<!\S)(?:={1,3}|\u2248)(?!\S)"), 1, SEPARATOR + "="),
    Separator("equations", re.compile(r"(?<![=<>!])==?(?![=>])"), 3, SEPARATOR + "="),
    Separator("colons", re.compile(r":(?!\S)"), 1, SEPARATOR + ":"),
    Separator("colons", re.compile(r":(?=\S)"), 4, SEPARATOR + ":"),
    Separator("dashes", re.compile(r"(?<=\S) ++(?:--?|[\u2013\u2014>~]) "), 1.5),
    Separator(
        "words", re.compile(rf"(?<=\S)[,.]?(?: ++(?://|#))?(?: the)?(?>(?i: {_WORDS})+):? "), 1.5
    ),
    GAPS,
    SPACES,
)
_COMMENT = re.compile(r"\s(?:#|//)(?:\s|[A-Za-z]{2}|$)")


def cells(text: str, separator: Separator) -> list[str]:
    """A separator in a string, in brackets or in a comment counts only if there is no other."""
    mask = tokens.masked(text)
    if separator is BARS and re.fullmatch(r"\s*+[|\u2502\u2551].*[|\u2502\u2551]\s*+", text):
        return tokens.split(text, BARS.pattern)[1:-1]
    comment = _COMMENT.search(mask)
    masks = [mask[: comment.start()]] if comment else []
    masks += [mask, text] if separator is ARROWS and '"' not in text else [mask]
    splits = (tokens.split(text, separator.pattern, each) for each in masks)
    return next((parts for parts in splits if parts[1:]), [text])
