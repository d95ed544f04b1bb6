"""Write the exact roots of ax² + bx + c = 0.

One run of 200 arguments `a b c`: one each with every root, no root, one root and a double root,
and 196 with a and b from -10 to 9 and c from -25 to 24.
"""

from fractions import Fraction
from math import isqrt
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_A_OR_B, _C = range(-10, 10), range(-25, 25)


def _nonzero(dice: Random, values: range) -> int:
    return dice.choice([value for value in values if value])


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    scale = _nonzero(dice, _A_OR_B)
    equations = [
        (0, 0, 0),
        (0, 0, _nonzero(dice, _C)),
        (0, _nonzero(dice, _A_OR_B), dice.choice(_C)),
        (scale, 2 * scale, scale),
        *((dice.choice(_A_OR_B), dice.choice(_A_OR_B), dice.choice(_C)) for _ in range(196)),
    ]
    return [[f"{a} {b} {c}" for a, b, c in shuffled(dice, equations)]]


def _root_over(square: int, divisor: int) -> str:
    """As on the site, only a rational result keeps the divisor's sign."""
    if isqrt(square) ** 2 == square:
        return str(Fraction(isqrt(square), divisor))
    divisor = abs(divisor)
    common = max(n for n in range(1, divisor + 1) if divisor % n == 0 and square % n**2 == 0)
    return f"√{square // common**2}/{divisor // common}".removesuffix("/1")


def answer(argument: str) -> str:
    a, b, c = map(int, argument.split())
    if a == b == 0:
        return "undefined" if c else "indeterminate"
    if a == 0:
        return str(Fraction(-c, b))
    centre, discriminant = Fraction(-b, 2 * a), b * b - 4 * a * c
    if discriminant == 0:
        return str(centre)
    offset = _root_over(abs(discriminant), 2 * a)
    if discriminant < 0:
        offset = "i" if offset == "1" else f"i{offset}"
    return f"{centre} ± {offset}" if centre else f"±{offset}"


GENERATOR = Generator(submission, counts={200}, answer=answer)
