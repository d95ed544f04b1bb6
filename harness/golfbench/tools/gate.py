"""The one way in which a tool's proposal becomes a result: the judge passes those exact bytes."""

import dataclasses
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.trial import TrialSetup
from golfbench.store import evidence
from golfbench.store.workspace import Workspace
from golfbench.tools.aiming import Change, aim
from golfbench.workflow import problems, references
from golfbench.workflow.judging import Candidate, Judge, Judgement

if TYPE_CHECKING:
    from golfbench.inputs.inferred.plan import ComparedPlan

_LEAST_SECONDS = 2
_HURRIED = 0.5  # the share of those seconds, for a caller that has kept time for the checks
_AIMING_SHARE = 0.15  # of the hunt's time


class Gate:
    """Judges sources as drafts of `candidate`, so their counterexamples stay in the cache.

    Where inputs are inferred, they must keep the behaviour of `like`: by default, the candidate's.
    """

    def __init__(self, workspace: Workspace, candidate: Candidate, like: bytes | None = None):
        like = candidate.data if like is None else like
        self.workspace, self.candidate = workspace, dataclasses.replace(candidate, like=like)
        self.judge = Judge(workspace)

    def on(self, source: bytes, exact: bool = False) -> "Gate":
        """For another form of the same program."""
        return Gate(
            self.workspace, Candidate(self.candidate.entry, source, exact), self.candidate.like
        )

    def plan(self) -> Plan:
        return references.plan(
            self.workspace, self.candidate.entry.problem, (), self.candidate.original
        )

    def is_thin(self) -> bool:
        """Are there only a few cases, of a problem that has more inputs? Anything may fit those."""
        plan = self.plan()
        if plan.given is plan:
            return plan.spec.inferred or bool(plan.spec.caveat)
        return bool(cast("ComparedPlan", plan).remark)

    def original(self) -> Judgement:
        """The file as the user gave it, tidied as usual."""
        return self.judge.check([dataclasses.replace(self.candidate, draft=True)])[0]

    def verdict(self, source: bytes) -> Judgement:
        """The stored counterexamples, then the quick check."""
        draft = Candidate(
            self.candidate.entry, source, exact=True, draft=True, like=self.candidate.like
        )
        return self.judge.check([draft])[0]

    def final(
        self, source: bytes, deadline: float, changes: Sequence[Change] = (), hurry: bool = False
    ) -> Judgement:
        """The quick check, a hunt aimed at `changes`, and the deep check until `deadline`.

        The hunt gets 2 s, or in a `hurry` 1 s, even if the deadline, on `time.monotonic`,
        has gone by. Where all the inputs are written down, the deep check gets that time instead.
        """
        result = self.verdict(source)
        if result.verdict.passed and changes and not result.verdict.whole:
            now = time.monotonic()
            soonest = max(deadline, now + _LEAST_SECONDS * (_HURRIED if hurry else 1))
            if (plan := self.plan()).spec.domain is not None and plan.spec.inputs is None:
                deadline = soonest
            else:
                interpreter = result.info.interpreter(result.entry.python)
                setup = TrialSetup.of(plan.spec, interpreter, result.verdict)
                aimed = aim(plan, setup, changes, (soonest - now) * _AIMING_SHARE)
                result = self.judge.attack(result, aimed, soonest)
        left = deadline - time.monotonic()
        if not result.verdict.passed or (left <= 0 and not result.verdict.whole):
            return result
        (deep,) = self.judge.check([result.candidate], deep=True, seconds=left)
        if deep.verdict.depth == "deep" or not deep.verdict.passed:
            return deep
        further = max(result.verdict, deep.verdict, key=lambda each: each.cases + each.inferred)
        return dataclasses.replace(result, verdict=dataclasses.replace(further, message=""))

    def counterexamples(self) -> list[Args]:
        """Those that the judge tries first: the drafts', newest first, and the stored ones."""
        problem = self.candidate.entry.problem
        spec, info = self.plan().spec, problems.info(self.workspace, problem)
        drafts = evidence.draft_failures(self.workspace, info.digest)
        inputs = [each.args for each in drafts if not each.after]
        with spec.consulting():
            return [*filter(spec.admits, inputs + evidence.hard_inputs(self.workspace, problem))]
