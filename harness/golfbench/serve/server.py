"""Take a port on loopback, and run the application on it."""

import contextlib
import errno
import gc
import secrets
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path

import uvicorn

from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.live.folders import Workspace
from golfbench.serve import PORT, app, launching
from golfbench.serve.guard import MAX_REQUEST, Guard
from golfbench.serve.workbench import Workbench

_LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20


def run(
    folder: Path,
    port: int | None,
    against: Path | None,
    announce: Callable[[str], None],
    open_browser: bool,
) -> None:
    """Run until interrupted. `announce` gets the URL once it can be opened."""
    workspace, token = Workspace.containing(folder), secrets.token_urlsafe(24)
    if against:  # so that a bad file ends the command, and is not first seen on a page
        from golfbench.board import comparison

        comparison.read(against, workspace.problems())
    private = tempfile.TemporaryDirectory(prefix="golf-serve-", ignore_cleanup_errors=True)
    with private as scratch, _listen(port) as listener:
        taken = listener.getsockname()[1]
        origin = f"http://{_LOOPBACK}:{taken}"
        bench = Workbench(workspace, Path(scratch), against, f"/{token}/")
        guard = Guard(app.create(bench), token, taken)
        config = uvicorn.Config(
            guard,
            loop="asyncio",
            ws="websockets-sansio",
            ws_max_size=MAX_REQUEST,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            access_log=False,  # it would show the token
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        announce(f"{origin}/?token={token}")
        if port is None and taken != PORT:
            warn(f"port {PORT} is in use, so this workbench has {taken}")
        if open_browser:
            launching.open_browser(origin, token, guard, Path(scratch))
        gc.set_threshold(10_000)  # the command's own setting suits short runs
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    for each in [*range(PORT, PORT + _PORTS_TRIED), 0] if port is None else [port]:
        try:
            listener = socket.create_server((_LOOPBACK, each))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            cause = "another program is using it" if in_use else "it may not be used"
        else:
            # Connections inherit this. A small message is then sent without waiting for more.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"port {each}: {cause}; choose another with --port, or leave that out")
