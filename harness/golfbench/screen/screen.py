"""The quick test that comes before the judge, for every tool that tries many sources.

The sources share a runner and short time limits, so only the judge accepts one.
"""

import contextlib
import copy
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from golfbench.base.values import Args
from golfbench.judge.answers import assess, terms_wanted
from golfbench.judge.restrictions import broken_restriction
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules import printed
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Outcome, Script
from golfbench.run.runner import Call, Runner, RunnerError, installing

_BOOT = Path(__file__).with_name("boot")

# "wrong": the judge fails it too, in this call style. "unsure": it ran into a limit of the screen.
Answer = Literal["right", "wrong", "unsure"]


class Hint(NamedTuple):
    """What a runner is told of a case's answer, so that it can settle plain answers itself."""

    whole: tuple[Any, ...] = ()  # holds the answer, if only the same items in their places match it
    atom: int | str | None = None  # the answer, if no other integer or string matches it
    truth: bool | None = None  # if that is all that counts


class Screen(contextlib.ExitStack):
    """A problem's cases, and runners that have them: one of its own, and any from `runner`."""

    def __init__(
        self, spec: Spec, interpreter: Interpreter, style: CallStyle, limits: Limits
    ) -> None:
        super().__init__()
        self.spec, self.style = spec, style
        self.cases: list[Case] = []
        self._script = Script(b"", interpreter, limits)
        encoding = 2 * spec.problem.output, terms_wanted(spec), spec.rules.library_values
        calling = style.io, spec.problem.entry_point, tuple(style.calling), style.channel
        self.setup_calls: list[Call] = [
            installing(_BOOT / "cases.py"),
            ("cases", "configure", *calling, spec.rules.imported_as, encoding),
            installing(_BOOT / "guesses.py"),
        ]
        self.own_runner = self.enter_context(self.runner())

    def for_fork(self) -> Self:
        """For a forked process: the same cases, and none of the parent's runners."""
        screen = copy.copy(self)
        contextlib.ExitStack.__init__(screen)
        screen.own_runner = screen.enter_context(screen.runner())
        return screen

    def runner(self) -> Runner:
        """It will also get the cases and the `setup_calls` that are added later."""
        return Runner(self._script, self.setup_calls, self._is_right)

    def add(self, timed: Iterable[tuple[Args, float]], suspect: bool = False) -> None:
        """Inputs, with the CPU time that each takes. A `suspect` one has caught a source before."""
        self.add_cases([(self.spec.case(args), seconds) for args, seconds in timed], suspect)

    def add_cases(self, cases: list[tuple[Case, float]], suspect: bool) -> None:
        rows = [(self.style.given(c.args), seconds, tuple(self._hint(c))) for c, seconds in cases]
        self.cases += [case for case, _ in cases]
        self.setup_calls.append(("cases", "add", rows, suspect))

    def _hint(self, case: Case) -> Hint:
        problem, mode, expected = self.spec.problem, self.spec.mode, case.expected
        if self.style.channel or self.style.bare or problem.random or problem.sequence == "endless":
            return Hint()
        is_text = isinstance(expected, str) and problem.compare in ("exact", "text")
        is_integer = isinstance(expected, int) and mode and mode.exact_integers
        return Hint(
            (expected,) if problem.compare in ("exact", "grid") else (),
            expected if is_text or is_integer else None,
            bool(expected) if problem.compare == "truthy" else None,
        )

    def _is_right(self, index: int, code: int, value: Any, output: str) -> bool:
        """A runner's question. The judge tries printing with and without brackets, so this does."""
        case = self.cases[index]
        outcome = Outcome("error" if code else "ok", value, bytes.fromhex(output), code=code)
        if self.style.channel:
            return assess(self.spec, self.style, case, outcome) is None
        bare = [False, True] if self.style.bare or printed.ambiguous(case.expected) else [False]
        styles = (CallStyle(self.style.io, bare=each) for each in bare)
        return any(assess(self.spec, style, case, outcome) is None for style in styles)

    def ask(self, function: str, *args: Any) -> Any:
        """Call a function of `boot/guesses.py` in the screen's own runner."""
        return self.own_runner.ask("guesses", function, *args).value

    def _check(self, *args: Any) -> Answer:
        try:
            answer: Answer = self.ask("check", *args)
        except RunnerError:  # it hung inside one operation, or broke the process
            return "unsure"
        return answer

    def verdict(self, source: bytes, patience: float = 1) -> Answer:
        """A case may take six times its usual time, multiplied by `patience`."""
        if broken_restriction(self.spec.problem, source):
            return "wrong"
        return self._check(source, patience)
