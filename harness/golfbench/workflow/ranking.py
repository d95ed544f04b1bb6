"""Order the entries of each problem."""

import bisect
import dataclasses
import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from golfbench.base.dialects import DEFAULT_LANGUAGE
from golfbench.base.text import count, duration
from golfbench.base.values import show_call
from golfbench.judge.verdict import Verdict, score
from golfbench.problem.model import Published
from golfbench.store import evidence, ledger
from golfbench.store.evidence import Timing
from golfbench.store.history import Credit
from golfbench.store.ledger import Gain
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.problems import ProblemInfo
from golfbench.workflow.references import ITSELF
from golfbench.workflow.status import EntryStatus, Histories, accept_in_place

_Point = tuple[int, Timing | None]  # a length and a time

STAR = (
    "★ marks an entry that no other beats on both length and time. An untimed entry might be "
    "faster, so no entry of its length or more has a star."
)


@dataclass(frozen=True)
class RankedEntry:
    status: EntryStatus
    rank: int  # among all languages
    language_rank: int  # among the entries in its language; Python's versions are one language
    timing: Timing | None
    unbeaten: bool  # it has a star; STAR says what that means

    def length(self, unit: str) -> int:
        return score(self.status.result.verdict.source, unit)

    @property
    def language(self) -> str:
        return self.status.result.entry.language

    @property
    def credit(self) -> Credit:
        return self.status.last.credit if self.status.last else Credit("")

    @property
    def time(self) -> str:
        if self.timing is None:
            return ""
        return f"{duration(self.timing.mean)} ± {self.timing.deviation / self.timing.mean:.0%}"

    @property
    def reach(self) -> str:
        return describe_reach(self.timing) if self.timing else ""

    @property
    def checked(self) -> str:
        result = self.status.result
        if result.verdict.partial:
            return _on_cases(result.verdict)
        if result.verdict.whole:
            return f"all {count(result.verdict.total or 0, 'input')}"
        if not result.deep_passes:
            return "quick"
        # Use only the records, so that the leaderboard is the same under any interpreter.
        series = ", ".join(sorted(result.deep_passes, key=lambda each: (len(each), each)))
        if not (language := result.info.languages.of(result.entry.dialect)).native:
            series = f"{PurePath(language.under(result.info.rules).executable).name} {series}"
        passes = result.deep_passes.values()
        whole = all(each.basis == "whole" for each in passes)
        inputs = count(min(each.cases for each in passes), "input")
        return f"{'all' if whole else 'deep:'} {inputs} on {series}"


def _on_cases(verdict: Verdict) -> str:
    """Leave out the count of inferred inputs, which for a slow program depends on the machine."""
    cases = count(verdict.total or verdict.cases, "case")
    if verdict.disputed:
        return f"{cases}; open question: {show_call('f', verdict.disputed[0], 60)}"
    if verdict.reference == ITSELF:
        return f"{cases}; it is the reference"
    return f"{cases}, and inferred inputs" if verdict.inferred else f"only {cases}"


@dataclass(frozen=True)
class Ranking:
    info: ProblemInfo
    rows: list[RankedEntry]
    failing: list[EntryStatus]
    gains: Sequence[Gain] = ()  # that `golf improve` has stored

    @property
    def units(self) -> tuple[str, ...]:
        """The units in which the problem is scored. `rows` are ordered by `info.unit`."""
        return ("bytes", "chars") if self.info.both_scores else (self.info.unit,)

    @functools.cached_property
    def best(self) -> dict[str, RankedEntry]:
        """By unit, the entry that was first to the shortest length. Empty if none passes."""
        if len(self.units) == 1 or not self.rows:
            return dict(zip(self.units, self.rows, strict=False))
        return {
            unit: min(self.rows, key=lambda row: _order(row.status, unit)) for unit in self.units
        }

    @property
    def timed(self) -> bool:
        """Has any entry a time? Only then are the others called untimed."""
        return any(row.timing for row in self.rows)

    @functools.cached_property
    def by_language(self) -> dict[str, "Ranking"]:
        """The same for each language that has a passing entry, the shortest language first."""
        return {name: self.only(name) for name in dict.fromkeys(row.language for row in self.rows)}

    def only(self, language: str) -> "Ranking":
        """The ranks and stars that a language's entries have among themselves."""
        own = [row for row in self.rows if row.language == language]
        points = [(row.status.result.score, row.timing) for row in own]
        rows = [
            dataclasses.replace(row, rank=row.language_rank, unbeaten=_is_unbeaten(point, points))
            for row, point in zip(own, points, strict=True)
        ]
        failing = [each for each in self.failing if each.result.entry.language == language]
        return Ranking(self.info, rows, failing)

    @property
    def native(self) -> "Ranking":
        """Of its Python entries alone."""
        return self.only(DEFAULT_LANGUAGE)

    @property
    def mixed(self) -> bool:
        """Has it passing entries in several languages?"""
        return len(self.by_language) > 1

    def language_of(self, record: Published) -> str:
        """The name of its language if that is known here, or else as the record spells it."""
        found = self.info.languages.spelt(record.language)
        return found.name if found else record.language or DEFAULT_LANGUAGE

    def published_title(self, record: Published) -> str:
        """Its language, such as "Python 2". Empty where that goes without saying."""
        language = self.language_of(record)
        others = {*self.by_language, *map(self.language_of, self.info.published)}
        if others == {DEFAULT_LANGUAGE} and not record.python:
            return ""
        known = self.info.languages.by_name.get(language)
        return f"{known.title if known else language} {record.python}".rstrip()

    def shortest(self, unit: str) -> int | None:
        return self.best[unit].length(unit) if unit in self.best else None

    def ranks(self, row: RankedEntry) -> dict[str, int]:
        def place(unit: str) -> int:
            return 1 + sum(other.length(unit) < row.length(unit) for other in self.rows)

        return {unit: row.rank if unit == self.info.unit else place(unit) for unit in self.units}

    def language_ranks(self, row: RankedEntry) -> dict[str, int]:
        """As `ranks`, among the entries in its language."""
        own = dataclasses.replace(row, rank=row.language_rank)
        return self.by_language[row.language].ranks(own)


def totals(tables: Sequence[Ranking]) -> dict[str, int]:
    """The sum of the best lengths, in each unit that some problem is scored in."""
    units = sorted({unit for table in tables for unit in table.units})
    return {unit: sum(table.shortest(unit) or 0 for table in tables) for unit in units}


def by_language(tables: Sequence[Ranking]) -> dict[str, list[Ranking]]:
    """Each language's own rankings, of the problems that it solves.

    The language that solves the most comes first, and of two such the one with the lower total.
    """
    found = defaultdict(list)
    for table in tables:
        for language, own in table.by_language.items():
            found[language].append(own)
    order = sorted(found, key=lambda name: (-len(found[name]), sum(totals(found[name]).values())))
    return {language: found[language] for language in order}


def improved(tables: Iterable[Ranking]) -> dict[str, int]:
    """What `golf improve` has saved in all, by unit."""
    saved = Counter[str]()
    for gain in (each for table in tables for each in table.gains):
        saved[gain.unit] += gain.before - gain.after
    return dict(saved)


def describe_reach(timing: Timing) -> str:
    return "" if timing.reach is None else f"{'≥ ' * timing.reach_at_least}{timing.reach:,}"


def rank(judge: Judge, names: Sequence[str] = ()) -> list[Ranking]:
    """Judge every entry. A recording judge accepts versions, and needs `history.writing`."""
    workspace = judge.workspace
    histories = Histories(workspace)
    names = names or workspace.problems()
    if judge.recording:
        histories.record_renames(names)
    by_problem = defaultdict(list)
    statuses = list(map(histories.status, judge.check(histories.candidates(names))))
    # Accept the longest first: a problem's first version becomes its reference, and the longest is
    # likely the most readable.
    for at in sorted(range(len(statuses)), key=lambda at: -statuses[at].length):
        if statuses[at].acceptable and judge.recording:
            statuses[at] = _up_to_date(judge, statuses[at])
            if statuses[at].acceptable:
                statuses[at] = accept_in_place(workspace, statuses[at])
    for status in statuses:
        by_problem[status.result.entry.problem].append(_up_to_date(judge, status))
    return [_table(workspace, name, by_problem[name]) for name in names]


def _up_to_date(judge: Judge, status: EntryStatus) -> EntryStatus:
    if judge.is_current(status.result):
        return status
    return dataclasses.replace(status, result=judge.check([status.result.candidate])[0])


def _order(status: EntryStatus, unit: str) -> tuple[int, str, Entry]:
    length = score(status.result.verdict.source, unit)
    return length, _arrival(status, unit, length), status.result.entry


def _arrival(status: EntryStatus, unit: str, reached: int) -> str:
    """When the entry's author first reached this score, or "never", which sorts last."""
    dates = (
        each.date
        for each in status.versions
        if score(each.source, unit) == reached
        and each.credit.author == status.versions[-1].credit.author
    )
    return min(dates, default="never")


def _is_unbeaten(point: _Point, points: Sequence[_Point]) -> bool:
    length, timing = point
    return timing is not None and all(
        other and (other.mean > timing.mean or (size, other.mean) == (length, timing.mean))
        for size, other in points
        if size <= length
    )


def _table(workspace: Workspace, name: str, statuses: Sequence[EntryStatus]) -> Ranking:
    info = statuses[0].result.info if statuses else problems.info(workspace, name)
    passing = sorted(
        (status for status in statuses if status.stands),
        key=lambda status: _order(status, info.unit),
    )
    timings = evidence.timings(workspace, name)
    latest = {each.source: each for each in timings if each.workload in info.stored_workloads}
    points = [(each.result.score, latest.get(each.result.source_id)) for each in passing]
    languages, rows = [each.result.entry.language for each in passing], []
    for status, (length, timing) in zip(passing, points, strict=True):
        shorter = languages[: bisect.bisect_left(points, length, key=lambda point: point[0])]
        unbeaten = _is_unbeaten((length, timing), points)
        in_language = shorter.count(status.result.entry.language) + 1
        rows.append(RankedEntry(status, len(shorter) + 1, in_language, timing, unbeaten))
    versions = (each for status in passing for each in status.versions)
    stored = (evidence.source_id(each.source, each.entry.dialect) for each in versions)
    gains = ledger.gains(workspace, name, stored)
    return Ranking(info, rows, [each for each in statuses if not each.stands], gains)
