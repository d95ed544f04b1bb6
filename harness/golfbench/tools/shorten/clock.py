"""The time that shorten's searches go by.

It is real time, unless GOLF_GUESSES is set, as it is in tests. Then the clock moves only when the
search makes guesses, so a busy machine does as much work as a quiet one. The screen still times
each guess, which can change the order of the steps.
"""

import contextlib
import ctypes
import mmap
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from golfbench.base import settings
from golfbench.run.cancellation import OutOfTime, ticking

GUESSES_A_SECOND = 4000

# The seconds that it shows, in memory that forked processes share.
_guess_clock: ContextVar[ctypes.c_double | None] = ContextVar("guess_clock", default=None)


@contextlib.contextmanager
def started(budget: float) -> Iterator[float]:
    """Choose the clock for one run. Gives the run's budget, in that clock's seconds."""
    guesses = settings.guesses()
    token = _guess_clock.set(ctypes.c_double.from_buffer(mmap.mmap(-1, 8)) if guesses else None)
    try:
        yield guesses / GUESSES_A_SECOND if guesses else budget
    finally:
        _guess_clock.reset(token)


def shared(work: Callable[[], None]) -> Callable[[], None]:
    """The same work, which goes by this run's clock in whatever context it is called."""
    clock = _guess_clock.get()

    def timed() -> None:
        _guess_clock.set(clock)
        work()

    return timed


def now() -> float:
    return time.monotonic() if (clock := _guess_clock.get()) is None else clock.value


def count(guesses: int) -> float:
    """Account for the work of so many guesses. Returns the time."""
    if (clock := _guess_clock.get()) is None:
        return time.monotonic()
    clock.value += guesses / GUESSES_A_SECOND
    return clock.value


def skip_to(moment: float) -> None:
    """Account for work that is not counted in guesses. Real time has moved on by itself."""
    if (clock := _guess_clock.get()) is not None:
        clock.value = max(clock.value, moment)


def real(deadline: float) -> float:
    """The reading of `time.monotonic` that leaves as many seconds as this deadline does."""
    return time.monotonic() + deadline - now()


def until(deadline: float) -> contextlib.AbstractContextManager[None]:
    """Raise OutOfTime at any tick after the deadline."""

    def check() -> None:
        if now() > deadline:
            raise OutOfTime

    return ticking(check)
