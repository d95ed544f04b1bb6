"""One input with its answer."""

from typing import Any, NamedTuple

from golfbench.base.values import Args


class Case(NamedTuple):
    args: Args
    expected: Any
