"""Our end of a warm worker, which loads an entry once and calls it many times.

Requests go out as marshalled tuples, or to another language's driver as `run/driven.py` says.
Replies come back as lines of tagged JSON, each
`[serial, status, value, printed, seconds]` and then standard error if there is any. They are never
trusted. The worker is told no expected answer and gives no verdict, so the most that a forged
reply can be is an answer.
"""

import contextlib
import dataclasses
import marshal
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from golfbench.base import values
from golfbench.base.errors import InputError, JudgeError
from golfbench.base.text import clip
from golfbench.base.values import Args
from golfbench.run import driven
from golfbench.run.channel import open_channel
from golfbench.run.process import Enough, Outcome, Script
from golfbench.run.tracebacks import place_in

_START_SECONDS = 30
_MANY, _NAP = 100, 0.0005  # replies to come, and the seconds in which to let some gather
_TAMPERED = Outcome("error", message="the entry wrote to the judge's channel")

WORKERS_TYPES = ("arrays", "bigints")  # numpy's arrays, and a language's integers of any size

Arity = tuple[int, int | None]  # the fewest and the most arguments of a function


class Calling(NamedTuple):
    """What a convention needs the worker to do."""

    cuts: tuple[int, ...] = ()  # a curried function gets a new call at each of these arguments
    changed: int | None = None  # the answer is this argument, after the call
    types: str = ""  # one of `WORKERS_TYPES`, which only the worker can make
    fed: bool = False  # the first argument is no argument, but the standard input


def parse_reply(line: bytes, serial: int, script: Script) -> Outcome:
    """The outcome that one line stands for, whatever the line holds."""
    try:
        number, status, value, hexed, seconds, *noise = values.loads(line.decode("ascii"))
        printed, errors = bytes.fromhex(hexed), bytes.fromhex(*noise) if noise else b""
    except (ValueError, TypeError):
        return _TAMPERED
    if number != serial or type(seconds) is not float:
        return _TAMPERED
    if len(errors) > script.limits.output:
        return dataclasses.replace(script.too_noisy(), printed=printed, errors=errors)
    if len(printed) > script.limits.output:
        return dataclasses.replace(script.too_loud(), printed=printed, errors=errors)
    if status == "ok":
        return Outcome("ok", value, printed, "", "", seconds, errors, 0)
    if status in ("truthy", "falsy") and script.interpreter.language.driver:
        return Outcome("ok", value, printed, "", "", seconds, errors, 0, truth=status == "truthy")
    match status, value:
        case "error", [str(message), str(traceback), int(code), int() | None as row, column]:
            message, traceback = clip(message, 300), clip(traceback, 4000)
            row = min(row or 0, len(script.source.splitlines()))
            at = (row, column if type(column) is int and column > 0 else None)
            failed = Outcome("error", None, printed, message, traceback, 0.0, errors, code)
            return dataclasses.replace(failed, place=at if row > 0 else None)
        case "error", [str(message), str(traceback), int(code)]:
            message, traceback = clip(message, 300), clip(traceback, 4000)
            place = place_in(traceback, script.source)
            return Outcome("error", None, printed, message, traceback, 0.0, errors, code, place)
        case "memory", _:
            return dataclasses.replace(script.too_hungry(), printed=printed, errors=errors)
        case "huge", _:
            message = "the answer is too large or too deeply nested"
            return Outcome("limit", None, printed, message, errors=errors)
    return _TAMPERED


class Worker(contextlib.ExitStack):
    """A loaded entry. `loaded.value` lists the functions that it could mean.

    With `libraries`, a Fraction, a Decimal, and numpy's and sympy's numbers and arrays come back
    as their values. Without, they are opaque. With `module`, the file is imported under that name,
    instead of being run as a script. `preload` is a module of `boot/` that the file may import.
    """

    def __init__(
        self,
        script: Script,
        function: str | None,
        enough: Enough | None = None,
        *,
        libraries: bool = True,
        module: str = "",
        calling: Calling = Calling(),  # noqa: B008
        preload: str = "",
    ) -> None:
        super().__init__()
        self.script = script
        self._enough = enough
        self._outbox = bytearray()
        self._inbox = bytearray()
        self._lines: deque[bytes] = deque()
        self._serial = self._asked = 0
        self._broken: Outcome | None = None
        self._since: tuple[float, float] | None = None  # the child's clocks when the wait began
        self._hung_up = False
        language = script.interpreter.language
        if not language.has_functions:
            raise InputError(language.only_programs)
        self._is_driven = not language.native
        # For a driver only, which is told how to call with each request.
        self.function, self.calling = "", calling
        self.arities: dict[str, Arity] = {}
        self.brackets: dict[str, str] = {}
        try:
            self._start()
            room = script.limits.output
            if self._is_driven:
                self._outbox += driven.request("load", language.file, function or None, room)
            else:
                self._send("load", function, room, libraries, tuple(calling), module, preload)
            self.loaded = self._receive(script.limits.seconds)
            if self._is_driven and self.loaded.status == "ok":
                self._note_functions()
            names = self.loaded.value
            if self.loaded.status == "ok" and not (
                isinstance(names, list) and all(isinstance(name, str) for name in names)
            ):
                self.loaded = _TAMPERED
        except BaseException:
            self.close()
            raise

    def _note_functions(self) -> None:
        for each in self.loaded.value if isinstance(self.loaded.value, list) else ():
            match each:
                case str(name), int(fewest), int() | None as most, "()" | "[]" as brackets:
                    self.arities[str(name)], self.brackets[str(name)] = (fewest, most), brackets
        self.loaded.value = list(self.arities)
        self.function = next(iter(self.arities), "")

    def _start(self) -> None:
        channel = self.enter_context(open_channel(self.script, unbuffered=bool(self._enough)))
        self._process, self._requests, self._replies = (
            channel.process,
            channel.requests,
            channel.replies,
        )
        # This reply comes before the entry is even parsed, so its absence is our fault.
        hello = self._receive(_START_SECONDS)
        if hello.status != "ok":
            executable = self.script.interpreter.executable
            memory = self.script.limits.memory >> 20
            hint = f"; the problem's `memory` of {memory} MiB may be too little" * (memory < 32)
            raise JudgeError(f"{executable} did not start in confinement: {hello.message}{hint}")

    def calls(self, inputs: Iterable[Args], take: int | None = None) -> Iterator[Outcome]:
        """Call the function on each input. `take` cuts an endless iterator short."""
        yield from self.start(list(inputs), take)

    def start(self, inputs: Sequence[Args], take: int | None = None) -> Iterator[Outcome]:
        """As `calls`, but they begin at once. Read the outcomes before those of a later batch."""
        if self._is_driven:
            self._drive("call", inputs, take)
        else:
            self._send("call", list(inputs), take)
        self._asked += len(inputs)
        self._write()
        return (self._answer() for _ in inputs)

    def time(self, inputs: Sequence[Args], loops: int) -> Outcome:
        """The seconds that `loops` rounds over `inputs` take, as the outcome's value."""
        if self._is_driven:
            self._drive("time", inputs, loops)
        else:
            self._send("time", [marshal.dumps(list(inputs), 2)], loops)
        return self._receive(self.script.limits.seconds * (len(inputs) + 1) + 10)

    def ready(self, seconds: float | None = None) -> bool:
        """Can the next outcome be read without a wait? After `seconds`, it is a timeout."""
        if not self._lines and not self._broken:
            self._broken = self._read_lines(seconds or self.script.limits.seconds)
        return bool(self._lines or self._broken)

    def flush(self) -> None:
        """Wait until the requests are sent. A long one does not fit in the pipe."""
        while self._outbox and not self.ready():
            wait_for_any([self])

    @property
    def exit_status(self) -> int | None:
        """Of the whole process, if it has ended."""
        return self._process.status

    def _answer(self) -> Outcome:
        outcome = self._receive(self.script.limits.seconds)
        return self.script.too_slow() if outcome.seconds > self.script.limits.seconds else outcome

    def _send(self, *request: Any) -> None:
        data = marshal.dumps(request, 2)  # version 2 is the last that Python 2 reads
        self._outbox += b"%010d" % len(data) + data

    def _drive(self, verb: str, inputs: Sequence[Args], number: int | None) -> None:
        cuts, changed, types, fed = self.calling
        self._outbox += driven.request(verb, self.function, cuts, changed, fed, number)
        self._outbox += driven.inputs(inputs, bigints=types == "bigints")

    def _receive(self, seconds: float) -> Outcome:
        napped = False
        while not self.ready(seconds):
            if self._asked - self._serial > _MANY and not napped and not self._outbox:
                napped = True
                time.sleep(_NAP)  # to be woken for each reply would cost more than a cheap call
            else:
                wait_for_any([self])
        if self._broken:
            return self._broken
        self._serial += 1
        return parse_reply(self._lines.popleft(), self._serial, self.script)

    def _read_lines(self, seconds: float) -> Outcome | None:
        """Take in the replies that have come, or return the reason why there will be none."""
        process = self._process
        ended = process.ended()
        # Python raises when a write fails, but another language may not notice.
        loud = self._is_driven and (process.loud() or process.noisy())
        received = self._exchange()
        self._hung_up = received == b""
        if received and b"\n" in received:
            *lines, self._inbox[:] = bytes(self._inbox).split(b"\n")
            self._lines += lines
            self._since = None
            return None
        if len(self._inbox) > 20 * self.script.limits.output + 100_000:
            return self.script.too_loud()
        if loud and not received and not (self._enough and self._enough(process.stdout())):
            too_much = self.script.too_noisy() if process.noisy() else self.script.too_loud()
            return process.with_output(too_much)
        if ended and not received:
            return dataclasses.replace(process.crash(), code=None)  # later calls never ran
        if self._enough and self._serial > 1 and self._enough(printed := process.stdout()):
            return Outcome("ok", printed=printed)
        self._since = self._since or process.clock()
        if process.overdue(self._since, seconds):
            return process.with_output(self.script.too_slow())
        return None

    def _write(self) -> None:
        if self._outbox:
            try:
                del self._outbox[: os.write(self._requests, self._outbox)]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                self._outbox.clear()

    def _exchange(self) -> bytes | None:
        """Move what can be moved without blocking. Returns what came, as `read` does."""
        self._write()
        try:
            data = os.read(self._replies, 1 << 16)
        except BlockingIOError:
            return None
        self._inbox += data
        return data


def wait_for_any(workers: Sequence[Worker]) -> None:
    """Sleep until one of them may be `ready`, or for a tick at most."""
    # A closed channel is always ready, and waiting on it would spin.
    read = [each._replies for each in workers if not each._hung_up]
    write = [each._requests for each in workers if each._outbox]
    if not any(each._lines or each._broken for each in workers):
        workers[0]._process.wait(read, write)
