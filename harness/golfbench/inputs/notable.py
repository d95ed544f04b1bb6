"""The numbers on which number theory and digit tricks go wrong, and that random draws miss."""

import math

from golfbench.inputs.dice import Dice

_PRIMES = (2, 3, 5, 7, 11, 13)
_FIBONACCI = [1, 2]
while len(_FIBONACCI) < 200:
    _FIBONACCI.append(_FIBONACCI[-1] + _FIBONACCI[-2])


def notable(size: int, dice: Dice) -> int:
    """A notable number of about this size (a square, a prime...), sometimes plus or minus one."""
    return _notable(max(size, 2), dice) + dice.pick((0, 0, 0, 0, 0, 1, -1))


def _notable(size: int, dice: Dice) -> int:
    root, digits = math.isqrt(size), str(size)
    match dice.below(15):
        case 0:
            return root * root
        case 1:
            return root * (root + 1) // dice.pick((1, 2))
        case 2:
            return _prime(size)
        case 3:
            return _prime(root) ** 2
        case 4:
            factor = _prime(1 + dice.below(root))
            return factor * _prime(size // factor)
        case 5:
            base = dice.pick((2, 2, 10, 10, 3, 2 + dice.below(30)))
            return _grown(size, (base,), dice)
        case 6:
            exponent = dice.pick((3, 3, 4, 5))
            return int((2 + dice.below(1 << size.bit_length() // exponent)) ** exponent)
        case 7:
            return _grown(size, _PRIMES[: 2 + dice.below(5)], dice)
        case 8:
            kept = 1 + dice.below(len(digits))
            return int(digits[:kept].ljust(len(digits), dice.pick("009")))
        case 9:
            half = digits[: (len(digits) + 1) // 2]
            return int(half + half[::-1][len(digits) % 2 :])
        case 10:
            few = [dice.pick("0019" + digits) for _ in range(1 + dice.below(3))]
            return int("".join(dice.pick(few) for _ in digits))
        case 11:
            return max(each for each in _FIBONACCI if each <= size)
        case 12:
            return max(each for each in map(math.factorial, range(21)) if each <= size)
        case 13:  # an even perfect number has this form
            power = 1 << size.bit_length() // 2
            return power * (power - 1) // 2
    return _pseudoprime(size, dice)


def _grown(size: int, factors: tuple[int, ...], dice: Dice) -> int:
    product = 1
    while (larger := product * dice.pick(factors)) <= size:
        product = larger
    return product


def _prime(size: int) -> int:
    """The largest prime up to `size`, by Fermat's test."""
    number = min(size, 1 << 64)
    while number > 3 and (number % 2 == 0 or pow(2, number - 1, number) != 1):
        number -= 1
    return max(number, 2)


def _pseudoprime(size: int, dice: Dice) -> int:
    """Many products of this form pass Fermat's test, which is a golfer's test for a prime."""
    ratio = 2 + dice.below(4)
    prime = _prime(math.isqrt(size // ratio))
    return dice.pick((561, 1105, 1729, *[prime * (ratio * (prime - 1) + 1)] * 6))
