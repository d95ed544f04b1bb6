"""golf watch"""

import contextlib
from pathlib import Path

import click

from golfbench.base.errors import GolfError
from golfbench.cli import common, results
from golfbench.cli.targets import candidate_for, locate
from golfbench.judge.verdict import score
from golfbench.run.channel import keeping_spares
from golfbench.workflow.status import EntryStatus, Histories
from golfbench.workflow.watching import BestDraft, saves


@click.command("watch")
@click.argument("file", type=common.FILE)
@common.target_options
@common.exact_option
@common.json_option
def command(file: Path, problem: str | None, python: str | None, exact: bool) -> None:
    """Judge FILE at each save, until Ctrl-C. With --json, each verdict is one line."""
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    histories = Histories(workspace)
    template = candidate_for(histories, file, problem, python, exact)
    best = BestDraft(workspace, template)
    versions = histories.of(template.entry)
    before = versions[-1].source if versions else None
    common.say(f"Watching {file} as {template.entry}. Ctrl-C ends it.")
    with contextlib.suppress(KeyboardInterrupt), keeping_spares() as spares:
        for result in saves(workspace, locate(workspace, file), template, spares):
            if isinstance(result, GolfError):
                common.show(common.paint(str(result), "yellow"))
                common.emit(error=str(result), status=result.status, results=[])
                continue
            change = None if before is None else result.score - score(before, result.facts.unit)
            before = result.verdict.source
            results.report(EntryStatus(result), tail="" if change is None else f"  {change:+}")
            try:
                if best.offer(result):
                    common.show(common.paint(f"        best so far, kept in {best.path}", dim=True))
            except GolfError as error:
                common.show(common.paint(str(error), "yellow"))
            common.emit(
                results=[results.as_json(EntryStatus(result), change=change, best=best.score)]
            )
    if best.score is not None:
        common.say(f"\nThe best passing draft ({best.score}) is {best.path}")
