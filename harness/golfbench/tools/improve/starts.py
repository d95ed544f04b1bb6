"""The sources that a search can start from. Reading them runs no code, and judges nothing."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from golfbench.base.errors import InputError
from golfbench.judge import tidy
from golfbench.judge.verdict import score
from golfbench.store.evidence import source_id
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry
from golfbench.workflow.judging import Candidate
from golfbench.workflow.status import Histories
from golfbench.workflow.unpacking import unpack

TOOL = "golf improve"  # the author of what it stores
_LETTER = re.compile(rb"(?<![A-Za-z_])[A-Za-z_](?![A-Za-z_])")


@dataclass(frozen=True)
class Start:
    entry: Entry  # that it is, was, or came from
    source: bytes
    follows: str  # the credit for a result
    technique: str

    @functools.cached_property
    def id(self) -> str:
        return source_id(self.source, self.entry.python)

    @functools.cached_property
    def shape(self) -> tuple[str, bytes]:
        """The same for two sources that differ only in their one-letter names."""
        numbers: dict[bytes, bytes] = {}
        numbered = _LETTER.sub(
            lambda letter: numbers.setdefault(letter[0], b"\0%d" % len(numbers)), self.source
        )
        return self.entry.python, numbered

    @property
    def plain(self) -> bytes:
        """Unpacked, if it is packed."""
        try:
            return unpack(self.source)
        except InputError:
            return self.source

    @property
    def candidate(self) -> Candidate:
        exact = tidy.forms(self.source)[0][0] != self.source
        return Candidate(self.entry, self.source, exact, draft=True)

    def size(self, unit: str) -> int:
        return score(self.source, unit)


def _start(entry: Entry, source: bytes, credit: Credit | None) -> Start:
    if credit and credit.author == TOOL:
        return Start(entry, source, credit.follows, credit.technique)
    by = f" by {credit.author}" if credit else ""
    follows = f"{entry.name} ({len(source):,} bytes{by})"
    return Start(entry, source, follows, credit.technique if credit else "")


def files(histories: Histories, problem: str) -> Iterator[Start]:
    """What each Python entry's file holds."""
    for each in histories.candidates([problem]):
        if not each.entry.python:
            continue
        source = each.data if each.exact else tidy.forms(each.data)[0][0]
        credits = [old.credit for old in histories.of(each.entry) if old.source == source]
        yield _start(each.entry, source, credits[-1] if credits else None)


def versions(histories: Histories, problem: str) -> Iterator[Start]:
    """Every accepted version in Python, also of entries that were deleted."""
    for entry in (each for each in histories.entries(problem) if each.python):
        yield from (_start(entry, each.source, each.credit) for each in histories.of(entry))
