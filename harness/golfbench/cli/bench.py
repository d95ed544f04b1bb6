"""golf bench"""

import itertools
from pathlib import Path

import click

from golfbench.base.files import write_atomic
from golfbench.base.text import duration
from golfbench.board import publish
from golfbench.cli import common, results
from golfbench.store import history
from golfbench.workflow import ranking
from golfbench.workflow.benching import Measured, bench
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import EntryStatus, Histories


@click.command("bench")
@click.argument("problem", required=False)
@click.option(
    "-o",
    "out",
    type=common.Destination(folder=True),
    metavar="DIR",
    help="Copy the pyperf files there.",
)
@common.json_option
def command(problem: str | None, out: Path | None) -> int:
    """Time the entries with pyperf, find their reach, and re-rank."""
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    referee, histories = Judge(workspace), Histories(workspace)
    names = [workspace.require_problem(problem)] if problem else workspace.problems()
    judged = referee.check(histories.candidates(names))
    standings = [histories.status(result) for result in judged]
    failing = [each for each in standings if not each.result.verdict.passed]
    passing = [each for each in standings if each.result.verdict.passed]
    measured = []
    for _, group in itertools.groupby(passing, lambda each: each.result.entry.problem):
        measured += bench(referee, list(group))
    rows = [_report(each, out, workspace.root) for each in measured]
    for standing in failing:
        results.report(standing)
    with history.writing(workspace):
        publish.publish(workspace, ranking.rank(referee))
    common.emit(results=rows + [results.as_json(standing) for standing in failing])
    # Trading time for bytes is what golf is; losing time for nothing is a regression.
    return int(bool(failing) or any(each.slowdown and each.saved <= 0 for each in measured))


def _report(measured: Measured, out: Path | None, root: Path) -> dict[str, object]:
    timing, entry, file = measured.timing, measured.result.entry, measured.file
    if out:
        file = out / f"{entry.problem}-python{entry.python}-{entry.name}.json"
        write_atomic(file, measured.file.read_bytes())
    time = f"{duration(timing.mean):>7} ± {timing.deviation / timing.mean:<4.0%}"
    reach = ranking.describe_reach(timing)
    common.say(f"{time} {reach and f'reach {reach:>15}'}  {entry}")
    place = file.relative_to(root) if file.is_relative_to(root) else file
    common.show(common.paint(f"        {place}", dim=True))
    if measured.slowdown:
        note = f"slowdown: {measured.slowdown:.1f} times slower than its version before"
        common.show(common.paint(f"        {note}", "red"))
    return results.as_json(
        EntryStatus(measured.result),
        seconds=timing.mean,
        deviation=timing.deviation,
        reach=timing.reach,
        slowdown=measured.slowdown,
        pyperf=str(file),
    )
