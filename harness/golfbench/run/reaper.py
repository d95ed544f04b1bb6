"""End our entries if we are killed, on systems that have no parent-death signal.

A helper process reads the ids of running entries from a pipe. The pipe closes when we end,
however we end, and the helper then kills the process groups that are left.
"""

import functools
import os
import sys

_HELPER = """\
import os, sys
running = set()
for pid in map(int, sys.stdin):
    running.add(pid) if pid > 0 else running.discard(-pid)
for pid in running:
    try:
        os.killpg(pid, 9)
    except OSError:
        pass
"""


class Reaper:
    def __init__(self) -> None:
        import subprocess

        theirs, self._pipe = os.pipe()
        try:
            # In a session of its own, so that a signal to our process group leaves it alive.
            self._helper = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _HELPER],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        finally:
            os.close(theirs)

    def enrol(self) -> None:
        """Called by the child. It holds the pipe open until then, so it cannot be missed."""
        os.write(self._pipe, b"%d\n" % os.getpid())

    def release(self, pid: int) -> None:
        if self._helper.poll() is None:
            os.write(self._pipe, b"%d\n" % -pid)


@functools.cache
def reaper_of(pid: int) -> Reaper:
    """One for each process that starts entries. A fork must not share its parent's."""
    return Reaper()
