"""What a new child does between the fork and the start of the entry's interpreter."""

import contextlib
import fcntl
import os
import signal
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, NoReturn

from golfbench.run import confine
from golfbench.run.descriptors import close_between

_HIGH = 200  # above every descriptor that the child is given


class Launch(NamedTuple):
    command: list[bytes]
    folder: Path
    environment: dict[str, str]
    readable: list[Path]
    limits: confine.Limits

    def run(self, given: Mapping[int, int], report: int, tether: Callable[[], None]) -> NoReturn:
        """Become the entry, or else write the cause to `report` and end.

        `given` maps each of the entry's descriptors to ours. `tether` ties its life to the judge's.
        """
        try:
            os.setsid()
            _keep_priority()
            tether()
            os.chdir(self.folder)
            report = fcntl.fcntl(report, fcntl.F_DUPFD_CLOEXEC, _HIGH)
            moved = {to: fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, _HIGH) for to, fd in given.items()}
            close_between(3, _HIGH)
            for to, descriptor in moved.items():
                os.dup2(descriptor, to)
            close_between(_HIGH, report)
            close_between(report + 1)
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
            confine.become(self.command, self.environment, self.readable, self.limits)
        except BaseException as error:
            os.write(report, repr(error).encode())
        finally:
            os._exit(127)


def _keep_priority() -> None:
    """Linux shares the processor equally among sessions, so a new one forgets that it was nice."""
    if (niceness := os.nice(0)) > 0:
        with contextlib.suppress(OSError):
            Path("/proc/self/autogroup").write_bytes(b"%d" % niceness)
