"""What a running child has used, from the best source that this system has."""

import contextlib
import ctypes
import functools
import io
import resource
import time
from typing import Any

from golfbench.run.parallel import LIBC

_SPAN = 0.5  # even a busy machine gives a waiting process some CPU within this many seconds
_BUSY = 3  # how much slower than the wall clock a process may run


def _cpu_clock(pid: int) -> int | None:
    """POSIX's clock of a process's CPU time. macOS has none."""
    clock, find = ctypes.c_int(), getattr(LIBC, "clock_getcpuclockid", None)
    return clock.value if find and find(pid, ctypes.byref(clock)) == 0 else None


def _queued(pid: int) -> float | None:
    """The seconds that a process has spent waiting for a core, which only /proc tells."""
    try:
        # Every wait for an entry reads it, and pathlib would take several times as long.
        with io.FileIO(f"/proc/{pid}/schedstat") as file:
            return int(file.read(200).split()[1]) / 1e9
    except (OSError, IndexError, ValueError):
        return None


class Usage:
    """Readings of one process. Once it has ended, each stays as it last was."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock = _cpu_clock(pid)
        self._cpu = 0.0
        self._queued: float | None = None
        # Without /proc: the wall clock and CPU time when this span began, and the time counted.
        self._span: tuple[float, float, float] | None = None

    @functools.cached_property
    def _process(self) -> Any:
        import psutil

        return psutil.Process(self._pid)

    def cpu(self) -> float:
        if self._clock is not None:
            with contextlib.suppress(OSError):
                self._cpu = time.clock_gettime(self._clock)
        else:
            import psutil

            with contextlib.suppress(psutil.Error):
                self._cpu = sum(self._process.cpu_times()[:2])
        return self._cpu

    def resident(self) -> int:
        """Bytes in memory, or 0 once it has ended."""
        with contextlib.suppress(OSError), io.FileIO(f"/proc/{self._pid}/statm") as file:
            return int(file.read(200).split()[1]) * resource.getpagesize()  # psutil loads slowly
        import psutil

        try:
            return int(self._process.memory_info().rss)
        except psutil.Error:
            return 0

    def clocks(self) -> tuple[float, float]:
        """CPU time, and a wall clock that allows for the time spent queueing for a core."""
        cpu, now = self.cpu(), time.monotonic()
        if self._span is None and (queued := _queued(self._pid)) is not None:
            self._queued = queued
        if self._queued is not None:
            return cpu, now - self._queued
        # A span without any CPU time was slept through. Any other may have been spent queueing.
        began, cpu_then, counted = self._span = self._span or (now, cpu, 0.0)
        if now - began < _SPAN:
            return cpu, counted + (now - began) / _BUSY
        counted += (now - began) / (_BUSY if cpu > cpu_then else 1)
        self._span = now, cpu, counted
        return cpu, counted
