"""Decide whether an entry's outcome on one case is right. The judge and the screen share this."""

from dataclasses import dataclass
from typing import Any

from golfbench.base.text import from_bytes, source_text
from golfbench.base.values import Args, Stream
from golfbench.judge import reading
from golfbench.judge.style import CallStyle
from golfbench.judge.verdict import Kind
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules import printed
from golfbench.rules.shapes import MisfitError
from golfbench.run.process import Outcome
from golfbench.run.tracebacks import Place


@dataclass(frozen=True)
class FailedCase:
    """How an entry failed on a case. `case` is None if it failed while loading."""

    kind: Kind
    message: str = ""
    case: Case | None = None
    got: Any = None
    traceback: str = ""
    after: tuple[Args, ...] = ()
    term: int | None = None  # the index of the wrong term in endless output
    place: Place | None = None  # where in the source it failed


def terms_wanted(spec: Spec) -> int | None:
    """How many terms of an endless output to read, or None if the output is not endless."""
    return len(spec.table[0].expected) if spec.problem.sequence == "endless" else None


def assess(spec: Spec, style: CallStyle, case: Case, outcome: Outcome) -> FailedCase | None:
    if spec.problem.sequence == "endless":
        return _assess_terms(spec, style, case, outcome)
    if style.channel:
        return _assess_convention(spec, style, case, outcome)
    if outcome.value is not None and outcome.status == "ok" and not style.bare:
        got = outcome.value
        if outcome.truth is not None and spec.problem.compare == "truthy":
            got = reading.with_own_truth(outcome)
        return None if spec.accepts(case, got) else FailedCase("wrong", case=case, got=got)
    printed_as = spec.mode.printed_as if spec.mode else "value"
    crashed = outcome.status == "error" and style.io != "function"
    answered = outcome.printed.strip() or (style.bare and printed_as != "truth")
    if outcome.status == "ok" or (crashed and spec.problem.allow_crash and answered):
        got = outcome.value
        silent = style.io == "function" and not outcome.printed and not style.bare
        if got is None and spec.rules.may_print and not silent:
            got = printed_answer(spec, style, case, outcome.printed)
        # Printed text cannot be a truth value, or any word would pass for True.
        word = printed_as == "truth" and isinstance(got, str) and got != ""
        if spec.accepts(case, got) and not word and outcome.value is None:
            return None
        if outcome.status == "ok":
            return FailedCase("wrong", case=case, got=got)
        if outcome.printed.strip():  # the crash is allowed, but may be why the answer is wrong
            return _wrong_then_failed(case, got, outcome)
    return _unanswered(case, outcome)


def _wrong_then_failed(case: Case, got: Any, outcome: Outcome) -> FailedCase:
    return FailedCase("wrong", f"it then failed: {outcome.message}", case, got, place=outcome.place)


def _unanswered(case: Case, outcome: Outcome) -> FailedCase:
    assert outcome.status != "ok"
    got = from_bytes(outcome.printed[:200]) or None
    return FailedCase(
        outcome.status, outcome.message, case, got, outcome.traceback, place=outcome.place
    )


def _assess_convention(
    spec: Spec, style: CallStyle, case: Case, outcome: Outcome
) -> FailedCase | None:
    if not reading.has_answer(spec, style, outcome):
        return _unanswered(case, outcome)
    try:
        (right, got), why = reading.read(spec, style, case, outcome), ""
    except MisfitError:
        right, got = False, reading.raw_answer(style, outcome)
        why = "one convention must fit every case" * (got == case.expected)
        why = "it must keep to two values" if style.decision == "pair" else why
    if right:
        return None
    if outcome.status == "ok" or style.channel == "status":
        return FailedCase("wrong", why, case, got)
    if reading.raw_answer(style, outcome):
        return _wrong_then_failed(case, got, outcome)
    return _unanswered(case, outcome)


def assess_quine(
    spec: Spec, source: bytes, style: CallStyle, outcome: Outcome
) -> FailedCase | None:
    """The output must equal the source exactly, even in its final newline."""
    case = Case((), source_text(source))
    crashed = outcome.status == "error" and style.io != "function" and outcome.printed
    if outcome.status != "ok" and not (crashed and spec.problem.allow_crash):
        return _unanswered(case, outcome)
    got = outcome.printed if outcome.value is None else outcome.value
    if got in (source, case.expected):
        return None
    return FailedCase("wrong", case=case, got=from_bytes(got) if isinstance(got, bytes) else got)


def printed_answer(spec: Spec, style: CallStyle, case: Case, output: bytes) -> Any:
    """Parse printed output as a value of the same type as the case's answer."""
    printed_as = spec.mode.printed_as if spec.mode else "value"
    if printed_as == "text":
        return from_bytes(output)
    like = 0 if printed_as == "truth" else spec.sample_answer(case)
    return printed.read(style.in_python(output, like), like, style.bare)


def terms_in(style: CallStyle, outcome: Outcome) -> list[Any]:
    if isinstance(outcome.value, Stream):
        return list(outcome.value.items)
    return style.terms(outcome.printed, finished=outcome.status in ("ok", "error"))


def _assess_terms(spec: Spec, style: CallStyle, case: Case, outcome: Outcome) -> FailedCase | None:
    """Endless output passes its case once it has given every known term."""
    terms = terms_in(style, outcome)
    for place, (wanted, term) in enumerate(zip(case.expected, terms, strict=False)):
        if not spec.accepts(Case(case.args, wanted), term):
            return FailedCase(
                "wrong", f"term {place + 1}", Case(case.args, wanted), term, term=place
            )
    if len(terms) >= len(case.expected):
        return None
    message = f"{outcome.message or 'it stopped'} after {len(terms):,} terms"
    if terms and outcome.status == "timeout":
        message += f", of {len(case.expected):,}; the problem's `terms` says how many are enough"
    kind: Kind = "wrong" if outcome.status == "ok" else outcome.status
    missing = Case(case.args, case.expected[len(terms)])
    return FailedCase(kind, message, missing, term=len(terms), place=outcome.place)
