"""Run one source in many call styles in one process, to see which are worth a real trial.

A try costs a fraction of a millisecond here, and a process of its own tens of milliseconds. In a
language other than Python, only functions share a process.
Nothing that the scout sees is a pass.
"""

import contextlib
import dataclasses
import functools
import re
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.values import Args
from golfbench.judge.style import CallStyle
from golfbench.run.process import Outcome, Script
from golfbench.run.program import run_program
from golfbench.run.runner import Call, Runner, RunnerError, installing
from golfbench.run.worker import Arity, Worker

# Seconds beyond a try's own, for an operation that cannot be interrupted, and for imports.
_GRACE, _IMPORTS = 0.1, 2
# Seconds beyond a try's own in another language: to start a process, and to compile in a call.
START_SECONDS, _WARMING = 0.2, 0.03


class Scout(contextlib.ExitStack):
    """Each try may take `seconds` of CPU time, and is a timeout after that."""

    def __init__(self, script: Script, entry_point: str | None, seconds: float) -> None:
        super().__init__()
        self._script, self._entry_point, self._seconds = script, entry_point, seconds
        imports = re.search(rb"import|exec|eval", script.source)
        self.own_script = script.limited(seconds + (_IMPORTS if imports else _GRACE))
        self._setup: list[Call] = [("runner", "define", script.source)]
        self._runner = self.enter_context(Runner(self.own_script, self._setup))
        self._loaded: Outcome | None = None

    def load(self, tracer: Path | None = None) -> Outcome:
        """Run the source with no input. The value lists each function's name and arity."""
        if self._loaded is None:
            self._loaded = self._attempt(tracer, "functions", self._entry_point)
        return self._loaded

    def functions(self) -> dict[str, Arity]:
        found: dict[str, Arity] = {}
        listed = self.load().value
        for each in listed if isinstance(listed, list) else ():
            match each:
                case str(name), (int(fewest), int() | None as most):
                    found[str(name)] = fewest, most
        return found

    def run(self, style: CallStyle, args: Args, tracer: Path | None = None) -> Outcome:
        """With a `tracer`, here or in `load`, the value is what that file's `traced` gives."""
        if style.io != "function":
            return self._attempt(tracer, "run", *style.program_input(args))
        if (loaded := self.load()).status != "ok":
            return dataclasses.replace(loaded, code=None)
        calling = tuple(style.calling)
        return self._attempt(tracer, "call", style.function, calling, style.arrange(args))

    def _attempt(self, tracer: Path | None, *verb: Any) -> Outcome:
        if tracer and installing(tracer) not in self._setup:
            self._setup.append(installing(tracer))
        limits = self._seconds, 2 * self._script.limits.output
        try:
            reply = self._runner.ask("runner", "attempt", *limits, tracer and tracer.stem, *verb)
        except RunnerError as error:  # it left by `os._exit`, or hung inside one operation
            self._loaded, ended = None, error.outcome
            return dataclasses.replace(ended, status="ok" if ended.code == 0 else ended.status)
        match reply.value:
            case int(code), bool(raised), str(text):
                with contextlib.suppress(ValueError):
                    reply.status, reply.code = "error" if raised else "ok", code
                    reply.value = values.loads(text)
                    return reply
        return dataclasses.replace(self._script.too_slow(), printed=reply.printed)


class ForeignScout(contextlib.ExitStack):
    """The same for another language, on a real worker and real processes. It cannot trace."""

    def __init__(self, script: Script, entry_point: str | None, seconds: float) -> None:
        super().__init__()
        self._entry_point, self._seconds = entry_point, seconds
        self.own_script = script.limited(seconds + START_SECONDS)
        self._worker: Worker | None = None
        self._run_program = functools.lru_cache(64)(functools.partial(run_program, self.own_script))

    def _loaded(self) -> Worker:
        if self._worker is None:
            self._worker = self.enter_context(Worker(self.own_script, self._entry_point))
            self._worker.script = self.own_script.limited(self._seconds + _WARMING)
            self.callback(setattr, self, "_worker", None)
        return self._worker

    def load(self) -> Outcome:
        return self._loaded().loaded

    def functions(self) -> dict[str, Arity]:
        return self._loaded().arities

    def run(self, style: CallStyle, args: Args, tracer: Path | None = None) -> Outcome:
        if tracer:
            return Outcome("ok")
        if style.io != "function":
            argv, stdin = style.program_input(args)
            if any(b"\0" in word for word in argv):
                return Outcome("error", message="argv cannot carry a NUL byte")
            return self._run_program(stdin, argv)
        worker = self._loaded()
        if worker.loaded.status != "ok":
            return dataclasses.replace(worker.loaded, code=None)
        worker.function, worker.calling = style.function or worker.function, style.calling
        (outcome,) = worker.calls([style.arrange(args)])
        if outcome.code is None:  # the process may have ended, or be busy still
            self.close()
        return outcome


AnyScout = Scout | ForeignScout


def scout_for(script: Script, entry_point: str | None, seconds: float) -> AnyScout:
    kind = Scout if script.interpreter.language.native else ForeignScout
    return kind(script, entry_point, seconds)
