"""Run one source in many call styles in one process, to see which are worth a real trial.

A try costs a fraction of a millisecond here, and a process of its own tens of milliseconds.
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
from golfbench.run.confine import BOOT
from golfbench.run.process import Outcome, Script
from golfbench.run.worker import Worker

_SOURCE = Path(__file__).with_name("boot") / "scout.py"
# Seconds beyond a try's own, for an operation that cannot be interrupted, and for imports.
_GRACE, _IMPORTS = 0.1, 2

Arity = tuple[int, int | None]  # the fewest and the most arguments of a function


@functools.cache
def _tracing(tracer: Path | None) -> tuple[Any, ...]:
    return ("trace", tracer.read_bytes()) if tracer else ()


class Scout(contextlib.ExitStack):
    """Each try may take `seconds` of CPU time, and is a timeout after that."""

    def __init__(self, script: Script, entry_point: str | None, seconds: float) -> None:
        super().__init__()
        self._script, self._entry_point, self._seconds = script, entry_point, seconds
        self._worker: Worker | None = None
        self._loaded: Outcome | None = None

    @functools.cached_property
    def own_script(self) -> Script:
        imports = re.search(rb"import|exec|eval", self._script.source)
        seconds = self._seconds + (_IMPORTS if imports else _GRACE)
        limits = dataclasses.replace(self._script.limits, seconds=seconds)
        return dataclasses.replace(self._script, source=_SOURCE.read_bytes(), limits=limits)

    def load(self, tracer: Path | None = None) -> Outcome:
        """Run the source with no input. The value lists each function's name and arity."""
        if self._loaded is None:
            self._loaded = self._ask(*_tracing(tracer), "load", self._entry_point)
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
        how = _tracing(tracer)
        if style.io != "function":
            return self._ask(*how, "run", *style.program_input(args))
        if (loaded := self.load()).status != "ok":
            return dataclasses.replace(loaded, code=None)
        return self._ask(*how, "call", style.function, tuple(style.calling), style.arrange(args))

    def _ask(self, *request: Any) -> Outcome:
        if self._worker is None:
            self._worker = self.enter_context(Worker(self.own_script, "f"))
            runner, script = (BOOT / "programs.py").read_bytes(), self._script
            start = "start", runner, script.source, script.limits.output, self._seconds
            next(self._worker.calls([start]))  # if it does not compile, every try will fail
        (reply,) = self._worker.calls([request])
        if reply.status != "ok":  # it left by `os._exit`, or hung inside one operation
            code = self._worker.exit_status if reply.status == "error" else None
            self.close()
            self._worker = self._loaded = None
            return dataclasses.replace(reply, status="ok" if code == 0 else reply.status, code=code)
        match reply.value:
            case int(code), bool(raised), str(text):
                with contextlib.suppress(ValueError):
                    reply.status, reply.code = "error" if raised else "ok", code
                    reply.value = values.loads(text)
                    return reply
        return dataclasses.replace(self._script.too_slow(), printed=reply.printed)
