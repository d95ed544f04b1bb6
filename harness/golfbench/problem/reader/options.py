"""The options that choose among the readings of a text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from golfbench.base.errors import InputError

LAYOUTS = ("terms", "table", "labels", "paragraphs", "decisions", "json")
ORDINALS = ("reading-1", "reading-2", "reading-3", "reading-4")  # those that a question offers
# The words of a group exclude each other.
_GROUPS = (
    LAYOUTS,
    ("csv", "b-file", "columns"),
    ("separate", "whole", "items"),
    ("answer-first", "answer-second", "answer-last"),
    ("header", "no-header"),
    ("arguments", "list-input", "text-input"),
    ("list-answer", "text-answer"),
    ("numbers", "thousands"),
    ("verbatim", "trimmed"),
    ("skip-lines",),
    ORDINALS,
    ("skip-columns", "all-columns"),
)
OMITTING = frozenset({"header", "trimmed", "skip-lines", "skip-columns"})  # they leave text out
READ_AS = tuple(word for group in _GROUPS for word in group)
SEPARATOR = "separator "  # followed by its text, this is a word too


@dataclass(frozen=True)
class Hints:
    read_as: tuple[str, ...] = ()
    separator: str | None = None
    first_index: int | None = None

    def __post_init__(self) -> None:
        for word in set(self.read_as) - set(READ_AS):
            raise InputError(f"--read-as is {word!r}; it must be one of {', '.join(READ_AS)}")
        for group in _GROUPS:
            if len(given := [word for word in group if word in self.read_as]) > 1:
                raise InputError(f"--read-as cannot be both {given[0]} and {given[1]}")
        if self.separator == "":
            raise InputError("--separator is empty")

    def __bool__(self) -> bool:
        return bool(self.words) or self.first_index is not None

    @property
    def words(self) -> frozenset[str]:
        return frozenset([*self.read_as, *[f"{SEPARATOR}{self.separator}"] * bool(self.separator)])

    def plus(self, words: Iterable[str]) -> Self:
        """Raises InputError if a word excludes one that it has."""
        hints = self
        for word in words:
            if word.startswith(SEPARATOR):
                hints = replace(hints, separator=word.removeprefix(SEPARATOR))
            else:
                hints = replace(hints, read_as=(*hints.read_as, word))
        return hints

    def as_options(self) -> list[str]:
        """As on the command line."""
        options = [part for word in self.read_as for part in ("--read-as", word)]
        return options + (["--separator", self.separator] if self.separator else [])
