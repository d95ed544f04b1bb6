"""The verbs that store entries and read their history: submit, restore and log."""

import contextlib
import dataclasses
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result, Source
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import info
from golfbench.base.files import write_out
from golfbench.base.text import source_text
from golfbench.board import publish
from golfbench.judge.verdict import score
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry, Workspace, check_name
from golfbench.workflow import problems, ranking, status, submitting, targets
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.status import Histories

__all__ = ["log", "restore", "save", "submit", "version"]


@dataclass(frozen=True, kw_only=True)
class SubmitResult(Result):
    outcome: str  # stored, unchanged or refused
    saved: int | None = None
    rank: int | None = None
    displaced: Path | None = field(default=None, repr=False)  # a copy of an overwritten edit


@verb
def submit(
    files: Iterable[StrPath],
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    name: str | None = None,
    author: str | None = None,
    technique: str = "",
    found_by: str = "",
    force: bool = False,
    deep: bool = False,
    exact: bool = False,
) -> list[SubmitResult]:
    """Judge files, store those that pass, and re-rank."""
    home = Workspace.containing(Path(workspace))
    histories, candidates = Histories(home), {}
    for file in targets.expand(home, files):
        own_name = check_name(file.stem if name is None else name, "an entry")
        candidate = targets.candidate_for(histories, file, problem, python, exact, own_name)
        if candidate.entry in candidates:
            raise InputError(f"{file}: another of the files would also be {candidate.entry}")
        candidates[candidate.entry] = dataclasses.replace(candidate, draft=False)
    judged = Judge(home).admit(list(candidates.values()), deep)
    return store(home, judged, Credit(author or status.author(home), technique, found_by), force)


def store(
    workspace: Workspace, judged: Sequence[Judgement], credit: Credit, force: bool = False
) -> list[SubmitResult]:
    tables = []
    with history.writing(workspace):
        receipts = [submitting.submit(workspace, result, credit, force) for result in judged]
        try:
            if any(receipt.outcome != "refused" for receipt in receipts):
                tables = ranking.rank(Judge(workspace))
                publish.publish(workspace, tables)
        except GolfError as error:
            raise JudgeError(f"stored, but leaderboard.md is not updated: {error}") from None
    ranks = {row.status.result.entry: row.rank for table in tables for row in table.rows}
    return [_submitted(receipt, ranks) for receipt in receipts]


def _submitted(receipt: submitting.Receipt, ranks: dict[Entry, int]) -> SubmitResult:
    result, refused = receipt.status.result, receipt.outcome == "refused"
    longer = f"Refused: longer than the stored {receipt.before} {result.info.unit}."
    return SubmitResult.of(
        receipt.status,
        outcome=receipt.outcome,
        saved=None if receipt.before is None else receipt.before - result.score,
        rank=None if refused else ranks.get(result.entry),
        displaced=receipt.displaced,
        message=f"{longer} --force accepts it." if refused and result.verdict.passed else "",
    )


@verb
def restore(
    entry: str,
    number: int | None = None,
    *,
    workspace: StrPath = ".",
    length: int | None = None,
    python: str | None = None,
) -> SubmitResult:
    """Judge a version, chosen as by `version`, and make it the entry again."""
    home = Workspace.containing(Path(workspace))
    chosen = targets.version_named(Histories(home), entry, number, length, python)
    judged = Judge(home).check([Candidate(chosen.entry, chosen.source, exact=True)])
    return store(home, judged, chosen.credit, force=True)[0]


@verb
def version(
    entry: str,
    number: int | None = None,
    *,
    workspace: StrPath = ".",
    length: int | None = None,
    python: str | None = None,
) -> bytes:
    """The source of an entry's latest version that has this number and this length in bytes."""
    histories = Histories(Workspace.containing(Path(workspace)))
    return targets.version_named(histories, entry, number, length, python).source


@dataclass(frozen=True, kw_only=True)
class LogRow(Data):
    problem: str
    name: str
    python: str
    author: str
    technique: str
    found_by: str
    origin: str
    version: int
    date: str
    bytes: int
    chars: int
    source: Source = field(repr=False)
    unit: str = field(repr=False)
    deleted: bool = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"source": source_text(self.source)}


@verb
def log(target: str = "", *, workspace: StrPath = ".", python: str | None = None) -> list[LogRow]:
    """The accepted versions of all entries, of a PROBLEM's, or of PROBLEM/NAME."""
    home = Workspace.containing(Path(workspace))
    histories, rows = Histories(home), []
    for entry in filter(histories.of, targets.entries_named(histories, target, python)):
        try:
            unit = problems.info(home, entry.problem).unit
        except JudgeError:
            unit = "bytes"  # the history can be read while its problem is broken
        common = {**vars(entry), "unit": unit, "deleted": not home.path(entry).exists()}
        for number, each in enumerate(histories.of(entry), 1):
            own = {name: score(each.source, name) for name in ("bytes", "chars")}
            fields: dict[str, Any] = common | own | vars(each.credit)
            rows.append(LogRow(version=number, date=each.date, source=each.source, **fields))
    return rows


@verb
def save(source: bytes, path: StrPath) -> None:
    """Write a file. If it is an entry with an edit that is in no record, keep a copy of that."""
    write(source, path)


def write(source: bytes, path: StrPath) -> None:
    """As `save`, but also after a cancel, when a tool has its best result to write."""
    place = Path(os.path.realpath(path))
    with contextlib.suppress(InputError):  # it is in no workspace
        workspace = Workspace.containing(next(filter(Path.is_dir, place.parents)))
        entry = workspace.entry_at(place)
        data = entry and workspace.read(entry)
        if entry and data and all(each.source != data for each in Histories(workspace).of(entry)):
            copy = history.set_aside(workspace, Path(path), data)
            info(f"The unaccepted edit that was in {path} is kept in {copy}")
    write_out(Path(path), source)
