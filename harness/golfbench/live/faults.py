"""Any exception, as one message for a front."""

import os
import traceback

from golfbench.base.errors import GolfError, described
from golfbench.base.text import visible


def explained(error: Exception) -> str:
    if os.environ.get("GOLF_DEBUG") and not isinstance(error, GolfError | OSError | MemoryError):
        traceback.print_exception(error)
    return visible(described(error))
