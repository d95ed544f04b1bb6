"""One input with its answer."""

import marshal
from typing import Any, NamedTuple

from golfbench.base.values import Args


class Case(NamedTuple):
    args: Args
    expected: Any


def key(args: Args) -> bytes:
    """A hashable stand-in for arguments, which tells 1 from True and lists from tuples."""
    return marshal.dumps(args, 2)
