"""The requests to a driver, which is the worker of a language other than Python.

A request is one or two JSON texts, each after its length in ten digits:

    ["load", file, name, room]
    ["call", function, cuts, changed, fed, take]    and then the list of inputs
    ["time", function, cuts, changed, fed, loops]   and then the list of inputs

`name` is the function that is wanted, or null. The reply to a load lists the functions that the
source could mean, each as its name, the fewest and most arguments, and the brackets of a call.
An answer may be about twice as large as `room`. The inputs are tagged as in `base/values.py`,
without tuples. An integer that a double might not hold is always tagged, and where the convention
is "bigints", every integer is `{"bigint": digits}`. With `fed`, the first argument of each input
is bytes, to be put on standard input and not passed.

Replies are those of `run/worker.py`, with two changes. A call that returns has the status "truthy"
or "falsy", since that differs between languages. An error also gives its line and column.
"""

import contextlib
import json
import re
from collections.abc import Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.values import Args

EXACT = 1 << 53  # a double holds every integer up to this
_NEEDS_TAGS = re.compile(r"\{|[0-9]{16}")
_dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def request(*parts: Any) -> bytes:
    return _framed(_dumps(parts))


def inputs(batch: Sequence[Args], bigints: bool) -> bytes:
    with contextlib.suppress(TypeError, ValueError):  # most need no tag, and this is far quicker
        if not bigints and not _NEEDS_TAGS.search(text := _dumps(batch)):
            return _framed(text)
    return _framed(_dumps(_tagged(batch, bigints)))


def _framed(text: str) -> bytes:
    return b"%010d" % len(text) + text.encode()


def _tagged(value: Any, bigints: bool) -> Any:
    if isinstance(value, list | tuple):
        return [_tagged(item, bigints) for item in value]
    if type(value) is int and bigints:
        return {"bigint": str(value)}
    if type(value) is int and abs(value) > EXACT:
        return {"int": f"{value:x}"}
    if isinstance(value, dict):
        return {"dict": _tagged(list(value.items()), bigints)}
    if isinstance(value, set | frozenset):
        return {"set": sorted((_tagged(item, bigints) for item in value), key=_dumps)}
    return values.encode(value)
