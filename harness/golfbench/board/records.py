"""The history of a problem's record, made consistent with the current ranking."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.text import count
from golfbench.judge.verdict import score
from golfbench.problem.spec import Spec
from golfbench.store import evidence, history
from golfbench.store.history import Version
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow.ranking import Ranking

_WAITING = "not yet accepted"


@dataclass(frozen=True)
class RecordStep:
    entry: Entry
    source: bytes
    length: int
    before: bytes | None  # the record that it beat
    version: Version | None  # None if it is in no history yet
    remark: str  # why the ranking or the history lacks it


@dataclass(frozen=True)
class RecordHistory:
    language: str
    steps: list[RecordStep]
    outcome: str  # why the last record is not simply the first row of the ranking, if it is not


def histories(workspace: Workspace, table: Ranking, spec: Spec) -> list[RecordHistory]:
    """One for each language, so that a short answer in one hides no progress in another."""
    versions, found = list(_sound_versions(workspace, table, spec)), []
    for language in dict.fromkeys([*table.by_language, *(v.entry.language for v in versions)]):
        own = table.only(language)
        steps = _steps(own, [each for each in versions if each.entry.language == language])
        found.append(RecordHistory(language, steps, _outcome(own, steps[-1])))
    return found


def _steps(table: Ranking, versions: Sequence[Version]) -> list[RecordStep]:
    """Each version that set a record, and then the best entry if it is not yet recorded."""
    unit, found = table.info.unit, list[RecordStep]()
    files = {each.result.entry for each in (*(row.status for row in table.rows), *table.failing)}
    for version in versions:
        length = score(version.source, unit)
        if not found or length < found[-1].length:
            before = found[-1].source if found else None
            remark = "" if version.entry in files else "since deleted"
            found.append(RecordStep(version.entry, version.source, length, before, version, remark))
    if table.rows and (not found or table.rows[0].length(unit) < found[-1].length):
        result, before = table.rows[0].status.result, found[-1].source if found else None
        length = table.rows[0].length(unit)
        found.append(
            RecordStep(result.entry, result.verdict.source, length, before, None, _WAITING)
        )
    return found


def _outcome(table: Ranking, last: RecordStep) -> str:
    if last.version is None:
        return f"The best entry is {_WAITING}. Running golf rank adds it to the history."
    ranked = {row.status.result.entry: row.length(table.info.unit) for row in table.rows}
    if ranked.get(last.entry) == last.length:
        return ""
    fate = "was deleted" if last.remark else "has since been changed"
    told = f"The entry that set the record, “{last.entry.name}”, {fate}."
    if not table.rows:
        return f"{told} No entry passes now."
    best, unit = table.rows[0], table.info.unit
    length = count(best.length(unit), unit.removesuffix("s"))
    waiting = f", {_WAITING}" * best.status.acceptable
    return f"{told} The best now is “{best.status.result.entry.name}”, with {length}{waiting}."


def _sound_versions(workspace: Workspace, table: Ranking, spec: Spec) -> Iterator[Version]:
    """The versions that are not known to be wrong, oldest first."""
    stored = history.histories(workspace, table.info.name).values()
    failures = evidence.failures(workspace, table.info.name).values()
    disproved = {each.source for each in failures if spec.admits(each.args)}
    disproved |= {each.result.source_id for each in table.failing}
    disproved -= {row.status.result.source_id for row in table.rows}
    for version in sorted((v for each in stored for v in each), key=lambda v: v.date):
        if evidence.source_id(version.source, version.entry.dialect) not in disproved:
            yield version
