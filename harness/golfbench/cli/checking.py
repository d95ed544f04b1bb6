"""The options and output of: check, watch, bench, audit."""

import os
from pathlib import Path
from typing import Any

import click

from golfbench import api
from golfbench.api.checking import BenchResult, WatchResult
from golfbench.api.display import count, duration, for_editors
from golfbench.cli import common, results


@click.command()
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@common.target_options
@click.option("--deep", is_flag=True, help="Run every input, or twenty times as many.")
@click.option("--fresh", is_flag=True, help="Trust nothing cached, and no stored deep pass.")
@common.exact_option
def check(files: tuple[str, ...], **options: Any) -> int:
    """Judge FILES, or every entry, and store no version. A folder stands for its sources.

    `-` is a draft on standard input. With a folder or no FILES, --language takes only that
    language's sources.
    """
    judged = api.check_files(files, workspace=common.workspace(), **options)
    for result in judged:
        results.report(result)
    common.emit(results=[result.as_json() for result in judged])
    return results.tally(judged)


@click.command()
@click.argument("file", type=common.FILE)
@common.target_options
@common.exact_option
def watch(file: Path, **options: Any) -> None:
    """Judge FILE at each save, until Ctrl-C. With --json, each verdict is one line.

    The best passing draft is kept in .golf/drafts/, and those that it beat in .golf/displaced/.
    """
    with api.monitor(_on_event):
        best = api.watch(file, workspace=common.workspace(), **options)
    if best:
        common.say(f"\nThe best passing draft ({best[0]}) is {best[1]}")


def _on_event(event: api.Event) -> None:
    if event.kind == "error":
        common.show(common.paint(for_editors(event.text) or event.text, "yellow"))
        common.emit(error=event.text, status=event.data.status)
    elif isinstance(result := event.data, WatchResult):
        results.report(result, tail="" if result.change is None else f"  {result.change:+}")
        if result.kept_in:
            common.show(common.paint(f"        best so far, kept in {result.kept_in}", dim=True))
        common.emit(results=[result.as_json()])
    else:
        common.print_event(event)


@click.command()
@click.argument("problem", required=False)
@click.option(
    "-o",
    "out",
    type=common.Destination(folder=True),
    metavar="DIR",
    help="Copy the pyperf files to this folder.",
)
def bench(problem: str | None, out: Path | None) -> int:
    """Time the entries with pyperf, find their reach, and re-rank.

    A function is timed in five interleaved processes, and loaded afresh (untimed) for each round,
    so remembering answers gains nothing. A program is timed from start to exit. Reach is the
    largest size answered within a second, of 1 to 25 and then steps of a quarter; `≥` means that
    `max_size` or the oracle gave out first. A version that is 25% slower than the one before, in
    every process, is flagged, and gives status 1 unless it saved a byte.
    """
    measured, status = api.bench(problem, workspace=common.workspace(), out=out), 0
    for result in measured:
        if not isinstance(result, BenchResult):
            results.report(result)
            status = 1
            continue
        time = f"{duration(result.seconds):>7} ± {result.deviation / result.seconds:<4.0%}"
        common.say(
            f"{time} {result.reach_text and f'reach {result.reach_text:>15}'}  {result.entry}"
            + ("" if result.python else f"  on {result.interpreter}")
        )
        common.show(common.paint(f"        {os.path.relpath(result.pyperf)}", dim=True))
        if result.slowdown:
            note = f"slowdown: {result.slowdown:.1f} times slower than its version before"
            common.show(common.paint(f"        {note}", "red"))
            # Trading time for bytes is what golf is; losing time for nothing is a regression.
            status |= result.saved <= 0
    common.emit(results=[result.as_json() for result in measured])
    return status


@click.command()
@click.argument("problem")
@common.budget_option(60)
def audit(problem: str, budget: float) -> None:
    """Find small edits of the entries that pass the quick check but fail the deep one.

    Their counterexamples are stored, so the quick check catches them from then on. It also says
    what to add to the problem.
    """
    found = api.audit(problem, workspace=common.workspace(), budget=budget)
    for leak in found.results:
        results.report(leak)
        results.show_diff(leak.original, leak.source)
    leaks = len(found.results)
    broken = found.caught + leaks
    common.say(
        f"Tried {broken + found.sound + found.undecided:,} of {count(found.edits, 'edit')}: the "
        f"quick check caught {found.caught:,}, {found.sound:,} are right, {found.undecided:,} ran "
        f"out of time in the deep check, and {leaks:,} slipped through."
    )
    if found.fitting:
        fitting = count(len(found.fitting), "broken edit")
        common.say(f"The cases alone let through {fitting}, which inferred inputs catch, such as:")
        for each in found.fitting[:3]:
            results.show_diff(each.original, each.source)
            common.say(f"          {each.message}")
    if broken:
        common.say(f"The quick check passed {leaks / broken:.2%} of the broken edits.")
    for line in found.advice:
        common.say(f"- {line}")
    if any(not leak.disputed for leak in found.results):
        common.say("The counterexamples are now stored; commit them.")
    elif not found.advice and not found.fitting and not leaks:
        common.say("Nothing to add was found.")
    common.emit(**found.as_json())
