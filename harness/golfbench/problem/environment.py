"""What a problem's own code runs in: its neighbours can be imported, and its reads are noted."""

import contextlib
import functools
import importlib.util
import itertools
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from golfbench.base.settings import PACKAGE

_READS = frozenset({"open", "sqlite3.connect"})
_LISTINGS = frozenset({"os.listdir", "os.scandir"})
_IMPORTERS = ("importlib", "_frozen_importlib")  # they list every folder on sys.path
_INSTALLED = (Path(os.__file__).parent, PACKAGE, Path("/proc"), Path("/sys"))
_NOT_THE_USERS = frozenset({"site-packages", "dist-packages", ".golf", ".hypothesis"})

_entered: list["ProblemEnvironment"] = []


class ProblemEnvironment:
    """Entered around each call. Outside it, nobody else sees the problem's modules or paths."""

    def __init__(self, folder: Path) -> None:
        self.read: set[Path] = set()  # the user's files that were opened, and folders listed
        self.tracked: Callable[[Path], bool] = lambda path: True
        self.stray: Path | None = None  # one that was read and is not tracked
        self._written: set[str] = set()  # its own scratch files are no part of it
        self._path = [str(folder)]
        self._modules: dict[str, ModuleType] = {}
        _install_hook()
        importlib.invalidate_caches()

    def __enter__(self) -> None:
        if self not in _entered:
            self._hidden = {
                name: sys.modules.pop(name) for name in self._modules if name in sys.modules
            }
            self._outer = sys.path[:], sys.dont_write_bytecode, next(reversed(sys.modules))
            sys.modules.update(self._modules)
            sys.path[:0] = self._path
            sys.dont_write_bytecode = True
        _entered.append(self)

    def __exit__(self, *_: object) -> None:
        _entered.pop()
        if self in _entered:
            return
        path, sys.dont_write_bytecode, newest = self._outer
        for name in list(itertools.takewhile(newest.__ne__, reversed(sys.modules))):
            if name not in self._modules and _users_module(sys.modules[name]):
                self._modules[name] = sys.modules[name]
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)
        if sys.path != self._path + path:
            self._path = [each for each in sys.path if each not in path or each in self._path]
        sys.path[:] = path

    def note(self, name: str, listing: bool, writing: bool) -> None:
        if writing:
            self._written.add(os.path.realpath(name))
        if name.endswith(".pyc"):
            with contextlib.suppress(ValueError):
                name = importlib.util.source_from_cache(name)
        path = _users(name)
        if path and path.is_dir() == listing and os.path.realpath(name) not in self._written:
            self.read.add(path)
            self.stray = self.stray or (None if self.tracked(path) else path)


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """For reads of our own in the middle of the problem's code."""
    entered = _entered[:]
    _entered.clear()
    try:
        yield
    finally:
        _entered[:] = entered


def _users(name: str) -> Path | None:
    path = Path(name).absolute()
    if any(map(path.is_relative_to, _INSTALLED)) or _NOT_THE_USERS.intersection(path.parts):
        return None
    with contextlib.suppress(OSError):
        if path.is_file() or path.is_dir():
            return path
    return None


def _users_module(module: object) -> bool:
    """A folder without `__init__.py` is a module with no file."""
    names = getattr(module, "__dict__", {})
    places = [names["__file__"]] if names.get("__file__") else names.get("__path__") or ()
    return any(isinstance(place, str) and _users(place) for place in places)


def _hook(event: str, args: tuple[Any, ...]) -> None:
    if not _entered or (event not in _READS and event not in _LISTINGS):
        return
    caller = sys._getframe(1).f_globals.get("__name__", "")
    if event in _LISTINGS and caller.startswith(_IMPORTERS):
        return
    name = "." if args[0] is None else args[0]
    if isinstance(name, str | bytes | os.PathLike):
        writing = event == "open" and bool(args[2] & (os.O_TRUNC | os.O_EXCL))
        _entered[-1].note(os.fsdecode(name), event in _LISTINGS, writing)


@functools.cache
def _install_hook() -> None:
    sys.addaudithook(_hook)
