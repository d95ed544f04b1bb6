"""The tasks on a question's cases: list them, run a source on each, and change one."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Sequence

from golfbench.base import values
from golfbench.base.errors import InputError, JudgeError
from golfbench.base.files import digest
from golfbench.base.text import clip, from_bytes, visible
from golfbench.judge.answers import FailedCase, assess, assess_quine, terms_in
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.live import running, verdicts
from golfbench.live.messages import CaseList, CaseResult, Data, ListedCase
from golfbench.live.session import Session
from golfbench.problem.case import Case, key
from golfbench.problem.spec import Spec
from golfbench.run.process import Outcome
from golfbench.workflow import editing, problems, typed

_PAGE = 300
_LISTED = 5000  # characters of an input or an answer; an ARC grid fits
_LINES, _LEAST_LINES = 1000, 30  # of the outputs on a page, which share them, and of each
_WIDTH = 200  # characters of a line
_SAMPLES, _SAMPLED = 20, 240  # of an oracle's inputs: how many are listed, and out of how many
_SAMPLE_SIZE = 300  # bytes of one
_MOST_TIMEOUTS = 2  # each costs the whole time limit, so the cases after these are not run
_MOST_PICTURES = 3
_TELL_EVERY = 0.2  # seconds


def _cases(live: Session, spec: Spec) -> list[Case]:
    given = editing.given_cases(spec)
    if not spec.oracle or spec.terms:
        return given
    known = {key(case.args) for case in given}
    with contextlib.suppress(JudgeError):  # an unfinished oracle; the check will report it
        given += spec.cases([args for args in _samples(live, spec) if key(args) not in known])
    return given


def _samples(live: Session, spec: Spec) -> Sequence[values.Args]:
    """Every input if they fit a page, or else a spread of the check's, short enough to read."""
    if spec.generator:
        return next(spec.submissions("quick", 1))
    if spec.domain is not None and len(spec.domain) <= _PAGE:
        return spec.domain
    first = itertools.islice(
        problems.plan(live.home, live.problem).quick(b"", "function"), _SAMPLED
    )
    inputs = sorted(first, key=lambda args: len(key(args)))
    short = [args for args in inputs if len(key(args)) <= _SAMPLE_SIZE] or inputs[:_SAMPLES]
    return short[:: -(-len(short) // _SAMPLES) | 1]  # an odd step, or every input might be even


def _key(case: Case) -> str:
    return digest(key(case.args))


def _listed(spec: Spec, number: int, case: Case, ends: int = _LEAST_LINES) -> ListedCase:
    arguments, expected = values.typed_arguments(case.args), values.typed_value(case.expected)
    expected = "(the code itself)" if spec.problem.quine else expected
    whole = max(len(arguments), len(expected)) <= _LISTED
    is_plain = whole and _is_picture(case.expected) and visible(case.expected) == case.expected
    is_computed = spec.problem.oracle or (spec.oracle and not spec.terms) or spec.problem.quine
    return {
        "number": number,
        "key": _key(case),
        "arguments": clip(arguments, _LISTED),
        "expected": clip(expected, _LISTED),
        "whole": whole,
        "lines": _lines(case.expected, ends),
        "to_edit": case.expected if is_plain else clip(expected, _LISTED),
        "editable": not is_computed or spec.rulings.concerns(case.args),
    }


def _is_picture(answer: object) -> bool:
    return isinstance(answer, str) and "\n" in answer.strip("\n")


def _lines(answer: object, ends: int) -> str:
    return verdicts.abridged(str(answer), ends, _WIDTH) if _is_picture(answer) else ""


def _ends(page: Sequence[Case]) -> int:
    """How many lines are shown from each end of an output."""
    return max(_LEAST_LINES, _LINES // max(1, len(page))) // 2


def list_cases(live: Session, start: int = 0) -> CaseList:
    spec = problems.opened(live.home, live.problem)[0]
    cases = _cases(live, spec)
    start = max(0, min(start, len(cases) - 1)) // _PAGE * _PAGE
    page = cases[start:][:_PAGE]
    return {
        "cases": [_listed(spec, *each, _ends(page)) for each in enumerate(page, start + 1)],
        "total": len(cases),
        "start": start,
        "page": _PAGE,
        "takes_input": not cases or any(case.args for case in cases),
    }


def try_cases(live: Session, text: str, dialect: str = "", start: int = 0) -> Data:
    """Run a source on a page of cases, in the call style of its verdict. Results come as events."""
    draft = live.draft(text, dialect)
    spec, info = problems.opened(live.home, live.problem)
    last = live.judgement(draft)
    if not last.verdict.cases and not last.verdict.counterexample:
        return {}
    setup = TrialSetup.of(spec, info.interpreter(draft.entry.dialect), last.verdict)
    cases = _cases(live, spec)[start:][:_PAGE]
    results, pictures, told = list[CaseResult](), 0, time.monotonic()
    with spec.consulting():
        run = _endless if setup.spec.problem.sequence == "endless" else _each
        for number, (outcome, failure) in enumerate(run(setup, cases, start), start + 1):
            results.append(result := _result(number, outcome, failure, _ends(cases)))
            if failure and failure.case and pictures < _MOST_PICTURES:
                pictures += 1
                result["picture"] = verdicts.picture(*failure.case, failure.got, f"Case {number}")
            if time.monotonic() - told > _TELL_EVERY:
                live.tell({"event": "tried", "results": results})
                results, told = [], time.monotonic()
    live.tell({"event": "tried", "results": results})
    return {}


_Tried = Iterator[tuple[Outcome, FailedCase | None]]


def _each(setup: TrialSetup, cases: Sequence[Case], start: int) -> _Tried:
    """A function stays loaded, as in a check, until a case ends its process."""
    spec, trial, timeouts = setup.spec, None, 0
    with contextlib.ExitStack() as stack:
        for number, case in enumerate(cases, start + 1):
            trial = trial or stack.enter_context(Trial(setup))
            if trial.broken or timeouts == _MOST_TIMEOUTS:
                return
            posed = spec.case((number,)) if spec.problem.sequence == "first" else case
            (outcome,) = trial.start([posed.args])
            if spec.problem.quine:
                yield outcome, assess_quine(spec, setup.script.source, trial.form, outcome)
            else:
                yield outcome, assess(spec, trial.form, posed, outcome)
            timeouts += outcome.status == "timeout"
            if outcome.status != "ok" and outcome.code is None:
                stack.close()
                trial = None


def _endless(setup: TrialSetup, cases: Sequence[Case], start: int) -> _Tried:
    """One run gives every term."""
    with Trial(setup) as trial:
        if trial.broken:
            return
        (outcome,) = trial.start([()])
    terms = terms_in(setup.form, outcome)[start:]
    for case, term in zip(cases, terms, strict=False):
        right = setup.spec.accepts(case, term)
        yield Outcome("ok", term), None if right else FailedCase("wrong", case=case, got=term)
    for case in cases[len(terms) :][:1]:
        stopped = FailedCase("wrong", outcome.message or "it stopped before this term", case)
        yield Outcome("ok", errors=outcome.errors), stopped


def _result(number: int, outcome: Outcome, failure: FailedCase | None, ends: int) -> CaseResult:
    errors = from_bytes(outcome.errors).rstrip("\n")
    if (cause := failure.message if failure else outcome.message) not in errors:
        errors = f"{errors}\n{cause}".lstrip("\n")
    returned = outcome.value is not None or (failure and failure.got is None and not errors)
    return {
        "number": number,
        "verdict": failure.kind if failure else "pass",
        "got": _shown(outcome.value, ends) if returned else "",
        "printed": verdicts.abridged(from_bytes(outcome.printed), ends, _WIDTH),
        "errors": verdicts.abridged(errors, ends, _WIDTH),
        "picture": None,
    }


def _shown(value: object, ends: int) -> str:
    try:
        return _lines(value, ends) or visible(clip(values.typed_value(value), 300))
    except ValueError:  # a number too long to write
        return values.show(value)


def edit_case(
    live: Session, key: str = "", arguments: str = "", expected: str | None = None
) -> Data:
    """Add a case; or with its `key`, mend one, or remove it if there is no `expected`."""
    spec = problems.opened(live.home, live.problem)[0]
    known = editing.given_cases(spec)
    old = next((case for case in known if _key(case) == key), None)
    if key and not old:
        raise InputError("that case has just been changed or removed; look at the list again")
    new = []
    if expected is not None:
        # What was not retyped keeps its value, which its text may give only in part.
        shown = old and _listed(spec, 0, old)
        same_input = old and shown and arguments == shown["arguments"]
        same_answer = old and shown and expected == shown["to_edit"]
        retyped = ("" if same_input else arguments) + ("" if same_answer else expected)
        if shown and not shown["whole"] and " ... " in retyped:
            raise InputError("the middle of this long case is not shown; paste all of its text")
        args = old.args if old and same_input else _arguments(spec, arguments, known)
        answer = old.expected if old and same_answer else _answer(spec, expected, known)
        new = [Case(args, answer)]
        for number, other in enumerate(known, 1):
            if other is not old and _key(other) == _key(new[0]):
                raise InputError(f"case {number:,} already has that input; edit that case instead")
    gone = [old.args] if old and key not in map(_key, new) else []
    return live.edit(editing.Changes(cases=new, remove=gone))


def _arguments(spec: Spec, text: str, known: Sequence[Case]) -> values.Args:
    """A hole's case has any number of arguments."""
    is_hole = spec.problem.rules == "code.golf"
    texts = running.unquoted_texts(spec, known[0].args if known else None, text)
    if texts and (is_hole or (_is_picture(text) and len(texts) == len(known[0].args))):
        return texts
    return typed.arguments(text, () if is_hole else known)


def _answer(spec: Spec, text: str, known: Sequence[Case]) -> object:
    """Where answers are text, several lines are taken as they stand, with every space."""
    like = known or ([Case((), "")] if spec.problem.rules == "code.golf" else [])
    is_text = bool(like) and all(isinstance(case.expected, str) for case in like)
    return text if is_text and _is_picture(text) else typed.answer(text, like)
