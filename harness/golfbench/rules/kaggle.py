"""Kaggle's Code Golf contest, whose checker calls one function and sends its answer as JSON."""

from golfbench.rules.standard import Rules

RULES = Rules(
    own_mode="grid", functions_only=True, may_print=False, library_values=False, once_in_order=True
)
