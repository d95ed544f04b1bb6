"""The verbs that store entries and read their history: submit, restore and log."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result, Source
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import info
from golfbench.base.text import source_text
from golfbench.board import publish
from golfbench.judge.verdict import score
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry, Workspace, check_name, entry_name
from golfbench.workflow import (
    asking,
    batches,
    git,
    output,
    problems,
    ranking,
    submitting,
    targets,
    teams,
)
from golfbench.workflow.batches import Offer
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.status import Histories, unit_of

__all__ = ["log", "restore", "save", "submit", "version"]


@dataclass(frozen=True, kw_only=True)
class SubmitResult(Result):
    outcome: str  # stored, unchanged or refused
    saved: int | None = None  # the length saved; null for a new entry
    rank: int | None = None  # among all languages
    language_rank: int | None = None  # among the entries in its language
    ranked: str = field(default="", repr=False)  # both in a sentence; empty if it has none
    displaced: Path | None = field(default=None, repr=False)  # a copy of an overwritten edit
    remark: str = field(default="", repr=False)  # the part of `message` that is about storing


class Submission(list[SubmitResult]):
    """A result for each file that was judged. `skipped` has the others, each with the cause."""

    def __init__(self, results: Iterable[SubmitResult], skipped: dict[Path, str]) -> None:
        super().__init__(results)
        self.skipped = skipped


@verb
def submit(
    files: Iterable[StrPath],
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    name: str | None = None,
    author: str | None = None,
    technique: str = "",
    found_by: str = "",
    follows: str = "",
    force: bool = False,
    deep: bool = False,
    exact: bool = False,
    regardless: bool = False,
) -> Submission:
    """Judge files, store those that pass, and re-rank. Only `name` can replace another author's."""
    home = Workspace.containing(Path(workspace))
    author = (author or "").strip() or git.author(home)
    histories, offers, faults = Histories(home), dict[Path, Offer](), dict[Path, GolfError]()
    taken, asked = set[Entry](), asking.resolved(home.languages, asking.asked(python, language))
    for file, in_folder in targets.in_folders(home, files, asked).items():
        try:
            record = asking.language_for(home.languages, file, asked)
            own_name = entry_name(name, record.suffix) if name is not None else file.stem
            if name is None and not home.entry_at(file):
                answers = home.require_problem(problem or targets.problem_for(home, file))
                own_name = check_name(targets.name_for(file, answers), "an entry")
                own_name = teams.name_for(histories, answers, own_name, author, record.name)
            candidate = targets.candidate_for(histories, file, problem, asked, exact, own_name)
        except GolfError as error:
            if not in_folder:
                raise
            faults[file] = error
            continue
        if candidate.entry in taken and name is not None:
            raise InputError(f"{file}: another of the files would also be {candidate.entry}")
        taken.add(candidate.entry)
        offers[file] = Offer(dataclasses.replace(candidate, draft=False), resumable=in_folder)
    given = list(offers)
    if _longest_goes_first(home, taken, len(offers)):
        offers = dict(sorted(offers.items(), key=lambda each: -len(each[1].candidate.data)))
    credit, receipts = Credit(author, technique, found_by, follows=follows), []
    options = {"force": force, "deep": deep, "regardless": regardless, "named": bool(name)}
    outcomes = batches.submit_all(home, list(offers.values()), credit, **options)
    by_file = dict(zip(offers, outcomes, strict=True))
    for file in given:
        if isinstance(outcome := by_file[file], GolfError):
            faults[file] = outcome
        else:
            receipts.append(outcome)
    if faults and not receipts:
        raise next(iter(faults.values()))
    causes = {file: str(error).removeprefix(f"{file}: ") for file, error in faults.items()}
    for file, cause in causes.items():
        info(f"skipped {file}: {cause}")
    return Submission(rerank(home, receipts), causes)


def _longest_goes_first(home: Workspace, entries: set[Entry], files: int) -> bool:
    """So that an entry's history gets both of two files, and a first reference is the plainest."""
    shared = Counter(each.problem for each in entries)
    new = (
        name for name, count in shared.items() if count > 1 and not history.histories(home, name)
    )
    return len(entries) < files or any(problems.info(home, name).inferred for name in new)


def store(
    workspace: Workspace, judged: Sequence[Judgement], credit: Credit, force: bool = False
) -> list[SubmitResult]:
    with history.writing(workspace):
        receipts = [
            submitting.submit(workspace, result, credit, force, named=True) for result in judged
        ]
    return rerank(workspace, receipts)


def rerank(workspace: Workspace, receipts: Sequence[submitting.Receipt]) -> list[SubmitResult]:
    """Update the leaderboard after storing, and give each receipt its rank."""
    tables = []
    if any(receipt.outcome != "refused" for receipt in receipts):
        try:
            with history.writing(workspace):
                tables = ranking.rank(Judge(workspace))
                publish.publish(workspace, tables)
        except GolfError as error:
            raise JudgeError(f"stored, but leaderboard.md is not updated: {error}") from None
    by_problem = {table.info.name: table for table in tables}
    return [submitted(each, by_problem.get(each.status.result.entry.problem)) for each in receipts]


def submitted(receipt: submitting.Receipt, table: ranking.Ranking | None) -> SubmitResult:
    """The score and the rank are in the unit that the entry is golfed for."""
    status, rank, language_rank, ranked = receipt.status, None, None, ""
    if table and receipt.outcome != "refused":
        entry = status.result.entry
        shorter = [row.language for row in table.rows if row.length(status.unit) < status.length]
        if any(row.status.result.entry == entry for row in table.rows):
            rank, language_rank = 1 + len(shorter), 1 + shorter.count(entry.language)
            ranked = f"Rank {rank}."
            if table.mixed:
                title = table.info.languages.title(entry.language)
                ranked = f"Rank {language_rank} in {title}, and {rank} overall."
    result = SubmitResult.of(
        status,
        outcome=receipt.outcome,
        saved=None if receipt.before is None else receipt.before - status.length,
        rank=rank,
        language_rank=language_rank,
        ranked=ranked,
        displaced=receipt.displaced,
        message=receipt.message,
        remark=receipt.message,
    )
    return dataclasses.replace(result, score=status.length, unit=status.unit)


@verb
def restore(
    entry: str,
    number: int | None = None,
    *,
    workspace: StrPath = ".",
    length: int | None = None,
    python: str | None = None,
    language: str | None = None,
) -> SubmitResult:
    """Judge a version, chosen as by `version`, and make it the entry again."""
    home = Workspace.containing(Path(workspace))
    asked = asking.asked(python, language)
    chosen = targets.version_named(Histories(home), entry, number, length, asked)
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
    language: str | None = None,
) -> bytes:
    """The source of an entry's latest version that has this number and this length in bytes."""
    histories = Histories(Workspace.containing(Path(workspace)))
    asked = asking.asked(python, language)
    return targets.version_named(histories, entry, number, length, asked).source


@dataclass(frozen=True, kw_only=True)
class LogRow(Data):
    problem: str
    name: str
    language: str
    python: str  # the version; empty for another language
    author: str
    technique: str
    found_by: str
    origin: str  # where it was published
    follows: str  # the answer that it builds on
    differs: str  # where it differed from the reference, if submitted with --regardless
    version: int  # its number, for `restore`
    date: str
    bytes: int
    chars: int
    source: Source = field(repr=False)  # the JSON has it as text
    unit: str = field(repr=False)
    deleted: bool = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"source": source_text(self.source)}


@verb
def log(
    target: str = "",
    *,
    workspace: StrPath = ".",
    python: str | None = None,
    language: str | None = None,
) -> list[LogRow]:
    """The accepted versions of all entries, of a PROBLEM's, or of PROBLEM/NAME."""
    home = Workspace.containing(Path(workspace))
    histories, asked, rows = Histories(home), asking.asked(python, language), []
    for entry in filter(histories.of, targets.entries_named(histories, target, asked)):
        try:
            unit = unit_of(entry, problems.info(home, entry.problem))
        except JudgeError:
            unit = "bytes"  # the history can be read while its problem is broken
        common = {**entry.fields, "unit": unit, "deleted": not home.path(entry).exists()}
        for number, each in enumerate(histories.of(entry), 1):
            own = {name: score(each.source, name) for name in ("bytes", "chars")}
            fields: dict[str, Any] = common | own | vars(each.credit)
            rows.append(LogRow(version=number, date=each.date, source=each.source, **fields))
    return rows


@verb
def save(source: bytes, path: StrPath) -> None:
    """Write a file. What was in it is kept, unless a record has that."""
    output.write(Path(path), source)
