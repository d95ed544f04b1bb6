"""An entry's verdict together with its history: is it new, improved, or regressed?"""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from golfbench.base.events import warn
from golfbench.base.files import from_here
from golfbench.judge.verdict import score
from golfbench.store import history, lineage, strays
from golfbench.store.history import Credit, ProblemHistory, Version
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow import git
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.problems import ProblemInfo


def other_unit(info: ProblemInfo) -> str:
    return "chars" if info.unit == "bytes" else "bytes"


def unit_of(entry: Entry, info: ProblemInfo) -> str:
    """What an entry is golfed for. Where there are two scores, NAME-chars is for characters."""
    other = other_unit(info)
    return other if info.both_scores and entry.name.endswith(f"-{other}") else info.unit


@dataclass(frozen=True)
class EntryStatus:
    result: Judgement
    versions: Sequence[Version] = ()
    outdated: bool = False  # the last version now fails, so no edit counts as a regression

    @property
    def last(self) -> Version | None:
        return self.versions[-1] if self.versions else None

    @property
    def unit(self) -> str:
        return unit_of(self.result.entry, self.result.info)

    @property
    def length(self) -> int:
        return score(self.result.verdict.source, self.unit)

    @property
    def rivals(self) -> list[Version]:
        """Shorter versions that another branch accepted, and that a merge did not keep."""
        others = (each for each in lineage.tips(self.versions) if each is not self.last)
        return [each for each in others if score(each.source, self.unit) < self.length]

    def inherit(self, credit: Credit) -> Credit:
        """Fill in an empty `technique` or `follows` from the last version."""
        last = self.last.credit if self.last else credit
        technique, follows = credit.technique or last.technique, credit.follows or last.follows
        return dataclasses.replace(credit, technique=technique, follows=follows)

    @property
    def accepted(self) -> bool:
        return self.last is not None and self.last.source == self.result.verdict.source

    @property
    def stands(self) -> bool:
        """Is it ranked? An accepted version is, even while it differs from the reference."""
        verdict = self.result.verdict
        known = any(each.source == verdict.source for each in self.versions)
        return verdict.passed or (verdict.fits and known)

    @property
    def regression(self) -> str | None:
        """How an edit made the entry worse: "broken", "longer" or None."""
        if self.last is None or self.accepted or self.outdated:
            return None
        if not self.stands:
            return "broken"
        longer = self.length > score(self.last.source, self.unit)
        return "longer" if longer else None

    @property
    def acceptable(self) -> bool:
        return self.stands and not self.accepted and not self.regression

    @property
    def fine(self) -> bool:
        return self.stands and not self.regression


class Histories:
    """Reads each problem's versions once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._by_problem: dict[str, ProblemHistory] = {}

    def _read(self, problem: str) -> ProblemHistory:
        if problem not in self._by_problem:
            self._by_problem[problem] = history.read(self.workspace, problem)
        return self._by_problem[problem]

    def of(self, entry: Entry) -> list[Version]:
        return self._read(entry.problem).versions.get(entry, [])

    def entries(self, problem: str) -> list[Entry]:
        """The entries that have a file or a history."""
        return sorted({*self._read(problem).versions, *self.workspace.entries(problem)})

    def record_renames(self, problems: Iterable[str]) -> None:
        """Record each renamed file's new name. Call it within `history.writing`."""
        for problem in problems:
            known = self._read(problem)
            if moved := known.moved | self._moved_and_edited(problem):
                renamed = ProblemHistory(known.versions, moved)
                history.record_renames(self.workspace, problem, renamed)
                del self._by_problem[problem]

    def _moved_and_edited(self, problem: str) -> dict[Entry, Entry]:
        """Ask git for the renames of files that were then edited, and so match no record."""
        workspace, versions = self.workspace, self._read(problem).versions
        gone = {workspace.path(each): each for each in lineage.without_file(workspace, versions)}
        found = {}
        for entry in workspace.entries(problem) if gone else ():
            paths = [] if entry in versions else git.former_paths(workspace, workspace.path(entry))
            same = (
                each for each in paths if each in gone and gone[each].language == entry.language
            )
            if path := next(same, None):
                found[gone.pop(path)] = entry
        return found

    def candidate(self, entry: Entry, data: bytes, exact: bool = False) -> Candidate:
        """Accepted bytes are what was scored, so they are not tidied again."""
        versions = self.of(entry)
        untidy = data.endswith((b"\n", b"\r")) or b"\r\n" in data or data.startswith(b"\xef")
        accepted = bool(versions) and versions[-1].source == data
        filename = from_here(self.workspace.path(entry))
        return Candidate(entry, data, exact or (accepted and untidy), filename=filename)

    def candidates(self, problems: Iterable[str], exact: bool = False) -> list[Candidate]:
        entries = []
        for problem in problems:
            entries += self.workspace.entries(problem)
            for warning in strays.warnings(self.workspace, problem):
                warn(warning)
        files = ((entry, self.workspace.read(entry)) for entry in entries)
        return [self.candidate(entry, data, exact) for entry, data in files if data is not None]

    def status(self, result: Judgement) -> EntryStatus:
        status = EntryStatus(result, () if result.candidate.draft else self.of(result.entry))
        if status.fine:
            self._tell_of_rivals(status)
        if status.last and status.regression:
            last = Candidate(result.entry, status.last.source, exact=True)
            return dataclasses.replace(status, outdated=not passes(self.workspace, last))
        return status

    def _tell_of_rivals(self, status: EntryStatus) -> None:
        entry, unit = status.result.entry, status.unit
        for rival in sorted(status.rivals, key=lambda each: score(each.source, unit)):
            if passes(self.workspace, Candidate(entry, rival.source, exact=True)):
                warn(
                    f"{entry} has {status.length} {unit}, but a merge left out an accepted version "
                    f"of {score(rival.source, unit)} {unit} by {rival.credit.author}; "
                    f"`golf restore {entry} --bytes {len(rival.source)}` brings it back, and "
                    "`golf submit --force` of the entry's file gives it up"
                )
                return


def passes(workspace: Workspace, candidate: Candidate) -> bool:
    """Does an accepted source still pass? A difference from the reference does not count against
    it.
    """
    return Judge(workspace, recording=False).check([candidate])[0].verdict.fits


def accept_in_place(workspace: Workspace, status: EntryStatus) -> EntryStatus:
    """Take a file that was added or improved by hand into the history. The file is left alone."""
    entry, source = status.result.entry, status.result.verdict.source
    if same := [each for each in status.versions if each.source == source]:
        credit = same[-1].credit  # as after `git revert`
    else:
        last, author = status.last, git.author(workspace, workspace.path(entry))
        if last and status.length == score(last.source, status.unit):
            author = last.credit.author  # the credit stays with whoever first reached this length
        credit = status.inherit(Credit(author))
    version = history.accept(workspace, entry, source, credit, store=False, leaving=status.rivals)
    return dataclasses.replace(status, versions=[*status.versions, version])
