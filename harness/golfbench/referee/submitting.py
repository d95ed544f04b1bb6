"""Store a source that has passed, without ever losing the one before it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from golfbench.judge import tidy
from golfbench.referee.judging import Candidate, Result
from golfbench.referee.standing import Histories, Standing, passes
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Workspace
from golfbench.verdict import score


@dataclass(frozen=True)
class Receipt:
    standing: Standing
    outcome: str  # stored, unchanged or refused
    before: int | None = None  # the score of the version it follows
    displaced: Path | None = None  # where an edit that was in no record has been kept


def submit(workspace: Workspace, result: Result, credit: Credit, force: bool = False) -> Receipt:
    """Call it within `history.writing`."""
    entry, source = result.entry, result.verdict.source
    standing = Standing(result, Histories(workspace).of(entry))
    current, last = workspace.read(entry), standing.last
    # A file that was added by hand and not yet ranked has no version, but it has a length.
    previous = last.source if last else current and tidy.forms(current)[0][0]
    before = score(previous, result.facts.unit) if previous else None
    longer = before is not None and result.score > before and not force
    if not result.verdict.passed or (
        longer and passes(workspace, Candidate(entry, previous or b"", exact=True))
    ):
        return Receipt(standing, "refused", before)
    if last and not credit.technique:
        credit = dataclasses.replace(credit, technique=last.credit.technique)
    again = last and last.source == source and last.credit.technique == credit.technique
    again = again and not (force and standing.versions[-1].credit.author != credit.author)
    if again and current == source:
        return Receipt(standing, "unchanged", before)
    displaced = None
    known = {source, *(version.source for version in standing.versions)}
    if current and not known & {form for form, _ in tidy.forms(current)}:
        displaced = history.set_aside(workspace, workspace.path(entry), current)
    if again:
        history.put_back(workspace, standing.versions[-1])
        return Receipt(standing, "stored", before, displaced)
    version = history.accept(workspace, entry, source, credit, store=True)
    return Receipt(Standing(result, [*standing.versions, version]), "stored", before, displaced)
