"""Which lines of a file a call runs. Runs on Python 2.7 and 3, confined or not."""

import dis
import sys

KNOWN = {}  # the lines of each function's body, by its code


def traced(work, filename):
    """The lines that `work` runs, and all those of the functions that it enters."""
    ran, entered = set(), set()

    def step(frame, event, _):
        ran.add(frame.f_lineno)
        return step

    def enter(frame, event, _):
        code = frame.f_code
        if code.co_filename != filename:
            return None
        if code not in KNOWN:
            KNOWN[code] = {line for _, line in dis.findlinestarts(code) if line}
        entered.update(KNOWN[code])
        return step(frame, event, None)

    sys.settrace(enter)
    try:
        work()
    finally:
        sys.settrace(None)
    return sorted(ran), sorted(entered)
