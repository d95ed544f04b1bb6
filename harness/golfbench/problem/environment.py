"""What a problem's own code runs in: its neighbours can be imported, and its reads are noted."""

import contextlib
import functools
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any

from golfbench.base.settings import PACKAGE, user_cache
from golfbench.base.silence import PROBLEM_CODE

_READS = frozenset({"open", "sqlite3.connect"})
_LISTINGS = frozenset({"os.listdir", "os.scandir"})
_IMPORTERS = ("importlib", "_frozen_importlib")  # they list every folder on sys.path
_INSTALLED = (Path(os.__file__).parent, PACKAGE, Path("/proc"), Path("/sys"))
_NOT_THE_USERS = frozenset({"site-packages", "dist-packages", ".golf", ".hypothesis"})

_current: ContextVar["ProblemEnvironment | None"] = ContextVar("environment", default=None)


class ProblemEnvironment:
    """Entered around each call, by one thread at a time. Outside it, nobody else sees the
    problem's modules or paths. A problem made in memory has no folder, and uses its script's."""

    def __init__(self, folder: Path | None) -> None:
        self.read: set[Path] = set()  # the user's files that were opened, and folders listed
        self.stray: Path | None = None  # a file that was read after `seal`, and should not be
        self.folder, self._outer = folder, list["ProblemEnvironment | None"]()
        self._homes: Sequence[Path] = ()
        self._known: set[Path] = set()
        self._written: set[str] = set()  # its own scratch files are no part of it
        self._path = [str(folder)]
        self._modules: dict[str, ModuleType] = {}
        if folder:
            _install_hook()
            importlib.invalidate_caches()
            beside = {path.stem for path in folder.glob("*.py")}
            beside |= {path.parent.name for path in folder.glob("*/*.py") if _is_helper(path)}
            self._beside = beside - {*sys.stdlib_module_names, "golfbench", "__main__"}

    def __enter__(self) -> None:
        PROBLEM_CODE.acquire()
        if self.folder and not self._outer:
            # Our caller's own `util` must not stand in for the problem's.
            names = {*self._modules}
            if clashing := {name for name in self._beside if name in sys.modules}:
                names |= {name for name in sys.modules.copy() if name.split(".")[0] in clashing}
            self._hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
            sys.modules.update(self._modules)
            self._before = sys.path[:], sys.dont_write_bytecode, sys.modules.copy()
            sys.path[:0] = self._path
            sys.dont_write_bytecode = True
        self._outer.append(_current.get())
        _current.set(self if self.folder else None)

    def __exit__(self, *_: object) -> None:
        try:
            _current.set(self._outer.pop())
            if self.folder and not self._outer:
                self._restore()
        finally:
            PROBLEM_CODE.release()

    def _restore(self) -> None:
        path, sys.dont_write_bytecode, modules = self._before
        for name, module in sys.modules.copy().items() if len(sys.modules) != len(modules) else ():
            if name not in modules and _users_module(module):
                self._modules[name] = module
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)
        if sys.path != self._path + path:
            self._path = [each for each in sys.path if each not in path or each in self._path]
        sys.path[:] = path

    def seal(self, own: Iterable[Path], homes: Sequence[Path]) -> set[Path]:
        """What it has read beyond its `own` files. From now on it may read no more in `homes`."""
        self._known = {path.resolve() for path in own}
        others = {path for path in self.read if path.exists() and not self._is_known(path)}
        self._known |= {path.resolve() for path in others}
        self._homes = homes
        return others

    def _is_known(self, path: Path) -> bool:
        inside = self.folder and Path(os.path.normpath(path)).is_relative_to(self.folder)
        return path.resolve() in self._known or bool(inside and path.is_dir())

    def note(self, name: str, listing: bool, writing: bool) -> None:
        if writing:
            self._written.add(os.path.realpath(name))
        if name.endswith(".pyc"):
            with contextlib.suppress(ValueError):
                name = importlib.util.source_from_cache(name)
        path = _users(name)
        if path and path.is_dir() == listing and os.path.realpath(name) not in self._written:
            self.read.add(path)
            guarded = any(map(path.resolve().is_relative_to, self._homes))
            if guarded and not self._is_known(path) and not path.is_relative_to(user_cache()):
                self.stray = self.stray or path


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """For reads of our own in the middle of the problem's code."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)


def _is_helper(path: Path) -> bool:
    """Is it in a package? Without `__init__.py`, an installed package of that name comes first."""
    return path.name == "__init__.py" or _users_module(sys.modules.get(path.parent.name))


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
    if (event not in _READS and event not in _LISTINGS) or not (environment := _current.get()):
        return
    caller = sys._getframe(1).f_globals.get("__name__", "")
    if event in _LISTINGS and caller.startswith(_IMPORTERS):
        return
    name = "." if args[0] is None else args[0]
    if isinstance(name, str | bytes | os.PathLike):
        writing = event == "open" and bool(args[2] & (os.O_TRUNC | os.O_EXCL))
        environment.note(os.fsdecode(name), event in _LISTINGS, writing)


@functools.cache
def _install_hook() -> None:
    sys.addaudithook(_hook)
