"""The quick check: find a call style in which a file passes, or its most informative failure."""

import contextlib
import dataclasses
import itertools
import math
import re
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass

from golfbench.base.errors import JudgeError
from golfbench.base.values import Args, Opaque
from golfbench.inputs.listing import scattered
from golfbench.inputs.plan import Plan
from golfbench.judge import chance, randomness, restrictions, tidy
from golfbench.judge.answers import FailedCase, terms_wanted
from golfbench.judge.conventions import RUNS_TEXT, curryings, may_take_bigints, orders, reads
from golfbench.judge.culprit import culprit
from golfbench.judge.differing import Disagreement, Strictness, differing_from_reference
from golfbench.judge.explain import explain, explain_repeat, other_seeds
from golfbench.judge.finding import ConventionSearch
from golfbench.judge.leads import SMALL_PROBES
from golfbench.judge.rehearsal import Suspects
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import Trial, TrialSetup, limits
from golfbench.judge.verdict import Counterexample, Verdict
from golfbench.problem.spec import key
from golfbench.rules import printed
from golfbench.run.channel import starting_together
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script

_REPEATS = 24
_MOST_DIFFERING = 3  # how many call styles that pass the cases are compared with the reference
_REPEAT_SECONDS = 0.01  # the time for repeating cases, plus a twentieth of what the cases took
_REPEAT_RUNS_SECONDS = 0.2  # for repeating the runs of a generator, or of a compiled program
_LEAST_RUN_SECONDS = 0.05  # what such a run costs, with the start of its process
_SEES_ITSELF = re.compile(rb"open|file|File|inspect|linecache|loader|argv|exec|eval|\bos\b|[^\0-~]")
_BIGINT = re.compile(rb"\b[0-9][0-9a-fA-Fxob]*n\b|BigInt")
_PACKED = re.compile(rb"(?s)(exec|eval).*(decompress|decode|encode|bytes\()")

# Called with a failure at once, before it is shrunk or tested for flakiness. The final verdict will
# not be a pass.
FAILURE_LISTENER: ContextVar[Callable[[Verdict], None] | None] = ContextVar("failure", default=None)


@dataclass
class _Attempt:
    setup: TrialSetup
    failure: FailedCase | None
    passed: list[tuple[Args, float]]
    functions: Sequence[str] = ()
    printed_on_load: bool = False
    most_arguments: int | None = None
    rehearsed: int = 0

    @property
    def may_be_curried(self) -> bool:
        """In a language with a driver: did it give a function, or want fewer arguments?"""
        failure, most = self.failure, self.most_arguments
        if not failure or not failure.case or len(failure.case.args) < 2:
            return False
        gave_function = failure.got == Opaque("<function>", True)
        return gave_function or (most is not None and most < len(failure.case.args))

    @property
    def may_be_bare(self) -> bool:
        """Did it fail on an answer that looks different when printed without brackets?"""
        case, setup = self.failure and self.failure.case, self.setup
        if not case or setup.form.bare or setup.form.channel or not setup.spec.rules.may_print:
            return False
        slow = self.failure and self.failure.kind in ("timeout", "limit")
        return not slow and printed.ambiguous(setup.spec.sample_answer(case))

    @property
    def progress(self) -> tuple[int, bool, bool]:
        """How far it got. A wrong answer ranks above a crash, and a crash above not loading."""
        failure = self.failure or FailedCase("pass")
        answers = (self.setup.spec.case(args).expected for args, _ in self.passed)
        if self.setup.form.bare and all(map(printed.ambiguous, answers)):
            return -1, False, False  # no answer that passed shows that bare printing was intended
        mute = self.setup.form.io != "function" and failure.got in ("", [])
        return len(self.passed), failure.kind == "wrong" and not mute, failure.case is not None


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
    failed: list[_Attempt] = []
    differing: list[Callable[[], Verdict]] = []
    for source in sources:
        if interpreter.language.native and _same_program(source, failed) and not problem.quine:
            continue
        script = Script(source, interpreter, limits(plan.spec))
        if plan.spec.rules.conventions and not problem.quine:
            attempts = _attempts_by_convention(plan, script, likely)
        else:
            attempts = _attempts(plan, script, failed)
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


def _near_miss(passed: Verdict, failed: Sequence[_Attempt]) -> str:
    """A warning if the entry nearly passed with other argument types or order, as it may intend."""
    for attempt in failed if passed.convention else ():
        form, failure = attempt.setup.form, attempt.failure
        differs = (form.types, form.order) != (passed.form.types, passed.form.order)
        if differs and failure and failure.case and failure.kind == "wrong":
            call = dataclasses.replace(passed, form=form).show_call(failure.case.args, 60)
            return f"it passes only in this convention: {call} is wrong"
    return ""


def _beyond_cases(attempt: _Attempt) -> _Attempt:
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


def _same_program(source: bytes, failed: Sequence[_Attempt]) -> bool:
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
        attempt = _attempt(setup, inputs, rehearsed, deadline)
        if attempt.may_be_bare:
            setup = dataclasses.replace(setup, form=dataclasses.replace(passed.form, bare=True))
            if not _attempt(setup, plan.quick(passed.source, passed.form.io)).failure:
                again = _attempt(setup, inputs, rehearsed, deadline)
                attempt = attempt if again.failure else again
        return dataclasses.replace(_conclude(plan, attempt), trimmed=passed.trimmed)


def _attempt(
    setup: TrialSetup,
    inputs: Iterable[Args],
    rehearsed: Iterable[Args] = (),
    deadline: float = math.inf,
    seconds: float = Plan.rehearsal_seconds,
) -> _Attempt:
    """A rehearsal may take `seconds`, so a program that needs as long for one run gets none."""
    suspects = Suspects(setup, rehearsed, seconds)

    def unless_slow() -> Iterator[Args]:
        times = [each for _, each in trial.passed] or [0]
        # A search that is slow on one generated run may be far slower on the next, and still right.
        suspects.cut_off = bool(setup.spec.generator) and max(times) > seconds / 10
        if min(times) < seconds:
            yield from suspects

    with Trial(setup) as trial:
        failure = trial.first_failure(itertools.chain(inputs, unless_slow()), deadline)
        setup = dataclasses.replace(setup, form=trial.form)
        loaded = trial.functions, trial.printed_on_load, trial.most_arguments
        return _Attempt(setup, failure, trial.passed, *loaded, suspects.cleared)


def _attempts(plan: Plan, script: Script, failed: list[_Attempt]) -> Generator[_Attempt]:
    """Try each call style that the problem allows and the source could be written for."""
    spec = plan.spec

    def attempt(form: CallStyle) -> _Attempt:
        # Try the input that failed the last call style first: it usually fails this one too.
        known = [each.failure.case.args for each in failed if each.failure and each.failure.case]
        first = [] if spec.rules.once_in_order else known[-1:]
        rest = (args for args in plan.quick(script.source, form.io) if args not in first)
        wider = plan.rehearsed(script.source, form.io)
        setup, inputs = TrialSetup(spec, script, form), itertools.chain(first, rest)
        result = _attempt(setup, inputs, wider, seconds=plan.rehearsal_seconds)
        if first and result.failure and not result.passed and result.failure.case:
            twin = next(each for each in reversed(failed) if each.failure and each.failure.case)
            if twin.setup.form != result.setup.form:
                return _attempt(result.setup, plan.quick(script.source, form.io), wider)
        return result

    def either_way(first: _Attempt) -> Iterator[_Attempt]:
        yield first
        if first.may_be_bare:
            yield attempt(dataclasses.replace(first.setup.form, bare=True))

    def variants(first: _Attempt) -> Iterator[_Attempt]:
        """Curried, and with big integers, as is usual in a language with a driver."""
        tried = [first]
        if language.driver and first.may_be_curried and not spec.problem.entry_point:
            assert first.failure and first.failure.case
            cuts = curryings(len(first.failure.case.args))
            tried = [attempt(dataclasses.replace(first.setup.form, cuts=each)) for each in cuts]
        for each in tried:
            yield from either_way(each)
        for each in tried if may_take_bigints(script) else ():
            if each.failure and each.failure.case and _hints_at_bigints(script, each.failure):
                yield from either_way(
                    attempt(dataclasses.replace(each.setup.form, types="bigints"))
                )

    forms: list[CallStyle] = []
    language = script.interpreter.language
    prints, hides = False, RUNS_TEXT
    loads = "function" in spec.ios and language.has_functions
    if loads:
        default = attempt(CallStyle())
        yield from variants(default)
        forms += [CallStyle(function=name) for name in default.functions]
        prints = default.printed_on_load
        unparsed = default.failure and default.failure.message.startswith("Syntax")
        if language.native and (default.functions or unparsed):
            hides = _PACKED
        elif not language.native and not default.functions:  # it may print later, or from a hook
            prints = prints or not next(plan.quick(b"", "function"))
    programs = [io for io in spec.ios if io != "function"]
    reading = [io for io in programs if reads(script, io)]
    if not reading and hides.search(script.source):
        reading = programs
    if not reading and (prints or not loads):
        reading = programs[:1]
    forms += [CallStyle.under(spec.rules, io) for io in reading]
    arity = len(next(plan.quick(b"", "function"))) if spec.problem.free_order else 0
    for order, form in itertools.product(orders(spec, arity), forms):
        if order or not (form.io == "function" and form == forms[0]):
            ways = variants if form.io == "function" else either_way
            yield from ways(attempt(dataclasses.replace(form, order=order)))


def _hints_at_bigints(script: Script, failure: FailedCase) -> bool:
    """Does the source or its error name them, or has the case a number that needs one?"""
    named = _BIGINT.search(script.source + failure.message.encode(errors="replace"))
    return bool(named or re.search("[0-9]{16}", repr(failure.case)))


def _attempts_by_convention(
    plan: Plan, script: Script, likely: CallStyle | None
) -> Generator[_Attempt]:
    def attempt(form: CallStyle, probes: Sequence[Args] = ()) -> _Attempt:
        own = plan.as_sequence(form.sequence)
        inputs = _including(own.quick(script.source, form.io), probes)
        wider = own.rehearsed(script.source, form.io)
        return _attempt(TrialSetup(own.spec, script, form), inputs, wider)

    search = ConventionSearch(plan, script)
    if likely:
        yield (tried := attempt(dataclasses.replace(likely, function=None)))
        failure = tried.failure
        alike = failure and failure.case and type(failure.got) is type(failure.case.expected)
        search.note(tried.setup.form, failure, bool(tried.passed or alike))
    with contextlib.closing(search.styles()) as styles:
        for form in styles:
            yield (tried := attempt(form, search.refuting(form)))
            search.note(form, tried.failure, len(tried.passed) >= SMALL_PROBES)


def _including(inputs: Iterable[Args], needed: Sequence[Args]) -> Iterator[Args]:
    missing = {key(args): args for args in needed}
    for args in inputs:
        if missing:
            missing.pop(key(args), None)
        yield args
    yield from missing.values()


def _conclude(plan: Plan, attempt: _Attempt) -> Verdict:
    setup, failure = attempt.setup, attempt.failure
    cases = len(attempt.passed) + bool(failure and failure.case)
    repeatable = not plan.spec.rules.once_in_order and not plan.spec.problem.random
    if failure and repeatable and failure.kind != "flaky":
        if failure.case and (listener := FAILURE_LISTENER.get()):
            listener(_verdict(plan, attempt, failure, cases))
        failure = explain(setup, plan, failure, [args for args, _ in attempt.passed])
        failure = chance.unlucky(setup, failure)
    elif attempt.passed and repeatable:
        failure = _repeat(attempt)
    return _verdict(plan, attempt, failure, cases)


def _verdict(plan: Plan, attempt: _Attempt, failure: FailedCase | None, cases: int) -> Verdict:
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


def _repeat(attempt: _Attempt) -> FailedCase | None:
    """Run a sample again: backwards, in fresh processes, under other hash seeds."""
    passed = attempt.passed
    allowance = _REPEAT_SECONDS + sum(seconds for _, seconds in passed) / 20
    seeds = other_seeds(attempt.setup, passed[0][0])
    allowance /= len(seeds)
    places: list[int] = []
    for place in scattered(len(passed))[: 10 * _REPEATS]:
        if passed[place][1] <= allowance and len(places) < _REPEATS:
            allowance -= passed[place][1]
            places.append(place)
    cheapest = min(range(len(passed)), key=lambda place: passed[place][1])
    sample = [passed[place][0] for place in sorted(places or [cheapest], reverse=True)]
    if attempt.setup.form.io == "function" and attempt.setup.spec.problem.sequence != "endless":
        sample.append(sample[-1])  # the same call twice in a row
    if attempt.setup.spec.generator:  # one run may take seconds
        sample = [passed[cheapest][0]]
        affordable = int(_REPEAT_RUNS_SECONDS / max(passed[cheapest][1], _LEAST_RUN_SECONDS))
        seeds = seeds[: max(affordable, int(len(seeds) > 2))]
    if attempt.setup.script.interpreter.language.compile and len(passed) < _REPEATS:
        # It may use an address or unset memory, which differ between runs and show in no pattern.
        cost = sum(passed[place][1] for place in places or [cheapest])
        affordable = int(_REPEAT_RUNS_SECONDS / max(cost, 0.001))
        seeds = range(1, 2 + min(affordable, _REPEATS // len(sample)))
    setups = [attempt.setup.seeded(seed) for seed in seeds]
    workers = [each.script for each in setups if each.form.io == "function"]
    with starting_together(workers, unbuffered=bool(terms_wanted(attempt.setup.spec))):
        repeats = (_attempt(setup, sample) for setup in setups)
        again = next((each for each in repeats if each.failure), None)
    if again and again.failure:
        return explain_repeat(again.setup, again.failure, [args for args, _ in again.passed])
    return None
