"""The tasks on a question's cases: list them, run a source on each, and change one."""

import contextlib
import time
from collections.abc import Iterator, Sequence

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.files import digest
from golfbench.base.text import clip, from_bytes, visible
from golfbench.board import asked
from golfbench.judge.answers import FailedCase, assess, terms_in
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.live import verdicts
from golfbench.live.messages import CaseList, CaseResult, Data, ListedCase
from golfbench.live.session import Session
from golfbench.problem.case import Case, key
from golfbench.problem.spec import Spec
from golfbench.run.process import Outcome
from golfbench.workflow import editing, problems, typed
from golfbench.workflow.judging import Judge

_PAGE = 300
_LISTED = 5000  # characters of an input or an answer; an ARC grid fits
_ENDS, _WIDTH = 15, 200  # lines from each end of an output, and characters of each
_MOST_TIMEOUTS = 2  # each costs the whole time limit, so the cases after these are not run
_MOST_PICTURES = 3
_TELL_EVERY = 0.2  # seconds


def _cases(spec: Spec) -> list[Case]:
    if spec.problem.quine:
        return []
    if given := editing.given_cases(spec):
        return given
    is_small = spec.domain and len(spec.domain) <= _PAGE
    return spec.cases(spec.domain or ()) if is_small else asked.some_cases(spec)


def _key(case: Case) -> str:
    return digest(key(case.args))


def _listed(number: int, case: Case) -> ListedCase:
    arguments, expected = values.typed_arguments(case.args), values.typed_value(case.expected)
    return {
        "number": number,
        "key": _key(case),
        "arguments": clip(arguments, _LISTED),
        "expected": clip(expected, _LISTED),
        "whole": max(len(arguments), len(expected)) <= _LISTED,
        "lines": _lines(case.expected),
    }


def _lines(answer: object) -> str:
    is_picture = isinstance(answer, str) and "\n" in answer.rstrip("\n")
    return verdicts.abridged(str(answer), _ENDS, _WIDTH) if is_picture else ""


def list_cases(live: Session, start: int = 0) -> CaseList:
    spec = problems.opened(live.home, live.problem)[0]
    cases = _cases(spec)
    start = max(0, min(start, len(cases) - 1)) // _PAGE * _PAGE
    return {
        "cases": [_listed(*each) for each in enumerate(cases[start:][:_PAGE], start + 1)],
        "total": len(cases),
        "start": start,
        "page": _PAGE,
        "editable": bool(spec.examples or spec.table) and not spec.oracle,
    }


def try_cases(live: Session, text: str, python: str = "", start: int = 0) -> Data:
    """Run a source on a page of cases, in the call style of its verdict. Results come as events."""
    draft = live.draft(text, python)
    spec, info = problems.opened(live.home, live.problem)
    last = live.last
    if not last or (last.entry, last.candidate.data, last.info) != (draft.entry, draft.data, info):
        (last,) = Judge(live.home, recording=False, caching=False).check([draft])
    if not last.verdict.cases and not last.verdict.counterexample:
        return {}
    setup = TrialSetup.of(spec, info.interpreter(draft.entry.python), last.verdict)
    cases = _cases(spec)[start:][:_PAGE]
    results, pictures, told = list[CaseResult](), 0, time.monotonic()
    with spec.consulting():
        run = _endless if setup.spec.problem.sequence == "endless" else _each
        for number, (outcome, failure) in enumerate(run(setup, cases, start), start + 1):
            results.append(result := _result(number, outcome, failure))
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


def _result(number: int, outcome: Outcome, failure: FailedCase | None) -> CaseResult:
    errors = from_bytes(outcome.errors).rstrip("\n")
    if (cause := failure.message if failure else outcome.message) not in errors:
        errors = f"{errors}\n{cause}".lstrip("\n")
    returned = outcome.value is not None or (failure and failure.got is None and not errors)
    return {
        "number": number,
        "verdict": failure.kind if failure else "pass",
        "got": _shown(outcome.value) if returned else "",
        "printed": verdicts.abridged(from_bytes(outcome.printed), _ENDS, _WIDTH),
        "errors": verdicts.abridged(errors, _ENDS, _WIDTH),
        "picture": None,
    }


def _shown(value: object) -> str:
    try:
        return _lines(value) or visible(clip(values.typed_value(value), 300))
    except ValueError:  # a number too long to write
        return values.show(value)


def edit_case(
    live: Session, key: str = "", arguments: str = "", expected: str | None = None
) -> Data:
    """Add a case; or with its `key`, mend one, or remove it if there is no `expected`."""
    known = editing.given_cases(problems.opened(live.home, live.problem)[0])
    old = next((case for case in known if _key(case) == key), None)
    if key and not old:
        raise InputError("that case has just been changed or removed; look at the list again")
    new = []
    if expected is not None:
        # What was not retyped keeps its value, which its text may give only in part.
        shown = old and _listed(0, old)
        same_input = old and shown and arguments == shown["arguments"]
        same_answer = old and shown and expected == shown["expected"]
        retyped = ("" if same_input else arguments) + ("" if same_answer else expected)
        if shown and not shown["whole"] and " ... " in retyped:
            raise InputError("the middle of this long case is not shown; paste all of its text")
        args = old.args if old and same_input else typed.arguments(arguments, known)
        answer = old.expected if old and same_answer else typed.answer(expected, known)
        new = [Case(args, answer)]
    gone = [old.args] if old and key not in map(_key, new) else []
    return live.edit(editing.Changes(cases=new, remove=gone))
