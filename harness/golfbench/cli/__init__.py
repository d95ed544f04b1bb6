"""The `golf` command. Each verb is a module here, imported only when it is used."""

import contextlib
import functools
import gc
import importlib
import io
import json
import os
import signal
import sys
import threading
from pathlib import Path
from typing import NoReturn

import click

from golfbench import __version__
from golfbench.base.errors import NO_WINDOWS, GolfError
from golfbench.base.text import visible

VERBS = (
    "init",
    "new",
    "check",
    "watch",
    "submit",
    "log",
    "restore",
    "rank",
    "bench",
    "audit",
    "search",
    "shorten",
    "fill",
    "pack",
    "unpack",
    "show",
    "report",
    "import",
    "export",
    "doctor",
)


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        module = importlib.import_module(f"golfbench.cli.{cmd_name.replace('import', 'import_')}")
        command: click.Command = module.command
        return command


@click.group(cls=Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use the workspace in DIR. File arguments stay relative to the current folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.version_option(__version__, prog_name="golfbench")
def golf(folder: Path | None, as_json: bool) -> None:
    """A code-golf workbench and verifier for Python."""


def _fail(message: str, status: int) -> int:
    with contextlib.suppress(OSError):
        click.echo(f"golf: {visible(message)}", err=True)
        if "--json" in sys.argv:
            click.echo(json.dumps({"error": message, "status": status, "results": []}))
    return status


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _run() -> int:
    try:
        return int(golf.main(prog_name="golf", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 2
    except click.UsageError as error:
        verb = error.ctx.command_path if error.ctx else "golf"
        return _fail(f"{error.format_message()} See `{verb} --help`.", 2)
    except GolfError as error:
        return _fail(str(error), error.status)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 3)
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted", 130)
    except MemoryError:
        pass  # leaving this block frees what the traceback holds
    except Exception as error:
        if os.environ.get("GOLF_DEBUG"):
            raise
        # Python's own status would be 1, which blames the entry.
        return _fail(f"internal error: {error!r}. GOLF_DEBUG=1 shows the traceback.", 3)
    return _fail("out of memory; free some, or raise `ulimit -v`", 3)


def _warn(event) -> None:  # type: ignore[no-untyped-def]
    if event.kind == "fetch":
        click.echo(event.text, err=True)
    if event.kind == "warning":
        click.echo(f"warning: {visible(event.text)}", err=True)


def main() -> NoReturn:
    if sys.platform == "win32" or not hasattr(signal, "SIGHUP"):
        sys.exit(_fail(NO_WINDOWS, 3))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, _interrupt)
    signal.signal(signal.SIGHUP, _interrupt)
    # Commands are short, and numba and Hypothesis make a great many objects on import.
    gc.set_threshold(200_000)
    from golfbench.base import events

    with events.listening(functools.cache(_warn)):
        status = _run()
    gc.freeze()
    if any(thread.name.startswith("search") for thread in threading.enumerate()):
        # A job in compiled code cannot be stopped, and Python would wait for it.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
