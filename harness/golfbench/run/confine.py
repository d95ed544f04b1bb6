"""Confine a freshly forked child, then turn it into the interpreter."""

import contextlib
import functools
import math
import os
import resource
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from golfbench.base import settings
from golfbench.base.errors import JudgeError
from golfbench.run import landlock, languages, seccomp
from golfbench.run.interpreters import Interpreter
from golfbench.run.parallel import LIBC

BOOT = Path(__file__).with_name("boot")
_PR_SET_NO_NEW_PRIVS = 38
_RESERVED = 1 << 30  # writable but unused: Node 26 starts with hundreds of MiB of that
_SYSTEM_NAMES = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime "
    "/usr/share/zoneinfo /dev/urandom /dev/zero /nix/store /home/linuxbrew/.linuxbrew"
)
_SYSTEM = tuple(map(Path, _SYSTEM_NAMES.split()))
# CPython 3.14 finds the size of its stack there, and without it assumes a small one.
_OWN_MAPS = Path("/proc/self/maps")
_LIBRARY_PATH = "DYLD_LIBRARY_PATH" if sys.platform == "darwin" else "LD_LIBRARY_PATH"


@dataclass(frozen=True)
class Limits:
    seconds: float = 5.0  # CPU time for one case
    memory: int = 1 << 30
    output: int = 1 << 20  # for one case
    errors: int = 0  # of standard error, if that is more than `output`
    wall: bool = False  # `seconds` also limits the time on the clock, so sleeping counts
    joint: bool = False  # `output` limits standard output and standard error together
    reserves: bool = False  # it maps far more than it uses, so `Process` watches what it uses
    compiler: bool = False  # it may write in its folder, and start processes

    @property
    def most_errors(self) -> int:
        return max(self.output, self.errors)


def missing() -> str:
    """One line on the layers that this system lacks; empty if it has them all."""
    lacks = []
    if not landlock.abi():
        lacks.append(f"Landlock (entries can {'read' if seccomp.available() else 'change'} files)")
    if not seccomp.available():
        lacks.append("seccomp (entries can use the network and start or signal processes)")
    return f"this system lacks {' and '.join(lacks)}" if lacks else ""


def require() -> None:
    if settings.strict_confinement() and (lack := missing()):
        raise JudgeError(f"{lack}, and GOLF_STRICT is set")


def limits_memory() -> bool:
    """Does the kernel enforce a limit on address space? If not, `Process` watches the child."""
    return sys.platform == "linux"


def library_path() -> tuple[str, tuple[Path, ...]]:
    """The folders where the user has the loader look, and the shared objects in them."""
    return _library_path(os.environ.get(_LIBRARY_PATH, ""))


@functools.cache
def _library_path(setting: str) -> tuple[str, tuple[Path, ...]]:
    folders = [Path(each).absolute() for each in setting.split(":") if each]
    folders = [folder for folder in folders if os.path.isdir(folder)]  # noqa: PTH112
    # Single files, since such a folder may hold anything else, even the workspace.
    objects = {
        Path(os.path.realpath(file))
        for folder in folders
        if not any(map(folder.resolve().is_relative_to, _SYSTEM))
        for pattern in ("*.so", "*.so.[0-9]*")
        for file in folder.glob(pattern)
        if os.path.isfile(file)  # noqa: PTH113
    }
    return ":".join(map(str, folders)), tuple(objects)


def readable(interpreter: Interpreter) -> list[Path]:
    """What the interpreter needs: itself, its library, and shared objects."""
    own = list(map(Path, interpreter.filled(interpreter.language.readable)))
    if interpreter.language.native:
        libraries = interpreter.library.parent
        own = [
            libraries,
            libraries.with_name("lib"),  # where the standard library is under lib64
            Path(f"/etc/{interpreter.library.name}"),  # Debian's sitecustomize
        ]
    return [
        interpreter.executable,
        *own,
        BOOT,
        languages.DRIVERS,
        _OWN_MAPS,
        *library_path()[1],
        *_SYSTEM,
    ]


def environment(interpreter: Interpreter, folder: Path, hash_seed: int) -> dict[str, str]:
    folders, own = library_path()[0], dict(interpreter.language.variables)
    return {
        **({_LIBRARY_PATH: folders} if folders else {}),
        "HOME": str(folder),  # without it, 2.7 looks in the password file and dies
        "LC_ALL": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
        **({"TMPDIR": str(folder)} if interpreter.language.compile else {}),
        # An arena for each thread would use up the address space, and handing memory back
        # between calls can cost more than the calls.
        "MALLOC_ARENA_MAX": "1",
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
        # Numeric libraries start a thread for each core, and OpenBLAS reserves 40 MB for each.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
        **dict(zip(own, interpreter.filled(own.values(), seed=str(hash_seed)), strict=True)),
    }


def _limit_resources(limits: Limits) -> Callable[[], None]:
    """Set every limit but that on memory, and return the C call that sets it.

    That comes last. The judge may be larger than the limit, and then can map nothing more: not
    even the stack for a call of a Python function.
    """
    for kind, value in (
        # One byte over shows that the limit was reached.
        (resource.RLIMIT_FSIZE, limits.most_errors + 1),
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_STACK, 8 << 20),
        # The judge has no clock on a compiler's children, and they do not die with the judge.
        *([(resource.RLIMIT_CPU, math.ceil(limits.seconds + 0.5))] if limits.compiler else []),
    ):
        with contextlib.suppress(ValueError, OSError):  # a hard limit may be lower already
            resource.setrlimit(kind, (value, value))
    if not limits_memory():
        return lambda: None
    kind = resource.RLIMIT_DATA if limits.reserves else resource.RLIMIT_AS
    hard = resource.getrlimit(kind)[1]
    wanted = limits.memory + (_RESERVED if limits.reserves else 0)
    memory = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    return functools.partial(resource.setrlimit, kind, (memory, memory))


def become(
    command: Sequence[bytes], variables: Mapping[str, str], paths: Sequence[Path], limits: Limits
) -> None:
    """Apply every layer that this system has, and execute `command`."""
    limit_memory = _limit_resources(limits)
    if sys.platform == "linux":
        LIBC.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if landlock.abi():
        landlock.restrict(landlock.ruleset(paths, Path.cwd() if limits.compiler else None))
    if seccomp.available():
        seccomp.execute(command, variables, landlock.abi(), limit_memory, limits.compiler)
    limit_memory()
    os.execve(command[0], list(command), variables)
