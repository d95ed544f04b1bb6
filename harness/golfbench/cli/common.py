"""Options and output that the verbs share."""

import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from golfbench.api.calls import Event, InputError
from golfbench.api.display import for_editors, visible
from golfbench.api.spans import named_spans

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
_TIME = r"(\d+(?:\.\d+)?)(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
_UNITS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}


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


class Seconds(click.FloatRange):
    """A number of seconds, or a time such as 90m or 1h30m."""

    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text = "".join(str(value).lower().split())
        if re.fullmatch(f"(?:{_TIME})+", text):
            parts = re.findall(_TIME, text)
            value = sum(float(number) * _UNITS[unit[0]] for number, unit in parts)
        return super().convert(value, param, ctx)


def budget_option(seconds: float | None) -> Callable[[Command], Command]:
    return click.option(
        "--budget",
        type=Seconds(0, 1e9, min_open=True),
        default=seconds,
        show_default=True,
        metavar="SECONDS",
        help="Stop after this long, keeping what was found. It takes 90m or 8h too.",
    )


def out_option(*, folder: bool = False) -> Callable[[Command], Command]:
    where = Destination(file=True, folder=folder)
    return click.option("-o", "out", type=where, help="Write the result to this path.")


def _ranges(_: click.Context, __: object, texts: tuple[str, ...]) -> dict[str, range]:
    return named_spans(texts, "--range")


range_option = click.option(
    "--range",
    "ranges",
    multiple=True,
    callback=_ranges,
    metavar="K=1..99",
    help="The values that the constant $K may take. By default, 0..999.",
)


def language_options(purpose: str) -> Callable[[Command], Command]:
    """--language and --python. `purpose` ends the help of both."""
    language = click.option("--language", metavar="NAME", help=f"The language, {purpose}.")
    python = click.option("--python", metavar="2|3|3.12", help=f"Python's version, {purpose}.")
    return lambda command: language(python(command))


def target_options(command: Command) -> Command:
    problem = click.option("-p", "--problem", help="The problem that the file answers.")
    return problem(language_options("where a file's suffix and place do not tell")(command))


def wants_json() -> bool:
    context = click.get_current_context()
    return bool(context.meta.get("json") or context.find_root().params.get("as_json"))


def workspace() -> Path:
    return click.get_current_context().find_root().params.get("folder") or Path()


def paint(text: str, colour: str | None = None, **style: Any) -> str:
    """Untrusted text, in a colour of ours."""
    return click.style(visible(text), fg=colour, **style)


_status_shown = False


def set_status(text: str = "") -> None:
    """On a terminal, a line that whatever is printed next replaces."""
    global _status_shown
    if (text or _status_shown) and sys.stderr.isatty():
        click.echo(f"\r\x1b[K{visible(text, keep='')[:79]}", nl=False, err=True)
        _status_shown = bool(text)


def show(line: str = "", err: bool = False) -> None:
    """A line for people, already made safe by `paint`. With --json it goes to standard error."""
    set_status()
    click.echo(line, err=err or wants_json())


def say(text: str = "") -> None:
    show(visible(text))


def print_event(event: Event) -> None:
    if event.kind == "status":
        set_status(event.text)
    else:
        label = f"{event.kind}: " if event.kind in ("note", "warning") else ""
        text = label + event.text
        show(visible(for_editors(text) or text), err=event.kind in ("warning", "fetch"))


def emit(**fields: Any) -> None:
    """The command's one JSON object, if it was asked for."""
    if wants_json():
        set_status()
        click.echo(json.dumps({"results": []} | fields))
