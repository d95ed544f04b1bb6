"""A screen for variants of a source that passes, on a quick sample of its inputs."""

import contextlib
import dataclasses
import heapq
import marshal
import statistics
import time
from collections.abc import Iterable

from golfbench.base.values import Args
from golfbench.inputs.listing import scattered
from golfbench.inputs.literals import literals
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case
from golfbench.run.confine import Limits
from golfbench.run.runner import RunnerError
from golfbench.screen.screen import Answer, Screen

_CASES, _SECONDS = 280, 0.12  # the most that a sample has, and takes
_FEWEST = 20  # cases, which may together take longer
_WITH_LITERALS, _SMALLEST = 16, 4
_SAMPLING_SECONDS = 0.4
_REAL_RUNS = 6
_PATIENCE, _RECORDING_SECONDS = 20, 0.06  # for a source that the judge has passed


class SampledScreen(Screen):
    def __init__(self, setup: TrialSetup, inputs: Iterable[Args], first: Iterable[Args] = ()):
        """It tries all of `first` and a sample of `inputs`, as far as they are quick."""
        self.setup, script = setup, setup.script
        sample = _sample(setup, list(inputs), first)
        self.usual_seconds = statistics.fmean([seconds for _, seconds in sample] or [0])
        self._slowest = max((seconds for _, seconds in sample), default=0)
        limits = Limits(0.5 + 8 * sum(seconds for _, seconds in sample), 400 << 20)
        super().__init__(setup.spec, script.interpreter, setup.form, limits)
        self.add(sample)
        self._first = [args for args, _ in sample]
        self._learnt: list[Args] = []
        # A source that cannot run beside others, such as an endless program, gets real processes.
        ends = setup.form.io == "function" or setup.spec.problem.sequence != "endless"
        seconds = _RECORDING_SECONDS / 2
        self.shared = ends and self._check(script.source, _PATIENCE, 0, seconds) == "right"

    def learn(self, args: Args, case: Case | None = None) -> bool:
        """Add an input on which the judge failed a source. False if it is known already.

        Given its `case`, neither the oracle nor the reference is asked.
        """
        if new := args not in self._learnt:
            self._learnt.append(args)
            self._first.insert(0, args)
            self.add_cases([(case or self.spec.case(args), 2 * self._slowest)], suspect=True)
        return new

    def fails_learnt(self, source: bytes) -> bool:
        """Does it fail one of the inputs that were learnt?"""
        if not self.shared:
            return self.verdict(source) != "right"
        first = len(self.cases) - len(self._learnt)
        with contextlib.suppress(RunnerError):
            return bool(self.ask("check", source, 10, first) == "wrong")
        return True

    def record(self, source: bytes) -> list[tuple[tuple[int, ...], list[int]]]:
        """Run a source that calls `__note(inputs, value)`: each row, with the values that fit."""
        with contextlib.suppress(RunnerError):
            return self.ask("record", source, _PATIENCE, _RECORDING_SECONDS) if self.shared else []
        return []

    def verdict(self, source: bytes, patience: float = 1) -> Answer:
        if self.shared:
            return super().verdict(source, patience)
        with contextlib.suppress(RunnerError):
            if not self.ask("parses", source):
                return "wrong"
        script = self.setup.script
        seconds = min(script.limits.seconds, 0.3 + 6 * patience * self._slowest)
        limits = dataclasses.replace(script.limits, seconds=seconds)
        script = dataclasses.replace(script, source=source, limits=limits)
        style = dataclasses.replace(self.style, function=None)
        with Trial(TrialSetup(self.spec, script, style)) as trial:
            failure = trial.first_failure(self._first[:_REAL_RUNS])
        return "right" if not failure else "unsure" if failure.kind == "timeout" else "wrong"


def _sample(
    setup: TrialSetup, every: list[Args], first: Iterable[Args]
) -> list[tuple[Args, float]]:
    """Inputs with their CPU times, quickest first."""
    # An input that the source names is where a shorter one will most likely go wrong.
    named = set(literals(setup.script.source).integers)
    likely = [args for args in every if any(type(a) is int and a in named for a in args)]
    likely = [*first, *likely[:: 1 + len(likely) // _WITH_LITERALS]]
    small = heapq.nsmallest(_SMALLEST, every, key=lambda args: len(marshal.dumps(args, 2)))
    likely = [*(args for args in small if args not in likely), *likely]
    others = [every[at] for at in scattered(len(every))[:_CASES] if every[at] not in likely]
    rehearse = setup.form.io != "function" and setup.spec.problem.sequence != "endless"
    for runner in [Rehearsal] * rehearse + [Trial]:
        end = time.monotonic() + _SAMPLING_SECONDS
        with runner(setup) as trial:
            for _ in () if trial.broken else trial.run([*likely, *others]):
                spent = sum(seconds for _, seconds in trial.passed[len(likely) :])
                if time.monotonic() > end or (spent > _SECONDS and len(trial.passed) > _FEWEST):
                    break
        if trial.passed:
            break
    sample: list[tuple[Args, float]] = []
    allowance = _SECONDS
    for args, seconds in trial.passed:
        quick = seconds <= allowance / 4 or (len(sample) < _FEWEST and seconds < _SECONDS)
        if len(sample) < _CASES and (quick or not sample):
            allowance -= seconds if sample else 0
            sample.append((args, seconds))
    return sorted(sample, key=lambda pair: pair[1])
