"""Settings, all read from the environment."""

import os
import re
import sys
from pathlib import Path

from golfbench.base.errors import InputError

PACKAGE = Path(sys.modules["golfbench"].__path__[0])
PYTHON_VERSION = re.compile(r"2(?:\.7)?|3(?:\.[0-9]{1,2})?")


def interpreter_setting(version: str) -> str:
    """The variable that names the interpreter for `version`: GOLF_PYTHON3_12 for 3.12."""
    return "GOLF_PYTHON" + version.replace(".", "_")


def may_fetch() -> bool:
    return not _switch("GOLF_NO_FETCH")


def strict_confinement() -> bool:
    return _switch("GOLF_STRICT")


def user_cache() -> Path:
    if folder := os.environ.get("GOLF_CACHE"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("golfbench")


def jobs() -> int:
    if text := os.environ.get("GOLF_JOBS"):
        if not text.isdecimal() or int(text) < 1:
            raise InputError(f"GOLF_JOBS is {text!r}; it must be a positive whole number")
        return int(text)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _switch(name: str) -> bool:
    return os.environ.get(name, "").lower() not in ("", "0", "no", "false", "off")
