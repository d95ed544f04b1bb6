"""The case that a user means by the words that they typed."""

import ast
import itertools
from collections.abc import Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec


def _arguments(spec: Spec, words: Sequence[str]) -> tuple[Any, ...]:
    """Each word as a literal, but as text where the problem's own cases have text."""
    known = next(iter(spec.domain or [case.args for case in spec.examples]), ())
    return tuple(
        word if isinstance(like, str) and not isinstance(_literal(word), str) else _literal(word)
        for word, like in zip(words, itertools.chain(known, itertools.repeat(None)), strict=False)
    )


def _literal(word: str) -> Any:
    try:
        value = ast.literal_eval(word)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return word
    return word if value is ... else value


def typed_case(spec: Spec, words: Sequence[str]) -> Case:
    args = _arguments(spec, words)
    if spec.problem.compare == "grid" and spec.domain and all(type(arg) is int for arg in args):
        number = args[0] if args else 1
        if not 1 <= number <= len(spec.domain):
            raise InputError(f"{spec.name} has the cases 1 to {len(spec.domain)}")
        return spec.case(spec.domain[number - 1])
    if spec.admits(args):
        return spec.case(args)
    # An oracle may reach beyond the domain, but what it makes of a negative size is anyone's guess.
    known = spec.domain or []
    alike = known and list(map(type, known[0])) == list(map(type, args))
    if alike and all(arg >= 0 for arg in args if type(arg) is int) and spec.answerable(args):
        return spec.case(args)
    example = f"; one is {values.show_call('f', known[-1], 40)}" if known else ""
    raise InputError(f"{values.show_call('f', args)} is not an input of {spec.name}{example}")
