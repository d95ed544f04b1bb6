"""anarchy golf, which feeds a program its input as written and ignores how the program ends."""

from golfbench.rules.standard import Rules

RULES = Rules(
    name="anarchy",
    implied={"io": "stdin", "compare": "rstrip", "allow_crash": True, "seconds": 3},
    adds_newline=False,
    pipes=True,
    wall_time=True,
    sharing_cases=3,
    longest_source=20_000,
)
