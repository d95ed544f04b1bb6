"""How good is a problem's quick check? Look for broken entries that it lets through."""

import dataclasses
import functools
import itertools
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from golfbench.base import settings
from golfbench.base.values import Args
from golfbench.inputs.listing import scattered
from golfbench.inputs.plan import DEEP_FACTOR, Plan
from golfbench.judge.answers import FailedCase
from golfbench.judge.check import check, extend
from golfbench.judge.differing import Disagreement, Strictness, differing_from_reference
from golfbench.judge.mutants import mutants
from golfbench.judge.rehearsal import Suspects
from golfbench.judge.trial import Trial, TrialSetup, limits
from golfbench.judge.verdict import Depth
from golfbench.run.cancellation import OutOfTime, until
from golfbench.run.parallel import spread
from golfbench.run.process import Script
from golfbench.store import evidence
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems, references
from golfbench.workflow.judging import Candidate, Judgement

_PATIENCE = 20  # a mutant may take this many times as long as its entry's slowest case
_DEPTHS: tuple[Depth, ...] = ("quick", "deep")
_DEEP_SHARE = 0.25  # of the budget, for any one mutant's deep check


@dataclass
class Audit:
    # caught: by the quick check; sound: passes the deep one; undecided: time ran out; leak.
    # Of those caught, `fitting` pass every case, and differ on an inferred input.
    tally: Counter[str] = field(default_factory=Counter)
    leaks: list[tuple[Judgement, Judgement]] = field(default_factory=list)  # the entry, its mutant
    fitting: list[tuple[Judgement, Judgement]] = field(default_factory=list)
    total: int = 0


def audit(workspace: Workspace, entries: Sequence[Judgement], budget: float) -> Audit:
    """Try mutants of one problem's passing entries, and store counterexamples to any leaks."""
    cores = settings.jobs()
    work = functools.partial(_share, workspace, entries, cores, budget, time.monotonic() + budget)
    whole = Audit(total=sum(len(mutants(entry.verdict.source)) for entry in entries))
    for _, part in spread(work, range(cores)):
        whole.tally += part.tally
        whole.leaks += part.leaks
        whole.fitting += part.fitting
    return whole


def _in_turn(entries: Sequence[Judgement]) -> Iterator[tuple[int, bytes]]:
    rows = itertools.zip_longest(*(mutants(entry.verdict.source) for entry in entries))
    return ((index, source) for row in rows for index, source in enumerate(row) if source)


def _share(
    workspace: Workspace,
    entries: Sequence[Judgement],
    cores: int,
    budget: float,
    deadline: float,
    core: int,
) -> Audit:
    found, auditors = Audit(), [_Auditor(workspace, entry) for entry in entries]
    try:
        with until(deadline):
            for index, source in itertools.islice(_in_turn(entries), core, None, cores):
                outcome = auditors[index].examine(source, budget * _DEEP_SHARE, deadline)
                if isinstance(outcome, Judgement):
                    deep = outcome.verdict.depth == "deep"
                    (found.leaks if deep else found.fitting).append((entries[index], outcome))
                    outcome = "leak" if deep else "caught"
                found.tally[outcome] += 1
    except OutOfTime:
        pass
    return found


class _Auditor:
    def __init__(self, workspace: Workspace, entry: Judgement) -> None:
        self.workspace, self.entry, self.problem = workspace, entry, entry.entry.problem
        self.interpreter = entry.info.interpreter(entry.entry.dialect)
        self.slowest = 0.0
        plan = problems.plan(workspace, self.problem)
        self.hunter = plan.as_sequence(entry.verdict.form.sequence)
        self.spec = self.hunter.spec
        self.hunts: list[list[Args]] = []  # every mutant meets the same ones

    def _first_miss(
        self, source: bytes, inputs: Iterable[Args], rehearsed: Iterable[Args] = ()
    ) -> FailedCase | None:
        """Under a short time limit, because many mutants never end."""
        usual = limits(self.spec)
        seconds = min(usual.seconds, 0.3 + _PATIENCE * self.slowest)
        script = Script(source, self.interpreter, dataclasses.replace(usual, seconds=seconds))
        setup = TrialSetup(self.spec, script, self.entry.verdict.form)
        with Trial(setup) as trial:
            return trial.first_failure(itertools.chain(inputs, Suspects(setup, rehearsed)))

    def _deep_miss(self, source: bytes, plan: Plan, io: str) -> FailedCase | None:
        if every := plan.everything(io):
            return self._first_miss(source, (every[at] for at in scattered(len(every))))
        for turn in range(DEEP_FACTOR):
            if turn == len(self.hunts):
                self.hunts.append(self.hunter.hunt(f"audit {turn}", [self.entry.verdict.source]))
            inputs = self.hunts[turn]
            if failed := self._first_miss(
                source, *((inputs, ()) if io == "function" else ((), inputs))
            ):
                return failed
        return None

    def _compared(self, source: bytes, deadline: float) -> Judgement | str:
        """For a mutant that fits the cases. With no other reference, its entry is one."""
        entry = self.entry
        candidate = Candidate(entry.entry, source, True, True, like=entry.verdict.source)
        plan = references.plan(self.workspace, self.problem, like=candidate.original)
        if plan.given is plan:
            return "undecided"
        plan = plan.as_sequence(entry.verdict.form.sequence)
        passed = dataclasses.replace(entry.verdict, source=source)
        setup = TrialSetup.of(plan.spec, self.interpreter, passed)
        setup = setup.limited(min(setup.script.limits.seconds, 0.3 + _PATIENCE * self.slowest))
        with plan.spec.consulting():
            for depth in _DEPTHS:
                if depth == "deep" and not self.hunts:
                    self.hunts.append(plan.hunt("audit", [entry.verdict.source]))
                inputs = self.hunts[0] if depth == "deep" else None
                found = differing_from_reference(plan, setup, passed, Strictness(), inputs)
                if isinstance(found, Disagreement):
                    verdict = dataclasses.replace(found.verdict(), depth=depth)
                    return Judgement(candidate, entry.info, verdict)
                if time.monotonic() > deadline:
                    return "undecided"
        return "sound"

    def examine(self, source: bytes, seconds: float, deadline: float) -> Judgement | str:
        stored = evidence.hard_inputs(self.workspace, self.problem)
        plan = dataclasses.replace(self.hunter, stored=stored)
        io = self.entry.verdict.form.io
        if not self.slowest:
            with Trial(TrialSetup.of(self.spec, self.interpreter, self.entry.verdict)) as trial:
                trial.first_failure(plan.quick(self.entry.verdict.source, io))
            self.slowest = max(1e-6, *(each for _, each in trial.passed), 0)
        if self._first_miss(source, plan.quick(source, io), plan.rehearsed(source, io)):
            return "caught"
        if self.entry.verdict.partial:
            return self._compared(source, min(deadline, time.monotonic() + seconds))
        if plan.whole(io):
            return "sound"
        try:
            with until(min(deadline, time.monotonic() + seconds)):
                failed = self._deep_miss(source, plan, io)
        except OutOfTime:
            return "undecided"
        if failed is None or failed.case is None:
            return "sound"
        # Report nothing that the real checks, with the real limits, do not confirm.
        quick = check(plan, self.interpreter, source, exact=True)
        if not quick.passed:
            return "caught"
        verdict = extend(plan, self.interpreter, quick, [failed.case.args])
        if verdict.counterexample is None:
            return "undecided"
        candidate = dataclasses.replace(self.entry.candidate, data=source, draft=True)
        leak = Judgement(candidate, self.entry.info, dataclasses.replace(verdict, depth="deep"))
        failure = evidence.StoredCounterexample(leak.source_id, verdict.counterexample.args)
        evidence.add_failure(self.workspace, self.problem, failure)
        return leak
