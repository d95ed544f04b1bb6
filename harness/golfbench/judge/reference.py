"""A program as a reference. It runs confined, and is called in its own convention."""

import marshal
import time
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.values import Args
from golfbench.judge import reading
from golfbench.judge.answers import printed_answer, terms_in
from golfbench.judge.scout import AnyScout, scout_for
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case
from golfbench.problem.environment import unwatched
from golfbench.problem.reference import TOO_SLOW, Lines, Reference, Reply
from golfbench.problem.spec import Spec
from golfbench.rules.compare import plain, truth
from golfbench.rules.shapes import MisfitError
from golfbench.run import driven
from golfbench.run.confine import BOOT
from golfbench.run.process import Outcome

_FAILURES = {"error": "raises", "timeout": TOO_SLOW, "limit": "gives too much output"}
# Where each input needs a process, its start counts for a fixed time. The measured time would leave
# room for a dozen inputs, and for fewer on a busy machine.
_START_COST = 0.008
# A start is taken to last up to twice the quickest run, and that run to last at most this long.
_START_SPREAD, _SLOWEST_START = 2, 0.08


class ProgramReference(Reference):
    def __init__(self, name: str, seconds: float, setup: TrialSetup, may_crash: bool) -> None:
        """`may_crash`: on the cases, the program ends in an error after it gives its answer."""
        super().__init__(name, seconds)
        self.setup, self._may_crash = setup, may_crash
        self._scout: AnyScout | None = None
        cases = (setup.spec.examples + setup.spec.table)[:200]
        # Printed answers are parsed by the types in this case's answer, so take the longest.
        self._like = max(cases, key=lambda case: len(values.show(case.expected, 1000)))
        self._quickest = _SLOWEST_START
        if setup.form.io != "function" and not setup.script.interpreter.language.native:
            self.start_cost = _START_COST

    def _charged(self, seconds: float) -> float:
        if not self.start_cost:
            return seconds
        self._quickest = min(self._quickest, seconds)
        return self.start_cost + max(0, seconds - _START_SPREAD * self._quickest)

    def _run(self, args: Args, tracer: Path | None = None) -> Outcome:
        if self._scout is None:
            problem = self.setup.spec.problem
            self._scout = scout_for(self.setup.script, problem.entry_point, self.seconds)
            self._process.enter_context(self._scout)
            self._process.callback(setattr, self, "_scout", None)
        with unwatched():
            return self._scout.run(self.setup.form, args, tracer)

    def _lines(self, args: Args) -> Lines:
        match self._run(args, BOOT / "lines.py").value:
            case list(ran), list(entered) if {*map(type, ran + entered)} == {int}:
                return ran, entered
        return [], []

    def _ask(self, args: Args) -> Reply:
        start, outcome = time.monotonic(), self._run(args)
        # A program that ends its process reports no time. Wall time also counts the restart.
        seconds = self._charged(outcome.seconds or time.monotonic() - start)
        try:
            if outcome.status in ("ok", "error") and (read := self._read(outcome)):
                if outcome.truth is not None and _is_rounded(read[0], self._like.expected):
                    return Reply(None, seconds, "gives an integer too large to be exact")
                answer = _conformed(plain(read[0]), self._like.expected)
                return Reply(marshal.loads(marshal.dumps(answer, 2)), seconds)
        except (MisfitError, ValueError):
            return Reply(None, seconds, "gives an answer that cannot be read")
        return Reply(None, seconds, _FAILURES.get(outcome.status, "gives no answer"))

    def _read(self, outcome: Outcome) -> list[Any]:
        """The answer, in a list that is empty if there is none."""
        spec, style = self.setup.spec, self.setup.form
        if outcome.status == "error" and style.channel != "status" and not self._may_crash:
            return []
        if not style.channel:
            truthy = spec.problem.compare == "truthy"
            got = reading.with_own_truth(outcome) if truthy else outcome.value
            if got is None and (outcome.printed or style.bare or style.io != "function"):
                got = printed_answer(spec, style, self._like, outcome.printed)
            return [truth(got) if truthy else got]
        if not reading.has_answer(spec, style, outcome):
            return []
        right, got = reading.read(spec, style, self._like, outcome)
        return [right == spec.decision(self._like) if style.decision else got]


def _is_rounded(answer: Any, like: Any) -> bool:
    """Has it a double too large to be an exact integer, where the cases have integers?"""
    answer = plain(answer)
    if isinstance(answer, list | tuple) and isinstance(like, list | tuple) and like:
        return any(
            _is_rounded(item, like[min(at, len(like) - 1)]) for at, item in enumerate(answer)
        )
    return type(like) is int and type(answer) is float and abs(answer) >= driven.EXACT


def _conformed(answer: Any, like: Any) -> Any:
    """An equal value, in the types that the cases use: golf gives True for 1, and 2.0 for 2."""
    if isinstance(answer, values.ByteString):
        return answer.raw() if isinstance(like, bytes) else "".join(answer)
    if isinstance(answer, list | tuple):
        listed = isinstance(like, list | tuple)
        likes = [*like, *like[-1:] * len(answer)] if listed and like else [None] * len(answer)
        return (type(like) if listed else type(answer))(map(_conformed, answer, likes))
    if isinstance(answer, dict):
        known = like if isinstance(like, dict) else {}
        numbered = isinstance(answer, values.ObjectAnswer) and {*map(type, known)} == {int}
        names = (int(name) if numbered else _conformed(name, None) for name in answer)
        pairs = zip(names, answer.values(), strict=True)
        return {name: _conformed(item, known.get(name)) for name, item in pairs}
    exact = isinstance(answer, int | values.FractionAnswer | values.DecimalAnswer)
    finite = exact or (isinstance(answer, float) and answer - answer == 0)
    if type(like) is float and finite and abs(answer) < 1e15:
        return float(answer)
    if type(like) in (bool, int) and finite and type(like)(answer) == answer:
        return type(like)(answer)
    return answer


def calibrated(name: str, setup: TrialSetup) -> tuple[float, bool] | None:
    """The reference's longest time on a case, and whether it crashes after answering.

    None if it does not give the cases' answers when it is run as a reference.
    """
    spec = setup.spec
    cases = spec.examples + spec.table
    sample = [*cases[:: len(cases) // 30 + 1], cases[-1]]
    for may_crash in (False, True)[: 1 + spec.problem.allow_crash]:
        reference = ProgramReference(name, spec.problem.seconds, setup, may_crash)
        with reference:
            reference.ask(sample[0].args)  # the first call also loads it, so it is not timed
            replies = [reference.ask(case.args) for case in sample]
        pairs = zip(sample, replies, strict=True)
        if all(not reply.failure and spec.accepts(case, reply.answer) for case, reply in pairs):
            return max(reply.seconds for reply in replies), may_crash
    return None


def endless_terms(setup: TrialSetup, longer: Spec) -> list[Any]:
    """The terms that an endless program gives in time, up to the length of `longer`."""
    with Trial(TrialSetup(longer, setup.script, setup.form)) as trial:
        terms = [] if trial.broken else terms_in(setup.form, next(trial.start([()])))
    (case,) = longer.table
    like: Case = setup.spec.terms[-1]
    return [_conformed(plain(term), like.expected) for term in terms[: len(case.expected)]]
