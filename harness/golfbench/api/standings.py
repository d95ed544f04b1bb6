"""The verbs that rank every entry: rank, report, and export as a zip."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result
from golfbench.base.errors import InputError
from golfbench.base.events import progress, warn
from golfbench.base.text import count
from golfbench.board import comparison, publish, submission
from golfbench.board.comparison import Comparison as Comparison
from golfbench.rules import rules_for
from golfbench.store import history
from golfbench.store.workspace import Workspace
from golfbench.workflow import contest, output, ranking
from golfbench.workflow.judging import Judge
from golfbench.workflow.ranking import RankedEntry, Ranking

__all__ = ["export_zip", "rank", "report"]


@dataclass(frozen=True, kw_only=True)
class RankResult(Result):
    rank: int | None  # among all languages; null if it fails
    ranks: dict[str, int]  # in each unit that its problem is scored in; empty if it fails
    language_rank: int | None  # as `rank`, among the entries in its language
    language_ranks: dict[str, int]  # as `ranks`, among those
    both_scores: bool = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Best(Data):
    """A problem's shortest passing entry in one unit. Of several, the one that got there first."""

    problem: str
    name: str
    language: str
    python: str
    author: str
    unit: str
    score: int

    @staticmethod
    def of(row: RankedEntry, unit: str) -> "Best":
        entry = row.status.result.entry
        return Best(**entry.fields, author=row.credit.author, unit=unit, score=row.length(unit))


@dataclass(frozen=True, kw_only=True)
class Leaderboard(Data):
    results: list[RankResult]
    total: int  # in bytes, unless every problem is scored in characters
    totals: dict[str, int]  # by unit
    best: list[Best]  # in any language, as the totals are
    language_best: list[Best]  # for each language that solves a problem
    language_totals: dict[str, dict[str, int]]  # by language and unit, of the problems it solves
    stale: bool  # with `check`, whether leaderboard.md is out of date
    against: Comparison | None = field(repr=False)  # the JSON has it too
    written: bool = field(repr=False)
    titles: dict[str, str] = field(repr=False)  # of the languages

    def as_json(self) -> dict[str, Any]:
        against = self.against and vars(self.against) | {"gaps": [*map(vars, self.against.gaps)]}
        return super().as_json() | {"against": against}


@verb
def rank(
    *,
    workspace: StrPath = ".",
    check: bool = False,
    fresh: bool = False,
    against: StrPath | None = None,
) -> Leaderboard:
    """Judge every entry and write leaderboard.md. With `check`, only say whether it is stale.

    `against` is a folder or a zip of another team's answers, or a table of lengths.
    """
    home = Workspace.containing(Path(workspace))
    rival = None if against is None else comparison.read_for(home, Path(against))
    with contextlib.nullcontext() if check else history.writing(home):
        tables = ranking.rank(Judge(home, fresh, recording=not check))
        changed = not publish.is_current(home, tables) if check else publish.publish(home, tables)
    unaccepted = any(row.status.acceptable for table in tables for row in table.rows)
    totals, languages = ranking.totals(tables), ranking.by_language(tables)
    in_bytes = any(table.info.unit == "bytes" for table in tables)
    return Leaderboard(
        results=[result for table in tables for result in _results(table)],
        total=totals.get("bytes" if in_bytes else "chars", 0),
        totals=totals,
        best=_best(tables),
        language_best=_best(own for table in tables for own in table.by_language.values()),
        language_totals={name: ranking.totals(own) for name, own in languages.items()},
        titles={name: home.languages.title(name) for name in languages},
        stale=check and (changed or unaccepted),
        against=comparison.compare(tables, rival) if rival else None,
        written=changed and not check,
    )


def _best(tables: Iterable[Ranking]) -> list[Best]:
    return [Best.of(row, unit) for table in tables for unit, row in table.best.items()]


def _results(table: Ranking) -> Iterator[RankResult]:
    both = table.info.both_scores
    for row in table.rows:
        yield RankResult.of(
            row.status,
            rank=row.rank,
            ranks=table.ranks(row),
            language_rank=row.language_rank,
            language_ranks=table.language_ranks(row),
            both_scores=both,
        )
    for status in table.failing:
        yield RankResult.of(
            status, rank=None, ranks={}, language_rank=None, language_ranks={}, both_scores=both
        )


@verb
def report(out: StrPath, *, workspace: StrPath = ".", against: StrPath | None = None) -> list[str]:
    """Write a static site of the ranking into a folder. Returns the names of its problems."""
    from golfbench.board import report

    home = Workspace.containing(Path(workspace))
    report.check_folder(Path(out))
    rival = None if against is None else comparison.read_for(home, Path(against))
    tables = ranking.rank(Judge(home, recording=False))
    compared = comparison.compare(tables, rival) if rival else None
    report.write(home, tables, Path(out), compared)
    return [table.info.name for table in tables]


@dataclass(frozen=True, kw_only=True)
class ZippedResult(Result):
    author: str
    points: int | None  # where its problem's rules give points


@dataclass(frozen=True, kw_only=True)
class ContestZip(Data):
    results: list[ZippedResult]
    output: Path
    totals: dict[str, int]
    points: int | None
    missing: list[str]  # problems with no passing entry
    failing: list[str]  # entries that were passed over, since they fail


@verb
def export_zip(out: StrPath, *, workspace: StrPath = ".") -> ContestZip:
    """Write each problem's best passing Python entry into a zip, as PROBLEM.py."""
    home = Workspace.containing(Path(workspace))
    if Path(out).resolve().is_relative_to(home.solutions.resolve()):
        raise InputError(f"{out}: write the zip outside solutions/, which holds problems")
    everything = ranking.rank(Judge(home, recording=False))
    tables = [table.native for table in everything]
    if others := sum(len(each.rows) for each in everything) - sum(
        len(each.rows) for each in tables
    ):
        warn(f"the zip holds only Python, so it lacks {count(others, 'answer')} in other languages")
    results, failing = [], []
    for table in progress(tables, "Checking", len(tables)):
        failing += [str(status.result.entry) for status in table.failing]
        for row in table.rows:
            if not (why := contest.rejection(home, row.status.result)):
                results.append(_submitted(row))
                break
            failing.append(str(row.status.result.entry))
            warn(f"{failing[-1]} is left out, since the contest would reject it: {why}")
    if not results:
        raise InputError(f"{out}: not written, since no {'Python ' if others else ''}entry passes")
    _warn_of_regressions(tables)
    output.write(
        Path(out), submission.archive({each.problem: each.source for each in results}), home
    )
    points = [each.points for each in results if each.points is not None]
    units = sorted({each.unit for each in results})
    answered = {each.problem for each in results}
    return ContestZip(
        results=results,
        output=Path(out),
        totals={unit: sum(each.score for each in results if each.unit == unit) for unit in units},
        points=sum(points) if points else None,
        missing=[table.info.name for table in tables if table.info.name not in answered],
        failing=failing,
    )


def _submitted(row: RankedEntry) -> ZippedResult:
    info = row.status.result.info
    earned = rules_for(info.rules, info.compare).points
    points = earned(row.length("bytes")) if earned else None
    return ZippedResult.of(row.status, author=row.credit.author, points=points)


def _warn_of_regressions(tables: Sequence[Ranking]) -> None:
    """An edit by hand may have cost the submission a better answer, which history still has."""
    for table in tables:
        for status in [*(row.status for row in table.rows), *table.failing]:
            if status.regression:
                what = f"{status.result.entry} has regressed ({status.regression})"
                warn(f"{what}; `golf restore` brings back its last accepted version")
