"""The optional parts of an installation, which pyproject.toml calls extras."""

import importlib.util

from golfbench.base.errors import JudgeError

_MODULES = {
    "search": ("llvmlite", "numba"),
    "cluster": ("distributed",),
    "serve": ("nicegui", "starlette", "uvicorn", "websockets"),
    "editors": ("mcp", "pygls"),
}


def has_extra(extra: str) -> bool:
    return all(map(importlib.util.find_spec, _MODULES[extra]))


def require_extra(extra: str) -> None:
    """Call it before importing anything that needs the extra."""
    if not has_extra(extra):
        command = f'pip install ".[{extra}]"'
        raise JudgeError(f"this needs the `{extra}` extra: in golfbench's folder, run {command}")
