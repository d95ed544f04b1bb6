"""The long checks of a source that has passed the quick one, shared out over all cores."""

import dataclasses
import functools
import hashlib
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from golfbench.base.events import progress
from golfbench.base.values import Args
from golfbench.inputs.plan import DEEP_FACTOR, Plan
from golfbench.judge.check import extend
from golfbench.judge.differing import Disagreement, Strictness, differing_from_reference
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Verdict
from golfbench.problem.spec import key
from golfbench.run.cancellation import OutOfTime, until
from golfbench.run.parallel import spread
from golfbench.store.workspace import Entry, NoWorkspace, Workspace
from golfbench.workflow import problems, references
from golfbench.workflow.references import Source

Part = TypeVar("Part")

# Each job starts several processes. Their number must not follow the machine, since it decides
# which calls share one.
_SHARD, _MOST_SHARDS = 250, 16
_INFERRED_HUNTS = 2  # more hunts would mostly find invalid inputs
_PATIENCE = 4


@dataclass(frozen=True)
class Aim:
    """The seed, number and starting points of further hunts."""

    seed: str = "deep"
    hunts: int = DEEP_FACTOR
    sources: Sequence[bytes] = ()  # sources whose literals are used, besides the entry's own
    favourites: Sequence[Args] = ()


@dataclass(frozen=True)
class DeepCheck:
    """Each method returns a failure, or a pass that is `deep` only if it ended by the deadline."""

    workspace: Workspace
    entry: Entry
    passed: Verdict
    deadline: float = math.inf  # on `time.monotonic`
    like: Source | None = None  # the source that a tool made it from

    def deep(self) -> Verdict:
        """Run every input if there are few enough, and otherwise a long hunt."""
        if not self._is_compared:
            return self._given()
        verdict = self.passed if self._plan().given.whole(self.passed.form.io) else self._given()
        if not verdict.passed:
            return verdict
        on_cases = dataclasses.replace(verdict, whole=False)
        return dataclasses.replace(self, passed=on_cases).hunt(Aim(hunts=_INFERRED_HUNTS))

    @property
    def _is_compared(self) -> bool:
        return self.passed.reference not in ("", references.ITSELF)

    def _given(self) -> Verdict:
        try:
            with until(self.deadline):
                every = self._plan().given.everything(self.passed.form.io)
        except OutOfTime:
            return self.passed
        if every is None:
            return self.hunt(Aim())
        count, cases = min(_MOST_SHARDS, -(-len(every) // _SHARD)), 0
        for part in self._spread(functools.partial(self._part, count), count):
            if not part.passed:
                return dataclasses.replace(part, depth="deep")
            cases += part.cases
        verdict = dataclasses.replace(self.passed, total=len(every))
        if cases < len(every):
            return dataclasses.replace(verdict, cases=max(cases, verdict.cases))
        return dataclasses.replace(verdict, depth="deep", cases=len(every), whole=True, rehearsed=0)

    def hunt(self, aim: Aim) -> Verdict:
        if self._is_compared:
            return self._compare(aim)
        passed, plan = self.passed, self._plan()
        ran, rehearsed = _marks(plan.quick(passed.source, passed.form.io)), set[bytes]()
        finished = True
        for part, marks, cleared in self._spread(functools.partial(self._hunt, aim), aim.hunts):
            if not part.passed:
                return dataclasses.replace(part, depth="deep")
            finished = finished and part.depth == "deep"
            ran |= marks
            rehearsed |= cleared
        return dataclasses.replace(
            passed,
            depth="deep" if finished else "quick",
            cases=max(len(ran), passed.cases),
            rehearsed=max(len(rehearsed - ran), passed.rehearsed),
        )

    def _compare(self, aim: Aim) -> Verdict:
        """Hunt for a difference from the reference.

        Hunts may overlap, so the largest count is used.
        """
        parts = []
        for part in self._spread(functools.partial(self._compared, aim), aim.hunts):
            if not part.passed:
                return dataclasses.replace(part, depth="deep")
            parts.append(part)
        depth = max(part.depth for part in parts)
        inferred = self.passed.inferred + max(part.inferred for part in parts)
        return dataclasses.replace(self.passed, depth=depth, inferred=inferred)

    def _compared(self, aim: Aim, index: int) -> Verdict:
        if index and self._late():
            return dataclasses.replace(self.passed, depth="quick", inferred=0)
        plan, sources = self._plan(), [self.passed.source, *aim.sources]
        info = problems.info(self.workspace, self.entry.problem)
        setup = TrialSetup.of(plan.spec, info.interpreter(self.entry.dialect), self.passed)
        like = references.setup_of(self.workspace, info, self.like)
        strictness = Strictness(like, _PATIENCE, self.deadline)
        with plan.spec.consulting():
            inputs = plan.hunt(f"{aim.seed} {index}", sources, aim.favourites, self._late)
            # The first hunt also repeats the quick check, which may have stopped early for a slow
            # entry.
            for each in (inputs,) if index else (None, inputs):
                part = differing_from_reference(plan, setup, self.passed, strictness, each)
                if isinstance(part, Disagreement):
                    return part.verdict()
                verdict = part
        return dataclasses.replace(verdict, depth="quick" if self._late() else "deep")

    def _spread(self, work: Callable[[int], Part], count: int) -> Iterator[Part]:
        jobs = spread(work, range(count), here=isinstance(self.workspace, NoWorkspace))
        return (part for _, part in progress(jobs, f"Deep check of {self.entry}", count))

    def _plan(self) -> Plan:
        plan = references.plan(self.workspace, self.entry.problem, like=self.like)
        return plan.as_sequence(self.passed.form.sequence)

    def _late(self) -> bool:
        return time.monotonic() > self.deadline

    def _extend(
        self, plan: Plan, inputs: Sequence[Args], rehearsed: Sequence[Args] = ()
    ) -> Verdict:
        if not inputs or self._late():
            return dataclasses.replace(self.passed, cases=0, rehearsed=0)
        info = problems.info(self.workspace, self.entry.problem)
        interpreter = info.interpreter(self.entry.dialect)
        return extend(plan, interpreter, self.passed, inputs, rehearsed, self.deadline)

    def _part(self, count: int, index: int) -> Verdict:
        plan = self._plan().given
        inputs = (plan.everything(self.passed.form.io) or ())[index::count]
        part = self._extend(plan, inputs)
        return dataclasses.replace(part, cases=min(part.cases, len(inputs)))

    def _hunt(self, aim: Aim, index: int) -> tuple[Verdict, set[bytes], set[bytes]]:
        """One hunt's verdict, with hashes of the inputs that ran and of those only rehearsed."""
        plan, sources = self._plan(), [self.passed.source, *aim.sources]
        seed = f"{aim.seed} {index}"
        inputs = [] if self._late() else plan.hunt(seed, sources, aim.favourites, self._late)
        real = (
            len(inputs) if self.passed.form.io == "function" else plan.budget(self.passed.form.io)
        )
        inputs, rest = inputs[:real], inputs[real:]
        part = self._extend(plan, inputs, rest)
        part = dataclasses.replace(part, depth="quick" if self._late() else "deep")
        return part, _marks(inputs[: part.cases]), _marks(rest[: part.rehearsed])


def _marks(inputs: Iterable[Args]) -> set[bytes]:
    """Hashes of inputs, to count each once where hunts overlap."""
    return {hashlib.blake2b(key(args), digest_size=8).digest() for args in inputs}
