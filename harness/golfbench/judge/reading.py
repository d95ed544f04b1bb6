"""Read an outcome as an entry's convention says: from one channel, in one shape."""

import re
from typing import Any

from golfbench.base import values
from golfbench.base.text import from_bytes
from golfbench.base.values import Opaque
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules import printed
from golfbench.rules.compare import plain, trim, truth
from golfbench.rules.shapes import SHAPES, TEXTUAL, MisfitError
from golfbench.run.process import Outcome

_PRINTED = ("print", "stderr")


def has_answer(spec: Spec, style: CallStyle, outcome: Outcome) -> bool:
    """Did the run end in a way that leaves an answer on the style's channel?"""
    if outcome.status != "error" or outcome.code is None:
        return outcome.status == "ok"
    if style.channel == "status":
        return True
    # Silence and an error would be a decision by exit status, which is another convention.
    silent = style.decision and not _output(style, outcome).strip()
    return style.channel in _PRINTED and spec.problem.allow_crash and not silent


def _output(style: CallStyle, outcome: Outcome) -> bytes:
    return outcome.errors if style.channel == "stderr" else outcome.printed


def raw_answer(style: CallStyle, outcome: Outcome) -> Any:
    """What is on the channel, before any shape is read from it."""
    if style.channel in _PRINTED:
        return trim(from_bytes(_output(style, outcome)))
    return outcome.code if style.channel == "status" else outcome.value


def with_own_truth(outcome: Outcome) -> Any:
    """The value, for a decision. In JavaScript `[]` is true, and in Ruby so is 0."""
    if outcome.truth is None or outcome.truth == truth(outcome.value):
        return outcome.value
    words = f"{values.show(outcome.value, 60)}, which is {'truthy' if outcome.truth else 'falsy'}"
    return Opaque(words, outcome.truth)


def read(spec: Spec, style: CallStyle, case: Case, outcome: Outcome) -> tuple[bool, Any]:
    """Whether the answer is right, and the answer as it was read. Raises MisfitError."""
    got = raw_answer(style, outcome)
    if style.decision:
        if style.decision != "pair" and style.channel in ("return", "argument"):
            got = with_own_truth(outcome)
        said = _decided(style, got)
        is_plain = style.decision == "truthy" and style.channel != "status"
        return said == spec.decision(case), got if is_plain else said
    like = spec.sample_answer(case)
    if style.channel in _PRINTED and not style.shape:
        got = _printed(spec, style, _output(style, outcome), like)
        return spec.accepts(case, got), got
    if style.channel in _PRINTED and style.spelling is not None:
        guide = like if style.shape in TEXTUAL else []  # any other shape is printed as a literal
        got = trim(from_bytes(style.in_python(_output(style, outcome), guide)))
    if style.channel in _PRINTED and style.shape not in TEXTUAL:
        got = _literal(got)
    if isinstance(got, set | frozenset) and style.shape and spec.problem.compare == "unordered":
        got = list(got)
    got = SHAPES[style.shape].apply(got, like)
    return spec.accepts(case, got), got


def _literal(text: str) -> Any:
    """Python 2 prints a set as a call, and so does Python 3 if it is empty."""
    if called := re.fullmatch(r"set\((?:\[(.+)\]|\[\])?\)", text):
        return printed.literal(f"{{{called[1]}}}") if called[1] else set()
    return printed.literal(text)


def _printed(spec: Spec, style: CallStyle, output: bytes, like: Any) -> Any:
    if spec.mode and spec.mode.printed_as == "text":
        return from_bytes(output)
    output = style.in_python(output, like)
    if isinstance(like, list | tuple | set | frozenset):
        if (value := _literal(trim(from_bytes(output)))) is None:
            raise MisfitError
        return value
    return printed.read(output, like)


def _decided(style: CallStyle, got: Any) -> bool:
    if style.decision == "pair":
        if isinstance(got, Opaque) or plain(got) not in style.pair:
            raise MisfitError
        return bool(style.pair.index(plain(got)))
    if style.channel in _PRINTED:
        value = _literal(got) if style.spelling is None else None  # `[]` may be true
        if value is None:
            value = printed.read(style.in_python(got.encode(errors="replace"), 0), 0)
        got = value
        if isinstance(got, str) and got:  # any word would pass for True
            raise MisfitError
    if (said := truth(got)) is None:
        raise MisfitError
    return said == (style.decision == "truthy")
