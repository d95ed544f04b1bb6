"""Spread work over all cores, in processes that end when we do."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from golfbench.base import events, settings
from golfbench.base.errors import JudgeError
from golfbench.run import watchdog
from golfbench.run.cancellation import tick

Given = TypeVar("Given")
Returned = TypeVar("Returned")

LIBC = ctypes.CDLL(None, use_errno=True)
_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 0.7


def has_death_signal() -> bool:
    return sys.platform == "linux"


def die_with(parent: int) -> None:
    """End this process when `parent` ends, however it ends. Only a signal outlasts an `exec`."""
    if has_death_signal():
        LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    else:
        threading.Thread(target=_watch, args=(parent,), name="parent", daemon=True).start()
    if os.getppid() != parent:
        os._exit(1)


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _start(parent: int) -> None:
    die_with(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


class _Stopped(BaseException):
    pass


def _unwind(*_: object) -> None:
    raise _Stopped


def _run(work: Callable[[Given], Returned], job: Given) -> tuple[Returned, list[events.Event]]:
    # Unwinding, unlike the default action, also ends the entry that is running.
    signal.signal(signal.SIGTERM, _unwind)
    try:
        with events.listening((heard := list[events.Event]()).append):
            return work(job), [each for each in heard if each.kind in ("warning", "fetch")]
    except _Stopped:
        os._exit(1)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def may_fork() -> bool:
    """Not in a worker, nor beside a thread that may hold a lock. These named ones hold none."""
    watchdog.rest()
    nested = "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process()
    others = set(threading.enumerate()) - {threading.current_thread()}
    return not nested and all(thread.name.startswith(("search", "parent")) for thread in others)


def spread(
    work: Callable[[Given], Returned], jobs: Sequence[Given], here: bool = False
) -> Iterator[tuple[int, Returned]]:
    """Yield each job's index and outcome as it finishes. With `here`, start no process."""
    cores = min(settings.jobs(), len(jobs))
    if cores <= 1 or here or not may_fork():
        yield from enumerate(map(work, jobs))
        return
    import multiprocessing
    from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import connection

    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(cores, context, _start, (os.getpid(),))
    try:
        futures = {pool.submit(_run, work, job): index for index, job in enumerate(jobs)}
        while futures:
            tick()
            for future in wait(futures, 0.05, FIRST_COMPLETED).done:
                outcome, heard = future.result()
                for event in heard:
                    events.emit(event)
                yield futures.pop(future), outcome
    except BaseException as error:
        for child in (children := set(multiprocessing.active_children()) - others):
            child.terminate()
        # One that missed the signal may wait for ever for a lock that a dead one holds.
        deadline = time.monotonic() + _GRACE_SECONDS
        for child in children:
            if not connection.wait([child.sentinel], max(0, deadline - time.monotonic())):
                child.kill()
        if isinstance(error, BrokenProcessPool):
            raise JudgeError("a judging process was killed; is memory short?") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)
