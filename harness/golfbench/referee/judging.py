"""Judge many files on all cores, through the cache and the stored counterexamples."""

import dataclasses
import functools
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from golfbench import values
from golfbench.errors import JudgeError
from golfbench.files import digest
from golfbench.judge import tidy
from golfbench.judge.check import check, extend
from golfbench.parallel import spread
from golfbench.referee import problems
from golfbench.referee.problems import Facts
from golfbench.run import confine
from golfbench.store import evidence
from golfbench.store.evidence import DeepPass
from golfbench.store.workspace import Entry, Workspace
from golfbench.text import visible
from golfbench.values import Args
from golfbench.verdict import Verdict, score

_SHARD = 250  # cases of a deep check in one job
_MOST_SHARDS = 64

Step = TypeVar("Step")


class Progress(Protocol):
    """Wraps the steps of a long job, to show how far it is."""

    def __call__(self, steps: Iterable[Step], name: str, total: int) -> Iterable[Step]: ...


def silently(steps: Iterable[Step], name: str, total: int) -> Iterable[Step]:
    return steps


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    data: bytes
    exact: bool = False
    draft: bool = False  # what it teaches us stays in the cache


@dataclass(frozen=True)
class Result:
    candidate: Candidate
    facts: Facts
    verdict: Verdict
    deep_cases: int | None = None  # of a deep pass, now or on record

    @property
    def entry(self) -> Entry:
        return self.candidate.entry

    @property
    def score(self) -> int:
        return score(self.verdict.source, self.facts.unit)

    @property
    def source_id(self) -> str:
        return evidence.source_id(self.verdict.source, self.entry.python)


@dataclass(frozen=True)
class Referee:
    workspace: Workspace
    fresh: bool = False  # trust no cached verdict and no stored deep pass
    recording: bool = True  # write counterexamples and deep passes under solutions/

    def judge(
        self,
        candidates: Sequence[Candidate],
        deep: bool = False,
        progress: Progress = silently,
    ) -> list[Result]:
        confine.require()
        found = {index: self._cached(each) for index, each in enumerate(candidates)}
        waiting = [index for index, result in found.items() if result is None]
        jobs = spread(self._quick, [candidates[index] for index in waiting])
        for job, result in progress(jobs, "Judging", len(waiting)):
            found[waiting[job]] = result
        results = [self._with_deep_pass(result) for result in found.values() if result]
        if deep:
            results = [self._deep(result, progress) for result in results]
        for result in results:
            self._learn(result)
        return results

    def _key(self, candidate: Candidate, facts: Facts) -> str:
        interpreter = facts.interpreter(candidate.entry.python)
        return f"verdict {digest(candidate.data)} {candidate.exact} {facts.digest} {interpreter}"

    def _stored(self, candidate: Candidate) -> list[Args]:
        """Counterexamples, this source's own first, so that its failure always reads the same."""
        problem, python = candidate.entry.problem, candidate.entry.python
        own = {evidence.source_id(source, python) for source, _ in tidy.forms(candidate.data)}
        committed = evidence.counterexamples(self.workspace, problem)
        inputs = [args for _, args in sorted(committed, key=lambda pair: pair[0] not in own)]
        return inputs + evidence.draft_inputs(self.workspace, problem)

    def _recall(self, candidate: Candidate, facts: Facts) -> tuple[Verdict | None, list[Args]]:
        """The cached verdict, and the counterexamples that it has not met."""
        text = None if self.fresh else self.workspace.cache.get(self._key(candidate, facts))
        if text is None:
            return None, []
        verdict_text, met = json.loads(text)
        verdict = Verdict.loads(verdict_text)
        if not verdict.passed or verdict.whole:
            return verdict, []
        return verdict, [args for args in self._stored(candidate) if _input_id(args) not in met]

    def _keep(self, result: Result, met: Iterable[Args]) -> Result:
        text = json.dumps([result.verdict.dumps(), [_input_id(args) for args in met]])
        self.workspace.cache.put(self._key(result.candidate, result.facts), text)
        return result

    def _cached(self, candidate: Candidate) -> Result | None:
        if facts := problems.known_facts(self.workspace, candidate.entry.problem):
            verdict, unmet = self._recall(candidate, facts)
            if verdict and not unmet:
                return Result(candidate, facts, verdict)
        return None

    def _quick(self, candidate: Candidate) -> Result:
        stored = self._stored(candidate)
        plan = problems.plan(self.workspace, candidate.entry.problem, stored)
        facts = problems.facts(self.workspace, candidate.entry.problem)
        interpreter = facts.interpreter(candidate.entry.python)
        verdict, unmet = self._recall(candidate, facts)
        if verdict is None:
            verdict = check(plan, interpreter, candidate.data, exact=candidate.exact)
        elif unmet:
            replay = extend(plan, interpreter, verdict, filter(plan.spec.admits, unmet))
            verdict = verdict if replay.passed else replay
        return self._keep(Result(candidate, facts, verdict), stored)

    def _with_deep_pass(self, result: Result) -> Result:
        if not result.verdict.passed:
            return result
        if result.verdict.whole:
            return dataclasses.replace(result, deep_cases=result.verdict.cases)
        for deep in evidence.deep_passes(self.workspace, result.entry.problem):
            if deep.source == result.source_id and self._still_holds(deep, result.facts):
                return dataclasses.replace(result, deep_cases=deep.cases)
        if cases := self.workspace.cache.get(_deep_key(result)):
            return self._passed_deep(result, int(cases))
        return result

    def _still_holds(self, deep: DeepPass, facts: Facts) -> bool:
        if deep.problem == facts.digest:
            return True
        return bool(deep.answers) and deep.answers == problems.answers_digest(self.workspace, facts)

    def _passed_deep(self, result: Result, cases: int) -> Result:
        self.workspace.cache.put(_deep_key(result), str(cases))
        if self.recording and not result.candidate.draft:
            answers = problems.answers_digest(self.workspace, result.facts)
            deep = DeepPass(result.source_id, result.facts.digest, answers, cases)
            _try_to(lambda: evidence.add_deep_pass(self.workspace, result.entry.problem, deep))
        return dataclasses.replace(result, deep_cases=cases)

    def _deep(self, result: Result, progress: Progress) -> Result:
        verdict = result.verdict
        if not verdict.passed:
            return result
        message = "" if verdict.whole else "from an earlier run; --fresh repeats it"
        if not verdict.whole and (self.fresh or result.deep_cases is None):
            plan = problems.plan(self.workspace, result.entry.problem)
            total = len(plan.deep(verdict.form.io))
            count = min(_MOST_SHARDS, -(-total // _SHARD))
            jobs = spread(functools.partial(self._shard, result, count), range(count))
            for _, shard in progress(jobs, f"Deep check of {result.entry}", count):
                if not shard.passed:
                    failed = dataclasses.replace(shard, depth="deep")
                    return self._keep(Result(result.candidate, result.facts, failed), ())
            result, message = self._passed_deep(result, total), ""
        cases, whole = result.deep_cases or 0, result.facts.size is not None
        verdict = dataclasses.replace(
            verdict, depth="deep", cases=cases, whole=whole, message=message
        )
        return dataclasses.replace(result, verdict=verdict)

    def _shard(self, result: Result, count: int, index: int) -> Verdict:
        plan = problems.plan(self.workspace, result.entry.problem)
        inputs = plan.deep(result.verdict.form.io)[index::count]
        return extend(plan, result.facts.interpreter(result.entry.python), result.verdict, inputs)

    def _learn(self, result: Result) -> None:
        example, problem = result.verdict.counterexample, result.entry.problem
        if example is None or not self.recording:
            return
        if result.candidate.draft:
            evidence.add_draft_input(self.workspace, problem, example.args)
        else:
            source = result.source_id
            _try_to(
                lambda: evidence.add_counterexample(self.workspace, problem, source, example.args)
            )


def _input_id(args: Args) -> str:
    return digest(values.dumps(args))


def _deep_key(result: Result) -> str:
    return f"deep {result.source_id} {result.facts.digest}"


def _try_to(record: Callable[[], None]) -> None:
    """A verdict stands even where its record cannot be written."""
    try:
        record()
    except JudgeError as error:
        print(f"warning: {visible(str(error))}", file=sys.stderr)
