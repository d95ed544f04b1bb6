"""Kattis, which compares a program's output token by token and wants an exit status of 0."""

from golfbench.rules.standard import Rules

RULES = Rules(
    name="kattis",
    # The limits are those that the package format calls typical. A package may give its own.
    implied={
        "io": "stdin",
        "compare": "tokens",
        "allow_crash": False,
        "memory": 2048,
        "output": 8 << 20,
    },
    layout="file",
    joint_output=True,
    longest_source=128 << 10,
)
