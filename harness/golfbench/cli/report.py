"""golf report"""

from pathlib import Path

import click

from golfbench.base.text import count
from golfbench.board import report
from golfbench.cli import common
from golfbench.workflow import ranking
from golfbench.workflow.judging import Judge


@click.command("report")
@click.option(
    "-o",
    "out",
    type=common.Destination(folder=True),
    required=True,
    metavar="DIR",
    help="Where it goes.",
)
@common.json_option
def command(out: Path) -> None:
    """Write a static site of the ranking. It needs no network and no server."""
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    report.check_folder(out)
    tables = ranking.rank(Judge(workspace, recording=False))
    report.write(workspace, tables, out)
    common.say(f"Wrote {count(len(tables), 'problem')} to {out / 'index.html'}")
    common.emit(index=str(out / "index.html"))
