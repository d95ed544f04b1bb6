"""The processes of one search, and the log by which they tell each other what they find.

The log is a file with no name. Each member appends to it and reads it at its own pace, so none ever
waits for another. Member 0 is the process that forks the others.
"""

import contextlib
import contextvars
import fcntl
import gc
import mmap
import os
import pickle
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from golfbench.base import events
from golfbench.base.silence import no_warnings
from golfbench.run import parallel
from golfbench.tools.shorten import clock

_GRACE_SECONDS = 0.25  # for a member to close its runners, before it is killed
_HEAD = 6  # bytes: a message's length, and who sent it
_SIGNALS = {signal.SIGINT, signal.SIGTERM}


class _Dismissed(BaseException):
    pass


def _dismiss(*_: object) -> None:
    raise _Dismissed


def _unless_dismissed(unraisable: "sys.UnraisableHookArgs") -> None:
    """A dismissal that comes inside a finaliser is lost, and the member is killed instead."""
    if unraisable.exc_type is not _Dismissed:
        sys.__unraisablehook__(unraisable)


def size_for(cores: int) -> int:
    """One member for each core, where it is safe to fork."""
    return cores if cores > 1 and sys.platform == "linux" and parallel.may_fork() else 1


class Crew(contextlib.ExitStack):
    """Closing it ends the forked members."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size, self.member = size, 0
        self._log = self.enter_context(tempfile.TemporaryFile()).fileno()  # noqa: SIM115
        fcntl.fcntl(self._log, fcntl.F_SETFL, os.O_APPEND)
        self._offset = 0
        # For each member with nothing to do: 1 more than how far it had read. Otherwise 0.
        self._idle = memoryview(mmap.mmap(-1, 8 * size)).cast("q")
        self._running: dict[int, int] = {}  # process ids, by member
        self.callback(self.dismiss)

    def post(self, message: object) -> None:
        if self.size > 1:
            data = pickle.dumps(message)
            os.write(self._log, len(data).to_bytes(4) + self.member.to_bytes(2) + data)

    def news(self) -> Iterator[Any]:
        """What the others have posted since the last call. Their warnings and faults are raised."""
        while self.size > 1 and len(head := os.pread(self._log, _HEAD, self._offset)) == _HEAD:
            length, sender = int.from_bytes(head[:4]), int.from_bytes(head[4:])
            if len(data := os.pread(self._log, length, self._offset + _HEAD)) < length:
                return
            self._idle[self.member] = 0
            self._offset += _HEAD + length
            if sender == self.member:
                continue
            if not isinstance(message := pickle.loads(data), events.Event | RuntimeError):
                yield message
            elif self.member:
                continue
            elif isinstance(message, events.Event):
                events.emit(message)
            else:
                events.survive(message, "one of the search's processes ended early")

    def set_idle(self, idle: bool) -> None:
        self._idle[self.member] = (self._offset + 1) * idle

    def all_idle(self) -> bool:
        """Has every member that still runs read all the news, and found nothing more to do?"""
        self._reap()
        offsets = {self._idle[member] for member in (0, *self._running)}
        return offsets == {os.fstat(self._log).st_size + 1}

    def fork(self, work: Callable[[], None]) -> None:
        """Start the other members. Each runs `work` until it is dismissed."""
        parent, work = os.getpid(), clock.shared(work)
        for member in range(1, self.size):
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)
            try:
                with no_warnings():
                    pid = os.fork()
                if not pid:
                    self.member = member
                    # In a new context, or the caller's listeners and checks would run here too.
                    contextvars.Context().run(self._serve, parent, work)
                self._running[member] = pid
            except OSError:  # short of memory or processes; the others share its work
                return
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, usual)

    def _serve(self, parent: int, work: Callable[[], None]) -> NoReturn:
        try:
            gc.freeze()  # what the parent owns must never be finalised here
            parallel.die_with(parent)
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.signal(signal.SIGTERM, _dismiss)
            sys.unraisablehook = _unless_dismissed
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)
            with events.listening(lambda event: event.kind == "warning" and self._warn(event)):
                work()
        except Exception as error:
            fault = RuntimeError(repr(error))
            fault.add_note(traceback.format_exc())
            self.post(fault)
        finally:
            os._exit(0)

    def _warn(self, event: events.Event) -> bool:
        self.post(events.Event(event.kind, event.text))
        return True

    def _reap(self, options: int = os.WNOHANG) -> None:
        for member, pid in list(self._running.items()):
            with contextlib.suppress(ChildProcessError):
                if not os.waitpid(pid, options)[0]:
                    continue
            del self._running[member]

    def dismiss(self) -> None:
        """End the other members, and wait for them."""
        end = time.monotonic() + _GRACE_SECONDS
        try:
            for pid in self._running.values():
                os.kill(pid, signal.SIGTERM)
            while self._running and time.monotonic() < end:
                time.sleep(0.002)
                self._reap()
        finally:
            for pid in self._running.values():
                os.kill(pid, signal.SIGKILL)
            self._reap(0)
