"""Evaluate an expression in reverse Polish notation.

One run of 20 expressions of up to 31 operators, among them a lone number, a chain to the left, a
chain to the right and one that comes to 0. Every value is from 0 to 32767, and division is exact.
"""

import operator
from collections.abc import Callable
from math import isqrt
from random import Random

from golfbench.generators._runs import shuffled
from golfbench.problem.generator import Generator, SiteData

_LARGEST = 32767
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}

# Given the number of operators in an expression, how many are in its left operand?
Shape = Callable[[int], int]


def _operands(dice: Random, sign: str, value: int) -> tuple[int, int]:
    if sign == "+":
        left = dice.randint(0, value)
        return left, value - left
    if sign == "-":
        left = dice.randint(value, _LARGEST)
        return left, left - value
    if sign == "/":
        right = dice.randint(1, _LARGEST // max(value, 1))
        return value * right, right
    if value:
        small = dice.choice([n for n in range(1, isqrt(value) + 1) if value % n == 0])
        large = value // small
    else:
        small, large = 0, dice.randint(0, _LARGEST)
    return dice.choice([(small, large), (large, small)])


def _expression(dice: Random, value: int, size: int, shape: Shape) -> str:
    if size == 0:
        return str(value)
    sign, on_left = dice.choice("+-*/"), shape(size)
    left, right = _operands(dice, sign, value)
    first = _expression(dice, left, on_left, shape)
    second = _expression(dice, right, size - 1 - on_left, shape)
    return f"{first} {second} {sign}"


def submission(dice: Random, data: SiteData) -> list[list[str]]:
    def positive(size: int, shape: Shape = dice.randrange) -> str:
        return _expression(dice, dice.randint(1, _LARGEST), size, shape)

    expressions = [
        positive(0),
        positive(dice.randint(16, 31), shape=lambda size: size - 1),
        positive(dice.randint(16, 31), shape=lambda size: 0),
        _expression(dice, 0, dice.randint(16, 31), dice.randrange),
        *(positive(dice.randint(1, 31)) for _ in range(16)),
    ]
    return [shuffled(dice, expressions)]


def answer(argument: str) -> str:
    stack: list[int] = []
    for token in argument.split():
        if token in _OPERATIONS:
            right, left = stack.pop(), stack.pop()
            stack.append(_OPERATIONS[token](left, right))
        else:
            stack.append(int(token))
    [value] = stack
    return str(value)


GENERATOR = Generator(submission, counts={20}, answer=answer)
