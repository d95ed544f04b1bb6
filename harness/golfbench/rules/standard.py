"""The rules of a problem that belongs to no site. A site changes only those that differ."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    own_mode: str | None = None  # the comparison mode that selects these rules
    functions_only: bool = False  # whole programs are not allowed
    may_print: bool = True  # a function may print its answer instead of returning it
    library_values: bool = True  # a Fraction or a numpy array counts as its value
    once_in_order: bool = False  # each case runs once, in order, in one process


RULES = Rules()
