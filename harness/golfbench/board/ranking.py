"""Order the entries of each problem."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from golfbench.referee import problems
from golfbench.referee.judging import Referee
from golfbench.referee.problems import Facts
from golfbench.referee.progress import Progress
from golfbench.referee.standing import Histories, Standing, accept_in_place
from golfbench.store import evidence
from golfbench.store.evidence import Timing
from golfbench.store.history import Credit
from golfbench.store.workspace import Workspace
from golfbench.text import count, duration
from golfbench.verdict import score


@dataclass(frozen=True)
class Row:
    standing: Standing
    rank: int
    timing: Timing | None
    unbeaten: bool  # no other entry is both shorter and faster

    @property
    def credit(self) -> Credit:
        return self.standing.last.credit if self.standing.last else Credit("")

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
        result = self.standing.result
        if result.verdict.whole:
            return f"all {count(result.verdict.total or 0, 'input')}"
        if not result.deep_passes:
            return "quick"
        # By the records alone, so that the page reads the same under any interpreter.
        series = ", ".join(sorted(result.deep_passes, key=lambda each: (len(each), each)))
        passes = result.deep_passes.values()
        whole = all(each.basis == "whole" for each in passes)
        inputs = count(min(each.cases for each in passes), "input")
        return f"{'all' if whole else 'deep:'} {inputs} on {series}"


@dataclass(frozen=True)
class Table:
    facts: Facts
    rows: list[Row]
    failing: list[Standing]


def describe_reach(timing: Timing) -> str:
    return "" if timing.reach is None else f"{'≥ ' * timing.reach_at_least}{timing.reach:,}"


def rank(referee: Referee, progress: Progress) -> list[Table]:
    """Judge every entry. A recording referee accepts versions, and needs `history.writing`."""
    workspace = referee.workspace
    histories = Histories(workspace)
    names = workspace.problems()
    by_problem = defaultdict(list)
    for result in referee.judge(histories.candidates(names), progress=progress):
        standing = histories.standing(result)
        if standing.acceptable and referee.recording:
            standing = accept_in_place(workspace, standing)
        by_problem[result.entry.problem].append(standing)
    return [_table(workspace, name, by_problem[name]) for name in names]


def _arrival(standing: Standing) -> str:
    """When its author first gave it its present score. Never having been accepted sorts last."""
    unit, reached = standing.result.facts.unit, standing.result.score
    dates = (
        each.date
        for each in standing.versions
        if score(each.source, unit) == reached
        and each.credit.author == standing.versions[-1].credit.author
    )
    return min(dates, default="never")


def _table(workspace: Workspace, name: str, standings: Sequence[Standing]) -> Table:
    facts = standings[0].result.facts if standings else problems.facts(workspace, name)
    passing = sorted(
        (standing for standing in standings if standing.result.verdict.passed),
        key=lambda standing: (standing.result.score, _arrival(standing), standing.result.entry),
    )
    timings = evidence.timings(workspace, name)
    latest = {timing.source: timing for timing in timings if timing.workload == facts.workload}
    points = [(each.result.score, latest.get(each.result.source_id)) for each in passing]
    rows = []
    for standing, (length, timing) in zip(passing, points, strict=True):
        shorter = [other for size, other in points if size < length]
        unbeaten = timing is not None and not any(t and t.mean < timing.mean for t in shorter)
        rows.append(Row(standing, len(shorter) + 1, timing, unbeaten))
    return Table(facts, rows, [each for each in standings if not each.result.verdict.passed])
