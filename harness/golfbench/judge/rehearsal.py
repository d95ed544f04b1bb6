"""Screen a whole program on thousands of inputs, in the time of a few real runs.

All the runs share one process, which is not how the program really starts. So a rehearsal only
names suspects, and each of those is then put to a real process. Only Python's programs can share
a process. In another language, a rehearsal's runs are real.
"""

import itertools
import time
from collections.abc import Iterable, Iterator, Sequence

from golfbench.base.values import Args
from golfbench.judge.answers import FailedCase
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.run.process import Outcome
from golfbench.run.runner import Runner

_MOST_SUSPECTS = 5  # after so many false suspects, the rehearsal is given up
_SECONDS = 2  # the most CPU time for a rehearsal
_REAL_SECONDS = 0.5  # for real runs in its place


class Rehearsal(Trial):
    def __init__(self, setup: TrialSetup) -> None:
        super().__init__(setup)
        self.is_real = not self.script.interpreter.language.native
        if self.is_real:
            return
        self._stage = self.enter_context(Runner(self.script, ())).worker()
        if next(self._stage.calls([("runner", "define", self.script.source)])).value is not True:
            self.broken = FailedCase("error", "it cannot be rehearsed")
        self.batched = True

    def allow(self, seconds: float) -> None:
        if self.is_real:
            super().allow(seconds)
        else:
            self._stage.script = self._stage.script.limited(seconds)

    def start(self, inputs: Sequence[Args]) -> Iterator[Outcome]:
        if self.is_real:
            return super().start(inputs)
        calls = [("runner", "run", *self.form.program_input(args)) for args in inputs]
        return map(_as_run, self._stage.start(calls))


def _as_run(call: Outcome) -> Outcome:
    code = call.value if type(call.value) is int else None
    status = "error" if call.status == "ok" and code != 0 else call.status
    return Outcome(status, None, call.printed, seconds=call.seconds, errors=call.errors, code=code)


class Suspects:
    """The inputs that a program fails in rehearsal. `cleared` counts those that it passed.

    If it cannot be rehearsed, every input is a suspect, for as long as there is time to run them.
    """

    def __init__(
        self, setup: TrialSetup, inputs: Iterable[Args], seconds: float = _SECONDS
    ) -> None:
        self._setup, self._inputs, self._seconds = setup, inputs, seconds
        self.cleared = 0
        self.cut_off = False  # a case that outlasts `seconds` ends it, and is no suspect

    def __iter__(self) -> Iterator[Args]:
        if self._setup.script.interpreter.language.native:
            return self._rehearsed()
        end = time.monotonic() + (0 if self.cut_off else min(self._seconds, _REAL_SECONDS))
        return itertools.takewhile(lambda _: time.monotonic() < end, self._inputs)

    def _rehearsed(self) -> Iterator[Args]:
        waiting, spent = list(self._inputs), 0.0
        for _ in range(_MOST_SUSPECTS if waiting else 0):
            with Rehearsal(self._setup) as rehearsal:
                if rehearsal.broken:
                    return
                self._hurry(rehearsal, spent)
                for failure in rehearsal.run(waiting):
                    if failure and failure.kind == "timeout" and self.cut_off:
                        return
                    if failure:
                        break
                    self.cleared += 1
                    if (spent := spent + rehearsal.passed[-1][1]) > self._seconds:
                        return
                    self._hurry(rehearsal, spent)
                else:
                    return
            suspect, *waiting = waiting[len(rehearsal.passed) :]
            yield suspect

    def _hurry(self, rehearsal: Rehearsal, spent: float) -> None:
        if self.cut_off:
            rehearsal.allow(self._seconds - spent)
