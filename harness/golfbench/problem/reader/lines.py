"""Make lines of pasted text, without what Markdown, HTML or a word processor added."""

import html
import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from golfbench.problem.reader import grammar, tokens
from golfbench.problem.reader.table import Line

_FENCE = re.compile(
    r"(?m)^[ \t]*+(?:```|~~~)[\w-]*+[ \t]*+$|^(?>(?:<pre>|<code>)+)|(?>(?:</code>|</pre>)+)$"
)
_ESCAPED = re.compile(r"[-=]&gt;|&rarr;|&quot;.*&quot;|<pre>")
_CURLY = {'"': "\u201c\u201d", "'": "\u2018\u2019"}
_MAX_VALUE_LINES = 200


def as_typed(text: str) -> str:
    """A text that has both a curly and a straight quote is taken to mean the difference."""
    is_html = _ESCAPED.search(text)
    text = _FENCE.sub("", text)
    text = html.unescape(text) if is_html else text
    for straight, curly in _CURLY.items():
        if straight not in text:
            text = re.sub(f"[{curly}]", straight, text)
    if not re.search(r"(?<!\w)-\d", text):
        text = re.sub(r"[\u2212\u2013](?=\d)", "-", text)
    return re.sub("[\xa0\u202f]", " ", text).replace("\u2026", "...").replace("\u200b", "")


def numbered(text: str) -> list[Line]:
    return list(itertools.starmap(Line, enumerate(text.split("\n"), 1)))


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip()]


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    groups = itertools.groupby(lines, lambda line: bool(line.text.strip()))
    return [list(group) for is_filled, group in groups if is_filled]


def joined(lines: Iterable[Line]) -> str:
    """As one cell, with no blank line at either end."""
    texts = [line.text for line in lines]
    places = [at for at, text in enumerate(texts) if text.strip()]
    return "\n".join(texts[places[0] : places[-1] + 1]) if places else ""


def dedented(cells: Sequence[str]) -> list[str]:
    """Without the indentation that all of their lines share."""
    rest = iter(textwrap.dedent("\n".join(cells)).split("\n"))
    return ["\n".join(itertools.islice(rest, cell.count("\n") + 1)) for cell in cells]


def unwrapped(lines: Sequence[Line]) -> Iterator[Line]:
    """With each list that runs over several lines made into one line."""
    depths = [tokens.depth(line.text) for line in lines]
    start = 0
    while start < len(lines):
        end, depth = start + 1, depths[start]
        while depth > 0 and end < min(len(lines), start + _MAX_VALUE_LINES):
            depth, end = depth + depths[end], end + 1
        text = lines[start].text
        if end > start + 1 and not depth:
            text = " ".join([text.rstrip(), *(x.text.strip() for x in lines[start + 1 : end])])
            groups = re.finditer(f"{tokens.HIDDEN}+", tokens.masked(text))
            is_list = re.search(r"[\w,]", text) and text.count("[") + text.count("{")
            if not is_list or not all(grammar.items(text[g.start() : g.end()]) for g in groups):
                text, end = lines[start].text, start + 1
        else:
            end = start + 1
        yield Line(lines[start].number, text)
        start = end
