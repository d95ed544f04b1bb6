"""The tokeniser: it tells quotes, brackets and arrows from the text around them."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

# Word makes U+F0E0 of `-->`, and that is à once the font is lost.
ARROW = r"(?<![-=\u2013\u2014])<?[-=\u2013\u2014]++>|(?<!\S)~++>|[→⟶➔➞➜⇒⟹↦↔⇨⮕\uf0e0]|(?<!\S)à(?!\S)"
HIDDEN = "\0"

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_CACHES: list[Any] = []
_TOKEN = re.compile(
    rf"""(?P<string>
            (?<![\w\\])b?(?P<quote>["'])
                (?>(?:(?!(?P=quote))[^\\\n]|\\.|(?<=\w)(?P=quote)(?=\w))*)(?P=quote)(?!\w)
            |(?<![\w\\])"[^"\n]*+"(?!\w)
            |\u201c[^\u201c\u201d\n]*+\u201d
            |(?<!\w)\u2018(?>(?:[^\u2018\u2019\n]|\u2019(?=\w))*)\u2019)
        |(?P<arrow>{ARROW})
        |(?P<open>[\[({{])|(?P<close>[\])}}])
        |(?P<comma>,)|(?P<semicolon>;)|(?P<colon>:)
        |(?P<space>\s++)
        |(?P<atom>(?>(?:(?!{ARROW})[^][(){{}},;:\s"])+)|.)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def remembered(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Every layout asks the same things about the same lines. `forget` drops the answers."""
    _CACHES.append(cached := functools.lru_cache(maxsize=1 << 17)(function))
    return cast(Callable[_Parameters, _Result], cached)


def forget() -> None:
    for cached in _CACHES:
        cached.cache_clear()


def tokens(text: str) -> Iterator[Token]:
    return (Token(str(each.lastgroup), each[0], each.start()) for each in _TOKEN.finditer(text))


@remembered
def masked(text: str) -> str:
    """The text with each string and each closed bracket overwritten by HIDDEN."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for kind, written, start in tokens(text):
        if kind == "open":
            opened.append(start)
        elif kind == "string" or (kind == "close" and opened):
            first = start if kind == "string" else opened.pop()
            while spans and spans[-1][0] > first:
                spans.pop()
            spans.append((first, start + len(written)))
    parts, done = [], 0
    for first, end in spans:
        parts += [text[done:first], HIDDEN * (end - first)]
        done = end
    return "".join(parts) + text[done:]


def depth(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum((each.kind == "open") - (each.kind == "close") for each in tokens(text))


def split(text: str, separator: re.Pattern[str], mask: str | None = None) -> list[str]:
    """Split where the separator is outside strings and brackets, or is found in `mask`."""
    parts, done = [], 0
    for found in separator.finditer(masked(text) if mask is None else mask):
        parts.append(text[done : found.start()])
        done = found.end()
    return [*parts, text[done:]]
