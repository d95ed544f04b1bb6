"""What the compiled functions share.

Counts, prices and code lengths are arrays with an item for each literal or copy length, then for
each distance, then for each symbol of the table. `rows` is room to work in; row 0 has the counts.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from golfbench.tools.pack import block
from golfbench.tools.pack.compiled import LARGEST

Array = NDArray[Any]  # of 32-bit integers
Rows = Annotated[Array, "in two dimensions"]
Shorts = Annotated[Array, "of 16-bit integers"]
_Function = TypeVar("_Function", bound=Callable[..., Any])

DISTANCES, TABLE, SIZE = 286, 316, 335  # where those parts of an array start, and its size
BIT = 4  # the price of one
LONGEST_CODE = 11
NEVER = 1 << 20  # bits
COPY_SYMBOL, COPY_VALUE, COPY_EXTRA = np.array(block.LENGTHS, np.int32).T.copy()
FAR_SYMBOL, FAR_VALUE, FAR_EXTRA = np.array(block.DISTANCES[: LARGEST + 1], np.int32).T.copy()
TABLE_ORDER, TABLE_EXTRA = np.array(block.TABLE_ORDER), np.array(block.TABLE_EXTRA)
unsigned = np.uint64  # an index that cannot be negative lets a loop be vectorised

_TYPES = {int: numba.int64, float: numba.float64, bytes: numba.typeof(b"")}
_TYPES |= {Array: numba.int32[::1], Rows: numba.int32[:, ::1], Shorts: numba.int16[::1]}
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def kernel(function: _Function) -> _Function:
    """Compiled at once, for its annotations. It counts no references, so it cannot allocate."""
    kinds = [kind for name, kind in function.__annotations__.items() if name != "return"]
    signature = tuple(_TYPES[kind] for kind in kinds)
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    options["no_cpython_wrapper"] = function.__name__ not in ("build", "escapes")
    # numba's cache goes by the name and file of a kernel, and misses a change to one it calls.
    function.__qualname__ += f"_{_SOURCES:x}"
    try:
        return cast(_Function, numba.njit(signature, cache=True, **options)(function))
    except RuntimeError:  # no folder to keep it in
        return cast(_Function, numba.njit(signature, **options)(function))
