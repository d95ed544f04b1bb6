"""A source with holes: `?` for an expression, `$K` for an integer."""

import ast
import keyword
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings
from golfbench.search.expression import Dialect, Node, spell
from golfbench.syntax.lexer import glue, pieces, tokens
from golfbench.syntax.precedence import (
    AND,
    ATOM,
    COMPARE,
    NOT,
    OR,
    PRECEDENCE,
    TEST,
    UNARY,
    operand_levels,
)

MOST_HOLES = 6
_ASSOCIATIVE = ("+", "|", "^", "&", "not")  # `a+(b-c)` may be written `a+b-c`
_KEYWORDS = {"print", "exec", *keyword.kwlist}


@dataclass(frozen=True)
class HoleUse:
    """One occurrence of a hole. A `$K` may have several."""

    hole: int
    needs: int  # how tightly a filling must bind here


@dataclass(frozen=True)
class Sketch:
    """`texts` are the code around `places`, decoded as Latin-1 so that a character is a byte."""

    texts: tuple[str, ...]
    places: tuple[HoleUse, ...]
    holes: tuple[str, ...]  # "?1", "?2", "$K"
    python: int

    @property
    def fixed(self) -> int:
        return sum(map(len, self.texts))

    def words(self) -> list[str]:
        """The identifiers in the source, any of which might be in scope at a hole."""
        found = dict.fromkeys(pieces(" ".join(self.texts).replace("\\n", " ")))
        return [w for w in found if w.isidentifier() and w.isascii() and w not in _KEYWORDS]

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
        """The source with a function call in place of each hole."""
        source = self.texts[0]
        for place, text in zip(self.places, self.texts[1:], strict=True):
            source += f"({calls[place.hole]}){text}"
        return source.encode("latin-1")


def parse(source: bytes, python: int) -> Sketch:
    text = source.decode("latin-1")
    spans = list(_holes(text))
    if not spans:
        raise InputError("it has no holes: write ? for an expression, or $K for an integer")
    holes: list[str] = []
    places = []
    for start, end, needs in spans:
        name = text[start:end]
        if name == "?":
            name += str(1 + sum(hole[0] == "?" for hole in holes))
        holes += [name] * (name not in holes)
        places.append(HoleUse(holes.index(name), needs))
    if len(holes) > MOST_HOLES:
        raise InputError(f"it has more than {MOST_HOLES} holes, which no machine can search")
    edges = [0, *(edge for span in spans for edge in span[:2]), len(text)]
    texts = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return Sketch(tuple(texts), tuple(places), tuple(holes), python)


def has_holes(source: bytes) -> bool:
    return any(_holes(source.decode("latin-1")))


def fitted(before: str, expression: str, after: str) -> str:
    """An expression, with the brackets and spaces that it needs between two parts of a source."""
    earlier, later = ([t[0] for t in tokens(part) if t[0] != " "] for part in (before, after))
    needs = max(_needs_after(*["", "", *earlier][-2:]), _needs_before([*later, ""][0]))
    text = expression if _binding(expression) >= needs else f"({expression})"
    head = glue(before, text)
    whole = glue(head, after) if after else head
    return whole[len(before) : len(whole) - len(after)]


def _binding(expression: str) -> int:
    """How tightly an expression's outermost operator binds."""
    with no_warnings():
        tree = ast.parse(expression, mode="eval").body
    match tree:
        case ast.BinOp(op=operator):
            one = ast.Constant(1)
            return PRECEDENCE[ast.unparse(ast.BinOp(one, operator, one)).strip("1 ")]
        case ast.BoolOp(op=operator):
            return OR if isinstance(operator, ast.Or) else AND
        case ast.UnaryOp(op=operator):
            return NOT if isinstance(operator, ast.Not) else UNARY
        case ast.Compare():
            return COMPARE
    return TEST if isinstance(tree, ast.IfExp) else ATOM


def _holes(text: str, offset: int = 0) -> Iterator[tuple[int, int, int]]:
    """The start, end and needed precedence of each hole.

    A string is code if `exec` or `eval` stands before it in its statement.
    """
    found = [token for token in tokens(text) if token[0] != " "]
    words, code = ["", "", *(token[0] for token in found), ""], False
    for at, token in enumerate(found):
        if token.lastgroup == "hole":
            needs = max(_needs_after(*words[at : at + 2]), _needs_before(words[at + 3]))
            yield offset + token.start(), offset + token.end(), needs
        elif token[0] in ("exec", "eval", ";", "\n"):
            code = token[0].isalpha()
        elif token.lastgroup == "string" and code:
            string = token[0].lstrip("bfruBFRU")
            quotes = 3 if string[:3] in ('"""', "'''") else 1
            yield from _holes(string[quotes:-quotes], offset + token.end() - len(string) + quotes)


def _needs_after(previous: str, symbol: str) -> int:
    if symbol not in PRECEDENCE or symbol == "if":
        return 0
    last = previous[-1:]
    ends_operand = last.isalnum() or last in tuple("_.)]}'\"`?")
    is_sign = not ends_operand or (previous.islower() and previous in _KEYWORDS)
    if symbol == "~" or (symbol in "+-" and is_sign):
        return UNARY
    return PRECEDENCE[symbol] if symbol in _ASSOCIATIVE else operand_levels(symbol)[1]


def _needs_before(symbol: str) -> int:
    if symbol in (".", "["):
        return ATOM
    symbol = "in" if symbol == "not" else symbol
    return operand_levels(symbol)[0] if symbol in PRECEDENCE and symbol != "if" else 0
