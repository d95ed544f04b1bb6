"""Judge many files on all cores, through the cache and the stored counterexamples."""

import dataclasses
import json
import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from golfbench.base import values
from golfbench.base.errors import JudgeError
from golfbench.base.events import progress, warn
from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge import luck, tidy
from golfbench.judge.check import check, extend
from golfbench.judge.differing import Disagreement, Strictness, differing_from_reference
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Verdict, score
from golfbench.run import confine
from golfbench.run.interpreters import Interpreter
from golfbench.run.parallel import spread
from golfbench.store import evidence
from golfbench.store.evidence import DeepPass, StoredCounterexample
from golfbench.store.workspace import Entry, Workspace
from golfbench.workflow import problems, questions, references
from golfbench.workflow.deepcheck import Aim, DeepCheck
from golfbench.workflow.problems import ProblemInfo
from golfbench.workflow.references import Source

SUBMIT_SECONDS = 30  # for the deep check of each source that is submitted


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    data: bytes
    exact: bool = False
    draft: bool = False  # its counterexamples go to the cache, not to records
    likely: CallStyle | None = None  # a convention to try before any is searched for
    # From a tool: the source whose behaviour it must keep, or b"" if it was given none.
    like: bytes | None = None
    filename: str = field(default="", repr=False, compare=False)  # only for messages

    @property
    def original(self) -> Source | None:
        return None if self.like is None else Source(self.like, self.entry.dialect)


@dataclass(frozen=True)
class Judgement:
    candidate: Candidate
    info: ProblemInfo
    verdict: Verdict
    deep_passes: Mapping[str, DeepPass] = field(default_factory=dict)  # by series
    stored_in: tuple[str, ...] = ()  # records of its counterexample, if the domain is infinite
    reference: str = ""  # the id of the problem's reference, when this was judged

    @property
    def entry(self) -> Entry:
        return self.candidate.entry

    @property
    def score(self) -> int:
        return score(self.verdict.source, self.info.unit)

    def counted_in(self, unit: str) -> "Judgement":
        """The same, with its score in "bytes" or "chars", whatever the problem counts."""
        return dataclasses.replace(self, info=dataclasses.replace(self.info, unit=unit))

    @property
    def series(self) -> str:
        """Of the interpreter that it runs on here, such as "3.12"."""
        return self.info.interpreter(self.entry.dialect).series

    @property
    def source_id(self) -> str:
        return evidence.source_id(self.verdict.source, self.entry.dialect)


@dataclass(frozen=True)
class Judge:
    workspace: Workspace
    fresh: bool = False  # trust no cached verdict or inputs, and no stored deep pass
    recording: bool = True  # write counterexamples and deep passes under solutions/
    again: bool = False  # trust no cached verdict
    caching: bool = True  # keep verdicts; one file for each keystroke would be too many

    def check(
        self,
        candidates: Sequence[Candidate],
        deep: bool = False,
        seconds: float = math.inf,
    ) -> list[Judgement]:
        """A deep check that takes longer than `seconds` ends as a quick pass with more cases."""
        warn_if_unconfined()
        for problem in {each.entry.problem for each in candidates if self.fresh}:
            problems.forget_inputs(self.workspace, problem)
        names = dict.fromkeys(each.entry.problem for each in candidates)
        known = {name: problems.known_info(self.workspace, name) for name in names}  # reads cases
        cached = (self._cached(each, known[each.entry.problem]) for each in candidates)
        found = dict(enumerate(cached))
        waiting = [index for index, result in found.items() if result is None]
        if len(waiting) == 1:
            found[waiting[0]] = self._quick(candidates[waiting[0]])
        elif waiting:
            jobs = spread(self._quick, [candidates[index] for index in waiting])
            for job, result in progress(jobs, "Judging", len(waiting)):
                found[waiting[job]] = result
        results = [self._with_records(result) for result in found.values() if result]
        for result in results:
            problems.announce(self.workspace, result.info)
        if deep:
            results = [self._with_luck(self._deep(result, seconds)) for result in results]
        for result in results:
            self._learn(result)
        return results

    def knows(self, problem: str, candidates: Iterable[Candidate]) -> bool:
        """Would the cache answer for all of these, with none of the problem's code run?"""
        info = problems.known_info(self.workspace, problem)
        if info is None or not references.is_known(self.workspace, info):
            return False
        return all(self._cached(each, info) for each in candidates)

    def is_current(self, result: Judgement) -> bool:
        """Was it judged against the current reference? Accepting a version may change that."""
        return result.reference == self._reference(result.candidate, result.info)

    def _reference(self, candidate: Candidate, info: ProblemInfo) -> str:
        found = references.chosen(self.workspace, info, candidate.original)
        return found.id if found else ""

    def admit(self, candidates: Sequence[Candidate], deep: bool) -> list[Judgement]:
        """Judge what is about to be stored: deeply, and within a time limit unless `deep`."""
        return self.check(candidates, True, math.inf if deep else SUBMIT_SECONDS)

    def carry_over(self, result: Judgement) -> None:
        """Cache a passing verdict under the tidied source too, for the next check."""
        given, source = result.candidate, result.verdict.source
        first = given.data if given.exact else tidy.forms(given.data)[0][0]
        text = self.workspace.cache.get(self._key(given, result.info))
        if text is None or given.likely or tidy.forms(first) != [(source, "")]:
            return
        verdict_text, met = json.loads(text)
        if (verdict := Verdict.loads(verdict_text)).passed and verdict.source == source:
            text = json.dumps([dataclasses.replace(verdict, trimmed="").dumps(), met])
            self.workspace.cache.put(self._key(Candidate(given.entry, source), result.info), text)

    def attack(self, result: Judgement, aim: Aim, deadline: float) -> Judgement:
        """Hunt for a counterexample to a source that has passed."""
        verdict = self._deep_check(result, deadline).hunt(aim)
        if verdict.passed:
            verdict = dataclasses.replace(verdict, depth="quick")
            return dataclasses.replace(result, verdict=verdict)
        self._learn(failed := self._keep(_failed(result, verdict), ()))
        return failed

    def _deep_check(self, result: Judgement, deadline: float) -> DeepCheck:
        original = result.candidate.original
        return DeepCheck(self.workspace, result.entry, result.verdict, deadline, original)

    def _key(self, candidate: Candidate, info: ProblemInfo) -> str:
        interpreter = info.interpreter(candidate.entry.dialect)
        source = f"{digest(candidate.data)} {candidate.exact} {candidate.likely}"
        against = f"{self._reference(candidate, info)} {digest(repr(candidate.like))}"
        return f"verdict {source} {info.digest} {interpreter} {against * info.inferred}"

    def _stored(self, candidate: Candidate, info: ProblemInfo) -> list[StoredCounterexample]:
        """The counterexamples to replay. The source's own come first, so its failure is stable."""
        problem, dialect = candidate.entry.problem, candidate.entry.dialect
        own = {evidence.source_id(source, dialect) for source, _ in tidy.forms(candidate.data)}
        committed = evidence.failures(self.workspace, problem).values()
        # Entries skip the inputs on which drafts differed, since a ranking must depend only on
        # records.
        wanted = candidate.draft or not info.inferred
        drafts = evidence.draft_failures(self.workspace, info.digest) if wanted else []
        return [*sorted(committed, key=lambda each: each.source not in own), *drafts]

    def _recall(
        self, candidate: Candidate, info: ProblemInfo
    ) -> tuple[Verdict | None, list[StoredCounterexample]]:
        """The cached verdict, and the stored counterexamples that it has not been run on."""
        text = self.workspace.cache.get(self._key(candidate, info))
        if text is None or self.fresh or self.again:
            return None, []
        verdict_text, met = json.loads(text)
        verdict = Verdict.loads(verdict_text)
        stored = {_calls_id(each): each for each in self._stored(candidate, info)}
        if example := verdict.counterexample:
            # The user may have deleted the counterexample, as no longer an input.
            cause = _calls_id(StoredCounterexample("", example.args, example.after))
            return None if cause in met and cause not in stored else verdict, []
        unmet = (each for name, each in stored.items() if verdict.passed and name not in met)
        return verdict, [each for each in unmet if each.after or not verdict.whole]

    def _keep(self, result: Judgement, met: Iterable[StoredCounterexample]) -> Judgement:
        if self.caching:
            text = json.dumps([result.verdict.dumps(), list(map(_calls_id, met))])
            self.workspace.cache.put(self._key(result.candidate, result.info), text)
        return result

    def _cached(self, candidate: Candidate, info: ProblemInfo | None) -> Judgement | None:
        if info:
            verdict, unmet = self._recall(candidate, info)
            if verdict and not unmet:
                return Judgement(
                    candidate, info, verdict, reference=self._reference(candidate, info)
                )
        return None

    def _quick(self, candidate: Candidate) -> Judgement:
        info = problems.opened(self.workspace, candidate.entry.problem)[1]
        stored = self._stored(candidate, info)
        inputs = (each.args for each in stored if not each.after)
        plan = references.plan(self.workspace, info.name, inputs, candidate.original)
        found = references.chosen(self.workspace, info, candidate.original)
        is_reference = found and found.is_same(Source(candidate.data, candidate.entry.dialect))
        plan = plan.given if is_reference else plan
        interpreter = info.interpreter(candidate.entry.dialect)
        verdict, unmet = self._recall(candidate, info)
        if verdict is None:
            like = references.setup_of(self.workspace, info, candidate.original)
            verdict = check(
                plan,
                interpreter,
                candidate.data,
                exact=candidate.exact,
                likely=candidate.likely,
                like=None if is_reference else like,
            )
            unmet = [each for each in stored if each.after]
        if verdict.passed and not plan.spec.rules.once_in_order:
            verdict = _replay(plan.as_sequence(verdict.form.sequence), interpreter, verdict, unmet)
        if found and is_reference and verdict.passed:
            verdict = dataclasses.replace(verdict, reference=references.ITSELF)
        result = Judgement(candidate, info, verdict, reference=found.id if found else "")
        return self._keep(result, stored)

    def _with_records(self, result: Judgement) -> Judgement:
        verdict, problem = result.verdict, result.entry.problem
        if verdict.counterexample and result.info.size is None:
            failures = evidence.failures(self.workspace, problem).items()
            paths = (path for path, each in failures if each.args == verdict.counterexample.args)
            files = tuple(str(path.relative_to(self.workspace.root)) for path in paths)
            return dataclasses.replace(result, stored_in=files)
        if not verdict.passed or verdict.whole:
            return result
        if verdict.inferred:
            kept = self.workspace.cache.get(_deep_key(result))
            return self._passed_deep(result, *json.loads(kept)) if kept else result
        stored = evidence.deep_passes(self.workspace, problem, result.info.size is not None)
        passes = {
            deep.python: deep
            for deep in sorted(stored, key=lambda each: each.basis)  # the strongest last
            if deep.source == result.source_id and self._still_holds(deep, result.info)
        }
        result = dataclasses.replace(result, deep_passes=passes)
        if not _passed_before(result) and (kept := self.workspace.cache.get(_deep_key(result))):
            return self._passed_deep(result, *json.loads(kept))
        return result

    def _still_holds(self, deep: DeepPass, info: ProblemInfo) -> bool:
        if deep.problem == info.digest and not problems.untracked(self.workspace, info.name):
            return True
        return bool(deep.answers) and deep.answers == problems.answers_digest(self.workspace, info)

    def _passed_deep(self, result: Judgement, cases: int, basis: str) -> Judgement:
        if lasting := not problems.untracked(self.workspace, result.info.name):
            self.workspace.cache.put(_deep_key(result), json.dumps([cases, basis]))
        deep = DeepPass(result.source_id, result.series, result.info.digest, "", cases, basis)
        if self.recording and not result.candidate.draft and not result.verdict.inferred:
            answers = problems.answers_digest(self.workspace, result.info)
            deep = dataclasses.replace(deep, answers=answers)
            if lasting or answers:
                _try_to(lambda: evidence.add_deep_pass(self.workspace, result.entry.problem, deep))
        return dataclasses.replace(result, deep_passes={**result.deep_passes, result.series: deep})

    def _deep(self, result: Judgement, seconds: float) -> Judgement:
        verdict = result.verdict
        if not verdict.passed:
            return result
        if verdict.whole:
            verdict = dataclasses.replace(verdict, depth="deep")
        elif not self.fresh and (earlier := _passed_before(result)):
            whole = earlier.basis == "whole"
            verdict = dataclasses.replace(
                verdict,
                depth="deep",
                cases=verdict.cases if verdict.inferred else earlier.cases,
                inferred=earlier.cases if verdict.inferred else 0,
                whole=whole,
                total=earlier.cases if whole else verdict.total,
                rehearsed=0,
                message="from an earlier run; `golf check --deep --fresh` repeats it",
            )
        else:
            deadline = time.monotonic() + seconds
            verdict = self._deep_check(result, deadline).deep()
            if not verdict.passed:
                return self._keep(_failed(result, verdict), ())
            if verdict.depth == "deep":
                cases = verdict.inferred or verdict.cases
                if verdict.whole or verdict.inferred or not verdict.reference:
                    result = self._passed_deep(result, cases, "whole" if verdict.whole else "hunt")
            else:
                cut = f"the deep check was stopped after {seconds:.0f} s; --deep runs it to the end"
                verdict = dataclasses.replace(verdict, message=cut)
        return dataclasses.replace(result, verdict=verdict)

    def _with_luck(self, result: Judgement) -> Judgement:
        """Not for a tool, nor where more than the inputs decide, or each run takes the limit."""
        verdict, info = result.verdict, result.info
        is_wanted = info.generated and result.candidate.like is None and verdict.counterexample
        if not is_wanted or verdict.kind in ("timeout", "flaky"):
            return result
        spec = problems.opened(self.workspace, info.name)[0]
        setup = TrialSetup.of(spec, info.interpreter(result.entry.dialect), verdict)
        verdict = dataclasses.replace(verdict, luck=luck.failures(setup))
        return dataclasses.replace(result, verdict=verdict)

    def _learn(self, result: Judgement) -> None:
        example, problem = result.verdict.counterexample, result.entry.problem
        if result.verdict.disputed and result.candidate.like is None:
            questions.remember(self.workspace, result.entry, result.verdict)
        if example is None or not self.recording:
            return
        failure = StoredCounterexample(result.source_id, example.args, example.after)
        if result.verdict.kind == "differs":  # the input may be invalid, so it gets no record
            if result.candidate.draft and not example.after:
                evidence.add_draft_failure(self.workspace, result.info.digest, failure)
            return
        if not result.candidate.draft:
            _try_to(lambda: evidence.add_failure(self.workspace, problem, failure))
            return
        committed = evidence.failures(self.workspace, problem).values()
        if all(each.calls != failure.calls for each in committed):
            # Do not copy a record into the cache, or deleting the record would have no effect.
            evidence.add_draft_failure(self.workspace, result.info.digest, failure)


def warn_if_unconfined() -> None:
    """Warn if this system cannot confine entries fully. With GOLF_STRICT, raise instead."""
    confine.require()
    if lack := confine.missing():
        warn(f"{lack}; GOLF_STRICT=1 makes this an error")


def _replay(
    plan: Plan, interpreter: Interpreter, passed: Verdict, failures: Sequence[StoredCounterexample]
) -> Verdict:
    """Run stored counterexamples.

    Single inputs share a process; a sequence of calls gets its own.
    """
    runs: list[Sequence[Args]] = [[each.args for each in failures if not each.after]]
    if passed.form.io == "function":
        runs += [each.calls for each in failures if each.after]
    admitted = (list(filter(plan.given.spec.admits, calls)) for calls in runs)
    verdicts = (extend(plan.given, interpreter, passed, calls) for calls in admitted if calls)
    if failed := next((each for each in verdicts if not each.passed), None):
        return failed
    inferred = [args for args in runs[0] if not plan.given.spec.admits(args)]
    if inferred := list(filter(plan.spec.admits, inferred)):
        setup = TrialSetup.of(plan.spec, interpreter, passed)
        found = differing_from_reference(plan, setup, passed, Strictness(), inferred)
        if isinstance(found, Disagreement):
            return found.verdict()
    return passed


def _failed(result: Judgement, verdict: Verdict) -> Judgement:
    return Judgement(result.candidate, result.info, verdict, reference=result.reference)


def _calls_id(failure: StoredCounterexample) -> str:
    return digest(values.dumps(failure.calls))


def _passed_before(result: Judgement) -> DeepPass | None:
    """A deep pass on this interpreter that is as good as a new one would be."""
    earlier = result.deep_passes.get(result.series)
    return earlier if earlier and earlier.basis != "draws" else None


def _deep_key(result: Judgement) -> str:
    against = f"{result.reference} {digest(repr(result.candidate.like))}" * result.info.inferred
    return f"deep {result.source_id} {result.series} {result.info.digest} {against}"


def _try_to(record: Callable[[], None]) -> None:
    """Write a record, and only warn if that fails: the verdict still stands."""
    try:
        record()
    except JudgeError as error:
        warn(str(error))
