"""The records in `versions/` and `renames/`.

A version has its entry's `name`, `language` and `python`, `step`, `date`, `source` (one character a
byte), `author`, `technique`, `found_by`, `origin`, `follows`, `differs`, and `parents`: the ids of
the versions that it replaced. It is first written as `.pending`, which counts only if the entry's
file holds its source. So a killed `submit` leaves the old entry or the new one.

A rename has the entry's fields, `step`, `date`, and the ids of the `versions` that now belong to
that entry, as do those that replace them. The last rename by `step`, then `date`, holds.
"""

import contextlib
import dataclasses
import datetime
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base import dialects
from golfbench.base.errors import JudgeError
from golfbench.base.events import warn
from golfbench.base.files import TEMPORARY, digest, locked, write_atomic
from golfbench.problem import migration
from golfbench.run.languages import FILE as LANGUAGES_FILE
from golfbench.store import lineage, records
from golfbench.store.lineage import Credit as Credit
from golfbench.store.lineage import Rename
from golfbench.store.lineage import Version as Version
from golfbench.store.workspace import Entry, Workspace

_PENDING = ".pending"
_CREDIT = ("author", "technique", "found_by", "origin", "follows", "differs")


@dataclass(frozen=True)
class ProblemHistory:
    versions: dict[Entry, list[Version]]  # oldest first, except that the accepted one is last
    moved: dict[Entry, Entry]  # renames that the files show, and no record yet


def _parse_entry(problem: str, record: dict[str, Any]) -> Entry:
    record = migration.with_language(record)
    name, language, python = records.typed(record, name=str, language=str, python=str).values()
    if Path(name).name != name:
        raise ValueError("it names a place outside its problem")
    return Entry(problem, name, dialects.joined(language, python))


def _parse_ids(record: dict[str, Any], name: str) -> tuple[str, ...]:
    return tuple(map(str, records.typed(record, **{name: list})[name]))


def _parse_version(problem: str, record: dict[str, Any]) -> Version:
    credit = Credit(**records.typed(record, **dict.fromkeys(_CREDIT, str)))
    source, date, step = records.typed(record, source=str, date=str, step=int).values()
    parents = _parse_ids(record, "parents")
    entry = _parse_entry(problem, record)
    return Version(entry, source.encode("latin-1"), credit, date, step, parents=parents)


def _read(workspace: Workspace, problem: str, *suffixes: str) -> dict[Path, Version]:
    place = records.folder(workspace, problem, "versions")
    loaded = {path: each for end in suffixes for path, each in records.load(place, end).items()}
    by_id = {path.stem: record for path, record in loaded.items()}
    found = records.parse_all(
        loaded, lambda record: _parse_version(problem, migration.upgrade_version(record, by_id))
    )
    # Without its record, a language's files cannot be found. Its versions return with the record.
    lost = {each.entry.language for each in found.values()} - workspace.languages.by_name.keys()
    for name in sorted(lost):
        warn(
            f"{problem} has entries in {name}, which are left out: {LANGUAGES_FILE} has no [{name}]"
        )
    return {
        path: dataclasses.replace(version, id=path.stem)
        for path, version in found.items()
        if version.entry.language not in lost
    }


def _renames(workspace: Workspace, problem: str) -> list[Rename]:
    def parse(record: dict[str, Any]) -> Rename:
        step, date = records.typed(record, step=int, date=str).values()
        return Rename(step, date, _parse_entry(problem, record), _parse_ids(record, "versions"))

    return list(records.read(records.folder(workspace, problem, "renames"), parse).values())


def read(workspace: Workspace, problem: str) -> ProblemHistory:
    # Pending records first, so that one which another command renames meanwhile is not missed.
    versions = {
        version
        for path, version in _read(workspace, problem, _PENDING, ".json").items()
        if path.suffix != _PENDING or workspace.read(version.entry) == version.source
    }
    renames = _renames(workspace, problem)
    found = lineage.by_entry(versions, renames)
    if moved := lineage.moves(workspace, found):
        found = lineage.by_entry(versions, renames + _new_renames(renames, found, moved))
    ordered = {entry: lineage.accepted_last(workspace, entry, found[entry]) for entry in found}
    return ProblemHistory(ordered, moved)


def histories(workspace: Workspace, problem: str) -> dict[Entry, list[Version]]:
    """Each entry's versions, oldest first, except that the accepted one is last."""
    return read(workspace, problem).versions


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")


def _new_renames(
    earlier: list[Rename], versions: Mapping[Entry, list[Version]], moved: Mapping[Entry, Entry]
) -> list[Rename]:
    """Rename records for `moved`.

    `versions` may list an entry under its old name or its new one.
    """
    step = 1 + max((each.step for each in earlier), default=0)
    return [
        Rename(step, _now(), new, tuple(each.id for each in versions.get(old) or versions[new]))
        for old, new in moved.items()
    ]


def record_renames(workspace: Workspace, problem: str, known: ProblemHistory) -> None:
    """Make the history stay with the moved files when they change. Call it within `writing`."""
    for rename in _new_renames(_renames(workspace, problem), known.versions, known.moved):
        fields = {
            "name": rename.entry.name,
            **dialects.fields(rename.entry.dialect),
            "step": rename.step,
            "date": rename.date,
            "versions": rename.versions,
        }
        records.write(records.folder(workspace, problem, "renames"), fields)


@contextlib.contextmanager
def writing(workspace: Workspace) -> Iterator[None]:
    """Lock the workspace for writing. First finish or undo what a killed writer left."""
    with locked(workspace.solutions):
        with contextlib.suppress(OSError):
            for left in {path.parents[2] for path in workspace.solutions.glob("*/*/*/*.pending")}:
                for path, version in _read(workspace, left.name, _PENDING).items():
                    _settle(workspace, path, version)
            for pattern in (".*", "solutions/*/*/.*", "solutions/*/records/versions/.*"):
                for path in workspace.root.glob(pattern + TEMPORARY):
                    path.unlink()
        yield


def _settle(workspace: Workspace, pending: Path, version: Version) -> None:
    if workspace.read(version.entry) == version.source:
        pending.replace(pending.with_suffix(".json"))
    else:
        pending.unlink()


def accept(
    workspace: Workspace,
    entry: Entry,
    source: bytes,
    credit: Credit,
    *,
    store: bool,
    leaving: Collection[Version] = (),
    date: str = "",
) -> Version:
    """Add a version and, with `store`, make it the entry's file. Call it within `writing`.

    It replaces every tip of the entry's history but those in `leaving`. The two files change as
    one: the record is first written as pending, and a pending record counts exactly when the
    entry's file holds its source.
    """
    known = read(workspace, entry.problem)
    record_renames(workspace, entry.problem, known)
    earlier, left = known.versions.get(entry, []), {each.id for each in leaving}
    parents = tuple(each.id for each in lineage.tips(earlier) if each.id not in left)
    step, date = 1 + max((each.step for each in earlier), default=0), date or _now()
    fields = {
        "name": entry.name,
        **dialects.fields(entry.dialect),
        "step": step,
        "parents": parents,
        "date": date,
        **vars(credit),
        "source": source.decode("latin-1"),
    }
    place = records.folder(workspace, entry.problem, "versions")
    pending = records.write(place, fields, _PENDING if store else ".json")
    version = Version(entry, source, credit, date, step, pending.stem, parents)
    if not store:
        return version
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
