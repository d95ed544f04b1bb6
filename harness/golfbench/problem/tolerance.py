"""Notice a tolerance so wide that it tells no answer from another."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from typing import Any

from golfbench.problem.case import Case
from golfbench.problem.model import Problem
from golfbench.rules.compare import matches

_RELATIVE = "compare=lambda args, expected, got: math.isclose(expected, got)"


def tolerance_warning(problem: Problem, cases: Iterable[Case]) -> str:
    """A warning if one constant passes for these answers, or "".

    A few answers near zero are normal, and are what an absolute tolerance is for.
    """
    if problem.compare != "float" or not problem.tolerance:
        return ""
    numbers = sorted({each for case in cases for each in _numbers(case.expected)} - {0}, key=abs)
    if not numbers:
        return ""

    def passed_by(constant: complex) -> int:
        return sum(matches("float", each, constant, problem.tolerance) for each in numbers)

    start = f"the tolerance of {problem.tolerance:g} swallows the answers"
    tried = f"{len(numbers):,} different numbers"
    if 2 * (swallowed := passed_by(0)) > len(numbers):
        cause = f"0 passes for {swallowed:,} of {tried}, such as {numbers[swallowed - 1]:.3g}"
        remedy = f"Below 1 it is an absolute error; for a relative one, write {_RELATIVE}"
        return f"{start}: {cause}. {remedy if problem.tolerance < 1 else 'Make it smaller'}"
    middle = numbers[len(numbers) // 2]
    if passed_by(middle) == len(numbers) > 2:
        return f"{start}: {middle!r} passes for all of {tried}. Make it smaller"
    return ""


def _numbers(answer: Any) -> Iterator[complex]:
    """The finite numbers that the tolerance applies to. Integers must be exact."""
    if isinstance(answer, float | complex):
        if math.isfinite(math.hypot(answer.real, answer.imag)):
            yield answer
    elif isinstance(answer, str):
        for word in answer.split():
            if not word.lstrip("+-").isdigit():
                with contextlib.suppress(ValueError):
                    yield from _numbers(float(word))
    elif isinstance(answer, list | tuple | dict):
        for item in answer.values() if isinstance(answer, dict) else answer:
            if not isinstance(item, str):  # only a whole answer is read as words
                yield from _numbers(item)
