"""Reduce terms of binary lambda calculus to their normal forms.

One run of 15, shuffled: the two fixed tests, and on small Church numerals seven sums, five products
and one power.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from golfbench.generators import Site
from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_PLUS = "000000000101111101100101111011010"  # λm n f x. m f (n f x)
_TIMES = "0000000111100111010"  # λm n f. m (n f)


class Lambda(NamedTuple):
    body: "Term"


class Call(NamedTuple):
    function: "Term"
    argument: "Term"


# A number is a variable: 1 belongs to the innermost lambda around it, 2 to the next, and so on.
Term = Lambda | Call | int


def read(site: Site) -> dict[str, Any]:
    return {"planted": [term for term, _ in site.tests]}


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    def numeral(low: int, high: int) -> str:
        return "0000" + "01110" * dice.randint(low, high) + "10"

    sums = [f"0101{_PLUS}{numeral(1, 7)}{numeral(1, 7)}" for _ in range(7)]
    products = [f"0101{_TIMES}{numeral(1, 5)}{numeral(1, 4)}" for _ in range(5)]
    power = f"01{numeral(2, 3)}{numeral(2, 3)}"
    return [shuffled(dice, [*data["planted"], *sums, *products, power])]


def answer(argument: str) -> str:
    return _encoded(_normal(_parsed(iter(argument))))


def _parsed(bits: Iterator[str]) -> Term:
    if ones := list(takewhile("1".__eq__, bits)):  # this also takes the first 0
        return len(ones)
    return Lambda(_parsed(bits)) if next(bits) == "0" else Call(_parsed(bits), _parsed(bits))


def _encoded(term: Term) -> str:
    if isinstance(term, Lambda):
        return "00" + _encoded(term.body)
    if isinstance(term, Call):
        return "01" + _encoded(term.function) + _encoded(term.argument)
    return "1" * term + "0"


def _normal(term: Term) -> Term:
    term = _head_reduced(term)
    if isinstance(term, Lambda):
        return Lambda(_normal(term.body))
    if isinstance(term, Call):
        return Call(_normal(term.function), _normal(term.argument))
    return term


def _head_reduced(term: Term) -> Term:
    """Reduce from the left, until the term is a lambda or begins with a variable."""
    if not isinstance(term, Call):
        return term
    function = _head_reduced(term.function)
    if isinstance(function, Lambda):
        return _head_reduced(_applied(function, term.argument))
    return Call(function, term.argument)


def _applied(function: Lambda, argument: Term) -> Term:
    def substitute(variable: int, depth: int) -> Term:
        if variable == depth + 1:
            return _with_free_variables(argument, lambda free, _: free + depth)
        return variable - 1

    return _with_free_variables(function.body, substitute)


def _with_free_variables(term: Term, replace: Callable[[int, int], Term], depth: int = 0) -> Term:
    """`replace` gets each free variable, and the number of lambdas around it."""
    if isinstance(term, Lambda):
        return Lambda(_with_free_variables(term.body, replace, depth + 1))
    if isinstance(term, Call):
        return Call(*(_with_free_variables(part, replace, depth) for part in term))
    return replace(term, depth) if term > depth else term


GENERATOR = Generator(submission, counts={15}, answer=answer)
