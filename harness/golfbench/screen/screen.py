"""The quick test that comes before the judge, for every tool that tries many sources.

The sources share one confined process and short time limits, so only the judge accepts one.
"""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from golfbench.base.values import Args
from golfbench.judge.answers import assess, terms_wanted
from golfbench.judge.restrictions import broken_restriction
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules import printed
from golfbench.run.confine import BOOT, Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Outcome, Script
from golfbench.run.worker import Worker

_EVALUATOR = Path(__file__).with_name("boot") / "evaluator.py"

# "wrong": the judge fails it too, in this call style. "unsure": it ran into a limit of the screen.
Answer = Literal["right", "wrong", "unsure"]


class ScreenError(Exception):
    """The screen's process died, or cannot run this source."""


class Screen(contextlib.ExitStack):
    """`modules` are a tool's own files, which run in the screen's process and can be `ask`ed."""

    def __init__(
        self,
        spec: Spec,
        interpreter: Interpreter,
        style: CallStyle,
        limits: Limits,
        modules: Mapping[str, Path] | None = None,
    ) -> None:
        super().__init__()
        self.spec, self.style = spec, style
        self.cases: list[Case] = []
        self._rows: list[tuple[Any, float, Any]] = []
        self._modules = {"programs": BOOT / "programs.py", **(modules or {})}
        self._script = Script(_EVALUATOR.read_bytes(), interpreter, limits)
        self._worker: Worker | None = None
        self._replies: Iterator[Outcome] = iter(())

    def add(self, timed: Iterable[tuple[Args, float]]) -> None:
        """Inputs, with the CPU time that each takes. They are tried before those added earlier."""
        known = len(self._rows)
        for args, seconds in timed:
            self.cases.append(case := self.spec.case(args))
            self._rows.append((self.style.given(args), seconds, self._hint(case)))
        if self._worker:
            self.ask("screen", "add", self._rows[known:])

    def _hint(self, case: Case) -> Any:
        """What a tool's module is told about a case."""

    def _start(self) -> None:
        self._worker = self.enter_context(Worker(self._script, "f"))
        spec, modules = self.spec, [(n, path.read_bytes()) for n, path in self._modules.items()]
        encoding = terms_wanted(spec), spec.problem.output, spec.rules.library_values
        style = self.style.io, spec.problem.entry_point, tuple(self.style.calling)
        loading = self.style.channel, spec.rules.imported_as
        self.ask("screen", "start", *style, *loading, *encoding, modules)
        self.ask("screen", "add", self._rows)

    def ask(self, module: str, verb: str, *args: Any) -> Any:
        """Call a function in the screen's process, and assess the answers that it sends back."""
        self.send(module, verb, *args)
        while (reply := self.reply()) is None:
            pass
        return reply[0]

    def send(self, module: str, verb: str, *args: Any) -> None:
        """Begin such a call, and do not wait for it."""
        if self._worker is None:
            self._start()
        assert self._worker is not None
        self._replies = self._worker.start([(module, verb, *args)])

    def reply(self) -> list[Any] | None:
        """Wait for the call's result, in a list. None if it only had an answer to be assessed."""
        if self._worker is None:
            raise ScreenError("the call was given up")
        try:
            outcome = next(self._replies)
            match outcome.value:
                case list([result]):
                    return [result]
                case int(case), int(code), value, str(output):
                    answer = Outcome("error" if code else "ok", value, code=code)
                    answer.printed = bytes.fromhex(output)
                    right = self._is_right(self.cases[case], answer)
                    self._replies = self._worker.start([(right,)])
                    return None
            raise ScreenError(outcome.message)
        except BaseException:  # a request is half done, so the process is of no more use
            self.close()
            self._worker = None
            raise

    def fileno(self) -> int:
        """What becomes readable when `reply` need not wait."""
        assert self._worker is not None
        return self._worker.fileno()

    def _is_right(self, case: Case, outcome: Outcome) -> bool:
        """The judge tries printing with and without brackets, where the two differ."""
        if self.style.channel:
            return assess(self.spec, self.style, case, outcome) is None
        bare = [False, True] if self.style.bare or printed.ambiguous(case.expected) else [False]
        styles = (CallStyle(self.style.io, bare=each) for each in bare)
        return any(assess(self.spec, style, case, outcome) is None for style in styles)

    def verdict(self, source: bytes, patience: float = 1) -> Answer:
        """A case may take six times its usual time, multiplied by `patience`."""
        if broken_restriction(self.spec.problem, source):
            return "wrong"
        try:
            answer: Answer = self.ask("screen", "verdict", source, patience)
        except ScreenError:  # it hung inside one operation, or broke the process
            return "unsure"
        return answer
