"""What every reader returns, and the limits that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base.decoding import DecodedText, decode
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.problem.case import Case

MAX_BYTES = 64 << 20
MAX_CASES = 1_000_000

PROGRAM = {"io": "stdin", "compare": "text"}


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
    defaults: dict[str, Any] = field(default_factory=dict)
    """Keywords that `golf new` writes into the problem, and that loading does not imply."""
    site: str | None = None
    """The rules of the site that this format belongs to."""
    prose: dict[int, str] = field(default_factory=dict)
    """The lines of a pasted text that are no part of a case, by their numbers."""


@dataclass
class TextReader:
    """Reads the files of one problem's cases, and keeps them as UTF-8 for `golf new` to store."""

    decode: Callable[[bytes, Path], DecodedText] = lambda data, _: decode(data)
    files: dict[Path, bytes] = field(default_factory=dict)
    not_unicode: list[tuple[Path, str]] = field(default_factory=list)  # with the encoding taken

    def read(self, path: Path, data: bytes | None = None) -> str:
        """`data` is the content, if it did not come from a file."""
        text, encoding = self.decode(read_limited(path, MAX_BYTES) if data is None else data, path)
        if "\0" in text:
            cause = "it has NULs, as a spreadsheet or UTF-16 with no byte order mark has"
            remedy = "save it as CSV in UTF-8, or give --encoding utf-16-le or utf-16-be"
            raise InputError(f"{path}: {cause}; {remedy}")
        if not encoding.startswith("utf"):
            self.not_unicode.append((path, encoding))
        self.files[path] = text.encode(errors="backslashreplace")
        return text


def with_newline(text: str) -> str:
    return text if text.endswith("\n") or not text else text + "\n"


def limit_count(number: int, noun: str, origin: str) -> None:
    if number > MAX_CASES:
        raise InputError(f"{origin}: more than the limit of {MAX_CASES:,} {noun}")
