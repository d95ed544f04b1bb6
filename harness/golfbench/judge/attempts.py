"""Try a source in each call style that it could have been written for."""

import contextlib
import dataclasses
import itertools
import math
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfbench.base.values import Args, Opaque
from golfbench.inputs.plan import Plan
from golfbench.judge.answers import FailedCase
from golfbench.judge.conventions import RUNS_TEXT, curryings, orders, reads
from golfbench.judge.finding import ConventionSearch
from golfbench.judge.leads import SMALL_PROBES
from golfbench.judge.rehearsal import Suspects
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.spec import key
from golfbench.rules import printed
from golfbench.run.process import Script

_PACKED = re.compile(rb"(?s)(exec|eval).*(decompress|decode|encode|bytes\()")


@dataclass
class Attempt:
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


def tried_on(
    setup: TrialSetup,
    inputs: Iterable[Args],
    rehearsed: Iterable[Args] = (),
    deadline: float = math.inf,
    seconds: float = Plan.rehearsal_seconds,
) -> Attempt:
    """A rehearsal may take `seconds`, so a program that needs as long for one run gets none."""
    suspects = Suspects(setup, rehearsed, seconds)

    def each_with_its_own_seed() -> Iterator[Args]:
        """As on the site. Suspects then get the seed under which they were rehearsed."""
        for turn, args in enumerate(inputs):
            trial.script = setup.seeded(setup.script.hash_seed ^ turn).script
            yield args
        trial.script = setup.script

    def unless_slow() -> Iterator[Args]:
        times = [each for _, each in trial.passed] or [0]
        # A search that is slow on one generated run may be far slower on the next, and still right.
        suspects.cut_off = bool(setup.spec.generator) and max(times) > seconds / 10
        if min(times) < seconds:
            yield from suspects

    with Trial(setup) as trial:
        runs = each_with_its_own_seed() if setup.spec.generator else inputs
        failure = trial.first_failure(itertools.chain(runs, unless_slow()), deadline)
        setup = dataclasses.replace(setup, form=trial.form)
        loaded = trial.functions, trial.printed_on_load, trial.most_arguments
        return Attempt(setup, failure, trial.passed, *loaded, suspects.cleared)


def by_problem(plan: Plan, script: Script, failed: list[Attempt]) -> Generator[Attempt]:
    """Try each call style that the problem allows and the source could be written for."""
    spec = plan.spec

    def attempt(form: CallStyle) -> Attempt:
        # Try the input that failed the last call style first: it usually fails this one too.
        known = [each.failure.case.args for each in failed if each.failure and each.failure.case]
        first = [] if spec.rules.once_in_order else known[-1:]
        rest = (args for args in plan.quick(script.source, form.io) if args not in first)
        wider = plan.rehearsed(script.source, form.io)
        setup, inputs = TrialSetup(spec, script, form), itertools.chain(first, rest)
        result = tried_on(setup, inputs, wider, seconds=plan.rehearsal_seconds)
        if first and result.failure and not result.passed and result.failure.case:
            twin = next(each for each in reversed(failed) if each.failure and each.failure.case)
            if twin.setup.form != result.setup.form:
                return tried_on(result.setup, plan.quick(script.source, form.io), wider)
        return result

    def either_way(first: Attempt) -> Iterator[Attempt]:
        yield first
        if first.may_be_bare:
            yield attempt(dataclasses.replace(first.setup.form, bare=True))

    def variants(first: Attempt) -> Iterator[Attempt]:
        """Curried, and with big integers, as is usual in a language with a driver."""
        tried = [first]
        if language.driver and first.may_be_curried and not spec.problem.entry_point:
            assert first.failure and first.failure.case
            cuts = curryings(len(first.failure.case.args))
            tried = [attempt(dataclasses.replace(first.setup.form, cuts=each)) for each in cuts]
        for each in tried:
            yield from either_way(each)
        for each in tried if language.bigints else ():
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
    text = script.source + failure.message.encode(errors="replace")
    named = re.search(script.interpreter.language.bigints.encode(), text)
    return bool(named or re.search("[0-9]{16}", repr(failure.case)))


def by_convention(plan: Plan, script: Script, likely: CallStyle | None) -> Generator[Attempt]:
    def attempt(form: CallStyle, probes: Sequence[Args] = ()) -> Attempt:
        own = plan.as_sequence(form.sequence)
        inputs = _including(own.quick(script.source, form.io), probes)
        wider = own.rehearsed(script.source, form.io)
        return tried_on(TrialSetup(own.spec, script, form), inputs, wider)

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
