"""A source as tokens, with a rough idea of its operands, inside strings too."""

import functools
import itertools
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from golfbench.screen.guesses import Stencil, stencils
from golfbench.syntax.lexer import glue, tokens

OPERATORS = ("+", "-", "*", "%", "&", "|", "^", "<", ">", "/", "//", "**", ">>", "<<")
TESTS = ("==", "!=", "<=", ">=", "in", "or", "and")
BINARY = frozenset((*OPERATORS, *TESTS, "is"))
KEYWORDS = frozenset(keyword.kwlist) - {"True", "False", "None"}
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
_STOPS = (KEYWORDS - BINARY - {"not"}) | {",", ":", "=", ";", ":="}
_OF_ITEMS = frozenset("len sum max min any all sorted enumerate".split())
_OF_NUMBERS = frozenset(("~", "/", "//", "<<", ">>", "**", "%"))
_TOKEN = re.compile(r"(?s)0x[0-9a-f]+|\d+|[A-Za-z_]\w*|\*\*|//|<<|>>|[<>=!:]=|\n[ \t]*|[^ ]")
_MOST_VARIABLES, _MOST_PHRASES = 12, 24
_LONGEST_SPAN = 40  # tokens


class Site(NamedTuple):
    """A part of the text, and what to try in its place."""

    start: int
    stop: int
    others: Sequence[str]
    is_code: bool = True  # so the spaces around it are the least that Python needs
    lead: str | None = None  # if the others are all variables and integers: what goes before each
    tail: str = ""  # and after


class Text:
    """A source, with one character for each byte."""

    def __init__(self, source: bytes) -> None:
        self.text = source.decode("latin-1")
        found = list(_TOKEN.finditer(self.text))
        self.words = [each[0] for each in found]
        self.starts, self.stops = [each.start() for each in found], [each.end() for each in found]

    def edited(self, site: Site) -> Iterator[bytes]:
        before, after = self.text[: site.start], self.text[site.stop :]
        if not site.is_code:
            return ((before + other + after).encode("latin-1") for other in site.others)
        if not before.rstrip(" \t").endswith("\n"):
            before = before.rstrip(" ")
        after = after.lstrip(" ")
        before, after = glue(before, site.lead or ""), glue(site.tail, after)
        return (glue(before, other, after).encode("latin-1") for other in site.others)

    def stencils(self, site: Site) -> Iterator[Stencil | None]:
        """One for each edit. The screen compiles a site once, and not once for each edit."""
        if site.lead is None or site.start in self.quoted:
            return itertools.repeat(None)
        before, after = glue(self.text[: site.start], site.lead), site.tail + self.text[site.stop :]
        return stencils(before.encode("latin-1"), site.others, after.encode("latin-1"))

    def site(
        self, first: int, last: int, others: Sequence[str], lead: str | None = None, tail: str = ""
    ) -> Site:
        return Site(self.starts[first], self.stops[last], others, True, lead, tail)

    def part(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.stops[last]]

    def _is_atom(self, at: int) -> bool:
        word = self.words[at]
        return (word[0].isalnum() or word[0] == "_") and word not in KEYWORDS

    def ends_operand(self, at: int) -> bool:
        return at >= 0 and (self._is_atom(at) or self.words[at] in (*CLOSING, "'", '"'))

    @functools.cached_property
    def partners(self) -> dict[int, int]:
        """Each opening bracket's closing one."""
        opened, found = [], {}
        for at, word in enumerate(self.words):
            if word in OPENING:
                opened.append(at)
            elif word in CLOSING and opened:
                found[opened.pop()] = at
        return found

    @functools.cached_property
    def targets(self) -> set[int]:
        """The tokens that name a loop's variables, parameters, attributes, or what is assigned."""
        found, until = set(), ""
        for at, word in enumerate(self.words):
            if word == until or word == "=" or word[0] == "\n" or word == ";":
                until = ""
            following = self.words[at + 1 : at + 2]
            if until or following in (["="], [":="]) or (at and self.words[at - 1] == "."):
                found.add(at)
            until = {"for": "in", "lambda": ":", "def": ":", "import": ";"}.get(word, until)
        return found

    @functools.cached_property
    def variables(self) -> list[str]:
        """The short names that are read somewhere."""
        words = (w for at, w in enumerate(self.words) if at not in self.targets)
        read = {word for word in words if len(word) == 1 and (word.isalpha() or word == "_")}
        bound = dict.fromkeys(self.words[at] for at in sorted(self.targets))
        return [w for w in bound if w in read or (len(w) == 1 and w.isalpha())]

    @functools.cached_property
    def _scopes(self) -> dict[str, list[range]]:
        """For each name, the tokens that may read it: a comprehension's, a lambda's, or all."""
        found: dict[str, list[range]] = {name: [] for name in self.variables}
        opened, local = [-1], None
        everywhere = range(len(self.words))
        for at, word in enumerate(self.words):
            if word in ("for", "lambda") and opened[-1] in self.partners:
                local = range(opened[-1] if word == "for" else at, self.partners[opened[-1]])
            elif word in ("in", ":", "="):
                local = None
            elif word in OPENING:
                opened.append(at)
            elif word in CLOSING and opened[1:]:
                opened.pop()
            elif word in found and at in self.targets:
                is_code = self.starts[at] not in self.quoted  # brackets in a string may not pair
                found[word].append(local if local and is_code else everywhere)
        return found

    def variables_near(self, at: int) -> list[str]:
        """Those that can be read at this token; of many, the nearest."""
        names = [name for name, spans in self._scopes.items() if any(at in s for s in spans)]
        if len(names) <= _MOST_VARIABLES:
            return names
        near = sorted(
            range(max(0, at - 60), min(len(self.words), at + 60)), key=lambda i: abs(i - at)
        )
        return [*{self.words[i]: 0 for i in near if self.words[i] in names}][:_MOST_VARIABLES]

    def wants_items(self, first: int, last: int) -> bool:
        """Is this run read as a collection or a function, so that no number could stand for it?"""
        before, after = self.words[first - 1] * bool(first), self.words[last + 1 : last + 2]
        if after in (["["], ["."], ["("]):
            return True
        is_whole = not after or after[0] not in OPERATORS
        if before == "(" and after == [")"] and self.words[first - 2] in _OF_ITEMS:
            return True
        is_starred = before == "*" and not self.ends_operand(first - 2)
        return is_whole and (is_starred or (before == "in" and after != [","]))

    @functools.cached_property
    def _shapes(self) -> tuple[set[str], set[str]]:
        """The variables that are used only as collections, and those used only as numbers."""
        items, numbers = set[str](), set[str]()
        for at, word in enumerate(self.words):
            if word in self.variables and at not in self.targets:
                if self.wants_items(at, at):
                    items.add(word)
                elif _OF_NUMBERS & {*self.words[max(0, at - 1) : at + 2]}:
                    is_formatted = self.words[at - 2] in ("'", '"')
                    numbers.update(() if is_formatted else [word])
        return items - numbers, numbers - items

    def numbers_near(self, at: int) -> list[str]:
        """Those of `variables_near` that may be numbers."""
        return [name for name in self.variables_near(at) if name not in self._shapes[0]]

    def collections_near(self, at: int) -> list[str]:
        return [name for name in self.variables_near(at) if name not in self._shapes[1]]

    def atoms_for(self, first: int, last: int, digits: Sequence[str]) -> list[str]:
        """The variables, and these digits, that could stand for this run."""
        if self.wants_items(first, last):
            return self.collections_near(first)
        return [*self.variables_near(first), *digits]

    def ends(self, first: int, longest: int = _LONGEST_SPAN) -> Iterator[int]:
        """The tokens at which an expression that starts here could end, whatever binds tighter."""
        at = first
        while at < min(len(self.words), first + longest):
            word = self.words[at]
            if word in _STOPS or word in CLOSING or word[0] == "\n" or word in "'\"":
                return
            at = self.partners.get(at, at)
            if self.ends_operand(at):
                yield at
            at += 1

    def operands(
        self, places: Iterable[int], longest: int = _LONGEST_SPAN
    ) -> Iterator[tuple[int, int]]:
        """The first and last tokens of each run that could be an expression."""
        for first in places:
            begins = self._is_atom(first) or self.words[first] in (*OPENING, "-", "~")
            if begins and first not in self.targets and not self.ends_operand(first - 1):
                yield from ((first, last) for last in self.ends(first, longest))

    def expressions(
        self, places: Iterable[int], longest: int = _LONGEST_SPAN
    ) -> Iterator[tuple[int, int]]:
        """Those of `operands` that are likely to be whole, and have no walrus or loop inside."""
        for first, last in self.operands(places, longest):
            before, after = self.words[first - 1], "".join(self.words[last + 1 : last + 2])
            inside = self.words[first : last + 1]
            loose = {"or", "and"}.isdisjoint(inside) or before not in OPERATORS
            if loose and after != "(" and ":=" not in inside and inside.count("for") < 2:
                yield first, last

    def operators(self, places: Iterable[int]) -> Iterator[int]:
        for at in places:
            if (
                self.words[at] in BINARY
                and self.ends_operand(at - 1)
                and at - 1 not in self.targets
            ):
                yield at

    @functools.cached_property
    def phrases(self) -> list[str]:
        """Its shortest expressions of more than one token."""
        spans = self.operands(range(min(len(self.words), 400)), 6)
        parts = {self.part(first, last) for first, last in spans if last > first}
        return sorted(parts, key=lambda part: (len(part), part))[:_MOST_PHRASES]

    @functools.cached_property
    def quoted(self) -> set[int]:
        """The offsets of the characters between quotes."""
        strings = (each for each in tokens(self.text) if each.lastgroup == "string")
        return {at for each in strings for at in range(each.start() + 1, each.end() - 1)}
