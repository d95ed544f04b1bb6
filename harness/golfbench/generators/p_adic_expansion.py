"""Write a fraction's p-adic expansion in quote notation.

One run of 100 arguments `p n/d`: 9 planted, and 91 with a prime up to 61 and a reduced fraction
of two-digit numbers.
"""

from math import gcd
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_DIGITS = digits + ascii_uppercase + ascii_lowercase
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61)
_PLANTED = "2 26/89,2 77/13,3 -98/89,3 0/1,3 3/91,5 17/1,5 75/97,7 -1/1,61 1/71".split(",")


def _argument(dice: Random) -> str:
    while True:
        prime = dice.choice(_PRIMES)
        numerator, denominator = dice.randint(-99, 99), dice.randint(1, 99)
        if gcd(prime * numerator, denominator) == 1:
            return f"{prime} {numerator}/{denominator}"


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    return [shuffled(dice, _PLANTED + [_argument(dice) for _ in range(91)])]


def answer(argument: str) -> str:
    prime, numerator, denominator = map(int, argument.replace("/", " ").split())
    inverse = pow(denominator, -1, prime)
    lowest_first = ""
    seen: dict[int, int] = {}
    while numerator not in seen:
        seen[numerator] = len(lowest_first)
        digit = numerator * inverse % prime
        lowest_first += _DIGITS[digit]
        numerator = (numerator - digit * denominator) // prime
    start = seen[numerator]
    return f"{lowest_first[:start]}'{lowest_first[start:]}"[::-1]


GENERATOR = Generator(submission, counts={100}, answer=answer)
