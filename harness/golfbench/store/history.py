"""Accepted versions of entries."""

import contextlib
import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base.errors import JudgeError
from golfbench.base.files import TEMPORARY, digest, locked, write_atomic
from golfbench.store import records
from golfbench.store.workspace import LANGUAGE_FOLDER, Entry, Workspace

_PENDING = ".pending"
_TEXTS = ("name", "python", "source", "author", "date", "technique", "found_by", "origin")


@dataclass(frozen=True)
class Credit:
    author: str
    technique: str = ""
    found_by: str = ""  # the tool that found it, if one did
    origin: str = ""  # where it was published


@dataclass(frozen=True)
class Version:
    entry: Entry
    source: bytes
    credit: Credit
    date: str
    step: int  # one more than the version it followed; dates come from many clocks


def _parse(problem: str, record: dict[str, Any]) -> Version:
    fields = records.typed(record, step=int, **dict.fromkeys(_TEXTS, str))
    entry = Entry(problem, fields.pop("name"), fields.pop("python"))
    if Path(entry.name).name != entry.name or not LANGUAGE_FOLDER.fullmatch(
        f"python{entry.python}"
    ):
        raise ValueError("it names a place outside its problem")
    source, date, step = fields.pop("source"), fields.pop("date"), fields.pop("step")
    return Version(entry, source.encode("latin-1"), Credit(**fields), date, step)


def _read(workspace: Workspace, problem: str, suffix: str) -> dict[Path, Version]:
    place = records.folder(workspace, problem, "versions")
    return records.read(place, lambda record: _parse(problem, record), suffix)


def histories(workspace: Workspace, problem: str) -> dict[Entry, list[Version]]:
    """Each entry's versions, oldest first."""
    pending = _read(workspace, problem, _PENDING).values()
    versions = {version for version in pending if workspace.read(version.entry) == version.source}
    versions.update(_read(workspace, problem, ".json").values())
    found: dict[Entry, list[Version]] = {}
    for version in sorted(versions, key=lambda each: (each.step, each.date, each.source)):
        found.setdefault(version.entry, []).append(version)
    return found


@contextlib.contextmanager
def writing(workspace: Workspace) -> Iterator[None]:
    """Be the only writer, and first finish or undo what a killed one left."""
    with locked(workspace.solutions):
        with contextlib.suppress(OSError):
            for left in {path.parents[2] for path in workspace.solutions.glob("*/*/*/*.pending")}:
                for path, version in _read(workspace, left.name, _PENDING).items():
                    _settle(workspace, path, version)
            for pattern in (".*", "solutions/*/python*/.*", "solutions/*/records/versions/.*"):
                for path in workspace.root.glob(pattern + TEMPORARY):
                    path.unlink()
        yield


def _settle(workspace: Workspace, pending: Path, version: Version) -> None:
    if workspace.read(version.entry) == version.source:
        pending.replace(pending.with_suffix(".json"))
    else:
        pending.unlink()


def accept(
    workspace: Workspace, entry: Entry, source: bytes, credit: Credit, *, store: bool
) -> Version:
    """Add a version and, with `store`, make it the entry's file. Call it within `writing`.

    The two files change as one: the record is first written as pending, and a pending record
    counts exactly when the entry's file holds its source.
    """
    history = histories(workspace, entry.problem).get(entry, [])
    date = datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")
    version = Version(entry, source, credit, date, history[-1].step + 1 if history else 1)
    fields = {
        "name": entry.name,
        "python": entry.python,
        "step": version.step,
        "date": date,
        **vars(credit),
        "source": source.decode("latin-1"),
    }
    place = records.folder(workspace, entry.problem, "versions")
    if not store:
        records.write(place, fields)
        return version
    pending = records.write(place, fields, _PENDING)
    try:
        write_atomic(workspace.path(entry), source)
    finally:
        try:
            _settle(workspace, pending, version)
        except OSError as error:
            raise JudgeError(f"cannot write {pending}: {error.strerror}") from None
    return version


def put_back(workspace: Workspace, version: Version) -> None:
    """Undo whatever was done to the file since this version was accepted."""
    write_atomic(workspace.path(version.entry), version.source)


def set_aside(workspace: Workspace, file: Path, data: bytes) -> Path:
    """Keep bytes that are about to be overwritten and are in no record."""
    path = workspace.cache.folder / "displaced" / f"{file.stem}-{digest(data)[:8]}{file.suffix}"
    write_atomic(path, data)
    return path
