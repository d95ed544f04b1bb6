"""Limit the time and memory of a problem's own code, and see that an interrupt takes effect.

Python runs no signal handler and no other thread during one long C call. So the command forks:
the child does the work, and the parent watches it through shared memory. It first has the child
raise an exception, and kills it only if that fails. Under the API a thread watches instead, which
can only raise.
"""

import contextlib
import ctypes
import mmap
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeVar

from golfbench.base import settings
from golfbench.base.errors import JudgeError

Function = TypeVar("Function", bound=Callable[..., Any])

_INDIVISIBLE: set[CodeType] = set()
_POLL = 0.1  # seconds. Polls are counted, so that time spent suspended is not.
_GRACE = 10  # polls, between raising and killing
_WHOLE = 5  # building may take this many times as long as one step of it
_SLOTS = 256
_INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class _Slot(ctypes.Structure):
    """What one process is doing. A block is one stay in a problem's code."""

    _fields_ = (
        ("pid", ctypes.c_int64),  # 0 outside a block
        ("block", ctypes.c_int64),
        ("steps", ctypes.c_int64),
        ("building", ctypes.c_bool),
        ("name", ctypes.c_char * 1024),
        ("cause", ctypes.c_char * 256),  # from the watcher: the limit that the block is past
    )


class _Shared(ctypes.Structure):
    _fields_ = (("sent", ctypes.c_int64), ("raised", ctypes.c_int64), ("slots", _Slot * _SLOTS))


class _PastLimit(BaseException):
    """Not an `Exception`, which the problem's code is more likely to catch."""


class _State:
    """Of this process. Only one thread at a time runs a problem's code."""

    def __init__(self, shared: _Shared | None) -> None:
        self.shared, self.pid = shared, os.getpid()
        self.slot = shared.slots[self.pid % _SLOTS] if shared else _Slot()
        self.depth = self.thread = 0
        self.enabled = True
        self.interrupted = False  # in this block, whose code may have caught the exception
        self.watcher: threading.Thread | None = None
        self.lock, self.wake = threading.Lock(), threading.Event()


_state = _State(None)


def _after_fork() -> None:
    global _state
    _state = _State(_state.shared)


os.register_at_fork(after_in_child=_after_fork)


def indivisible(function: Function) -> Function:
    """Mark a function that enters or leaves a block. A signal during it is sent again later."""
    _INDIVISIBLE.add(function.__code__)
    return function


def _may_raise(frame: FrameType | None) -> bool:
    while frame and frame.f_code not in _INDIVISIBLE:
        frame = frame.f_back
    return frame is None


def disable() -> None:
    """For a child process that has limits of its own."""
    _state.enabled, _state.slot = False, _Slot()


def enter(name: bytes, building: bool = True) -> None:
    """Begin a block of code from the file `name`. Unless `building`, only each step is timed."""
    state, slot = _state, _state.slot
    if not state.depth and state.enabled:
        slot.block += 1
        slot.name, slot.cause, slot.building = name[-1023:], b"", building
        state.thread, slot.pid = threading.get_ident(), state.pid
        if not state.shared:
            with state.lock:
                if not state.watcher:
                    watch = _Watch()
                    state.watcher = threading.Thread(
                        target=_watch_from_thread, args=(state, watch), name="watch", daemon=True
                    )
                    state.watcher.start()
    state.depth += 1


def step() -> None:
    """The problem's code has returned, as from one call of the oracle."""
    slot = _state.slot
    slot.steps += 1
    if _state.interrupted:
        raise KeyboardInterrupt
    if slot.cause and _state.depth:
        raise _PastLimit


def leave() -> None:
    """End a block, and raise what its code may have swallowed."""
    state, slot = _state, _state.slot
    state.depth = max(0, state.depth - 1)
    if state.depth:
        return
    slot.pid = 0
    if state.interrupted:
        state.interrupted = False
        raise KeyboardInterrupt
    if slot.cause:
        raise JudgeError(_message(slot)) from None


def _message(slot: _Slot) -> str:
    return f"{os.fsdecode(slot.name)}: {slot.cause.decode()} (the problem's fault, not an entry's)"


@dataclass
class _Seen:
    """One block, with its times in polls."""

    block: tuple[int, int]
    steps: int = -1
    age: int = 0
    stalled: int = 0
    overdue: int = 0
    memory: int | None = None  # when it was first measured


class _Watch:
    def __init__(self) -> None:
        self._seconds, self._memory = settings.build_seconds(), settings.build_memory()
        self._seen: dict[int, _Seen] = {}

    def poll(self, slot: _Slot) -> int:
        """For how many polls the slot's block has been past a limit."""
        pid, place = slot.pid, ctypes.addressof(slot)
        if not pid:
            return 0
        if place not in self._seen or self._seen[place].block != (pid, slot.block):
            self._seen[place] = _Seen((pid, slot.block))
        seen = self._seen[place]
        seen.age += 1
        seen.stalled = seen.stalled + 1 if seen.steps == slot.steps else 0
        seen.steps = slot.steps
        if seen.age > 2 and not seen.overdue:
            if (memory := _resident(pid)) is None:  # it was killed in the block
                slot.pid = 0
                return 0
            seen.memory = seen.memory or memory
            if cause := self._cause(seen, slot.building, memory - seen.memory):
                slot.cause = cause.encode()
        seen.overdue += bool(slot.cause)
        return seen.overdue

    def _cause(self, seen: _Seen, building: bool, grown: int) -> str:
        remedy = "GOLF_BUILD_SECONDS raises the limit"
        if grown > self._memory << 20:
            used = f"its code or its inputs took over {self._memory:,} MiB of memory"
            return f"{used}; GOLF_BUILD_MEMORY raises the limit"
        if seen.stalled * _POLL >= self._seconds:
            what = "loading it, or one call of its oracle or strategy,"
            return f"{what} took over {self._seconds:,} s; {remedy}"
        if building and seen.age * _POLL >= _WHOLE * self._seconds:
            took = f"building its inputs took over {_WHOLE * self._seconds:,} s"
            return f"{took}; a lower `quick` builds fewer, and {remedy}"
        return ""


def _resident(pid: int) -> int | None:
    import psutil

    try:
        return int(psutil.Process(pid).memory_info().rss) or None
    except psutil.Error:
        return None


def _watch_from_thread(state: _State, watch: _Watch) -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    while True:
        state.wake.wait(_POLL)
        with state.lock:
            state.wake.clear()
            if not state.slot.pid:
                state.watcher = None
                return
        if watch.poll(state.slot) and state.slot.pid:
            thread, error = ctypes.c_ulong(state.thread), ctypes.py_object(_PastLimit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def rest() -> None:
    """Before a fork: end the watching thread, if it has nothing to watch."""
    if (watcher := _state.watcher) and not _state.slot.pid:
        _state.wake.set()
        watcher.join(1)


def supervise(fail: Callable[[str, int], int], patient: bool) -> int:
    """Fork. The child returns its parent's id. The parent ends as the child does.

    If the child must be killed, `fail` is given the message and the status. A `patient` command
    has results to hand over, so it is killed only if it is stuck in a problem's code.
    """
    watch, parent = _Watch(), os.getpid()
    shared = _state.shared = _Shared.from_buffer(mmap.mmap(-1, ctypes.sizeof(_Shared)))
    heeded = [each for each in _INTERRUPTS if signal.getsignal(each) != signal.SIG_IGN]
    heeded.append(signal.SIGTERM)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, the status is lost
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _INTERRUPTS)
    try:
        if child := os.fork():
            _supervise(child, shared, watch, heeded, fail, patient)
        _obey(shared, heeded)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return parent


def _obey(shared: _Shared, heeded: list[signal.Signals]) -> None:
    state, report = _state, sys.unraisablehook

    def interrupt(_: int, frame: FrameType | None) -> None:
        if _state is state:
            # A terminal signals both processes, and the parent repeats itself: raise once for each.
            if shared.raised >= (sent := max(shared.sent, 1)) or not _may_raise(frame):
                return
            shared.raised = sent
            state.interrupted = bool(state.depth) and state.thread == threading.get_ident()
        raise KeyboardInterrupt

    def past_limit(_: int, frame: FrameType | None) -> None:
        ours = _state.slot.pid and _state.thread == threading.get_ident()
        if ours and _state.slot.cause and _may_raise(frame):
            raise _PastLimit

    def unraisable(lost: Any) -> None:
        """Python drops what is raised in `__del__` or a callback, so have it sent again."""
        if not issubclass(lost.exc_type, KeyboardInterrupt | _PastLimit):
            report(lost)
        elif lost.exc_type is KeyboardInterrupt and _state is state:
            shared.raised -= 1

    for number in heeded:
        signal.signal(number, interrupt)
    signal.signal(signal.SIGUSR1, past_limit)
    sys.unraisablehook = unraisable


def _supervise(
    child: int,
    shared: _Shared,
    watch: _Watch,
    heeded: list[signal.Signals],
    fail: Callable[[str, int], int],
    patient: bool,
) -> NoReturn:
    def interrupt(*_: object) -> None:
        shared.sent += 1

    def kill(message: str, status: int) -> NoReturn:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        os._exit(fail(message, status))

    wakeups, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    for number in heeded:
        signal.signal(number, interrupt)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, (*_INTERRUPTS, signal.SIGCHLD))
    slots, own = list(shared.slots), shared.slots[child % _SLOTS]
    stuck, block = 0, None  # polls for which an interrupt has had no effect, and where it fell
    while not (ended := os.waitpid(child, os.WNOHANG))[0]:
        if unheard := shared.sent > shared.raised:
            block = own.block if own.pid else None
            os.kill(child, signal.SIGTERM)
        if select.select([wakeups], [], [], _POLL)[0]:
            os.read(wakeups, 4096)
            continue
        inside = own.pid and own.block == block
        stuck = stuck + 1 if inside or (unheard and not patient) else 0
        if stuck >= _GRACE:
            kill("interrupted", 130)
        for slot in slots:
            if (overdue := watch.poll(slot)) > _GRACE:
                kill(_message(slot), 3)
            if overdue and (pid := slot.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGUSR1)
    if (status := os.waitstatus_to_exitcode(ended[1])) < 0:
        with contextlib.suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status if status >= 0 else 128 - status)
