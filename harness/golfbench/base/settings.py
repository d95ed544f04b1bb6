"""Settings, all read from the environment.

- `GOLF_PYTHON2`, `GOLF_PYTHON3`, `GOLF_PYTHON3_12`, ...: the executable for that version. Without
  one, 3 is golfbench's own; others are sought on `PATH` and in pyenv, or fetched from conda-forge.
- `GOLF_JAVASCRIPT`, `GOLF_RUBY`, `GOLF_PERL`, `GOLF_C`, ...: the executable for that language.
  Without one, it is sought on `PATH`, or fetched from conda-forge.
- `GOLF_NO_FETCH=1`: never download an interpreter or a problem's packages.
- `GOLF_CACHE`: the folder for fetched interpreters and unfinished searches.
- `GOLF_JOBS`: how many cores to use. By default, all.
- `GOLF_BUILD_SECONDS`, `GOLF_BUILD_MEMORY`: limits on a problem's own code (60 s, 4096 MiB).
- `GOLF_STRICT=1`: refuse to run entries if a layer of the confinement is missing.
- `GOLF_DEBUG=1`: show the traceback of an internal error.
"""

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
    if number := _positive("GOLF_JOBS"):
        return number
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def build_seconds() -> int:
    """The limit for loading a problem, or for one call of its code."""
    return _positive("GOLF_BUILD_SECONDS") or 60


def build_memory() -> int:
    """The limit in MiB for a problem's code and inputs."""
    return _positive("GOLF_BUILD_MEMORY") or 4096


def guesses() -> int | None:
    """For tests: how many guesses `shorten`, `pack` and `fill` make, to bound their searches."""
    return _positive("GOLF_GUESSES")


def _positive(name: str) -> int | None:
    if not (text := os.environ.get(name)):
        return None
    if not text.isdecimal() or int(text) < 1:
        raise InputError(f"{name} is {text!r}; it must be a positive whole number")
    return int(text)


def _switch(name: str) -> bool:
    return os.environ.get(name, "").lower() not in ("", "0", "no", "false", "off")
