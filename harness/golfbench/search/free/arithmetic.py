"""Python's integer operators on machine words."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from golfbench.search import operators as op
from golfbench.search.expression import MAX_BITS
from golfbench.search.free.grammar import BITS, LIMIT
from golfbench.search.free.plan import KERNELS

F = TypeVar("F", bound=Callable[..., Any])

RAISES = -LIMIT - 1  # the expression raises; `and` and `or` may still skip it
WIDE = -LIMIT - 2  # too large, or a float: not searched
# Below WIDE are the large powers: `sign * base**exponent + offset`, packed into one word. Only
# `%` can use one, and only a unary operator can change one. The rest make it WIDE.
_HALF = 1 << 31


def kernel(function: F, **options: Any) -> F:
    """Compiled without reference counts, which would cost more than the work in inner loops."""
    options = {"nogil": True, "error_model": "numpy", "_nrt": False, **options}
    return cast(F, KERNELS.jit(function, **options))


def inlined(function: F) -> F:
    return kernel(function, forceinline=True, no_cfunc_wrapper=True)


@inlined
def times(a: int, b: int) -> int:
    """The product, clamped to one beyond the limit on either side."""
    rough = np.float64(a) * np.float64(b)
    if abs(rough) > 1.5 * LIMIT:
        return LIMIT + 1 if rough > 0 else -LIMIT - 1
    return max(-LIMIT - 1, min(LIMIT + 1, a * b))


@inlined
def _packed(base: int, exponent: int, negative: int, offset: int) -> int:
    return WIDE - 1 - ((base + _HALF) << 26 | exponent << 9 | negative << 8 | offset + 128)


@kernel
def on_large(code: int, large: int, modulus: int) -> int:
    """Apply an operator to a large power, which for `%` is the left operand."""
    word = WIDE - 1 - large
    base, exponent = (word >> 26) - _HALF, word >> 9 & 0x1FFFF
    negative, offset = word >> 8 & 1, (word & 255) - 128
    if code == op.NEG or code == op.INVERT:
        return _packed(base, exponent, 1 - negative, -offset - (code == op.INVERT))
    if code != op.MOD or not 0 < abs(modulus) < _HALF:
        return RAISES if code == op.MOD and modulus in (0, RAISES) else WIDE
    # Products are reduced by a rounded quotient, which is quicker than dividing, and near enough.
    value, inverse = 1 - 2 * negative, 1 / modulus
    while exponent:
        value *= base if exponent & 1 else 1
        value -= int(value * inverse) * modulus
        base, exponent = base * base, exponent >> 1
        base -= int(base * inverse) * modulus
    return (value + offset) % modulus


@kernel
def power(base: int, exponent: int) -> int:
    if abs(base) < 2:
        return 1 if exponent == 0 else base if exponent & 1 else abs(base)
    bits = np.log2(np.float64(abs(base)))
    if bits * exponent < BITS + 0.5:  # so it fits in a word
        value = 1
        for _ in range(exponent):
            value *= base
        if abs(value) <= LIMIT:
            return value
    fits = abs(base) < _HALF and np.ceil(bits) * exponent <= MAX_BITS
    return _packed(base, exponent, 0, 0) if fits else WIDE


@inlined
def apply(code: int, a: int, b: int) -> int:
    """Apply the operator with this code. Unary operators and brackets use only `b`."""
    if a < -LIMIT:
        return on_large(code, a, b) if a < WIDE else a
    if code == op.OR:
        return a if a else b
    if code == op.AND:
        return b if a else a
    if b < -LIMIT:
        return on_large(code, b, WIDE) if b < WIDE else b
    if code == op.MOD:
        return a % b if b else RAISES
    if code == op.DIV:
        return a // b if b else RAISES
    if code == op.SHR:
        return a >> min(b, 63) if b >= 0 else RAISES
    if code == op.ADD:
        value = a + b
    elif code == op.SUB:
        value = a - b
    elif code == op.MUL:
        value = times(a, b)
    elif code == op.XOR:
        value = a ^ b
    elif code == op.BIT_AND:
        value = a & b
    elif code == op.BIT_OR:
        value = a | b
    elif code == op.SHL:
        if b < 0:
            return RAISES
        value = times(a, 1 << min(b, BITS))
    elif code == op.POW:
        if b < 0:
            return WIDE if a else RAISES
        return power(a, b)
    elif code == op.NEG:
        value = -b
    elif code == op.INVERT:
        value = ~b
    elif code == op.LT:
        value = int(a < b)
    elif code == op.LE:
        value = int(a <= b)
    elif code == op.GT:
        value = int(a > b)
    elif code == op.GE:
        value = int(a >= b)
    elif code == op.EQ:
        value = int(a == b)
    elif code == op.NE:
        value = int(a != b)
    else:
        value = b
    return value if -LIMIT <= value <= LIMIT else WIDE
