"""golf rank"""

import click

from golfbench.board import publish
from golfbench.cli import common, results
from golfbench.store import history
from golfbench.workflow import ranking
from golfbench.workflow.judging import Judge


@click.command("rank")
@click.option("--check", is_flag=True, help="Write nothing; fail if leaderboard.md is stale.")
@click.option("--fresh", is_flag=True, help="Trust no cached verdict.")
@common.json_option
def command(check: bool, fresh: bool) -> int:
    """Judge every entry and write leaderboard.md."""
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    referee = Judge(workspace, fresh, recording=not check)
    if check:
        tables = ranking.rank(referee)
        changed = not publish.is_current(workspace, tables)
    else:
        with history.writing(workspace):
            tables = ranking.rank(referee)
            changed = publish.publish(workspace, tables)
    ranked = [
        pair
        for table in tables
        for pair in [(row.status, row.rank) for row in table.rows]
        + [(standing, None) for standing in table.failing]
    ]
    for standing, rank in ranked:
        results.report(standing, lead=f"{rank or '-':>3} ")
    status = results.tally([standing for standing, _ in ranked])
    stale = check and (changed or any(standing.acceptable for standing, _ in ranked))
    if stale:
        common.say("leaderboard.md is stale: run `golf rank` and commit what it writes")
    else:
        common.say("Wrote leaderboard.md" if changed else "leaderboard.md is up to date")
    common.emit(
        results=[results.as_json(standing, rank=rank) for standing, rank in ranked],
        total=sum(table.rows[0].status.result.score for table in tables if table.rows),
        stale=stale,
    )
    return int(status or stale)
