"""Store a source that has passed, without ever losing the one before it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from golfbench.judge import tidy
from golfbench.judge.verdict import score
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Workspace
from golfbench.workflow.judging import Candidate, Judgement
from golfbench.workflow.status import EntryStatus, Histories, passes


@dataclass(frozen=True)
class Receipt:
    status: EntryStatus
    outcome: str  # stored, unchanged or refused
    before: int | None = None  # the score of the version it follows
    displaced: Path | None = None  # where an edit that was in no record has been kept


def submit(workspace: Workspace, result: Judgement, credit: Credit, force: bool = False) -> Receipt:
    """Call it within `history.writing`."""
    entry, source = result.entry, result.verdict.source
    status = EntryStatus(result, Histories(workspace).of(entry))
    current, last = workspace.read(entry), status.last
    # A file that was added by hand and not yet ranked has no version, but it has a length.
    previous = last.source if last else current and tidy.forms(current)[0][0]
    before = score(previous, result.info.unit) if previous else None
    longer = before is not None and result.score > before and not force
    if not result.verdict.passed or (
        longer and passes(workspace, Candidate(entry, previous or b"", exact=True))
    ):
        return Receipt(status, "refused", before)
    if last and not credit.technique:
        credit = dataclasses.replace(credit, technique=last.credit.technique)
    again = last and last.source == source and last.credit.technique == credit.technique
    again = again and not (force and status.versions[-1].credit.author != credit.author)
    if again and current == source:
        return Receipt(status, "unchanged", before)
    displaced = None
    known = {source, *(version.source for version in status.versions)}
    if current and not known & {form for form, _ in tidy.forms(current)}:
        displaced = history.set_aside(workspace, workspace.path(entry), current)
    if again:
        history.put_back(workspace, status.versions[-1])
        return Receipt(status, "stored", before, displaced)
    version = history.accept(workspace, entry, source, credit, store=True)
    return Receipt(EntryStatus(result, [*status.versions, version]), "stored", before, displaced)
