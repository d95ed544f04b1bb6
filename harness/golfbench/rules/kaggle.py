"""Kaggle's Code Golf contest. Its checker imports a file, calls `p`, and compares through JSON."""

from dataclasses import replace

from golfbench.rules.standard import Rules

# For `compare="grid"` with no `rules`: called as in the contest, but the file is run as a script.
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
    implied={
        "entry_point": "p",
        "compare": "grid",
        "python": "3.11",
        "seconds": 120,
        "languages": ["Python"],
    },
    imported_as="task_with_imports",
    points=lambda length: max(1, 2500 - length),
)
