"""Compute the Jacobi symbol J(a, n).

A submission is one run of 98 arguments, `a n`, with n odd and both below 2**53: two planted, nine
each of nine kinds, and one for each other pair of residues of a modulo 4 and n modulo 8.
"""

from itertools import product
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

LIMIT = 2**53
PLANTED = [(0, 1), (4622568476421908, 4170463869060991)]
PLANTED_RESIDUES = (0, 7)
# With these bases, the Miller-Rabin test is exact below 3 * 10**18.
BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23)


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    pairs = PLANTED + [pair for step in range(9) for pair in _one_of_each_kind(dice, step)]
    for a_residue, n_residue in product(range(4), (1, 3, 5, 7)):
        if (a_residue, n_residue) != PLANTED_RESIDUES:
            a = dice.randrange(a_residue, LIMIT - 4, 4)
            pairs.append((a, dice.randrange(n_residue, a - 1, 8)))
    return [shuffled(dice, [f"{a} {n}" for a, n in pairs])]


def _one_of_each_kind(dice: Random, step: int) -> list[tuple[int, int]]:
    bound = 2 ** (37 + 2 * step)
    greater_n, greater_a = _odd(dice, bound), dice.randrange(3, bound)
    shared, dividing_n, dividing_a = _odd(dice, 2**26), _odd(dice, 2**27), _odd(dice, 2**26)
    return [
        (dice.randrange(greater_n), greater_n),
        (greater_a, _odd(dice, greater_a)),
        (dice.randrange(LIMIT), _prime(dice, 2**26) * _prime(dice, 2**26)),
        (dice.randrange(LIMIT), _prime(dice, LIMIT)),
        (shared * dice.randrange(2**27), shared * _odd(dice, 2**27)),
        (dividing_n * dice.randrange(2**26), dividing_n),
        (dividing_a, dividing_a * _odd(dice, 2**27)),
        (step, _odd(dice, LIMIT)),
        (dice.randrange(LIMIT), 2 * step + 1),
    ]


def _odd(dice: Random, bound: int) -> int:
    """At most `bound - 2`."""
    return dice.randrange(1, bound - 1, 2)


def _prime(dice: Random, bound: int) -> int:
    while not is_prime(number := _odd(dice, bound)):
        pass
    return number


def is_prime(number: int) -> bool:
    if number < 2 or any(number % base == 0 for base in BASES):
        return number in BASES
    odd, twos = number - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    return all(
        pow(base, odd, number) == 1
        or any(pow(base, odd << shift, number) == number - 1 for shift in range(twos))
        for base in BASES
    )


def answer(argument: str) -> str:
    a, n = map(int, argument.split())
    sign = 1
    while a := a % n:
        if a % 2 == 0:
            a //= 2
            if n % 8 in (3, 5):
                sign = -sign
        else:  # quadratic reciprocity
            a, n = n, a
            if a % 4 == n % 4 == 3:
                sign = -sign
    return str(sign if n == 1 else 0)


GENERATOR = Generator(submission, counts={98}, answer=answer)
