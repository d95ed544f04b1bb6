"""A worker process with its two pipes, started before it is told what to run.

Starting an interpreter is most of a short check, so `golf watch` starts some while it waits.
"""

import contextlib
import dataclasses
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from golfbench.run.bytecode import compile_worker
from golfbench.run.confine import BOOT
from golfbench.run.process import Process, Script

REQUESTS, REPLIES = 198, 199  # the worker's descriptors, far from any that an entry would try
_MOST_SPARES = 5  # of one kind

ChannelKind = tuple[Script, bool]  # a script with no source, and whether output is unbuffered


class Channel(contextlib.ExitStack):
    def __init__(self, kind: ChannelKind) -> None:
        super().__init__()
        script, unbuffered = kind
        language = script.interpreter.language
        variables = dict(language.unbuffered) if unbuffered else {}
        if language.native:
            compile_worker(script.interpreter)
            variables["PYTHONPATH"] = str(BOOT)
        with contextlib.ExitStack() as ours, contextlib.ExitStack() as theirs:
            their_requests, self.requests = os.pipe()
            self.replies, their_replies = os.pipe()
            for mine, other in ((self.requests, their_requests), (self.replies, their_replies)):
                ours.callback(os.close, mine)
                theirs.callback(os.close, other)
                os.set_blocking(mine, False)
            descriptors = {REQUESTS: their_requests, REPLIES: their_replies}
            self.process = Process(
                script, variables=variables, descriptors=descriptors, command=language.driver
            )
            ours.enter_context(self.process)
            if language.driver:
                self.process.append_output()
            self.push(ours.pop_all())


class Spares:
    """Idle channels, as many of each kind as a check has been seen to need."""

    def __init__(self) -> None:
        self._idle: dict[ChannelKind, list[Channel]] = defaultdict(list)
        self._taken: Counter[ChannelKind] = Counter()
        self._wanted: Counter[ChannelKind] = Counter()
        self.spent = contextlib.ExitStack()  # killed, but yet to be cleared away

    def take(self, kind: ChannelKind) -> Channel:
        self._taken[kind] += 1
        while self._idle[kind]:
            channel = self._idle[kind].pop(0)
            if not channel.process.ended():
                return channel
            channel.close()
        return Channel(kind)

    def prepare(self, kind: ChannelKind) -> None:
        if not self._idle[kind]:
            self._idle[kind].append(Channel(kind))

    def end_check(self) -> None:
        """So that the needs of several checks with no pause between them do not add up."""
        self._wanted |= self._taken
        self._taken.clear()

    def restock(self) -> None:
        self.spent.close()
        self.end_check()
        for kind, wanted in self._wanted.items():
            # A failure takes several processes under the first seed to confirm and shrink.
            wanted = min(wanted, _MOST_SPARES) if kind[0].hash_seed else _MOST_SPARES
            while len(self._idle[kind]) < wanted:
                self._idle[kind].append(Channel(kind))

    def clear(self) -> None:
        self.spent.close()
        for channels in self._idle.values():
            while channels:
                channels.pop().close()
        self._wanted.clear()


_spares: ContextVar[Spares | None] = ContextVar("spares", default=None)


@contextlib.contextmanager
def drawing_on(spares: Spares) -> Iterator[None]:
    token = _spares.set(spares)
    try:
        yield
    finally:
        _spares.reset(token)


@contextlib.contextmanager
def keeping_spares() -> Iterator[Spares]:
    with drawing_on(spares := Spares()):
        try:
            yield spares
        finally:
            spares.clear()


def _kind(script: Script, unbuffered: bool) -> ChannelKind:
    return dataclasses.replace(script, source=b""), unbuffered


@contextlib.contextmanager
def starting_together(scripts: Iterable[Script], unbuffered: bool) -> Iterator[None]:
    """Start at once the channels that the block will open one after another."""
    with contextlib.ExitStack() as stack:
        spares = _spares.get() or stack.enter_context(keeping_spares())
        for script in scripts:
            spares.prepare(_kind(script, unbuffered))
        yield


@contextlib.contextmanager
def open_channel(script: Script, unbuffered: bool) -> Iterator[Channel]:
    """The interpreter does not open its file until the first request has come."""
    kind, spares = _kind(script, unbuffered), _spares.get()
    with contextlib.ExitStack() as stack:
        channel = stack.enter_context(spares.take(kind) if spares else Channel(kind))
        channel.process.write_source(script.source)
        yield channel
        if spares:  # waiting for it to go takes as long as a short check
            channel.process.kill()
            spares.spent.push(stack.pop_all())
