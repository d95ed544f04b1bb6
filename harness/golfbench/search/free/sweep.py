"""One step of a chain on many 32-bit values at once, in loops that become vector instructions."""

import numpy as np

from golfbench.search.free import grammar as g
from golfbench.search.free.arithmetic import Array, apply, inlined, kernel

NARROW = (1 << 31) - 1
LOST = -NARROW - 1  # raises, or is too large


@inlined
def _each(code: int, values: Array, known: int, on_right: bool) -> None:
    """Inlined where `code` is a constant, so that only one branch is left in the loop."""
    for at in range(len(values)):
        a, b = (np.int32(known), values[at]) if on_right else (values[at], np.int32(known))
        x, y = np.float64(a), np.float64(b)
        fine = (a != LOST) & (b != LOST)
        if code == g.MOD or code == g.DIV:
            # Doubles have bits to spare, so rounding cannot carry a quotient to the next integer.
            result = np.floor(x / y)
            result = x - result * y if code == g.MOD else result
        elif code == g.ADD:
            result = x + y
        elif code == g.SUB:
            result = x - y
        elif code == g.MUL:
            result = x * y
        elif code == g.SHL:
            result = -x * np.float64(np.int32(-1 << min(max(b, 0), 31)))
            fine &= b >= 0
        elif code == g.SHR:
            result = np.float64(np.int32(a >> min(max(b, 0), 31)))
            fine &= b >= 0
        elif code == g.POW:
            count, result = min(b, 32 + (b & 1)), np.float64(1)
            for bit in range(6):
                result *= x if count >> bit & 1 else 1.0
                x *= x
            fine &= b >= 0
        elif code == g.XOR:
            result = np.float64(np.int32(a ^ b))
        elif code == g.BIT_AND:
            result = np.float64(np.int32(a & b))
        elif code == g.BIT_OR:
            result = np.float64(np.int32(a | b))
        else:
            result = np.float64(x < y if code == g.LT else x <= y)
        values[at] = np.int32(result if fine & (abs(result) <= NARROW) else np.float64(LOST))


@kernel
def sweep(code: int, values: Array, known: int, on_right: bool) -> None:
    narrow = max(known, LOST)
    if code == g.MOD:
        _each(g.MOD, values, narrow, on_right)
    elif code == g.DIV:
        _each(g.DIV, values, narrow, on_right)
    elif code == g.ADD:
        _each(g.ADD, values, narrow, on_right)
    elif code in (g.SUB, g.NEG, g.INVERT):
        _each(g.SUB, values, -1 if code == g.INVERT else narrow, on_right)
    elif code == g.MUL:
        _each(g.MUL, values, narrow, on_right)
    elif code == g.SHL:
        _each(g.SHL, values, narrow, on_right)
    elif code == g.SHR:
        _each(g.SHR, values, narrow, on_right)
    elif code == g.POW:
        _each(g.POW, values, narrow, on_right)
    elif code == g.XOR:
        _each(g.XOR, values, narrow, on_right)
    elif code == g.BIT_AND:
        _each(g.BIT_AND, values, narrow, on_right)
    elif code == g.BIT_OR:
        _each(g.BIT_OR, values, narrow, on_right)
    elif code in (g.LT, g.GT):
        _each(g.LT, values, narrow, on_right == (code == g.LT))
    elif code in (g.LE, g.GE):
        _each(g.LE, values, narrow, on_right == (code == g.LE))
    elif code != g.BRACKETS:
        for at in range(len(values)):
            value = -g.LIMIT - 1 if values[at] == LOST else int(values[at])
            value = apply(code, known, value) if on_right else apply(code, value, known)
            values[at] = value if abs(value) <= NARROW else LOST
