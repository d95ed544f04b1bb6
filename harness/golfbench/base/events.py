"""How a long job tells its caller what is happening. Only `cli` prints."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from golfbench.base.errors import described

Item = TypeVar("Item")
_STATUS_EVERY = 0.5  # seconds


@dataclass(frozen=True)
class Event:
    """Something that happened during a call.

    - `status`: progress, which replaces the status before. `data` may be `(done, total)`.
    - `info`, `note`, `warning`: a line for people. A `monitor` block gets each warning once.
    - `fetch`: an interpreter is being downloaded.
    - `step`: from `shorten`. `data` is a `Step`.
    - `result`, `error`: from `watch`, `shorten_files` and `improve`. `data` is a `Result`, or
      the error.
    """

    kind: Literal["status", "info", "note", "warning", "fetch", "step", "result", "error"]
    text: str = ""
    data: Any = None


Listener = Callable[[Event], object]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda event: None)
_last_status: ContextVar[float] = ContextVar("last_status", default=0.0)


@contextlib.contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def emit(event: Event) -> None:
    _listener.get()(event)


def info(text: str) -> None:
    emit(Event("info", text))


def note(text: str) -> None:
    emit(Event("note", text))


def warn(text: str) -> None:
    emit(Event("warning", text))


@contextlib.contextmanager
def handing_over(has_result: Callable[[], bool]) -> Iterator[None]:
    """Once a tool has a result, turn an exception into a warning, so the result is not lost."""
    try:
        yield
    except Exception as error:
        if not has_result():
            raise
        survive(error, "the search ended early, with what it had found")


def survive(error: Exception, consequence: str) -> None:
    """Warn of a fault that a tool can go on from. Under GOLF_DEBUG, raise it."""
    if os.environ.get("GOLF_DEBUG"):
        raise error
    warn(f"{consequence}: {described(error)}")


def status(text: Callable[[], str]) -> None:
    """Call it as often as you like: `text` is computed at most twice a second."""
    if time.monotonic() - _last_status.get() > _STATUS_EVERY:
        emit(Event("status", text()))
        _last_status.set(time.monotonic())


def progress(items: Iterable[Item], text: str, total: int) -> Iterator[Item]:
    """The same items, with an event after each one is done, if there are several."""
    for done, item in enumerate(items, 1):
        yield item
        if total > 1:
            emit(Event("status", f"{text}: {done:,} of {total:,}", (done, total)))
