"""A problem's drafts in `.golf/workbench/PROBLEM/`. Each file has `"format": 1`.

`draft.json` is the editor's text, and `aside/` has every replaced text. `shortest.json` is the
shortest Python that passed, and `shortest-LANGUAGE.json` the same for another language.
`found/RUN-TOOL.json` is one run of a tool. A damaged file gains `.damaged`.
"""

import contextlib
import dataclasses
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.files import digest, write_atomic

FORMAT = 1
TOOLS = ("shorten", "fill", "pack", "search")
_LISTED = 50  # how many set-aside texts are listed; all of them stay on disk
_LISTED_RUNS = 5  # how many runs of each tool are listed

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class SavedDraft:
    """The fields of `draft.json`, `shortest.json` and each file in `aside/`."""

    text: str = ""  # U+DC80 to U+DCFF stand for the raw bytes 0x80 to 0xFF
    python: str = ""  # the version; empty until it is chosen, and for another language
    language: str = ""  # empty or absent until it is chosen; a draft with a `python` is Python
    name: str = ""  # of the entry that it would be submitted as
    entry: str = ""  # the one that it was opened from
    entry_text: str = ""  # what that entry's file held then
    stamp: str = ""  # TAB.EDIT: the page that wrote it, and which of its edits this is
    note: str = ""  # why it was set aside, or the digest of the problem that it passed
    date: str = ""

    @staticmethod
    def of(text: str, dialect: str, **more: str) -> "SavedDraft":
        return SavedDraft(text, **dialects.fields(dialect), **more)

    @property
    def dialect(self) -> str:
        return self.python or self.language

    @property
    def for_page(self) -> dict[str, str]:
        own = ("text", "dialect", "name", "entry", "entry_text", "stamp")
        return {name: getattr(self, name) for name in own}

    @property
    def tab(self) -> str:
        return self.stamp.partition(".")[0]


@dataclass(frozen=True)
class FoundStep:
    """One of the `steps` in a file of `found/`."""

    after: str  # a whole source; from search, an expression
    before: str = ""
    trick: str = ""
    plain: str = ""  # what a packed source unpacks to
    unit: str = "bytes"
    caveat: str = ""


@dataclass
class Found:
    """The steps of one run of a tool, in the order in which it found them."""

    run: str  # when it started, in nanoseconds
    tool: str
    python: str
    date: str
    steps: list[FoundStep]


def _texts(kind: Any, fields: Any, but: str = "") -> Any:
    """Those of the fields that the dataclass has. All must be text."""
    known = {each.name: fields[each.name] for each in dataclasses.fields(kind) if each.name != but}
    if not all(isinstance(value, str) for value in known.values()):
        raise TypeError
    return known


def _draft(fields: Any) -> SavedDraft:
    return SavedDraft(**_texts(SavedDraft, {"language": ""} | fields))


def _found(fields: Any) -> Found:
    steps = [FoundStep(**_texts(FoundStep, each)) for each in fields["steps"]]
    return Found(**_texts(Found, fields, but="steps"), steps=steps)


class DraftFiles:
    """One problem's draft files. Nothing is cached, so two servers can share a workspace."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn

    def current(self) -> SavedDraft:
        return self._read(self._folder / "draft.json", _draft) or SavedDraft()

    def save(self, draft: SavedDraft) -> None:
        self._write(self._folder / "draft.json", draft)

    def set_aside(self, draft: SavedDraft, why: str) -> bool:
        """Keep a text that is about to be replaced, unless there is nothing in it to lose."""
        if not draft.text.strip() or draft.text == draft.entry_text:
            return False
        kept = dataclasses.replace(draft, note=why, date=time.strftime("%Y-%m-%d %H:%M:%S"))
        self._write(self._folder / "aside" / f"{digest(draft.text)}.json", kept)
        return True

    def aside(self) -> list[SavedDraft]:
        """The latest, newest first."""
        paths = sorted(self._folder.glob("aside/*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [draft for path in paths[:_LISTED] if (draft := self._read(path, _draft))]

    def shortest(self, language: str) -> SavedDraft | None:
        """The shortest text in a language that has passed here. It may not pass today."""
        return self._read(self._shortest_path(language), _draft)

    def every_shortest(self) -> list[SavedDraft]:
        paths = sorted(self._folder.glob("shortest*.json"))
        return [draft for path in paths if (draft := self._read(path, _draft))]

    def keep_shortest(self, language: str, draft: SavedDraft | None) -> None:
        if draft:
            self._write(self._shortest_path(language), draft)
        else:
            self._shortest_path(language).unlink(missing_ok=True)

    def _shortest_path(self, language: str) -> Path:
        is_default = language == dialects.DEFAULT_LANGUAGE
        return self._folder / ("shortest.json" if is_default else f"shortest-{language}.json")

    def found(self) -> list[Found]:
        """Each tool's latest runs that found something, oldest first."""
        latest = (sorted(self._folder.glob(f"found/*-{t}.json"))[-_LISTED_RUNS:] for t in TOOLS)
        paths = sorted(path for its in latest for path in its)
        return [found for path in paths if (found := self._read(path, _found))]

    def keep_found(self, found: Found) -> None:
        path = self._folder / "found" / f"{found.run}-{found.tool}.json"
        if found.steps:
            self._write(path, found)
        elif path.exists():
            path.unlink()

    def _write(self, path: Path, value: SavedDraft | Found) -> None:
        text = json.dumps({"format": FORMAT, **vars(value)}, indent=1, default=vars)
        write_atomic(path, text.encode(), durable=False)

    def _read(self, path: Path, parse: Callable[[Any], Stored]) -> Stored | None:
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            fields = json.loads(data)
            if fields["format"] > FORMAT:
                cause = f"it has format {fields['format']}, from a newer golfbench; upgrade"
                raise InputError(f"{path}: {cause}")
            return parse(fields)
        copy = path.replace(path.with_suffix(f".{digest(data)[:8]}.damaged"))
        self._warn(f"{path} is damaged; it is kept as {copy.name}")
        return None
