"""golf audit"""

import textwrap

import click

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.text import count
from golfbench.cli import common, results
from golfbench.inputs import gaps
from golfbench.tools.audit import Audit, audit
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import EntryStatus, Histories


@click.command("audit")
@click.argument("problem")
@common.budget_option(60)
@common.json_option
def command(problem: str, budget: float) -> None:
    """Find small edits of the entries that pass the quick check but fail the deep one.

    Their counterexamples are stored, so the quick check catches them from then on. It also says
    what to add to the problem.
    """
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    candidates = Histories(workspace).candidates([workspace.require_problem(problem)])
    judged = Judge(workspace).check(candidates)
    if not (passing := [result for result in judged if result.verdict.passed]):
        raise InputError(f"{problem} has no passing entry to make edits of")
    common.say(f"Editing {count(len(passing), 'entry', 'entries')} for up to {budget:g} s")
    found = audit(workspace, passing, budget)
    for entry, leak in found.leaks:
        results.report(EntryStatus(leak))
        common.show(
            textwrap.indent(results.diff(entry.verdict.source, leak.verdict.source), " " * 8)
        )
    tally = found.tally
    common.say(
        f"Tried {tally.total():,} of {count(found.total, 'edit')}: the quick check caught "
        f"{tally['caught']:,}, {tally['sound']:,} are right, {tally['undecided']:,} ran out of "
        f"time in the deep check, and {tally['leak']:,} slipped through."
    )
    if broken := tally["caught"] + tally["leak"]:
        common.say(f"The quick check passed {tally['leak'] / broken:.2%} of the broken edits.")
    to_add = [*_examples(found), *gaps.advice(problems.plan(workspace, passing[0].entry.problem))]
    for line in to_add:
        common.say(f"- {line}")
    if found.leaks:
        common.say("The counterexamples are now stored; commit them.")
    elif not to_add:
        common.say("Nothing to add was found.")
    common.emit(
        results=[
            results.as_json(EntryStatus(leak), **results.source_fields(leak.verdict.source))
            for _, leak in found.leaks
        ],
        edits=found.total,
        advice=to_add,
        **{name: tally[name] for name in ("caught", "sound", "undecided")},
    )


def _examples(found: Audit) -> list[str]:
    """A stored counterexample is only replayed, but the hunt also breeds from an example."""
    examples = filter(None, (leak.verdict.counterexample for _, leak in found.leaks))
    pairs = dict.fromkeys(values.show((each.args, each.expected), 2000) for each in examples)
    return [f"Add to `examples`: {pair}" for pair in pairs]
