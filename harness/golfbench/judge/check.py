"""The check itself: find the form in which a file passes, or its most telling failure."""

import dataclasses
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfbench.inputs.listing import scattered
from golfbench.inputs.plan import Plan
from golfbench.judge import tidy
from golfbench.judge.explain import explain, explain_repeat, other_seeds
from golfbench.judge.rehearsal import Suspects
from golfbench.judge.trial import Miss, Subject, Trial, limits
from golfbench.problem import printed
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script
from golfbench.values import Args
from golfbench.verdict import Counterexample, Form, Verdict

_REPEATS = 24
_REPEAT_SECONDS = 0.01  # plus a twentieth of what the cases took
_MOST_ORDERS = 120
_READS = {
    "stdin": re.compile(rb"input|stdin|open\(0|read\(0"),
    "argv": re.compile(rb"argv"),
}
# What these run may read its input in any way.
_RUNS_TEXT = re.compile(rb"exec|eval")
_SEES_ITSELF = re.compile(rb"open|file|File|inspect|linecache|loader|argv|exec|eval|\bos\b|[^\0-~]")
_PACKED = re.compile(rb"(?s)(exec|eval).*(decompress|decode|encode|bytes\()")


@dataclass
class _Attempt:
    subject: Subject
    miss: Miss | None
    passed: list[tuple[Args, float]]
    functions: Sequence[str] = ()
    printed_on_load: bool = False
    rehearsed: int = 0

    @property
    def may_be_bare(self) -> bool:
        """Did it miss an answer that bare printing spells in a way of its own?"""
        case, subject = self.miss and self.miss.case, self.subject
        if not case or subject.form.bare or subject.spec.once_in_order:
            return False
        slow = self.miss and self.miss.kind in ("timeout", "limit")
        return not slow and printed.ambiguous(case.expected)

    @property
    def progress(self) -> tuple[int, bool, bool]:
        """How far it got: a wrong answer is nearer the mark than a crash, and that than no load."""
        miss = self.miss or Miss("pass")
        answers = (self.subject.spec.case(args).expected for args, _ in self.passed)
        if self.subject.form.bare and all(map(printed.ambiguous, answers)):
            return -1, False, False  # nothing shows that it was meant so
        mute = self.subject.form.io != "function" and miss.got in ("", [])
        return len(self.passed), miss.kind == "wrong" and not mute, miss.case is not None


def check(plan: Plan, interpreter: Interpreter, data: bytes, *, exact: bool = False) -> Verdict:
    """The quick check of a file's bytes."""
    sources = {data: ""} if exact else dict(tidy.forms(data))
    failed: list[_Attempt] = []
    for source in sources:
        if _same_program(source, failed):
            continue
        for attempt in _attempts(plan, Script(source, interpreter, limits(plan.spec)), failed):
            if attempt.miss is None:
                verdict = _conclude(plan, attempt)
                whole = verdict.passed and plan.whole(attempt.subject.form.io)
                return dataclasses.replace(verdict, trimmed=sources[source], whole=whole)
            failed.append(attempt)
        # Tidying can break a program or change its output, but it does not make one slow.
        if any(each.miss and each.miss.kind == "timeout" for each in failed):
            break
    verdict = _conclude(plan, max(failed, key=lambda attempt: attempt.progress))
    return dataclasses.replace(verdict, trimmed=sources[verdict.source])


def _same_program(source: bytes, failed: Sequence[_Attempt]) -> bool:
    """Has it already run and failed, but for newlines at its end that it has no way to see?"""
    ran = {each.subject.script.source for each in failed if each.miss and each.miss.case}
    return source.rstrip(b"\n") in ran and not _SEES_ITSELF.search(source)


def extend(
    plan: Plan,
    interpreter: Interpreter,
    passed: Verdict,
    inputs: Iterable[Args],
    rehearsed: Sequence[Args] = (),
    deadline: float = math.inf,
) -> Verdict:
    """Put more inputs to a source that has passed, in the form in which it did.

    A program is also screened on `rehearsed`. At the deadline, `cases` says how far it got.
    """
    subject, inputs = Subject.of(plan.spec, interpreter, passed), list(inputs)
    attempt = _attempt(subject, inputs, rehearsed, deadline)
    if attempt.may_be_bare:
        subject = dataclasses.replace(subject, form=dataclasses.replace(passed.form, bare=True))
        if not _attempt(subject, plan.quick(passed.source, passed.form.io)).miss:
            again = _attempt(subject, inputs, rehearsed, deadline)
            attempt = attempt if again.miss else again
    return dataclasses.replace(_conclude(plan, attempt), trimmed=passed.trimmed)


def _attempt(
    subject: Subject,
    inputs: Iterable[Args],
    rehearsed: Iterable[Args] = (),
    deadline: float = math.inf,
) -> _Attempt:
    suspects = Suspects(subject, rehearsed)
    with Trial(subject) as trial:
        miss = trial.first_miss(itertools.chain(inputs, suspects), deadline)
        subject = dataclasses.replace(subject, form=trial.form)
        loaded = trial.functions, trial.printed_on_load
        return _Attempt(subject, miss, trial.passed, *loaded, suspects.cleared)


def _attempts(plan: Plan, script: Script, failed: list[_Attempt]) -> Iterator[_Attempt]:
    """Try each form that the problem allows and the source could be meant in."""
    spec = plan.spec

    def attempt(form: Form) -> _Attempt:
        # What felled another form will most likely fell this one, and soonest.
        known = [each.miss.case.args for each in failed if each.miss and each.miss.case]
        first = [] if spec.once_in_order else known[-1:]
        rest = (args for args in plan.quick(script.source, form.io) if args not in first)
        wider = plan.rehearsed(script.source, form.io)
        result = _attempt(Subject(spec, script, form), itertools.chain(first, rest), wider)
        if first and result.miss and not result.passed and result.miss.case:
            twin = next(each for each in reversed(failed) if each.miss and each.miss.case)
            if twin.subject.form != result.subject.form:
                return _attempt(result.subject, plan.quick(script.source, form.io), wider)
        return result

    def either_way(first: _Attempt) -> Iterator[_Attempt]:
        yield first
        if first.may_be_bare:
            yield attempt(dataclasses.replace(first.subject.form, bare=True))

    forms: list[Form] = []
    prints, hides = False, _RUNS_TEXT
    if "function" in spec.ios:
        default = attempt(Form())
        yield from either_way(default)
        forms += [Form(function=name) for name in default.functions]
        prints = default.printed_on_load
        if default.functions or (default.miss and default.miss.message.startswith("Syntax")):
            hides = _PACKED
    programs = [io for io in spec.ios if io != "function"]
    reading = [io for io in programs if _READS[io].search(script.source)]
    if not reading and hides.search(script.source):
        reading = programs
    if not reading and (prints or "function" not in spec.ios):
        reading = programs[:1]
    forms += [Form(io) for io in reading]
    for order, form in itertools.product(_orders(plan), forms):
        if order or not (form.io == "function" and form == forms[0]):
            yield from either_way(attempt(dataclasses.replace(form, order=order)))


def _orders(plan: Plan) -> list[tuple[int, ...] | None]:
    if not plan.spec.problem.free_order:
        return [None]
    arity = len(next(plan.quick(b"", "function")))
    return [None, *itertools.islice(itertools.permutations(range(arity)), 1, _MOST_ORDERS)]


def _conclude(plan: Plan, attempt: _Attempt) -> Verdict:
    subject, miss = attempt.subject, attempt.miss
    cases = len(attempt.passed) + bool(miss and miss.case)
    if miss:
        miss = explain(subject, plan, miss, [args for args, _ in attempt.passed])
    elif attempt.passed and not plan.spec.once_in_order:
        miss = _repeat(attempt)
    verdict = Verdict("pass", subject.script.source, cases, form=subject.form)
    if miss is None:
        return dataclasses.replace(verdict, total=plan.total, rehearsed=attempt.rehearsed)
    example = miss.case and Counterexample(*miss.case, miss.got, miss.after)
    return dataclasses.replace(
        verdict,
        kind=miss.kind,
        message=miss.message,
        counterexample=example,
        traceback=miss.traceback,
    )


def _repeat(attempt: _Attempt) -> Miss | None:
    """Run a sample again: backwards, in fresh processes, under other hash seeds."""
    passed = attempt.passed
    allowance = _REPEAT_SECONDS + sum(seconds for _, seconds in passed) / 20
    seeds = other_seeds(attempt.subject, passed[0][0])
    allowance /= len(seeds)
    places: list[int] = []
    for place in scattered(len(passed))[: 10 * _REPEATS]:
        if passed[place][1] <= allowance and len(places) < _REPEATS:
            allowance -= passed[place][1]
            places.append(place)
    cheapest = min(range(len(passed)), key=lambda place: passed[place][1])
    sample = [passed[place][0] for place in sorted(places or [cheapest], reverse=True)]
    if attempt.subject.form.io == "function" and attempt.subject.spec.problem.sequence != "endless":
        sample.append(sample[-1])  # the same call twice running
    for seed in seeds:
        subject = attempt.subject.seeded(seed)
        again = _attempt(subject, sample)
        if again.miss:
            return explain_repeat(subject, again.miss, [args for args, _ in again.passed])
    return None
