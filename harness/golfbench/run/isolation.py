"""Call functions in worker processes, so that a hang or a crash costs only the one call.

A worker is a new interpreter, and so is safe to start beside threads, as in a Dask worker.
"""

import gc
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from typing import Any, Generic, NamedTuple, TypeVar

import psutil

from golfbench.base import events, occasion
from golfbench.base.errors import GolfError, JudgeError, described
from golfbench.run.parallel import die_with

Returned = TypeVar("Returned")

_MOST_MEMORY = 300 << 20  # bytes; a worker that holds more after a call is replaced


class Overdue(JudgeError):
    """A call was killed at its time limit."""


class Reply(NamedTuple, Generic[Returned]):
    value: Returned | GolfError
    heard: list[events.Event]

    def opened(self) -> Returned:
        """Pass on the call's events, and return or raise as it did."""
        for event in self.heard:
            events.emit(event)
        if isinstance(self.value, GolfError):
            raise self.value
        return self.value


class _Process:
    def __init__(self, parent_folder: str | None) -> None:
        # Deleted by us, so that a killed worker leaves nothing behind.
        self._folder = tempfile.TemporaryDirectory(
            prefix="golf-", dir=parent_folder, ignore_cleanup_errors=True
        )
        self.connection, theirs = Pipe()
        with theirs:
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), str(os.getpid())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "TMPDIR": self._folder.name},
                process_group=0,  # Ctrl-C is for the command
            )

    def close(self) -> None:
        self.child.kill()  # whatever it started ends with it
        self.child.wait()
        self.connection.close()
        self._folder.cleanup()


class Isolation:
    """Each thread that calls gets a worker of its own, which ends when that thread does."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder, self._closed, self._lock = folder, False, threading.Lock()
        self._idle: dict[int, _Process] = {}
        self._busy: set[_Process] = set()

    def call(self, work: Callable[[], Returned], cores: int, seconds: float) -> Reply[Returned]:
        """`work` is pickled. It may use so many cores, and is killed after so many seconds."""
        with self._lock:
            if self._closed:
                return Reply(JudgeError("cancelled"), [])
            process = self._idle.pop(threading.get_ident(), None) or _Process(self._folder)
            self._busy.add(process)
        reusable = False
        try:
            process.connection.send((work, cores))
            if not process.connection.poll(seconds):
                return Reply(Overdue(f"it was still running after {seconds:,.0f} s"), [])
            value, heard, memory = process.connection.recv()
            reusable = memory < _MOST_MEMORY
            return Reply(value, heard)
        except (EOFError, OSError):
            cause = "its process ended; did problem.py end it, or is memory short?"
            return Reply(JudgeError(cause), [])
        finally:
            with self._lock:
                self._busy.remove(process)
                if reusable and not self._closed:
                    self._idle[threading.get_ident()] = process
                else:
                    process.close()

    def close(self) -> None:
        """End every worker. The calls that are under way then return an error."""
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.child.kill()
            while self._idle:
                self._idle.popitem()[1].close()


def _serve(connection: Connection) -> None:
    while True:
        heard: list[events.Event] = []
        try:
            request = connection.recv()
        except EOFError:
            return
        work, os.environ["GOLF_JOBS"] = request[0], str(request[1])
        occasion.renew()
        try:
            with events.listening(heard.append):
                value: Any = work()
        except Exception as error:
            if os.environ.get("GOLF_DEBUG") and not isinstance(error, GolfError):
                raise
            value = error if isinstance(error, GolfError) else JudgeError(described(error))
        heard = [each for each in heard if each.kind in ("warning", "note", "fetch")]
        gc.collect()  # a search's garbage has cycles, and a full collection is seldom due
        connection.send((value, heard, psutil.Process().memory_info().rss))


if __name__ == "__main__":
    die_with(int(sys.argv[2]))
    os.set_inheritable(int(sys.argv[1]), False)
    _serve(Connection(int(sys.argv[1])))
