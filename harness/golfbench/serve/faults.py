"""Any exception, as one message for a page."""

import os
import traceback

from golfbench.base.errors import GolfError
from golfbench.base.text import visible


def explained(error: Exception) -> str:
    if isinstance(error, GolfError):
        return visible(str(error))
    if isinstance(error, OSError):
        return visible(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    if isinstance(error, MemoryError):
        return "out of memory; free some, or raise `ulimit -v`"
    if os.environ.get("GOLF_DEBUG"):
        traceback.print_exception(error)
    return visible(f"internal error: {error!r}. GOLF_DEBUG=1 shows the traceback.")
