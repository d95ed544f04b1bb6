"""The servers: `golf serve`, `golf lsp` and `golf mcp`."""

from pathlib import Path

import click

from golfbench.api.display import require_extra
from golfbench.cli import common
from golfbench.serve import PORT


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"By default {PORT}, or the next that is free. 0 is any.",
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
@click.option(
    "--against",
    type=common.FILE,
    metavar="FILE-OR-FOLDER",
    help="Another team's answers or lengths, to show what is left to gain.",
)
def serve(port: int | None, no_open: bool, against: Path | None) -> None:
    """Start the workbench, for a browser on this machine. Ctrl-C ends it. Its JSON is `url`."""
    require_extra("serve")
    from golfbench.serve import server

    def announce(url: str) -> None:
        common.say(f"The workbench is at {url}")
        common.emit(url=url)

    server.run(common.workspace(), port, against, announce, open_browser=not no_open)


@click.command()
@common.budget_option(60)
def lsp(budget: float) -> int:
    """Be an editor's language server, on standard input and output.

    It judges Python buffers at each edit, and offers shorter code and submitting as code actions.
    --budget is for the action that looks for shorter code. Only the protocol is printed, even
    with --json.
    """
    require_extra("editors")
    from golfbench.lsp import server

    return server.run(common.workspace(), budget)


@click.command()
def mcp() -> None:
    """Give an AI assistant the judge, as a Model Context Protocol server.

    The assistant's client starts it, and speaks on standard input and output. It prints nothing
    else there, even with --json.
    """
    require_extra("editors")
    from golfbench.mcp import server

    server.run(common.workspace())
