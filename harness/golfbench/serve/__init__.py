"""The workbench in a browser. Internal: only the command `golf serve` is public."""

import importlib.util

from golfbench.base.errors import JudgeError

PORT = 4653  # G-O-L-F on a phone's keypad
_NEEDED = ("nicegui", "starlette", "uvicorn", "websockets")


def require_extra() -> None:
    """Call it before importing any module of this package."""
    if not all(map(importlib.util.find_spec, _NEEDED)):
        command = 'pip install ".[serve,search]"'
        raise JudgeError(f"this needs the `serve` extra: in golfbench's folder, run {command}")
