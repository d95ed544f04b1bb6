"""The `golf` command. It parses options, calls `golfbench.api`, and prints."""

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

from golfbench import __version__, api
from golfbench.api.display import NO_WINDOWS, described, for_editors, visible
from golfbench.cli import common

_MODULES = {
    "workspaces": "init new show doctor",
    "editing": "edit",
    "checking": "check watch bench audit",
    "standings": "rank report",
    "running": "run",
    "entries": "submit restore log import export",
    "shortening": "shorten pack unpack fill",
    "improving": "improve",
    "searching": "search",
    "serving": "serve lsp mcp",
}
VERBS = {verb: module for module, verbs in _MODULES.items() for verb in verbs.split()}

_HAND_OVER = ("shorten", "improve", "pack", "fill", "search")  # their best result, when interrupted
_PROTOCOLS = ("lsp", "mcp")  # their standard output carries nothing else


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in VERBS else None


@functools.cache
def _command(verb: str) -> click.Command:
    """Every command takes --json."""
    module = importlib.import_module(f"golfbench.cli.{VERBS[verb]}")
    command: click.Command = getattr(module, verb.replace("import", "import_"))
    return common.json_option(command)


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
    """A code-golf workbench and verifier for Python, JavaScript, Ruby, Perl, C and more.

    `golfbench` is another name for `golf`.

    The workspace is the nearest folder, from the current one upward, that has solutions/. With
    --json, standard output is one object with a list of `results`; a fault adds `error` and
    `status`.

    Exit status: 0 if all is well; 1 if an entry failed, differs or regressed, the leaderboard is
    stale, or a search found nothing; 2 for bad usage or a bad input file; 3 if the judge could not
    do its job (no interpreter, a broken problem, a full disk); 130 if interrupted.
    """


def _verb() -> str | None:
    return next((word for word in sys.argv[1:] if word in VERBS), None)


def _fail(message: str, status: int) -> int:
    with contextlib.suppress(OSError):
        common.set_status()
        click.echo(visible(for_editors(message) or f"golf: {message}"), err=True)
        if "--json" in sys.argv and _verb() not in _PROTOCOLS:
            click.echo(json.dumps({"error": message, "status": status, "results": []}))
    return status


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def _heed_signals() -> None:
    verb = _verb()
    if verb in (None, "serve", *_PROTOCOLS):  # a server runs no problem's code, and has handlers
        signal.signal(signal.SIGTERM, _interrupt)
        signal.signal(signal.SIGHUP, _interrupt)
    else:
        from golfbench.api.calls import supervised

        supervised(_fail, patient=verb in _HAND_OVER)


def _run() -> int:
    try:
        _heed_signals()
        return int(golf.main(prog_name="golf", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 2
    except click.UsageError as error:
        verb = error.ctx.command_path if error.ctx else "golf"
        return _fail(f"{error.format_message()} See `{verb} --help`.", 2)
    except api.GolfError as error:
        return _fail(str(error), error.status)
    except OSError as error:
        return _fail(described(error), 3)
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted", 130)
    except MemoryError:
        pass  # leaving this block frees what the traceback holds
    except Exception as error:
        if os.environ.get("GOLF_DEBUG"):
            raise
        # Python's own status would be 1, which blames the entry.
        return _fail(described(error), 3)
    return _fail(described(MemoryError()), 3)


def main() -> NoReturn:
    if sys.platform == "win32" or not hasattr(signal, "SIGHUP"):
        sys.exit(_fail(NO_WINDOWS, 3))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Commands are short, and numba and Hypothesis make a great many objects on import.
    gc.set_threshold(200_000)
    with api.monitor(common.print_event):
        status = _run()
    gc.freeze()
    if any(thread.name.startswith("search") for thread in threading.enumerate()):
        # A job in compiled code cannot be stopped, and Python would wait for it.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
