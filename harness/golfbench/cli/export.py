"""golf export"""

import click

from golfbench.base.errors import InputError
from golfbench.cli import common, results
from golfbench.cli.targets import entry_named
from golfbench.exchange import post
from golfbench.exchange.demonstration import demonstrate
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import Histories


@click.command("export")
@click.argument("target", metavar="PROBLEM/NAME")
@click.option(
    "--as",
    "form",
    type=click.Choice(["post", "tio", "ato"]),
    default="post",
    show_default=True,
    help="A Stack Exchange answer, or only a link.",
)
@click.option("--python", metavar="2|3|3.12", help="Which, if several entries have the name.")
@common.json_option
def command(target: str, form: str, python: str | None) -> int:
    """Print an entry that passes as a post or a link that runs the examples."""
    workspace = common.open_workspace()
    histories = Histories(workspace)
    entry = entry_named(histories, target, python)
    data = workspace.read(entry)
    if data is None:
        raise InputError(f"{entry} has been deleted; `golf restore` brings it back")
    common.warn_if_unconfined()
    [result] = Judge(workspace, recording=False).check([histories.candidate(entry, data)])
    standing = histories.status(result)
    if not result.verdict.passed:
        click.echo(
            f"{results.describe(standing)}\nOnly an entry that passes is exported.", err=True
        )
        common.emit(results=[results.as_json(standing, text=None)])
        return 1
    version = result.facts.version(entry.python)
    link = demonstrate(problems.plan(workspace, entry.problem), result.verdict, version)
    if form == "post":
        earlier = [each.source for each in standing.versions]
        credit = standing.last.credit if standing.last else None
        text = post.write(link, version, result.facts.unit, earlier, credit)
    else:
        text = post.url(link, version, form)
    if form == "tio" and version.startswith("3"):
        click.echo("note: TIO has no Python after 3.8; --as ato runs the latest", err=True)
    if not common.wants_json():
        click.echo(text.encode())  # UTF-8, whatever the locale
    common.emit(results=[results.as_json(standing, text=text)])
    return 0
