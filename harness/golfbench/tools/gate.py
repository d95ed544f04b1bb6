"""The one way in which a tool's proposal becomes a result: the judge passes those exact bytes."""

import dataclasses
import time
from collections.abc import Sequence

from golfbench.base.values import Args
from golfbench.judge.trial import TrialSetup
from golfbench.store import evidence
from golfbench.store.workspace import Workspace
from golfbench.tools.aiming import Change, aim
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate, Judge, Judgement

_LEAST_SECONDS = 2


def _soonest(deadline: float) -> float:
    return max(deadline, time.monotonic() + _LEAST_SECONDS)


class Gate:
    """Judges sources as drafts of `candidate`, so their counterexamples stay in the cache."""

    def __init__(self, workspace: Workspace, candidate: Candidate) -> None:
        self.workspace, self.candidate = workspace, candidate
        self.judge = Judge(workspace)

    def original(self) -> Judgement:
        """The file as the user gave it, tidied as usual."""
        return self.judge.check([dataclasses.replace(self.candidate, draft=True)])[0]

    def verdict(self, source: bytes) -> Judgement:
        """The stored counterexamples, then the quick check."""
        draft = Candidate(self.candidate.entry, source, exact=True, draft=True)
        return self.judge.check([draft])[0]

    def final(self, source: bytes, deadline: float, changes: Sequence[Change] = ()) -> Judgement:
        """The quick check, a hunt aimed at `changes`, and the deep check until `deadline`.

        The hunt gets a few seconds even if the deadline, on `time.monotonic`, has gone by. Where
        all the inputs are written down, so that none is fresh, the deep check gets those seconds.
        """
        result = self.verdict(source)
        if result.verdict.passed and changes and not result.verdict.whole:
            plan = problems.plan(self.workspace, result.entry.problem)
            if plan.spec.inputs is None:
                deadline = _soonest(deadline)
            else:
                interpreter = result.info.interpreter(result.entry.python)
                aimed = aim(plan, TrialSetup.of(plan.spec, interpreter, result.verdict), changes)
                result = self.judge.attack(result, aimed, _soonest(deadline))
        left = deadline - time.monotonic()
        if not result.verdict.passed or (left <= 0 and not result.verdict.whole):
            return result
        (deep,) = self.judge.check([result.candidate], deep=True, seconds=left)
        if deep.verdict.depth == "deep" or not deep.verdict.passed:
            return deep
        further = max(result.verdict, deep.verdict, key=lambda verdict: verdict.cases)
        return dataclasses.replace(result, verdict=dataclasses.replace(further, message=""))

    def counterexamples(self) -> list[Args]:
        """Those that the judge tries first: the drafts', newest first, and the stored ones."""
        problem = self.candidate.entry.problem
        spec, info = problems.opened(self.workspace, problem)
        drafts = evidence.draft_failures(self.workspace, info.digest)
        inputs = [each.args for each in drafts if not each.after]
        return list(filter(spec.admits, inputs + evidence.hard_inputs(self.workspace, problem)))
