"""A source with holes: `?` for an expression, `$K` for an integer."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.errors import InputError
from golfbench.search.expression import ATOM, PRECEDENCE, UNARY, Dialect, Node, spell
from golfbench.syntax.tokens import glue

MOST_HOLES = 6
_HOLE = r"\?|\$[A-Z][A-Z0-9_]*"
_STRING = "|".join(rf"{q}(?:\\.|[^\\])*?{q}" for q in ('"""', "'''", '"', "'"))
_PIECE = re.compile(rf"#[^\n]*|{_STRING}|{_HOLE}|\b(?:exec|eval)\b|[;\n]", re.DOTALL)
_OPERATOR = r"\*\*|//|<<|>>|[<>=!]=|[-+*/%&|^<>~]"
_BEFORE = re.compile(rf"({_OPERATOR}|(?<![a-z_])(?:and|or|not|in|is))$")
_AFTER = re.compile(rf"{_OPERATOR}|and|or|not|in|is|[.\[]")
_ASSIGNS = re.compile(r"(<<|>>)=$")
_OPERAND_END = re.compile(r"[\w)\]}'\"`?]$")
_WORD_END = re.compile(r"(?<![a-z_])(and|or|not|in|if|else|return|print|while|yield)$")


@dataclass(frozen=True)
class Place:
    hole: int
    needs: int  # how tightly a filling must bind here


@dataclass(frozen=True)
class Shape:
    """`texts` stand around `places`. They are Latin-1, so that a character is a byte."""

    texts: tuple[str, ...]
    places: tuple[Place, ...]
    holes: tuple[str, ...]  # "?1", "?2", "$K"
    python: int

    @property
    def fixed(self) -> int:
        return sum(map(len, self.texts))

    def words(self) -> list[str]:
        """What might be a name in scope."""
        found = re.findall(r"[A-Za-z_]\w*", " ".join(self.texts).replace("\\n", " "), re.ASCII)
        reserved = {"print", "exec", *keyword.kwlist}
        return [word for word in dict.fromkeys(found) if word not in reserved]

    def needs(self, hole: int) -> int:
        return max(place.needs for place in self.places if place.hole == hole)

    def uses(self, hole: int) -> int:
        return sum(place.hole == hole for place in self.places)

    def spelled(self, hole: int, node: Node) -> str:
        return spell(node, Dialect(self.python, self.needs(hole)))

    def filled(self, nodes: Sequence[Node]) -> bytes:
        source = self.texts[0]
        for place, text in zip(self.places, self.texts[1:], strict=True):
            filling = spell(nodes[place.hole], Dialect(self.python, place.needs))
            source = source + filling if source.endswith("\\n") else glue(source, filling)
            source = glue(source, text) if text else source
        return source.encode("latin-1")

    def wired(self, calls: Sequence[str]) -> bytes:
        """With a call in each hole."""
        source = self.texts[0]
        for place, text in zip(self.places, self.texts[1:], strict=True):
            source += f"({calls[place.hole]}){text}"
        return source.encode("latin-1")


def parse(source: bytes, python: int) -> Shape:
    text = source.decode("latin-1")
    spans = list(_holes(text))
    if not spans:
        raise InputError("it has no holes: write ? for an expression, or $K for an integer")
    holes: list[str] = []
    places = []
    for start, end in spans:
        name = text[start:end]
        if name == "?":
            name += str(1 + sum(hole[0] == "?" for hole in holes))
        holes += [name] * (name not in holes)
        needs = max(_needs_before(text[:start].rstrip(" ")), _needs_after(text[end:].lstrip(" ")))
        places.append(Place(holes.index(name), needs))
    if len(holes) > MOST_HOLES:
        raise InputError(f"it has more than {MOST_HOLES} holes, which no machine can search")
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    texts = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Shape(tuple(texts), tuple(places), tuple(holes), python)


def _holes(text: str, offset: int = 0) -> Iterator[tuple[int, int]]:
    """A string is code if `exec` or `eval` stands before it in its statement."""
    code = False
    for piece in _PIECE.finditer(text):
        start = offset + piece.start()
        if piece[0][0] in "?$":
            yield start, offset + piece.end()
        elif piece[0][0] not in "'\"":
            code = piece[0][0] == "e"
        elif code:
            quotes = 3 if piece[0][:3] in ('"""', "'''") else 1
            yield from _holes(piece[0][quotes:-quotes], start + quotes)


def _level(symbol: str) -> int:
    return PRECEDENCE[{"/": "//", "is": "in", "~": "u~"}.get(symbol, symbol)]


def _needs_before(text: str) -> int:
    if not (operator := _BEFORE.search(text)) or _ASSIGNS.search(text):
        return 0
    symbol, rest = operator[0], text[: operator.start()].rstrip(" ")
    sign = symbol in ("+", "-") and (not _OPERAND_END.search(rest) or _WORD_END.search(rest))
    if sign or symbol in ("~", "**"):
        return UNARY
    # `a+b-c` is `a+(b-c)`, and likewise for the other operators that associate.
    return _level(symbol) + (symbol not in ("+", "|", "^", "&", "and", "or", "not"))


def _needs_after(text: str) -> int:
    if not (operator := _AFTER.match(text)):
        return 0
    if operator[0] in (".", "[", "**"):
        return ATOM
    level = _level("in" if operator[0] == "not" else operator[0])
    return level + (level == PRECEDENCE["<"])
