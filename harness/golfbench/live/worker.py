"""A worker process of the live judge: a line of JSON in, then events and one reply out.

The line `null` interrupts the task. It has no second thread, so that the judge may fork.
"""

import contextlib
import gc
import json
import os
import select
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from golfbench import api
from golfbench.api.calls import verb
from golfbench.base.text import visible
from golfbench.live import cases, checking, entries, places, problems, running, tools
from golfbench.live.faults import explained
from golfbench.live.messages import Data, Event
from golfbench.live.session import Session
from golfbench.run.cancellation import ticking
from golfbench.run.parallel import die_with
from golfbench.store.workspace import Workspace

# Each takes the `Session`, and then a request's arguments, which `verb` checks.
_LISTED: tuple[Callable[..., Any], ...] = (
    *(checking.check, running.run, cases.list_cases, cases.try_cases, cases.edit_case),
    *(entries.submit, entries.publish, entries.export, entries.history, entries.ranking),
    *(problems.question, problems.rules, problems.digests, problems.edit),
    *(problems.new, problems.preview, places.place),
    *(tools.shorten, tools.pack, tools.unpack, tools.fill, tools.search, tools.fit_in),
)
TASKS = {task.__name__: verb(task) for task in _LISTED}
_SLOW, _HUNG = 3, 60  # seconds that a problem's own code runs without a break
_DELIVERY = 0.025  # seconds for a verdict to reach the screen, before interpreters start beside it


class _FrontPipes(threading.Event):
    """The pipes to the front. As an `Event`, it is set when a message is waiting."""

    def __init__(self) -> None:
        super().__init__()
        self._in, self._out = os.dup(0), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)  # for whatever a problem prints
        self._unread, self._pid = bytearray(), os.getpid()

    def is_set(self) -> bool:
        return os.getpid() == self._pid and self.wait(0)  # and not in a fork

    def wait(self, timeout: float | None = None) -> bool:
        return bool(self._unread or select.select([self._in], [], [], timeout)[0])

    def requests(self) -> Iterator[Data]:
        while chunk := os.read(self._in, 1 << 20):
            self._unread += chunk
            while b"\n" in chunk and b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                if request := json.loads(line):
                    yield request

    def send(self, message: Data | Event) -> None:
        self._out.write(json.dumps(message).encode() + b"\n")
        self._out.flush()


@contextlib.contextmanager
def watching_problem_code(
    solutions: Path, tell: Callable[[Event], None], slow: float = _SLOW, hung: float = _HUNG
) -> Iterator[None]:
    """Report where a problem's own code is when it is slow, and stop it if it hangs."""
    last_tick = time.monotonic()

    def note_tick() -> None:
        nonlocal last_tick
        last_tick = time.monotonic()

    def look(_: int, frame: FrameType | None) -> None:
        seconds = time.monotonic() - last_tick
        for each, line in traceback.walk_stack(frame) if seconds > slow else ():
            if (file := Path(each.f_code.co_filename)).is_relative_to(solutions):
                text = f"{file}: line {line}: it has run for {seconds:.0f} s without returning"
                if seconds > hung:
                    raise api.JudgeError(f"{text}, and was stopped")
                return tell({"event": "slow", "text": visible(text)})
        return None

    before = signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, slow / 3, slow / 3)
    try:
        with ticking(note_tick):
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _answer(live: Session, line: _FrontPipes, task: str, problem: str, arguments: Data) -> Data:
    live.problem = problem
    try:
        with api.monitor(live.forward, line), watching_problem_code(live.home.solutions, line.send):
            return {"reply": TASKS[task](live, **arguments)}
    except KeyboardInterrupt:
        return {"error": "cancelled", "status": api.Cancelled.status}
    except Exception as error:
        return {"error": explained(error), "status": getattr(error, "status", None)}


def main() -> None:
    root, against, front, niceness = sys.argv[1:]
    die_with(int(front))
    os.nice(int(niceness))
    line = _FrontPipes()
    gc.freeze()
    gc.set_threshold(20_000)
    live = Session(Workspace(Path(root)), against, line.send)
    for request in line.requests():
        line.send(_answer(live, line, **request))
        if not line.wait(_DELIVERY):
            with contextlib.suppress(api.GolfError):  # the next check will say what is wrong
                live.spares.restock()
    os._exit(0)  # a search's threads would hold up the usual exit


if __name__ == "__main__":
    main()
