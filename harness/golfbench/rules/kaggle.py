"""Kaggle's Code Golf contest, whose checker imports a file, calls `p` and sends on JSON."""

from dataclasses import replace

from golfbench.rules.standard import Rules

# For `compare="grid"` with no `rules`: the contest's calls, to a file run as a script.
GRID_RULES = Rules(
    own_mode="grid",
    functions_only=True,
    may_print=False,
    library_values=False,
    once_in_order=True,
    whole_tables=True,
)

RULES = replace(
    GRID_RULES,
    name="kaggle",
    own_mode=None,
    implied={"entry_point": "p", "compare": "grid", "python": "3.11", "seconds": 120},
    imported_as="task_with_imports",
    points=lambda length: max(1, 2500 - length),
)
