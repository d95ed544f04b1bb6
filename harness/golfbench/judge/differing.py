"""Compare a source that passes the cases with the reference, on inputs that were inferred."""

import contextlib
import dataclasses
import math
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.answers import FailedCase
from golfbench.judge.explain import explain
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.scout import START_SECONDS
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.judge.verdict import Counterexample, Verdict

if TYPE_CHECKING:
    from golfbench.inputs.inferred.plan import ComparedPlan, Ladder

# CPU seconds for all inputs of the cases' size, for one ladder of larger inputs, and for one larger
# input.
_USUAL_SECONDS, _LARGER_SECONDS, _CALL_SECONDS = 1.0, 0.25, 0.15
_MOST_EXHAUSTED = 12  # stack overflows after which the rest of a ladder is skipped
# The bound on a small input; the most seconds for inputs that count as instant.
_SMALL, _SUDDEN = 30, 0.002
_MOST_CLEARED = 5  # after so many false failures in a rehearsal, the program runs for real
_EXHAUSTED = re.compile(
    "RecursionError|maximum recursion|MemoryError|OverflowError|Exceeds the limit|signal 11"
    "|Maximum call stack|Invalid string length|BigInt too big|stack level too deep"
)


def is_exhaustion(failure: FailedCase) -> bool:
    """Did it run into a limit of the machine, rather than give another answer?"""
    return failure.kind in ("timeout", "limit") or bool(_EXHAUSTED.search(failure.message))


def _is_small(args: Args) -> bool:
    text = repr(args)
    return len(text) < _SMALL and all(int(n) <= _SMALL for n in re.findall("[0-9]+", text))


@dataclass(frozen=True)
class Strictness:
    """How an entry that runs out of time or memory on inputs larger than the cases is treated.

    A golfer's entry is excused. A tool's result is not, if `like`, the source that the tool was
    given, handles that input.
    """

    like: TrialSetup | None = None
    patience: float = 1  # how many times the usual time the entry gets
    deadline: float = math.inf


@dataclass(frozen=True)
class Disagreement:
    # A function, because making the verdict shrinks the input, which is slow.
    verdict: Callable[[], Verdict]
    is_timeout: bool


def differing_from_reference(
    plan: Plan,
    setup: TrialSetup,
    passed: Verdict,
    strictness: Strictness,
    inputs: Iterable[Args] | None = None,
) -> Verdict | Disagreement:
    """The passing verdict with its count of inferred inputs, or the first difference.

    `inputs` defaults to those of the quick check.
    """
    if plan.given is plan:
        return passed
    compared, setup = cast("ComparedPlan", plan), dataclasses.replace(setup, spec=plan.spec)
    ladders = compared.further(passed.source) if inputs is None else compared.ladders(inputs)
    with ReferenceComparison(setup, strictness) as comparison:
        failure = comparison.first_failure(ladders)
    agreed = len(comparison.agreed)
    if failure is None and agreed and plan.spec.problem.sequence == "endless":
        agreed = len(plan.spec.terms) - len(plan.given.spec.terms)
    verdict = dataclasses.replace(passed, reference=compared.reference, inferred=agreed)
    if failure is None:
        remark = compared.remark or passed.message
        if gave_out := comparison.gave_out:
            what = "time" if gave_out.kind == "timeout" else "stack or memory"
            where = passed.show_call(gave_out.case.args if gave_out.case else (), 40)
            remark = f"it runs out of {what} on {where}, which is beyond the cases"
        return dataclasses.replace(verdict, message=remark)

    def differs() -> Verdict:
        with plan.spec.consulting():
            found = explain(setup.limited(comparison.limit), plan, failure, comparison.before)
        if found.case is None:
            return dataclasses.replace(verdict, kind="flaky", message="it does not load every time")
        return dataclasses.replace(
            verdict,
            kind="differs",
            message=found.message,
            counterexample=Counterexample(*found.case, found.got, found.after),
            traceback=found.traceback,
            place=found.place,
            disputed=tuple(compared.disputed(found.case, found.term)),  # type: ignore[arg-type]
        )

    return Disagreement(differs, failure.kind == "timeout")


class ReferenceComparison(contextlib.ExitStack):
    """Runs an entry on ladders of inputs. `agreed` are those on which it matched the reference."""

    def __init__(self, setup: TrialSetup, strictness: Strictness) -> None:
        super().__init__()
        self._setup, self._strictness = setup, strictness
        self._rehearse = setup.form.io != "function" and setup.spec.problem.sequence != "endless"
        native = setup.script.interpreter.language.native
        self._start = START_SECONDS if self._rehearse and not native else 0.0  # of a real process
        self._rehearse &= native
        self._trial: Trial | None = None
        self._cleared = 0
        self.limit = setup.script.limits.seconds  # seconds for one input of the current ladder
        self._slowest = 0.0
        self.gave_out: FailedCase | None = None  # the first excused time-out or overflow
        self.agreed: list[Args] = []
        self.before: list[Args] = []  # the calls that the failing process had already answered

    def first_failure(self, ladders: Iterable["Ladder"]) -> FailedCase | None:
        return next(filter(None, map(self._climb, ladders)), None)

    def _running(self) -> Trial:
        if self._trial is None and self._rehearse:
            self._trial = self.enter_context(Rehearsal(self._setup))
            if self._trial.broken:
                self._rehearse = False
                self._stop()
        self._trial = self._trial or self.enter_context(Trial(self._setup))
        return self._trial

    def _stop(self) -> None:
        self.close()
        self._trial = None

    def _climb(self, ladder: "Ladder") -> FailedCase | None:
        """Run a ladder's inputs until the entry differs, or its time is used up."""
        strictness, limit = self._strictness, self._setup.script.limits.seconds
        left = (_USUAL_SECONDS if ladder.usual else _LARGER_SECONDS) * strictness.patience
        self.limit = limit = (
            limit if ladder.usual else min(limit, _CALL_SECONDS * strictness.patience + self._start)
        )
        waiting, exhausted = list(ladder.inputs), 0
        while waiting:
            if (trial := self._running()).broken:
                return trial.broken
            trial.allow(limit)
            for done, failure in enumerate(trial.run(waiting), 1):
                args = waiting[done - 1]
                if failure and self._rehearse:
                    failure = self._really(args, limit)
                    if self._cleared >= _MOST_CLEARED and not failure:
                        self._rehearse = False
                        break
                elif not failure:
                    left -= (seconds := trial.passed[-1][1])
                    self._slowest = max(self._slowest, seconds)
                if not failure:
                    self.agreed.append(args)
                elif ladder.usual or not is_exhaustion(failure) or self._is_a_loss(args, failure):
                    self.before = [args for args, _ in trial.passed] * (not self._rehearse)
                    return failure
                elif not self.gave_out and (endless := self._never_ends(args, failure)):
                    return endless
                else:
                    self.gave_out = self.gave_out or failure
                    cheap = failure.kind == "error" and self._setup.form.io == "function"
                    exhausted += 1 if cheap else _MOST_EXHAUSTED
                if (
                    left < 0
                    or exhausted >= _MOST_EXHAUSTED
                    or time.monotonic() > strictness.deadline
                ):
                    self._stop()
                    return None
            else:
                return None
            self._stop()
            waiting = waiting[done:]
        return None

    def _really(self, args: Args, limit: float) -> FailedCase | None:
        """Run an input for real, since a failure in a rehearsal may be false."""
        failure = self._setup.limited(limit + 0.2).last_failure(args)
        self._cleared += failure is None
        return failure

    def _never_ends(self, args: Args, failure: FailedCase) -> FailedCase | None:
        """Detect an endless loop: it gave out on a small input, though others were instant."""
        if not args or not _is_small(args) or self._slowest > _SUDDEN:
            return None
        if failure.kind != "timeout":
            return failure
        self.limit = self._setup.script.limits.seconds
        again = self._setup.last_failure(args)
        return again if again and again.kind == "timeout" else None

    def _is_a_loss(self, args: Args, failure: FailedCase) -> bool:
        like = self._strictness.like
        if not like:
            return False
        # Give `like` an eighth of the time, so that timing noise cannot fail an equally slow
        # result.
        quick = dataclasses.replace(like, spec=self._setup.spec).limited(_CALL_SECONDS / 8)
        return (quick if failure.kind == "timeout" else like).last_failure(args) is None
