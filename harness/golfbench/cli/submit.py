"""golf submit"""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import click

from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.text import count
from golfbench.board import publish
from golfbench.cli import common, results
from golfbench.cli.targets import candidate_for
from golfbench.store import history
from golfbench.store.history import Credit
from golfbench.store.workspace import Entry, Workspace, check_name
from golfbench.workflow import ranking, submitting
from golfbench.workflow.judging import Judge, Judgement
from golfbench.workflow.status import EntryStatus, Histories, author
from golfbench.workflow.submitting import Receipt


@click.command("submit")
@click.argument("files", nargs=-1, required=True, type=common.FILE)
@click.option("--name", help="The entry's name. By default, the file's.")
@click.option("--author", "who", help="By default, git's user.name.")
@click.option("--technique", default="", help="A few words for the leaderboard.")
@click.option("--found-by", default="", metavar="TOOL", help="The tool that found it, if any.")
@common.target_options
@click.option("--force", is_flag=True, help="Accept it even if it is longer.")
@click.option("--deep", is_flag=True, help="Let the deep check run to its end, however long.")
@common.exact_option
@common.json_option
def command(
    files: tuple[Path, ...],
    name: str | None,
    who: str | None,
    technique: str,
    found_by: str,
    problem: str | None,
    python: str | None,
    force: bool,
    deep: bool,
    exact: bool,
) -> int:
    """Judge FILES, store those that pass, and re-rank.

    A folder stands for the .py files in it. A file named after a problem answers that problem.
    """
    workspace = common.open_workspace()
    common.warn_if_unconfined()
    histories = Histories(workspace)
    candidates = {}
    for file in common.expand(files, "*.py"):
        own_name = check_name(file.stem if name is None else name, "an entry")
        candidate = candidate_for(histories, file, problem, python, exact, own_name)
        if candidate.entry in candidates:
            raise InputError(f"{file}: another of the files would also be {candidate.entry}")
        candidates[candidate.entry] = dataclasses.replace(candidate, draft=False)
    judged = Judge(workspace).admit(list(candidates.values()), deep)
    credit = Credit(who or author(workspace), technique, found_by)
    receipts, ranks = store(workspace, [(result, credit) for result in judged], force)
    common.emit(results=[announce(receipt, ranks) for receipt in receipts])
    return int(any(receipt.outcome == "refused" for receipt in receipts))


def store(
    workspace: Workspace, judged: Sequence[tuple[Judgement, Credit]], force: bool
) -> tuple[list[Receipt], dict[Entry, int]]:
    """Submit each, re-rank, and return what became of them and everyone's rank."""
    with history.writing(workspace):
        receipts = [submitting.submit(workspace, *pair, force) for pair in judged]
        if all(receipt.outcome == "refused" for receipt in receipts):
            return receipts, {}
        try:
            tables = ranking.rank(Judge(workspace))
            publish.publish(workspace, tables)
        except GolfError as error:
            raise JudgeError(f"stored, but leaderboard.md is not updated: {error}") from None
    rows = (row for table in tables for row in table.rows)
    return receipts, {row.status.result.entry: row.rank for row in rows}


def announce(receipt: Receipt, ranks: dict[Entry, int]) -> dict[str, object]:
    """Say what became of a submission, and return the same for --json."""
    result = receipt.status.result
    results.report(EntryStatus(result))
    unit = result.facts.unit.removesuffix("s")
    saved = None if receipt.before is None else receipt.before - result.score
    rank = None if receipt.outcome == "refused" else ranks.get(result.entry)
    if not result.verdict.passed:
        line = "Refused. Nothing was changed."
    elif receipt.outcome == "refused":
        line = f"Refused: longer than the stored {receipt.before} {unit}s. --force accepts it."
    elif receipt.outcome == "unchanged":
        line = f"Already stored. Rank {rank}."
    elif saved is None:
        line = f"Stored as a new entry. Rank {rank}."
    else:
        change = f"{count(abs(saved), unit)} {'saved' if saved >= 0 else 'longer'}"
        line = f"Stored: {change} ({receipt.before} → {result.score}). Rank {rank}."
    common.say(" " * 8 + line)
    if receipt.displaced:
        common.say(f"        The unaccepted edit that was there is kept in {receipt.displaced}")
    refused = {"message": line} if receipt.outcome == "refused" and result.verdict.passed else {}
    more = {"outcome": receipt.outcome, "saved": saved, "rank": rank}
    return results.as_json(receipt.status, **more) | refused
