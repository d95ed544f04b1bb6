"""golf audit"""

import textwrap

import click

from golfbench.cli import common, results
from golfbench.errors import InputError
from golfbench.referee.auditing import audit
from golfbench.referee.judging import Referee
from golfbench.referee.standing import Histories, Standing
from golfbench.text import count


@click.command("audit")
@click.argument("problem")
@common.budget_option(60)
@common.json_option
def command(problem: str, budget: float) -> None:
    """Find small edits of the entries that pass the quick check but fail the deep one.

    Their counterexamples are stored, so the quick check catches them from then on.
    """
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    candidates = Histories(workspace).candidates([workspace.require_problem(problem)])
    judged = Referee(workspace).judge(candidates, progress=common.progress)
    if not (passing := [result for result in judged if result.verdict.passed]):
        raise InputError(f"{problem} has no passing entry to make edits of")
    common.say(f"Editing {count(len(passing), 'entry', 'entries')} for up to {budget:g} s")
    found = audit(workspace, passing, budget)
    for entry, leak in found.leaks:
        results.report(Standing(leak))
        common.show(
            textwrap.indent(results.diff(entry.verdict.source, leak.verdict.source), " " * 8)
        )
    tally = found.tally
    common.say(
        f"Tried {tally.total():,} of {count(found.total, 'edit')}: the quick check caught "
        f"{tally['caught']:,}, {tally['sound']:,} are right, {tally['undecided']:,} ran out of "
        f"time in the deep check, and {tally['leak']:,} slipped through."
    )
    if found.leaks:
        common.say("Their counterexamples are now stored; commit them.")
    common.emit(
        results=[
            results.as_json(Standing(leak), **results.source_fields(leak.verdict.source))
            for _, leak in found.leaks
        ],
        edits=found.total,
        **{name: tally[name] for name in ("caught", "sound", "undecided")},
    )
