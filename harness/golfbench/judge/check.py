"""The quick check: find a call style in which a file passes, or its most informative failure."""

import contextlib
import dataclasses
import math
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar

from golfbench.base.errors import JudgeError
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge import chance, randomness, restrictions, tidy
from golfbench.judge.answers import FailedCase
from golfbench.judge.attempts import Attempt, by_convention, by_problem, tried_on
from golfbench.judge.culprit import culprit
from golfbench.judge.differing import Disagreement, Strictness, differing_from_reference
from golfbench.judge.explain import explain
from golfbench.judge.repeating import repeated
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import TrialSetup, limits
from golfbench.judge.verdict import Counterexample, Verdict
from golfbench.problem.spec import key
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script

_MOST_DIFFERING = 3  # how many call styles that pass the cases are compared with the reference
_SEES_ITSELF = re.compile(rb"open|file|File|inspect|linecache|loader|argv|exec|eval|\bos\b|[^\0-~]")

# Called with a failure at once, before it is shrunk or tested for flakiness. The final verdict will
# not be a pass.
FAILURE_LISTENER: ContextVar[Callable[[Verdict], None] | None] = ContextVar("failure", default=None)


def check(
    plan: Plan,
    interpreter: Interpreter,
    data: bytes,
    *,
    exact: bool = False,
    likely: CallStyle | None = None,
    like: TrialSetup | None = None,
) -> Verdict:
    """The quick check of a file's bytes. `likely` is a convention to try before any other.

    `like` is the source that a tool made this one from.
    """
    if cause := plan.spec.refusal(interpreter.language):
        return Verdict("wrong", data if exact else tidy.forms(data)[0][0], message=cause)
    with plan.spec.consulting():
        return _check(plan, interpreter, data, exact, likely, Strictness(like))


def _check(
    whole_plan: Plan,
    interpreter: Interpreter,
    data: bytes,
    exact: bool,
    likely: CallStyle | None,
    strictness: Strictness,
) -> Verdict:
    plan = whole_plan.given
    problem = plan.spec.problem
    if plan.spec.domain == []:
        raise JudgeError(f"{plan.spec.path}: {plan.spec.caveat}")
    if plan.spec.ios == ("function",) and not interpreter.language.has_functions:
        return Verdict("error", data, message=interpreter.language.only_programs)
    forms = {data: ""} if exact else dict(tidy.forms(data))
    broken = {each: restrictions.broken_restriction(problem, each) for each in forms}
    sources = [each for each in forms if not broken[each]]
    source, trimmed = next(iter(forms.items()))
    if not sources and (why := broken[source]):
        return Verdict("wrong", source, message=why.message, place=why.place, trimmed=trimmed)
    failed: list[Attempt] = []
    differing: list[Callable[[], Verdict]] = []
    for source in sources:
        if interpreter.language.native and _same_program(source, failed) and not problem.quine:
            continue
        script = Script(source, interpreter, limits(plan.spec))
        if plan.spec.rules.conventions and not problem.quine:
            attempts = by_convention(plan, script, likely)
        else:
            attempts = by_problem(plan, script, failed)
        with contextlib.closing(attempts):
            for attempt in attempts:
                if attempt.failure:
                    failed.append(attempt)
                    continue
                own = whole_plan.as_sequence(attempt.setup.form.sequence)
                verdict = _verdict(own.given, attempt, None, len(attempt.passed))
                compared = differing_from_reference(own, attempt.setup, verdict, strictness)
                if isinstance(compared, Disagreement):
                    # Another call style may pass the cases, and be the intended one.
                    differing.append(compared.verdict)
                    if len(differing) < _MOST_DIFFERING and not compared.is_timeout:
                        continue
                    break
                verdict = _conclude(own.given, _beyond_cases(attempt))
                if verdict.passed:
                    message = _near_miss(verdict, failed) or compared.message
                    whole = own.whole(attempt.setup.form.io)
                    verdict = dataclasses.replace(compared, message=message, whole=whole)
                return dataclasses.replace(verdict, trimmed=forms[source])
        if differing:
            return dataclasses.replace(differing[0](), trimmed=forms[source])
        # Tidying can break a program or change its output, but it does not make one slow.
        if any(each.failure and each.failure.kind == "timeout" for each in failed):
            break
    furthest = max(failed, key=lambda attempt: attempt.progress)
    verdict = _conclude(plan.as_sequence(furthest.setup.form.sequence), furthest)
    return dataclasses.replace(verdict, trimmed=forms[verdict.source])


def _near_miss(passed: Verdict, failed: Sequence[Attempt]) -> str:
    """A warning if the entry nearly passed with other argument types or order, as it may intend."""
    for attempt in failed if passed.convention else ():
        form, failure = attempt.setup.form, attempt.failure
        differs = (form.types, form.order) != (passed.form.types, passed.form.order)
        if differs and failure and failure.case and failure.kind == "wrong":
            call = dataclasses.replace(passed, form=form).show_call(failure.case.args, 60)
            return f"it passes only in this convention: {call} is wrong"
    return ""


def _beyond_cases(attempt: Attempt) -> Attempt:
    """Run the checks that no single case covers: quines, randomness, endless output and luck."""
    setup = attempt.setup
    if setup.spec.problem.quine:
        attempt.failure = restrictions.reads_itself(setup)
    elif setup.spec.problem.random:
        attempt.failure = randomness.test(setup, [args for args, _ in attempt.passed])
    elif setup.spec.problem.sequence == "endless":
        attempt.failure = restrictions.stops(setup, attempt.passed[0][1])
    if not attempt.failure and not setup.spec.problem.random:
        attempt.failure = chance.lucky(setup, attempt.passed)
    if attempt.failure:
        attempt.passed = []
    return attempt


def _same_program(source: bytes, failed: Sequence[Attempt]) -> bool:
    """Has the source already failed, apart from final newlines that it cannot observe?"""
    ran = {each.setup.script.source for each in failed if each.failure and each.failure.case}
    return source.rstrip(b"\n") in ran and not _SEES_ITSELF.search(source)


def extend(
    plan: Plan,
    interpreter: Interpreter,
    passed: Verdict,
    inputs: Iterable[Args],
    rehearsed: Sequence[Args] = (),
    deadline: float = math.inf,
) -> Verdict:
    """Run a source that has passed on more inputs, in the same call style.

    A program is also rehearsed on `rehearsed`. At the deadline, `cases` says how far it got.
    """
    with plan.spec.consulting():
        setup, inputs = TrialSetup.of(plan.spec, interpreter, passed), list(inputs)
        if plan.spec.generator and inputs:  # its repeats are few, so each batch has its own seed
            setup = setup.seeded(zlib.crc32(key(inputs[0])))
        attempt = tried_on(setup, inputs, rehearsed, deadline)
        if attempt.may_be_bare:
            setup = dataclasses.replace(setup, form=dataclasses.replace(passed.form, bare=True))
            if not tried_on(setup, plan.quick(passed.source, passed.form.io)).failure:
                again = tried_on(setup, inputs, rehearsed, deadline)
                attempt = attempt if again.failure else again
        return dataclasses.replace(_conclude(plan, attempt), trimmed=passed.trimmed)


def _conclude(plan: Plan, attempt: Attempt) -> Verdict:
    setup, failure = attempt.setup, attempt.failure
    cases = len(attempt.passed) + bool(failure and failure.case)
    repeatable = not plan.spec.rules.once_in_order and not plan.spec.problem.random
    if failure and repeatable and failure.kind != "flaky":
        if failure.case and (listener := FAILURE_LISTENER.get()):
            listener(_verdict(plan, attempt, failure, cases))
        failure = explain(setup, plan, failure, [args for args, _ in attempt.passed])
        failure = chance.unlucky(setup, failure)
    elif attempt.passed and repeatable:
        failure = repeated(attempt)
    return _verdict(plan, attempt, failure, cases)


def _verdict(plan: Plan, attempt: Attempt, failure: FailedCase | None, cases: int) -> Verdict:
    setup = attempt.setup
    verdict = Verdict("pass", setup.script.source, cases, form=setup.form)
    verdict = dataclasses.replace(verdict, partial=plan.spec.inferred)
    if plan.spec.rules.conventions and (failure is None or failure.case):
        words = setup.form.describe(plan.spec.first_index)
        verdict = dataclasses.replace(verdict, convention=words)
    if failure is None:
        return dataclasses.replace(
            verdict, total=plan.total, rehearsed=attempt.rehearsed, message=plan.spec.caveat
        )
    example = failure.case and Counterexample(*failure.case, failure.got, failure.after)
    return dataclasses.replace(
        verdict,
        kind=failure.kind,
        message=failure.message,
        counterexample=example,
        culprit=culprit(setup, failure),
        traceback=failure.traceback,
        place=failure.place,
    )
