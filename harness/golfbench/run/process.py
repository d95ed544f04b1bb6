"""One confined interpreter process: starting it, watching its clock, ending it."""

import contextlib
import fcntl
import functools
import os
import re
import resource
import select
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Literal

from golfbench.base.errors import JudgeError
from golfbench.base.silence import no_warnings
from golfbench.base.text import from_bytes
from golfbench.run import confine, parallel, starter
from golfbench.run.cancellation import tick
from golfbench.run.confine import Limits
from golfbench.run.descriptors import on_exit, scratch
from golfbench.run.interpreters import Interpreter
from golfbench.run.languages import PROGRAM, names
from golfbench.run.launch import Launch
from golfbench.run.piping import Pipes
from golfbench.run.reaper import reaper_of
from golfbench.run.tracebacks import Place, described
from golfbench.run.usage import Usage

_TICK = 0.01
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_NEARLY_ALL = 0.75  # of the memory limit

Status = Literal["ok", "error", "timeout", "limit"]
Enough = Callable[[bytes], bool]


@dataclass(slots=True)  # not frozen, which would double the time to make each of thousands
class Outcome:
    """What became of one call or one run."""

    status: Status
    value: Any = None
    printed: bytes = b""
    message: str = ""
    traceback: str = ""
    seconds: float = 0.0
    errors: bytes = b""  # standard error
    code: int | None = None  # the exit status; for a call, the one that its exception would give
    place: Place | None = None  # where in the source it raised
    truth: bool | None = None  # of the value in its own language, if that is not Python

    @property
    def mark(self) -> object:
        """The same for two outcomes that gave the same answer."""
        return self.status, self.code, repr(self.value), self.printed, self.errors


@dataclass(frozen=True)
class Script:
    """A source, and where and how it runs."""

    source: bytes
    interpreter: Interpreter
    limits: Limits
    hash_seed: int = 0

    def limited(self, seconds: float) -> "Script":
        return replace(self, limits=replace(self.limits, seconds=seconds))

    def too_slow(self) -> Outcome:
        return Outcome("timeout", message=f"no answer within {self.limits.seconds:g} s")

    def too_loud(self) -> Outcome:
        return Outcome("limit", message=f"more than {self.limits.output:,} bytes of output")

    def too_noisy(self) -> Outcome:
        most = self.limits.most_errors
        return Outcome("limit", message=f"more than {most:,} bytes on standard error")

    def too_hungry(self) -> Outcome:
        return Outcome("limit", message=f"more than {self.limits.memory >> 20:,} MiB of memory")


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    """Keep Ctrl-C from falling between a fork and the note of its process id."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Process(contextlib.ExitStack):
    """A record's command, such as `python entry.py`, in a folder of its own. Closing kills it."""

    def __init__(
        self,
        script: Script,
        *,
        stdin: bytes = b"",
        argv: Sequence[bytes] = (),
        variables: Mapping[str, str] | None = None,
        descriptors: Mapping[int, int] | None = None,
        command: Sequence[str] = (),
        program: bytes | None = None,
        pipes: bool = False,
    ) -> None:
        """`command` replaces the record's own, and `program` is what the source compiled to.

        The source is in a file only if the command names `{file}`. It is the standard input of
        a command that names neither that, `{source}` nor a `{program}` that it is given.

        Its standard streams are files, or with `pipes`, pipes.
        """
        super().__init__()
        self._pipes = self.enter_context(Pipes()) if pipes else None
        self._command = command or script.interpreter.language.command
        self._program = program
        confine.require()
        self.script = script
        self.status: int | None = None
        self.seconds = 0.0  # CPU time, once it has ended
        self._hungry = False  # killed by us for its memory
        self._peak = 0  # its most resident memory, once it has ended
        try:
            self._start(stdin, argv, variables or {}, descriptors or {})
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                where = f"{error.filename}: " if error.filename else ""
                raise JudgeError(f"cannot run an entry: {where}{error.strerror}") from None
            raise

    def _start(
        self,
        stdin: bytes,
        argv: Sequence[bytes],
        variables: Mapping[str, str],
        descriptors: Mapping[int, int],
    ) -> None:
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="golf-")))
        if self._program is not None:
            (self.folder / PROGRAM).write_bytes(self._program)
            (self.folder / PROGRAM).chmod(0o500)
        if names(self._command, "file"):
            self.write_source(self.script.source)
        elif self._program is None and not names(self._command, "source"):
            stdin = self.script.source
        self._stdout, self._stderr = outputs = [self.enter_context(scratch()) for _ in range(2)]
        if self._pipes:
            streams = [self._pipes.feeding(stdin), *map(self._pipes.filling, outputs)]
        else:
            streams = [each.fileno() for each in (self.enter_context(scratch(stdin)), *outputs)]
        given = {**dict(enumerate(streams)), **descriptors}
        self._reaper = None if parallel.has_death_signal() else reaper_of(os.getpid())
        script = self.script
        interpreter, language = script.interpreter, script.interpreter.language
        command = interpreter.filled(self._command, source=os.fsdecode(script.source))
        launch = Launch(
            [*map(os.fsencode, command), *argv],
            self.folder,
            {**confine.environment(interpreter, self.folder, script.hash_seed), **variables},
            [self.folder, *confine.readable(script.interpreter)],
            replace(script.limits, reserves=language.reserves),
        )
        start = helper.start if (helper := starter.for_next_entry()) else self._fork
        failure, report = os.pipe()
        with os.fdopen(failure, "rb") as failures:
            with os.fdopen(report, "wb"), _signals_held():
                self.pid = start(launch, given, report)
                self.callback(self._kill)
            if cause := failures.read():
                executable = script.interpreter.executable
                raise JudgeError(f"cannot start {executable} in confinement: {from_bytes(cause)}")
        if self._pipes:
            self._pipes.theirs.close()
        self._usage = Usage(self.pid)
        self._exits: list[int] = []
        if (descriptor := on_exit(self.pid)) is not None:
            self._exits.append(descriptor)
            self.callback(os.close, descriptor)

    def write_source(self, source: bytes) -> None:
        (self.folder / self.script.interpreter.language.file).write_bytes(source)

    def _fork(self, launch: Launch, given: Mapping[int, int], report: int) -> int:
        reaper, judge = self._reaper, os.getpid()
        tether = reaper.enrol if reaper else functools.partial(parallel.die_with, judge)
        # Python warns of a fork among threads, but this child only goes on to `exec`.
        with no_warnings():
            return os.fork() or launch.run(given, report, tether)

    def kill(self) -> None:
        """Without waiting for it to end."""
        # The group, for systems where an entry can start processes.
        for kill in (os.killpg, os.kill) if self.status is None else (os.killpg,):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)

    def _kill(self) -> None:
        self.kill()
        self._reap(0)

    def _reap(self, options: int) -> bool:
        if self.status is None:
            pid, status, usage = os.wait4(self.pid, options)
            if pid:
                self.status = os.waitstatus_to_exitcode(status)
                self.seconds = usage.ru_utime + usage.ru_stime
                self._peak = usage.ru_maxrss
                if self._reaper:  # at once, since the id is now free for another process
                    self._kill()
                    self._reaper.release(pid)
        return self.status is not None

    def ended(self) -> bool:
        """Where the kernel does not limit memory, this also kills a child that has too much."""
        ended = self._reap(os.WNOHANG)
        reserves = self.script.interpreter.language.reserves
        watched = not ended and (reserves or not confine.limits_memory())
        if watched and self._usage.resident() > self.script.limits.memory:
            self._hungry = ended = True
            self._kill()
        if self._pipes:  # afterwards, so that nothing is left in them if it has
            self._pipes.pump()
        return ended

    def wait(self, read: Sequence[int] = (), write: Sequence[int] = ()) -> None:
        """Sleep until a descriptor is ready, the child ends, or one tick has passed."""
        tick()
        if self._pipes:
            read, write = (*read, *self._pipes.outputs), (*write, *self._pipes.inputs)
        poll = select.poll()
        for descriptor in (*read, *self._exits):
            poll.register(descriptor, select.POLLIN)
        for descriptor in write:
            poll.register(descriptor, select.POLLOUT)
        poll.poll(1000 * _TICK if self._exits else 2)

    def clock(self) -> tuple[float, float]:
        """The child's CPU time, and a wall clock that stops while it queues for a core."""
        return self._usage.clocks()

    def overdue(self, since: tuple[float, float], seconds: float) -> bool:
        """Has it used `seconds` of CPU since that reading, or slept for too long?"""
        cpu, wall = self.clock()
        allowed = seconds if self.script.limits.wall else 2 * seconds + 2
        return cpu - since[0] > seconds or wall - since[1] > allowed

    def outcome(self, enough: Enough | None = None) -> Outcome:
        """Wait for the end or, for endless output, until `enough` is satisfied with it."""
        script, start = self.script, self.clock()
        while True:
            ended = self.ended()
            if enough and enough(printed := self.stdout()):
                return Outcome("ok", printed=printed)
            if ended or self.loud() or self.noisy():  # it may not notice that its writes fail
                break
            if self.overdue(start, script.limits.seconds):
                return self.with_output(script.too_slow())
            self.wait()
        if enough and enough(printed := self.stdout()):  # it may have grown since
            return Outcome("ok", printed=printed)
        if self.noisy():
            return self.with_output(script.too_noisy())
        if self.loud():
            return self.with_output(script.too_loud())
        if self.seconds > script.limits.seconds:
            return self.with_output(script.too_slow())
        if self.status:
            crash = self.crash()
            return replace(crash, seconds=self.seconds) if crash.status == "error" else crash
        return self.with_output(Outcome("ok", seconds=self.seconds, code=0))

    def append_output(self) -> None:
        """Let a child that cannot seek empty its standard output and error by truncating them."""
        for file in (self._stdout, self._stderr):
            fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)

    def stdout(self) -> bytes:
        return self._read(self._stdout)

    def stderr(self) -> bytes:
        return self._read(self._stderr).replace(bytes(self.folder.resolve()) + b"/", b"")

    def loud(self) -> bool:
        limits = self.script.limits
        files = (self._stdout, self._stderr) if limits.joint else (self._stdout,)
        return sum(os.fstat(file.fileno()).st_size for file in files) > limits.output

    def noisy(self) -> bool:
        """Has standard error passed the output limit?"""
        return os.fstat(self._stderr.fileno()).st_size > self.script.limits.most_errors

    def _read(self, stream: IO[bytes]) -> bytes:
        size = min(os.fstat(stream.fileno()).st_size, self.script.limits.output + 1)
        return os.pread(stream.fileno(), size, 0)

    def with_output(self, outcome: Outcome) -> Outcome:
        return replace(outcome, printed=self.stdout(), errors=self.stderr())

    def crash(self) -> Outcome:
        """Why a child that has ended did not end well."""
        if self._hungry:
            return self.with_output(self.script.too_hungry())
        if self.noisy():
            return self.with_output(self.script.too_noisy())
        language = self.script.interpreter.language
        traceback, last, place = described(from_bytes(self.stderr()), self.script.source, language)
        is_told = language.out_of_memory and re.search(language.out_of_memory, traceback, re.M)
        if is_told or self._died_full():
            return self.with_output(self.script.too_hungry())
        if self.status and self.status < 0:
            last = f"killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        message = last if self.status and last else f"exited with status {self.status}"
        crash = Outcome("error", message=message, traceback=traceback, code=self.status)
        crash.place = place
        return self.with_output(crash)

    def _died_full(self) -> bool:
        """Did a signal end it near its memory limit? Native code says no more of a failed malloc.

        A child's peak counts from the fork, so one that is no higher than ours tells nothing.
        """
        ours = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        is_full = self._peak * _RSS_UNIT > _NEARLY_ALL * self.script.limits.memory
        return (self.status or 0) < 0 and is_full and self._peak > ours
