"""An entry's verdict, set beside its history: is it new, improved, or regressed?"""

import dataclasses
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from golfbench.judge.verdict import score
from golfbench.store import history
from golfbench.store.history import Credit, Version
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow.judging import Candidate, Judge, Judgement


@dataclass(frozen=True)
class EntryStatus:
    result: Judgement
    versions: Sequence[Version] = ()
    outdated: bool = False  # the last version fails now, so nothing falls short of it

    @property
    def last(self) -> Version | None:
        return self.versions[-1] if self.versions else None

    @property
    def accepted(self) -> bool:
        return self.last is not None and self.last.source == self.result.verdict.source

    @property
    def regression(self) -> str | None:
        """ "broken" or "longer", if an edit has made it so."""
        if self.last is None or self.accepted or self.outdated:
            return None
        if not self.result.verdict.passed:
            return "broken"
        longer = self.result.score > score(self.last.source, self.result.info.unit)
        return "longer" if longer else None

    @property
    def acceptable(self) -> bool:
        return self.result.verdict.passed and not self.accepted and not self.regression

    @property
    def fine(self) -> bool:
        return self.result.verdict.passed and not self.regression


class Histories:
    """Reads each problem's versions once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._by_problem: dict[str, dict[Entry, list[Version]]] = {}

    def _read(self, problem: str) -> dict[Entry, list[Version]]:
        if problem not in self._by_problem:
            self._by_problem[problem] = history.histories(self.workspace, problem)
        return self._by_problem[problem]

    def of(self, entry: Entry) -> list[Version]:
        return self._read(entry.problem).get(entry, [])

    def entries(self, problem: str) -> list[Entry]:
        """Those with a file, and those of which only the history is left."""
        return sorted({*self._read(problem), *self.workspace.entries(problem)})

    def candidate(self, entry: Entry, data: bytes, exact: bool = False) -> Candidate:
        """Accepted bytes are what was scored, so they are not tidied again."""
        versions = self.of(entry)
        untidy = data.endswith((b"\n", b"\r")) or b"\r\n" in data or data.startswith(b"\xef")
        accepted = bool(versions) and versions[-1].source == data
        return Candidate(entry, data, exact or (accepted and untidy))

    def candidates(self, problems: Iterable[str], exact: bool = False) -> list[Candidate]:
        entries = (entry for problem in problems for entry in self.workspace.entries(problem))
        files = ((entry, self.workspace.read(entry)) for entry in entries)
        return [self.candidate(entry, data, exact) for entry, data in files if data is not None]

    def status(self, result: Judgement) -> EntryStatus:
        status = EntryStatus(result, () if result.candidate.draft else self.of(result.entry))
        if status.last and status.regression:
            last = Candidate(result.entry, status.last.source, exact=True)
            return dataclasses.replace(status, outdated=not passes(self.workspace, last))
        return status


def passes(workspace: Workspace, candidate: Candidate) -> bool:
    return Judge(workspace, recording=False).check([candidate])[0].verdict.passed


def accept_in_place(workspace: Workspace, status: EntryStatus) -> EntryStatus:
    """Take a file that was added or improved by hand into the history. The file is left alone."""
    entry = status.result.entry
    technique = status.last.credit.technique if status.last else ""
    credit = Credit(author(workspace, workspace.path(entry)), technique)
    version = history.accept(workspace, entry, status.result.verdict.source, credit, store=False)
    return dataclasses.replace(status, versions=[*status.versions, version])


def author(workspace: Workspace, path: Path | None = None) -> str:
    """Who committed this file as it is now; else whoever git or the system says is here."""
    import getpass

    def git(*words: str | Path) -> str:
        try:
            run = subprocess.run(["git", *words], cwd=workspace.root, capture_output=True)
        except OSError:
            return ""
        return "" if run.returncode else run.stdout.decode(errors="replace").strip()

    committer = path and git("log", "-1", "--format=%an", "--", path)
    if path and committer and not git("status", "--porcelain", "--", path):
        return committer
    try:
        return git("config", "user.name") or getpass.getuser()
    except (OSError, KeyError):
        return "unknown"
