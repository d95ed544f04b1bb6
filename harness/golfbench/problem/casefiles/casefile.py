"""What every reader returns, and the limits that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base.decoding import EncodingError, decode_as
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.base.values import MAX_DEPTH
from golfbench.problem.case import Case
from golfbench.problem.migration import add_missing_byte_order_mark

MAX_BYTES = 64 << 20
MAX_CASES = 1_000_000

PROGRAM = {"io": "stdin", "compare": "text"}
# The names of columns and keys that hold comments, not data.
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
    """Notes for the user: what was left out, or could have been read another way."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The bytes to store, by path within the folder. A single file has the path "."."""
    as_json: bool = False
    """Store the cases as JSON instead, so that the problem does not depend on their reader."""
    caveat: str = ""
    """Why these cases are too few to trust a pass. With one, there may be no cases at all."""
    training: int = 0
    """How many of the first cases an ARC task gives as its training pairs."""
    site: str | None = None
    """The rules of the site that this format belongs to."""


@dataclass
class TextReader:
    """Reads the files of one problem's cases, and keeps their bytes for `golf new` to store."""

    encoding: str | None
    stored: bool
    files: dict[Path, bytes] = field(default_factory=dict)
    not_unicode: list[Path] = field(default_factory=list)

    def read(self, path: Path, data: bytes | None = None) -> str:
        """`data` is the content, if it did not come from a file."""
        if data is None:
            data = read_limited(path, MAX_BYTES)
        if self.stored:
            return decode_as(add_missing_byte_order_mark(data), path).text
        try:
            text, encoding = decode_as(data, path, self.encoding)
        except EncodingError as error:
            remedy = "name its encoding with --encoding, such as utf-16-le or cp1251"
            raise InputError(f"{error}, or {remedy}") from None
        if encoding == "windows-1252":
            self.not_unicode.append(path)
        # Nothing records a named encoding, so such a file is stored as UTF-8.
        self.files[path] = text.encode() if self.encoding else data
        return text


def with_newline(text: str) -> str:
    return text if text.endswith("\n") or not text else text + "\n"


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
