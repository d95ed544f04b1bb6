"""A packed entry is shown by the source inside it, in the leaderboard as in the report."""

import functools

from golfbench.base.errors import InputError
from golfbench.store.workspace import Entry


@functools.lru_cache(1000)
def inside(source: bytes, entry: Entry) -> bytes | None:
    """None unless it is packed."""
    if not entry.python or not (b"exec" in source or b"eval" in source):  # parsing is slow
        return None
    from golfbench.workflow.unpacking import unpack

    try:
        return unpack(source)
    except InputError:
        return None
