"""golf check"""

from pathlib import Path

import click

from golfbench.base.errors import InputError
from golfbench.cli import common, results
from golfbench.cli.targets import candidate_for, locate
from golfbench.run.interpreters import check_version
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import Histories


@click.command("check")
@click.argument("files", nargs=-1, type=common.FILE)
@common.target_options
@click.option("--deep", is_flag=True, help="Run every input, or hunt twenty times as long.")
@click.option("--fresh", is_flag=True, help="Trust nothing cached, and no stored deep pass.")
@common.exact_option
@common.json_option
def command(
    files: tuple[Path, ...],
    problem: str | None,
    python: str | None,
    deep: bool,
    fresh: bool,
    exact: bool,
) -> int:
    """Judge FILES, or every entry. A folder stands for the .py files in it."""
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    histories = Histories(workspace)
    if files:
        paths = common.expand((locate(workspace, file) for file in files), "*.py")
        candidates = [candidate_for(histories, path, problem, python, exact) for path in paths]
    else:
        names = [workspace.require_problem(problem)] if problem else workspace.problems()
        candidates = histories.candidates(names, exact)
        for name in set(names) - {each.entry.problem for each in candidates}:
            # With no entries, it can still be broken.
            problems.announce(workspace, problems.facts(workspace, name))
        if python:
            candidates = [each for each in candidates if each.entry.python == python]
            if check_version(python) and not candidates:
                raise InputError(f"--python {python}: no entry is in a folder python{python}")
    judged = Judge(workspace, fresh).check(candidates, deep)
    standings = [histories.status(result) for result in judged]
    for standing in standings:
        results.report(standing)
    common.emit(results=[results.as_json(standing) for standing in standings])
    return results.tally(standings)
