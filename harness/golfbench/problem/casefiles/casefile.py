"""What every reader returns, and the limits that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.values import MAX_DEPTH
from golfbench.problem.case import Case

MAX_BYTES = 64 << 20
MAX_CASES = 1_000_000

PROGRAM = {"io": "stdin", "compare": "text"}
# Columns and keys that are written for people.
REMARKS = frozenset(
    {"remark", "remarks", "comment", "comments", "notes", "description", "explanation"}
)


@dataclass(frozen=True)
class CaseFile:
    format: str
    cases: list[Case]
    locate: Callable[[int], str]
    """Where the case of that index is written, such as "line 3"."""
    implied: dict[str, Any] = field(default_factory=dict)
    """The keywords of `Problem` that the format implies."""
    notes: list[str] = field(default_factory=list)
    """What was left out or could have been read another way."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The bytes that were read, by path within the folder. A single file has the path ""."""


def limit_count(number: int, noun: str, origin: str) -> None:
    if number > MAX_CASES:
        raise InputError(f"{origin}: more than the limit of {MAX_CASES:,} {noun}")


def too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        holders = [each for each in level if isinstance(each, list | tuple | dict)]
        if not holders:
            return False
        level = [part for h in holders for part in (h.values() if isinstance(h, dict) else h)]
    return True
