"""Run one source on cases, in one call style, and say which it fails."""

import contextlib
import dataclasses
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.values import Args
from golfbench.judge.answers import FailedCase, assess, assess_quine, terms_wanted
from golfbench.judge.style import CallStyle
from golfbench.judge.verdict import Verdict
from golfbench.problem.spec import Spec, fault
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.piping import Piping
from golfbench.run.process import Outcome, Script
from golfbench.run.program import run_program
from golfbench.run.worker import Worker

_BATCH = 256
_IGNORED_ERRORS = 256 << 20  # the limit on standard error under rules that ignore it


def limits(spec: Spec) -> Limits:
    problem, rules = spec.problem, spec.rules
    return Limits(
        problem.seconds,
        problem.memory << 20,
        problem.output,
        errors=_IGNORED_ERRORS if rules.piped else 0,
        wall=rules.wall_time,
        joint=rules.joint_output,
    )


def piping(spec: Spec) -> Piping | None:
    rules, packages = spec.rules, bool(spec.problem.packages)
    return Piping(rules.piped, rules.missing_modules, packages) if rules.pipes else None


@dataclass(frozen=True)
class TrialSetup:
    """Everything that is needed to start a trial."""

    spec: Spec
    script: Script
    form: CallStyle

    @staticmethod
    def of(spec: Spec, interpreter: Interpreter, verdict: Verdict) -> "TrialSetup":
        """The setup for a verdict's source, in the call style in which it was judged."""
        script = Script(verdict.source, interpreter, limits(spec))
        return TrialSetup(spec.as_sequence(verdict.form.sequence), script, verdict.form)

    def seeded(self, hash_seed: int) -> "TrialSetup":
        script = dataclasses.replace(self.script, hash_seed=hash_seed)
        return dataclasses.replace(self, script=script)

    def limited(self, seconds: float) -> "TrialSetup":
        return dataclasses.replace(self, script=self.script.limited(seconds))

    def last_failure(self, *inputs: Args) -> FailedCase | None:
        """Make these calls in a fresh process. Returns the last one's failure, if any."""
        with Trial(self) as trial:
            return trial.broken or list(trial.run(inputs))[-1]


class Trial(contextlib.ExitStack):
    """A function stays loaded for the whole trial. A program starts anew for each case."""

    def __init__(self, setup: TrialSetup) -> None:
        super().__init__()
        self.spec, self.script, self.form = setup.spec, setup.script, setup.form
        language = self.script.interpreter.language
        self.form = self.form.written_in(language)
        self.broken: FailedCase | None = None
        self.functions: list[str] = []  # what the entry's function could be
        self.printed_on_load = False
        self.most_arguments: int | None = None  # of its function, if a driver says so
        self.passed: list[tuple[Args, float]] = []  # with the CPU time of each
        self._take = terms_wanted(self.spec)
        self._worker = self._load() if self.form.io == "function" else None
        self.batched = self._worker is not None
        wanted = self.spec.problem.python or "3"
        if self.spec.rules.piped and self.script.interpreter.is_python2 and wanted[0] != "2":
            self.broken = FailedCase("error", f"{self.spec.rules.name} has no Python 2")

    def _load(self) -> Worker:
        name = self.spec.problem.entry_point or self.form.function
        enough = self._enough if self._take else None
        libraries, module = self.spec.rules.library_values, self.spec.rules.imported_as
        worker = Worker(
            self.script, name, enough, libraries=libraries, module=module, calling=self.form.calling
        )
        self.enter_context(worker)
        loaded = worker.loaded
        self.printed_on_load = bool(loaded.printed)
        if loaded.status != "ok":
            self.broken = FailedCase(
                loaded.status, loaded.message, traceback=loaded.traceback, place=loaded.place
            )
        elif not loaded.value:
            self.broken = FailedCase(
                "error", f"it defines no function{f' named {name}' if name else ''}"
            )
        else:
            self.functions = [str(each) for each in loaded.value]
            self.form = dataclasses.replace(self.form, function=name or self.functions[0])
            if worker.arities:
                self.most_arguments = worker.arities[worker.function][1]
                self.form = dataclasses.replace(
                    self.form, brackets=worker.brackets[worker.function]
                )
        return worker

    def allow(self, seconds: float) -> None:
        """Change the time limit for the cases to come."""
        self.script = self.script.limited(seconds)
        if self._worker:
            self._worker.script = self._worker.script.limited(seconds)

    def first_failure(
        self, inputs: Iterable[Args], deadline: float = math.inf
    ) -> FailedCase | None:
        """The first failure, or None at the end or at the deadline (on `time.monotonic`).

        After a failure the trial cannot be used again, since later calls are already queued.
        """
        for failure in [self.broken] if self.broken else self.run(inputs):
            if failure or time.monotonic() > deadline:
                return failure
        return None

    def run(self, inputs: Iterable[Args], size: int = 1) -> Iterator[FailedCase | None]:
        """Each input's failure or None. The entry runs one batch while the last one is judged.

        `size` is that of the first batch.
        """
        waiting = iter(inputs)
        judging: Iterator[FailedCase | None] = iter(())
        while batch := list(itertools.islice(waiting, size)):
            outcomes = self.start(batch)
            yield from judging
            judging = self._judged(batch, outcomes)
            if self.batched:
                size = min(2 * size, _BATCH)
            else:
                yield from judging
        yield from judging

    def start(self, inputs: Sequence[Args]) -> Iterator[Outcome]:
        """What the entry does on each case's arguments, right or not."""
        if self._worker:
            return self._worker.start(list(map(self.form.arrange, inputs)), self._take)
        return map(self._run_program, inputs)

    def _judged(
        self, batch: Sequence[Args], outcomes: Iterator[Outcome]
    ) -> Iterator[FailedCase | None]:
        for case, outcome in zip(self.spec.cases(batch), outcomes, strict=True):
            if self.spec.problem.quine:
                failure = assess_quine(self.spec, self.script.source, self.form, outcome)
            else:
                failure = assess(self.spec, self.form, case, outcome)
            if not failure:
                self.passed.append((case.args, outcome.seconds))
            yield failure

    def _run_program(self, args: Args) -> Outcome:
        argv, stdin = self.form.program_input(args)
        if any(b"\0" in word for word in argv):
            raise fault(self.spec.path, "an input holds a NUL byte, which argv cannot carry")
        enough = self._enough if self._take else None
        return run_program(self.script, stdin, argv, enough, piping(self.spec))

    def _enough(self, output: bytes) -> bool:
        return len(self.form.terms(output, finished=False)) >= (self._take or 0)
