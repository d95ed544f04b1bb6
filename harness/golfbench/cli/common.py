"""Options and output that the verbs share."""

import json
import math
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click

from golfbench.base.errors import InputError
from golfbench.base.text import visible
from golfbench.store.workspace import Workspace

Step = TypeVar("Step")
Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)


class Destination(click.ParamType[Path]):
    """Where to write. It is checked before the work, whose result would otherwise be lost."""

    name = "path"

    def __init__(self, *, file: bool = False, folder: bool = False) -> None:
        self.file, self.folder = file, folder

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path, slash = Path(value), str(value).endswith("/")
        if value == "-":
            raise InputError("-: give a path; standard output carries the report")
        if (slash or path.is_dir()) and not self.folder:
            raise InputError(f"{value}: cannot write a file there; it is a folder")
        nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
        if not nearest.is_dir() and (nearest != path or slash or not self.file):
            raise InputError(f"{nearest}: it is a file, not a folder")
        if not os.access(nearest, os.W_OK):
            raise InputError(f"{value}: cannot write there; permission denied")
        if slash and self.file:
            path.mkdir(parents=True, exist_ok=True)  # which is how the command can tell
        return path


def _note_json(context: click.Context, _: object, value: bool) -> None:
    context.meta["json"] = value


json_option = click.option(
    "--json", is_flag=True, expose_value=False, callback=_note_json, help="Print one JSON object."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
)
exact_option = click.option(
    "--exact", is_flag=True, help="Score the file as it is, with any final newline, CRLF or BOM."
)


def _refuse_nan(_: click.Context, __: object, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("nan is not a number of seconds.")
    return value


def budget_option(seconds: float | None) -> Callable[[Command], Command]:
    return click.option(
        "--budget",
        type=click.FloatRange(0, 1e9, min_open=True),
        default=seconds,
        callback=_refuse_nan,
        show_default=True,
        metavar="SECONDS",
        help="Stop after this long, keeping what was found.",
    )


def target_options(command: Command) -> Command:
    """-p and --python, for a file whose place does not tell."""
    python = click.option("--python", metavar="2|3|3.12", help="The interpreter's version.")
    return click.option("-p", "--problem", help="The problem that it answers.")(python(command))


def wants_json() -> bool:
    context = click.get_current_context()
    return bool(context.meta.get("json") or context.find_root().params.get("as_json"))


def chosen_folder() -> Path | None:
    folder: Path | None = click.get_current_context().find_root().params.get("folder")
    return folder


def open_workspace() -> Workspace:
    folder = chosen_folder() or Path()
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    return Workspace.containing(folder)


def paint(text: str, colour: str | None = None, **style: Any) -> str:
    """Untrusted text, in a colour of ours."""
    return click.style(visible(text), fg=colour, **style)


def show(line: str = "") -> None:
    """A line for people, already made safe by `paint`. With --json it goes to standard error."""
    click.echo(line, err=wants_json())


def say(text: str = "") -> None:
    show(visible(text))


_status_shown = 0.0


def status(text: Callable[[], str]) -> None:
    """On a terminal, a line that the next one replaces. `status(str)` clears it."""
    global _status_shown
    if sys.stderr.isatty() and (text is str or time.monotonic() - _status_shown > 0.5):
        click.echo(f"\r\x1b[K{visible(text())[:79]}", nl=False, err=True)
        _status_shown = time.monotonic()


def status_above(text: str) -> None:
    """A line that stays, while the status line moves down."""
    status(str)
    say(text)


def emit(**fields: Any) -> None:
    """The command's one JSON object, if it was asked for."""
    if wants_json():
        click.echo(json.dumps({"results": []} | fields))


def warn_if_unconfined() -> None:
    from golfbench.run import confine

    confine.require()
    if lack := confine.missing():
        click.echo(f"warning: {lack}; GOLF_STRICT=1 makes this an error", err=True)


def expand(paths: Iterable[Path], pattern: str) -> Iterator[Path]:
    """The paths, with each folder replaced by the files in it that match."""
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(path.glob(f"[!.]{pattern}")):
            yield from found
        else:
            raise InputError(f"{path}: the folder has no {pattern} files")
