"""Stopping a job early. Every wait and long loop calls `tick`, which raises to stop it."""

import contextlib
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar

_checks: ContextVar[tuple[Callable[[], None], ...]] = ContextVar("checks", default=())


class OutOfTime(BaseException):
    """A budget has ended. It says nothing about the entry that was running."""


def tick() -> None:
    for check in _checks.get():
        check()


@contextlib.contextmanager
def ticking(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` at every tick, after those of the blocks around this one."""
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)


def until(deadline: float) -> contextlib.AbstractContextManager[None]:
    """Raise OutOfTime at any tick after this reading of `time.monotonic`."""

    def check() -> None:
        if time.monotonic() > deadline:
            raise OutOfTime

    return ticking(check)
