"""The workbench in a browser. Internal: only the command `golf serve` is public."""

import importlib.util
from collections.abc import Callable
from pathlib import Path

from golfbench.base.errors import JudgeError

PORT = 4653  # G-O-L-F on a phone's keypad
_NEEDED = ("nicegui", "starlette", "uvicorn", "websockets")


def serve(
    folder: Path,
    port: int | None,
    against: Path | None,
    announce: Callable[[str], None],
    open_browser: bool,
) -> None:
    """Run until interrupted. `announce` gets the URL once it can be opened."""
    if not all(map(importlib.util.find_spec, _NEEDED)):
        command = 'pip install ".[serve,search]"'
        raise JudgeError(f"this needs the `serve` extra: in golfbench's folder, run {command}")
    from golfbench.serve import server

    server.run(folder, port, against, announce, open_browser)
