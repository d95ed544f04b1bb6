"""The case that a user means by the words that they typed."""

import ast
import itertools
from collections.abc import Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.silence import no_warnings
from golfbench.base.values import Args
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec


def sample(spec: Spec) -> Args | None:
    """One of the problem's inputs, if it lists any. A generator's are texts."""
    if spec.generator:
        return ("",)
    return next(iter(spec.domain or [case.args for case in spec.examples + spec.table]), None)


def arguments(words: Sequence[str], like: Args = ()) -> Args:
    """Each word as a literal, but as text where `like` has text. Further words follow its last."""
    kinds = itertools.chain(like, itertools.repeat(like[-1] if like else None))
    return tuple(
        word if isinstance(kind, str) and not isinstance(_literal(word), str) else _literal(word)
        for word, kind in zip(words, kinds, strict=False)
    )


def _literal(word: str) -> Any:
    try:
        with no_warnings():
            value = ast.literal_eval(word)
        values.encode(value)  # refuses `...`
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, OverflowError):
        return word
    return value


def numbered(spec: Spec, args: Args) -> Args | None:
    """For an ARC task, the input of the case with this number."""
    if spec.problem.compare != "grid" or not spec.domain or any(type(a) is not int for a in args):
        return None
    number: int = args[0] if args else 1
    if not 1 <= number <= len(spec.domain):
        raise InputError(f"{spec.name} has the cases 1 to {len(spec.domain)}")
    return spec.domain[number - 1]


def answered(spec: Spec, args: Args) -> Case | None:
    """The case, if the problem has an answer for this input."""
    if (spec.generator or spec.admits(args)) and spec.answerable(args):
        return spec.case(args)
    # An oracle may be asked beyond the domain, but not for a negative size.
    alike = spec.domain and list(map(type, spec.domain[0])) == list(map(type, args))
    if alike and all(arg >= 0 for arg in args if type(arg) is int) and spec.answerable(args):
        return spec.case(args)
    return None


def typed_case(spec: Spec, words: Sequence[str]) -> Case:
    args = arguments(words, sample(spec) or ())
    if case := answered(spec, numbered(spec, args) or args):
        return case
    example = f"; one is {values.show_call('f', spec.domain[-1], 40)}" if spec.domain else ""
    raise InputError(f"{values.show_call('f', args)} is not an input of {spec.name}{example}")
