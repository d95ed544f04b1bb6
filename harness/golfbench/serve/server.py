"""Take a port on loopback, and run the application on it."""

import asyncio
import contextlib
import errno
import secrets
import socket
from collections.abc import Callable, Generator
from pathlib import Path

import uvicorn

from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.live.client import become_server
from golfbench.live.folders import Workspace
from golfbench.serve import PORT, app, launching
from golfbench.serve.guard import MAX_REQUEST, Guard
from golfbench.serve.workbench import Workbench

_LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Generator[None]:
        """Leave them to us. uvicorn misses SIGHUP, and skips its shutdown at a second Ctrl-C."""
        yield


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

        comparison.read_for(workspace, against)

    async def serve(listener: socket.socket) -> None:
        def end() -> None:
            server.should_exit = True

        become_server(end)
        taken = listener.getsockname()[1]
        origin = f"http://{_LOOPBACK}:{taken}"
        bench = Workbench(workspace, against, f"/{token}/")
        guard = Guard(app.create(bench), token, taken)
        config = uvicorn.Config(
            guard,
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=MAX_REQUEST,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            access_log=False,  # it would show the token
            log_level="error",
            timeout_graceful_shutdown=1,
        )
        server = _Server(config)
        async with bench.running():
            announce(f"{origin}/?token={token}")
            if port is None and taken != PORT:
                warn(f"port {PORT} is in use, so this workbench has {taken}")
            if open_browser:
                launching.open_browser(origin, token, guard, bench.pool.scratch)
            await server.serve([listener])

    with _listen(port) as listener:
        asyncio.run(serve(listener))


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
