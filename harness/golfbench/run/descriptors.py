"""Descriptors, by calls that a CPython built for old systems lacks, as conda-forge's does."""

import contextlib
import ctypes
import os
import sys
import tempfile
from typing import IO

from golfbench.run.parallel import LIBC

_PIDFD_OPEN, _CLOSE_RANGE = 434, 436  # Linux's numbers, the same on x86-64 and arm64
_MFD_CLOEXEC = 1
_LAST = (1 << 31) - 1
# FreeBSD's /dev/fd lists only the first three.
_LISTING = "/dev/fd" if sys.platform == "darwin" else "/proc/self/fd"


def _linux(*words: int) -> int:
    """A system call's result, which is negative if it failed."""
    return int(LIBC.syscall(*map(ctypes.c_long, words))) if sys.platform == "linux" else -1


def close_between(low: int, high: int = _LAST) -> None:
    """As `os.closerange`, which may try every number up to the open-file limit: 2**30 in Docker."""
    if low >= high or _linux(_CLOSE_RANGE, low, high - 1, 0) == 0:
        return
    try:
        numbers = list(map(int, os.listdir(_LISTING)))  # noqa: PTH208
    except OSError:
        os.closerange(low, min(high, os.sysconf("SC_OPEN_MAX")))
        return
    for number in numbers:
        if low <= number < high:
            with contextlib.suppress(OSError):  # the listing's own is closed already
                os.close(number)


def on_exit(pid: int) -> int | None:
    """A descriptor that is ready once this child has ended, if the system has such a thing."""
    return descriptor if (descriptor := _linux(_PIDFD_OPEN, pid, 0)) >= 0 else None


def scratch(data: bytes = b"") -> IO[bytes]:
    """A file with no name. Unlike a pipe it never blocks, and the size limit applies to it."""
    # Landlock lets `/dev/stdout` reopen only a file in memory.
    if hasattr(LIBC, "memfd_create") and (made := LIBC.memfd_create(b"golf", _MFD_CLOEXEC)) >= 0:
        file: IO[bytes] = os.fdopen(made, "r+b", buffering=0)
    else:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file
