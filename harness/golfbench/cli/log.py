"""golf log"""

import textwrap

import click

from golfbench.base.errors import JudgeError
from golfbench.base.text import source_text
from golfbench.cli import common, results
from golfbench.cli.targets import entries_named
from golfbench.judge.verdict import score
from golfbench.workflow import problems
from golfbench.workflow.status import Histories


@click.command("log")
@click.argument("target", metavar="[PROBLEM[/NAME]]", default="")
@click.option("--python", metavar="2|3|3.12", help="Only this interpreter's entries.")
@common.json_option
def command(target: str, python: str | None) -> None:
    """Show the accepted versions of entries. For one entry, also each step's change."""
    workspace = common.open_workspace()
    histories = Histories(workspace)
    entries = [entry for entry in entries_named(histories, target, python) if histories.of(entry)]
    rows = []
    for entry in entries:
        versions = histories.of(entry)
        try:
            unit = problems.facts(workspace, entry.problem).unit
        except JudgeError:
            unit = "bytes"  # the history can be read while its problem is broken
        lengths = [score(version.source, unit) for version in versions]
        gone = "" if workspace.path(entry).exists() else "  (deleted)"
        common.show(common.paint(f"{entry}: {', '.join(map(str, lengths))}{gone}", bold=True))
        for number, version in enumerate(versions, 1):
            credit = version.credit
            notes = [
                credit.author,
                credit.found_by and f"found by {credit.found_by}",
                credit.origin,
            ]
            by = ", ".join(filter(None, notes)).replace("\n", " ")
            common.say(f"{number:4}. {lengths[number - 1]:4} {unit}  {version.date[:10]}  {by}")
            if len(entries) == 1:
                change = results.diff(versions[max(0, number - 2)].source, version.source)
                common.show(textwrap.indent(change, " " * 8))
            rows.append(
                vars(entry)
                | vars(credit)
                | {"version": number, "date": version.date, "source": source_text(version.source)}
                | {name: score(version.source, name) for name in ("bytes", "chars")}
            )
    if not rows:
        common.say("No version has been accepted yet. `golf submit` and `golf rank` accept them.")
    common.emit(results=rows)
