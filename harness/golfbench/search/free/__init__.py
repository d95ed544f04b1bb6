"""The shortest expressions of any shape.

A bank holds every short expression that has values of its own. A longer one is a chain of
steps, each an operator with its shorter operand from the bank, around a hole. The goal is
pushed down the chain, which rules out most chains, and the bank is asked what fills the hole.
"""

from golfbench.search.free.plan import FreeSpace
from golfbench.search.operators import DEFAULT_OPERATORS, OPERATORS

__all__ = ["DEFAULT_OPERATORS", "OPERATORS", "FreeSpace"]
