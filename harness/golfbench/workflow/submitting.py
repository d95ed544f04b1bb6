"""Store a source that has passed, without ever losing the one before it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from golfbench.base.values import show_call
from golfbench.judge import tidy
from golfbench.judge.verdict import score
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry, Workspace, runs_by_name
from golfbench.workflow import git, teams
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.problems import ProblemInfo
from golfbench.workflow.status import EntryStatus, Histories, other_unit, passes, unit_of

FORCE_HINT = "--force accepts it."


@dataclass(frozen=True)
class Receipt:
    status: EntryStatus
    outcome: str  # stored, unchanged or refused
    before: int | None = None  # the score of the version it follows
    displaced: Path | None = None  # where an edit that was in no record has been kept
    message: str = ""  # why a source that passed was refused, or what went to another entry


def submit(
    workspace: Workspace,
    result: Judgement,
    credit: Credit,
    force: bool = False,
    regardless: bool = False,
    named: bool = False,
) -> Receipt:
    """Call it within `history.writing`. `regardless` accepts a source that differs."""
    if result.verdict.fits and not (judge := Judge(workspace)).is_current(result):
        (result,) = judge.admit([result.candidate], deep=False)
    if regardless and (disputed := result.verdict.disputed):
        where = f"{show_call('f', disputed[0])} from {result.verdict.reference}"
        credit = dataclasses.replace(credit, differs=where)
    wanted = result.entry
    result = moved_to(result, _place(workspace, result, credit.author, force, named))
    both = result.verdict.passed and result.info.both_scores
    if both:
        receipt = _submit_for_both_scores(workspace, result, credit, force, named)
    else:
        receipt = _submit(workspace, result, credit, force)
    if result.entry == wanted or not result.verdict.fits:
        return receipt
    why = f"{wanted.name} is another author's, so your entry is {result.entry.name}."
    return dataclasses.replace(receipt, message=f"{why} {receipt.message}".strip())


def _place(workspace: Workspace, result: Judgement, author: str, force: bool, named: bool) -> Entry:
    """The entry to store a source in: normally its own author's.

    Another author's entry is used only if its file already holds the source, or if it is `named`
    and the source is forced or is no tie.
    """
    entry, source, histories = result.entry, result.verdict.source, Histories(workspace)
    current, status = workspace.read(entry) or b"", EntryStatus(result, histories.of(entry))
    own = teams.own_entry(histories, entry, author)
    if own == entry or source in (current, *dict(tidy.forms(current))) or (named and force):
        return entry
    previous = _previous(workspace, status)
    is_tie = previous is not None and score(previous, status.unit) == status.length
    return entry if named and not is_tie else own


def moved_to(result: Judgement, entry: Entry) -> Judgement:
    """The same verdict, for an entry of another name."""
    return dataclasses.replace(result, candidate=dataclasses.replace(result.candidate, entry=entry))


def _previous(workspace: Workspace, status: EntryStatus) -> bytes | None:
    """The source to beat: the last version, or the entry's file if that is ranked and shorter."""
    entry, last = status.result.entry, status.last.source if status.last else None
    current = workspace.read(entry)
    forms = [current, *(form for form, _ in tidy.forms(current))] if current else []
    if not current or last in forms or (last and status.result.verdict.source in forms):
        return last
    (ranked,) = Judge(workspace, recording=False).check([Candidate(entry, current)])
    source = ranked.verdict.source
    if not last or not EntryStatus(ranked, status.versions).stands:
        return last or source
    shorter = score(source, status.unit) < score(last, status.unit)
    return source if shorter or not passes(workspace, Candidate(entry, last, True)) else last


def _submit(
    workspace: Workspace, result: Judgement, credit: Credit, force: bool = False, date: str = ""
) -> Receipt:
    entry, source = result.entry, result.verdict.source
    status = EntryStatus(result, Histories(workspace).of(entry))
    current, last, previous = workspace.read(entry), status.last, _previous(workspace, status)
    before = score(previous, status.unit) if previous else None
    if not status.stands and not (credit.differs and result.verdict.fits):
        return Receipt(status, "refused", before)
    if twin := workspace.clash(entry):
        files = " and ".join(workspace.path(each).name for each in (entry, twin))
        cause = f"{files} would be one file on macOS and Windows"
        return Receipt(status, "refused", message=f"Refused: {cause}. Use another name.")
    if current is None and entry.python and runs_by_name(entry.name):
        cause = f"pytest or Python would run a file named {entry.name}.py unconfined"
        return Receipt(status, "refused", message=f"Refused: {cause}. Use another name.")
    longer = before is not None and status.length > before and not force
    if longer and passes(workspace, Candidate(entry, previous or b"", exact=True)):
        message = f"Refused: longer than the stored {before} {status.unit}. {FORCE_HINT}"
        return Receipt(status, "refused", before, message=message)
    credit = status.inherit(credit)
    no_gain = last is not None and status.length >= score(last.source, status.unit)
    if (
        last
        and not force
        and (
            teams.same_author(last.credit.author, credit.author)
            or (no_gain and passes(workspace, Candidate(entry, last.source, True)))
        )
    ):
        credit = dataclasses.replace(credit, author=last.credit.author)
    again = last is not None and _repeats(status, last.credit, credit, force)
    if again and current == source:
        return Receipt(status, "unchanged", before)
    displaced = None
    known = {source, *(version.source for version in status.versions)}
    if current and not known & {form for form, _ in tidy.forms(current)}:
        displaced = history.set_aside(workspace, workspace.path(entry), current)
    if again:
        history.put_back(workspace, status.versions[-1])
        return Receipt(status, "stored", before, displaced)
    rivals = [] if force else status.rivals
    version = history.accept(
        workspace, entry, source, credit, store=True, leaving=rivals, date=date
    )
    return Receipt(EntryStatus(result, [*status.versions, version]), "stored", before, displaced)


def _repeats(status: EntryStatus, old: Credit, new: Credit, force: bool) -> bool:
    """Would a new version only repeat the last one's source and credit?"""
    if force and (status.rivals or old.author != new.author):
        return False
    return status.accepted and (old.technique, old.follows) == (new.technique, new.follows)


def partner(entry: Entry, info: ProblemInfo) -> Entry:
    """NAME-chars for NAME, and the reverse."""
    suffix = f"-{other_unit(info)}"
    name = entry.name.removesuffix(suffix)
    return dataclasses.replace(entry, name=name + suffix if name == entry.name else name)


def _submit_for_both_scores(
    workspace: Workspace, result: Judgement, credit: Credit, force: bool, named: bool
) -> Receipt:
    """Submit where bytes and characters both count.

    If the new source and the stored one each win one score, one of them goes to the partner entry.
    """
    entry, source = result.entry, result.verdict.source
    status = EntryStatus(result, Histories(workspace).of(entry))
    other = partner(entry, result.info)
    other = other if named else teams.own_entry(Histories(workspace), other, credit.author)
    unit, previous = unit_of(other, result.info), _previous(workspace, status)
    if not previous or unit == status.unit or workspace.clash(entry):
        return _submit(workspace, result, credit, force)
    longer = status.length > score(previous, status.unit)
    gain = score(previous, unit) - score(source, unit)
    if not (gain > 0 and not force if longer else gain < 0):
        return _submit(workspace, result, credit, force)
    [old] = Judge(workspace, recording=False).check([Candidate(other, previous, exact=True)])
    if not old.verdict.passed:
        return _submit(workspace, result, credit, force)
    if longer:
        receipt = _submit(workspace, moved_to(result, other), credit)
        why = f"It has more {status.unit} than {entry.name} but fewer {unit}"
        message = f"{why}, so its entry is {other.name}. {receipt.message}".strip()
        return dataclasses.replace(receipt, message=message)
    note = _keep_for_other_score(workspace, status, old)  # first, so that a kill cannot lose it
    return dataclasses.replace(_submit(workspace, result, credit, force), message=note)


def _keep_for_other_score(workspace: Workspace, status: EntryStatus, old: Judgement) -> str:
    """Store the replaced source in the partner entry, unless that is as short.

    Returns a message.
    """
    there = EntryStatus(old, Histories(workspace).of(old.entry))
    best = _previous(workspace, there) if workspace.path(old.entry).exists() else None
    as_short = best is not None and score(best, there.unit) <= there.length
    if as_short and passes(workspace, Candidate(old.entry, best or b"", exact=True)):
        return ""
    if last := status.last:
        credit, date = last.credit, last.date
    else:
        credit, date = Credit(git.author(workspace, workspace.path(status.result.entry))), ""
    receipt = _submit(workspace, old, credit, force=True, date=date)
    what = f"The version before, of {there.length} {there.unit},"
    if receipt.outcome == "refused":
        return f"{what} is only in `golf log`. {receipt.message}"
    return f"{what} is kept as {old.entry.name}."
