"""What shorten, pack and fill do with the source that they end with."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from golfbench.base.errors import InputError
from golfbench.base.files import write_out
from golfbench.base.text import source_text
from golfbench.cli import common, results
from golfbench.store import history
from golfbench.store.workspace import Workspace
from golfbench.workflow.judging import Judgement
from golfbench.workflow.status import EntryStatus, Histories


def out_option(*, folder: bool = False) -> Callable[[common.Command], common.Command]:
    where = common.Destination(file=True, folder=folder)
    return click.option("-o", "out", type=where, help="Write the result there, or only show it.")


def deliver(result: Judgement, out: Path | None, **more: Any) -> dict[str, Any]:
    """Show a result, write it to `out` if it passed, and return it for --json."""
    verdict = result.verdict
    results.report(EntryStatus(result))
    if verdict.passed:
        if not verdict.whole and verdict.depth == "quick":
            common.say("        The deep check did not finish in time; run `golf check --deep`.")
        if out:
            write(out, verdict.source)
            common.say(f"        Wrote {out}")
        else:
            common.say(source_text(verdict.source))
    written = str(out) if out and verdict.passed else None
    more |= results.source_fields(verdict.source)
    return results.as_json(EntryStatus(result), output=written, **more)


def write(out: Path, source: bytes) -> None:
    """An entry's file may hold work that is in no record, so that is kept first."""
    place = Path(os.path.realpath(out))
    with contextlib.suppress(InputError):  # it is in no workspace
        workspace = Workspace.containing(place.parent)
        entry = workspace.entry_at(place)
        data = entry and workspace.read(entry)
        if entry and data and all(each.source != data for each in Histories(workspace).of(entry)):
            copy = history.set_aside(workspace, out, data)
            common.say(f"        The unaccepted edit that was there is kept in {copy}")
    write_out(out, source)
