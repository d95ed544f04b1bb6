"""Compile a part of golfbench with numba in the background, so that no budget is spent on it.

The compiler is a process of its own that outlives the command, since a series of short commands
would otherwise never finish the work. A lock keeps it to one process for each part.
"""

import contextlib
import fcntl
import functools
import hashlib
import importlib.util
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from golfbench.base import events, settings
from golfbench.run.cancellation import tick

_READY = "ready.nbi"  # with numba's suffix, so that whatever clears its cache removes this too
_NICENESS = 5  # much lower, and it would starve beside a long run on all cores
_POLL_SECONDS = 0.1
_COMPILER = """\
import os, pathlib, pkgutil, sys
function, ready, niceness, *sys.path = sys.argv[1:]
os.nice(int(niceness))
pkgutil.resolve_name(function)()
pathlib.Path(ready).touch()
"""


class CompiledPart:
    """Functions that are compiled together, and cached in a folder of their own.

    `warm_up` is the `module:function` that compiles them all. `files` hold their code and
    constants, since numba by itself would miss a change to a callee.
    """

    def __init__(self, name: str, warm_up: str, files: Sequence[Path]) -> None:
        self._name, self._warm_up, self._files = name, warm_up, files
        self._compiler: subprocess.Popen[bytes] | None = None
        self._cached = self._announced = False

    def cached(self) -> bool:
        """Can it be loaded without compiling? This imports nothing and starts nothing."""
        self._cached = self._cached or bool(self.folder and _is_ready(self.folder))
        return self._cached

    def ready(self) -> bool:
        """Like `cached`, but it starts the compiler if that is needed.

        A run that GOLF_GUESSES bounds has no use for the time, and waits.
        """
        return self.wait() if settings.guesses() else not self.compiling() and self.cached()

    def wait(self) -> bool:
        """Wait for the compiler. False if numba is missing, or the compiler failed."""
        while self.compiling():
            tick()
            time.sleep(_POLL_SECONDS)
        return self.cached()

    def compiling(self) -> bool:
        """Is a compiler at work? Each process starts one at most, if none is and one is needed."""
        running = self._compiler and self._compiler.poll() is None
        if self.cached() or not self.folder:
            return False
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (self.folder / "lock").open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if self.cached() or (self._compiler and not running):
                    return False
                self._compiler = self._compiler or self._start(self.folder, lock.fileno())
        except BlockingIOError:
            pass
        except OSError:
            return False
        if not self._announced:
            self._announced = True
            events.note(f"the {self._name} is off until it has compiled, once, in the background")
        return True

    def _start(self, folder: Path, lock: int) -> subprocess.Popen[bytes]:
        """The compiler inherits the lock, and so holds it until it ends, however it ends."""
        arguments = map(
            str, [self._warm_up, folder / _READY, _NICENESS, *map(os.path.abspath, sys.path)]
        )
        with (folder / "log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", _COMPILER, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env={**os.environ, "NUMBA_CACHE_DIR": str(folder.parent)},
                pass_fds=[lock],
                process_group=0,  # out of reach of Ctrl-C
            )

    @functools.cached_property
    def folder(self) -> Path | None:
        """Where it is cached, or else where it can be. None if nowhere, or numba is missing."""
        if not (numba := importlib.util.find_spec("numba")) or not numba.origin:
            return None
        files = [*self._files, *Path(numba.origin).parent.glob("_version.py")]
        key = hashlib.sha256(repr([*map(Path.read_bytes, files), _machine()]).encode())
        name = f"{self._name.replace(' ', '-')}-{key.hexdigest()[:16]}"
        for roots in _roots():
            for is_usable in (_is_ready, _is_writable):
                if folder := next(filter(is_usable, (root / name for root in roots)), None):
                    return folder
        return None

    def jit(self, function: Callable[..., Any], **options: Any) -> Any:
        """`numba.njit`, with this part's folder as the cache."""
        import numba

        config: Any = numba.config
        # numba asks where the cache is only now, so other users of numba keep their own places.
        usual, _Locator.folder = config.CACHE_LOCATOR_CLASSES, self.folder
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_Locator.__name__}"
        try:
            return numba.njit(cache=bool(self.folder), **options)(function)
        finally:
            config.CACHE_LOCATOR_CLASSES = usual


class _Locator:
    """Tells numba where a function is cached. The folder's name stands for the sources."""

    folder: Path | None = None

    def __init__(self) -> None:
        self._path = str(self.folder)

    @classmethod
    def from_function(cls, function: object, file: str) -> "_Locator":
        return cls()

    def ensure_cache_path(self) -> None:
        Path(self._path).mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return self._path

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


def _machine() -> list[object]:
    """What compiled code depends on. Machines of several kinds may share a home folder."""
    features = None
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open() as file:
        features = re.findall(r"(?m)^(?:model name|flags|Features)\s*:.*", file.read(4096))[:2]
    chosen = [os.environ.get(f"NUMBA_CPU_{each}") for each in ("NAME", "FEATURES")]
    return [sys.implementation.cache_tag, platform.machine(), features, chosen]


def _roots() -> Iterator[list[Path]]:
    """The folders that may hold caches, in groups. A group is tried only if the last is no use."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield [Path(chosen).absolute()]
    yield [settings.PACKAGE / "__pycache__", settings.user_cache() / "compiled"]
    with contextlib.suppress(OSError):
        private = Path(tempfile.gettempdir()) / f"golfbench-compiled-{os.getuid()}"
        private.mkdir(0o700, exist_ok=True)
        # A cache is code, so nobody else may have written it.
        if (found := private.lstat()).st_uid == os.getuid() and not found.st_mode & 0o077:
            yield [private]


def _is_ready(folder: Path) -> bool:
    return os.access(folder / _READY, os.R_OK)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
