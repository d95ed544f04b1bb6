"""What all calls share: events, cancelling, and the errors that they raise."""

import contextlib
import functools
import inspect
import os
import re
import threading
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

from golfbench.base import events, occasion, values
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import Event, Listener
from golfbench.run.cancellation import tick, ticking

__all__ = ["Cancelled", "Event", "GolfError", "InputError", "JudgeError", "monitor"]

StrPath = str | os.PathLike[str]
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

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
    """Get the events of this thread's calls in the block. Setting `cancel` stops the calls.

    `shorten` and the other searches then return their best so far, or raise `Cancelled`.
    """
    _require("on_event", on_event, Callable | None)
    _require("cancel", cancel, threading.Event | None)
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


def supervised(fail: Callable[[str, int], int], patient: bool) -> None:
    """For the command alone: go on in a child process, which this one watches."""
    from golfbench.run import parallel, watchdog

    parallel.die_with(watchdog.supervise(fail, patient))


def verb(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For each public function: check its arguments, and let it be cancelled."""

    @functools.wraps(function)
    def call(*args: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        if type(keywords.get("python")) is int:
            keywords["python"] = str(keywords["python"])
        check_arguments(function, *args, **keywords)
        cancel = _cancel.get()
        occasion.renew()

        def interrupt_once() -> None:  # once, so that a tool can still finish up
            nonlocal cancel
            if cancel and cancel.is_set():
                cancel = None
                raise _Interrupt

        try:
            with ticking(interrupt_once):
                tick()
                return function(*args, **keywords)
        except _Interrupt:
            raise Cancelled("cancelled") from None

    return call


def check_arguments(function: Callable[..., object], /, *args: Any, **keywords: Any) -> None:
    """Raise InputError unless each argument has the type that its annotation names."""
    signature = inspect.signature(function)
    for name, value in signature.bind(*args, **keywords).arguments.items():
        _require(name, value, signature.parameters[name].annotation)


def _require(name: str, value: Any, hint: Any) -> None:
    if not _fits(value, hint):
        wanted = re.sub(r"(\w+\.)+", "", inspect.formatannotation(hint))
        raise InputError(f"{name} is {values.show(value, 60)}; its type must be {wanted}")
    if name == "budget" and value is not None and not value > 0:
        raise InputError(f"budget is {value!r}; it must be a positive number of seconds")


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (typing.Union, types.UnionType):
        return any(_fits(value, part) for part in parts)
    if kind in (Any, bool):
        return True
    items = value.values() if isinstance(value, Mapping) else value
    listed = items if parts and isinstance(value, Mapping | list | tuple) else ()
    fits = isinstance(value, int | float if kind is float else kind)
    return fits and all(_fits(item, parts[-1]) for item in listed)
