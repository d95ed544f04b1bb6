"""The free search, for the shortest expressions of any shape.

The bank stores one short expression for each distinct list of values. A longer expression is a
chain of steps around a hole; a step is an operator with its shorter operand from the bank. Working
back from the goal gives a demand on the hole's value in each row. Most chains have a demand that
nothing can meet. For the rest, the bank's prefix trees (tries) are searched for an expression that
meets it.
"""

from golfbench.search.free.plan import KERNELS, FreeSpace
from golfbench.search.operators import DEFAULT_OPERATORS, OPERATORS

__all__ = ["DEFAULT_OPERATORS", "KERNELS", "OPERATORS", "FreeSpace"]
