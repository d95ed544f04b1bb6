"""Ask a sequence's reference for the terms that follow the known ones."""

from typing import Any

from golfbench.base import values
from golfbench.base.errors import JudgeError
from golfbench.judge.reference import ProgramReference, endless_terms
from golfbench.problem.case import Case
from golfbench.problem.reference import Reference
from golfbench.problem.spec import Spec

_FURTHER_TERMS, _TERMS_SECONDS = 200, 0.3


def further_terms(spec: Spec, reference: Reference) -> str:
    """A sequence's next terms: as many as the reference gives quickly, up to an invalid one."""
    known, form = spec.terms, "nth"
    (last,) = known[-1].args
    ends = [args[0] - last - 1 for args in spec.rulings.invalid if args > (last,)]
    most = min([_FURTHER_TERMS, *ends])
    if isinstance(reference, ProgramReference):
        setup = reference.setup
        form = setup.spec.problem.sequence
    terms: list[Any] = []
    if form == "endless":
        while most and not terms:  # a generator that times out gives no terms, so retry with fewer
            longer = spec.with_terms([known[-1].expected] * most).as_sequence("endless")
            terms, most = (
                endless_terms(setup.limited(_TERMS_SECONDS), longer)[len(known) :],
                most // 8,
            )
        return values.dumps(terms)
    left = _TERMS_SECONDS
    with reference:
        while len(terms) < most and left > 0:
            size = len(known) + len(terms) + 1
            reply = reference.ask((size if form == "first" else last + len(terms) + 1,))
            answer, left = reply.answer, left - reply.seconds
            if form == "first":
                answer = answer[-1] if isinstance(answer, list) and len(answer) == size else None
            if reply.failure or not _is_a_term(spec, answer):
                break
            terms.append(answer)
    return values.dumps(terms)


def _is_a_term(spec: Spec, answer: Any) -> bool:
    like = spec.terms[-1]
    try:
        fits = spec.accepts(Case(like.args, answer), answer)
    except JudgeError:
        return False
    return fits and type(answer) is type(like.expected) and len(values.dumps(answer)) < 2000
