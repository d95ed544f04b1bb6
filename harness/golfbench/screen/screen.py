"""The cheap test that comes before the judge: does it parse, and pass the cases that bite?

Sources share one confined process here, and it knows the answers, so it can only ever reject.
"""

import contextlib
import dataclasses
import itertools
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from golfbench.base.values import Args
from golfbench.inputs.listing import scattered
from golfbench.inputs.literals import literals
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.run.worker import Worker

_SIEVE = Path(__file__).with_name("boot") / "evaluator.py"
_CASES, _SECONDS = 140, 0.06  # the most that a sample has, and takes
_BATCH = 24
_TELLING = 16
_SAMPLING_SECONDS = 1.0


class Screen(contextlib.ExitStack):
    def __init__(
        self, setup: TrialSetup, inputs: Iterable[Args], first: Iterable[Args] = ()
    ) -> None:
        """It tries all of `first` and a sample of `inputs`, as far as they are quick."""
        super().__init__()
        self.setup = setup
        self._worker: Worker | None = None
        self.callback(self._discard)
        every, end = list(inputs), time.monotonic() + _SAMPLING_SECONDS
        # An input that the source names is where a shorter one will most likely go wrong.
        named = set(literals(setup.script.source).integers)
        telling = [args for args in every if any(type(a) is int and a in named for a in args)]
        telling = [*first, *telling[:: 1 + len(telling) // _TELLING]]
        spread = scattered(len(every))[: 2 * _CASES]
        others = (every[at] for at in spread if every[at] not in telling)
        with Trial(setup) as trial:
            for _ in trial.run(itertools.chain(telling, others)):
                if time.monotonic() > end:
                    break
        self._seconds = {repr(args): seconds for args, seconds in trial.passed}
        self.inputs: list[Args] = []
        allowance = _SECONDS
        for args, seconds in trial.passed:
            if len(self.inputs) < _CASES and (seconds <= allowance / 4 or not self.inputs):
                self.inputs.append(args)
                allowance -= seconds if len(self.inputs) > 1 else 0
        self.inputs.sort(key=lambda args: self._seconds[repr(args)])
        # Where it cannot judge as the judge does, as for programs, real processes take over.
        self.works = setup.form.io == "function"
        self.works = self.works and self._ask("try", setup.script.source, 20) is True

    def learn(self, args: Args) -> None:
        """Add an input on which the judge felled what we had let through."""
        if args not in self.inputs:
            self.inputs.insert(0, args)
            self._discard()

    def _discard(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _open(self) -> Worker:
        if self._worker is None:
            spec, form = self.setup.spec, self.setup.form
            usual = max(self._seconds.values(), default=0)
            cases = [
                (form.arrange(args), spec.case(args).expected, self._seconds.get(repr(args), usual))
                for args in self.inputs
            ]
            limits = Limits(0.3 + 8 * sum(case[2] for case in cases), 400 << 20)
            script = Script(_SIEVE.read_bytes(), self.setup.script.interpreter, limits)
            self._worker = Worker(script, "f")
            names = [spec.problem.entry_point or "f"]
            next(self._worker.calls([("learn", cases, names, spec.problem.compare == "truthy")]))
        return self._worker

    def _ask(self, *request: Any) -> Any:
        (outcome,) = self._open().calls([request])
        if outcome.status != "ok":
            self._discard()
        return outcome.value

    def record(self, source: bytes) -> list[tuple[tuple[int, ...], list[int]]]:
        return (self.works and self._ask("record", source)) or []

    def verdicts(self, sources: list[bytes]) -> Iterator[bool]:
        """Whether each might pass. They go in batches, and the caller may stop at any point."""
        done = 0
        while done < len(sources):
            batch = sources[done : done + min(_BATCH, 2 + done // 2)]
            requests = [("try", each, 1) if self.works else ("parses", each) for each in batch]
            answers = []
            for outcome in self._open().calls(requests):
                answers.append(outcome.value is True)
                if outcome.status != "ok":  # it hung inside one operation, or broke the process
                    self._discard()
                    break
            done += len(answers)
            for source, passed in zip(batch, answers, strict=False):
                yield passed and (self.works or self._really(source))

    def _really(self, source: bytes) -> bool:
        script = self.setup.script
        seconds = min(script.limits.seconds, 0.3 + 6 * max(self._seconds.values(), default=0))
        limits = dataclasses.replace(script.limits, seconds=seconds)
        script = dataclasses.replace(script, source=source, limits=limits)
        with Trial(dataclasses.replace(self.setup, script=script)) as trial:
            return trial.first_failure(self.inputs[:6]) is None
