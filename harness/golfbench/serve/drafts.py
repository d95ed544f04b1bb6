"""A problem's draft on disk, and the texts that it replaced. See docs/formats.md."""

import contextlib
import dataclasses
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from golfbench.base.errors import InputError
from golfbench.base.files import digest, write_atomic

FORMAT = 1
_LISTED = 20  # of the texts that were set aside; all of them stay on disk


@dataclass(frozen=True)
class Draft:
    text: str = ""
    python: str = ""  # empty until it is chosen
    name: str = ""  # of the entry that it would be submitted as
    entry: str = ""  # the one that it was opened from
    entry_text: str = ""  # what that entry's file held then
    stamp: str = ""  # TAB.EDIT: the page that wrote it, and which of its edits this is
    note: str = ""  # why it was set aside, or the digest of the problem that it passed
    date: str = ""

    @property
    def tab(self) -> str:
        return self.stamp.partition(".")[0]


class Drafts:
    """The files are the only copy, so two servers on one workspace overwrite nothing either."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn

    def current(self) -> Draft:
        return self._read(self._folder / "draft.json") or Draft()

    def save(self, draft: Draft) -> None:
        self._write(self._folder / "draft.json", draft)

    def set_aside(self, draft: Draft, why: str) -> bool:
        """Keep a text that is about to be replaced, unless there is nothing in it to lose."""
        if not draft.text.strip() or draft.text == draft.entry_text:
            return False
        kept = dataclasses.replace(draft, note=why, date=time.strftime("%Y-%m-%d %H:%M:%S"))
        self._write(self._folder / "aside" / f"{digest(draft.text)}.json", kept)
        return True

    def aside(self) -> list[Draft]:
        """The latest, newest first."""
        paths = sorted(self._folder.glob("aside/*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return list(filter(None, map(self._read, paths[:_LISTED])))

    def shortest(self) -> Draft | None:
        """The shortest text that has passed here. It may not pass today."""
        return self._read(self._folder / "shortest.json")

    def keep_shortest(self, draft: Draft | None) -> None:
        if draft:
            self._write(self._folder / "shortest.json", draft)
        else:
            (self._folder / "shortest.json").unlink(missing_ok=True)

    def _write(self, path: Path, draft: Draft) -> None:
        text = json.dumps({"format": FORMAT, **vars(draft)}, indent=1)
        write_atomic(path, text.encode(), durable=False)

    def _read(self, path: Path) -> Draft | None:
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            fields = json.loads(data)
            if fields["format"] > FORMAT:
                cause = f"it has format {fields['format']}, from a newer golfbench; upgrade"
                raise InputError(f"{path}: {cause}")
            known = {each.name: fields[each.name] for each in dataclasses.fields(Draft)}
            if all(isinstance(value, str) for value in known.values()):
                return Draft(**known)
        copy = path.replace(path.with_suffix(f".{digest(data)[:8]}.damaged"))
        self._warn(f"{path} is damaged; it is kept as {copy.name}")
        return None
