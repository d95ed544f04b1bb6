"""What all calls share: events, cancelling, and the errors that they raise."""

import contextlib
import os
import threading
from collections.abc import Iterator
from contextvars import ContextVar

from golfbench.base import events
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import Event, Listener
from golfbench.run.cancellation import tick, ticking

__all__ = ["Cancelled", "Event", "GolfError", "InputError", "JudgeError", "monitor"]

StrPath = str | os.PathLike[str]

_cancel: ContextVar[threading.Event | None] = ContextVar("cancel", default=None)


class Cancelled(GolfError):
    """The call was cancelled before it had a result."""

    status = 130


class _Interrupt(KeyboardInterrupt):
    """The tools keep their best result so far on Ctrl-C, so cancelling is made to look like it."""


@contextlib.contextmanager
def monitor(
    on_event: Listener | None = None, cancel: threading.Event | None = None
) -> Iterator[None]:
    """Get the events of this thread's calls in the block. Setting `cancel` stops the calls."""
    warned = set[str]()

    def listener(event: Event) -> None:
        if on_event and not (event.kind == "warning" and event.text in warned):
            warned.update([event.text] if event.kind == "warning" else [])
            on_event(event)

    token = _cancel.set(cancel or _cancel.get())
    try:
        with events.listening(listener) if on_event else contextlib.nullcontext():
            yield
    finally:
        _cancel.reset(token)


@contextlib.contextmanager
def verb() -> Iterator[None]:
    """Decorates each public function. It interrupts once, so that a tool can still finish up."""
    cancel = _cancel.get()

    def check() -> None:
        nonlocal cancel
        if cancel and cancel.is_set():
            cancel = None
            raise _Interrupt

    try:
        with ticking(check):
            tick()
            yield
    except _Interrupt:
        raise Cancelled("cancelled") from None
