"""How tightly each kind of expression binds.

An operand that binds less tightly than its place needs gets brackets.
"""

import functools

# The three below zero are not allowed in most places.
YIELD, TUPLE, WALRUS, TEST, OR, AND, NOT, COMPARE, BIT_OR = range(-3, 6)
UNARY, POWER, ATOM = 11, 12, 13
_LEVELS = ("if", "or", "and", "not", "< <= > >= == != in is", "|", "^", "&", "<< >>", "+ -")
PRECEDENCE = {
    symbol: level
    for level, symbols in enumerate((*_LEVELS, "* / // % @", "~", "**"))
    for symbol in symbols.split()
}


@functools.cache
def operand_levels(symbol: str) -> tuple[int, int]:
    """How tightly the left and the right of a binary operator must bind, to need no brackets."""
    level = PRECEDENCE[symbol]
    if level == POWER:
        return ATOM, UNARY
    return level + (level == COMPARE), level + (level > AND)
