"""A screen for each core. Each is a process of its own, and a thread here waits for it."""

import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

from golfbench.base import settings
from golfbench.run.cancellation import OutOfTime, tick, ticking
from golfbench.screen.screen import Screen

Member = TypeVar("Member", bound=Screen)
ALONE = 1.0  # seconds in which one screen does all the work: a short search needs no more
_WAIT = 0.05


class Crew(contextlib.ExitStack, Generic[Member]):
    """Only one thread may use it. Members are made as they are needed."""

    def __init__(self, make: Callable[[], Member]) -> None:
        super().__init__()
        self._make, self._cores, self._start = make, settings.jobs(), time.monotonic()
        self.members = [make()]
        self.busy: dict[Future[Any], Member] = {}
        self._threads = ThreadPoolExecutor(self._cores, "fill")
        self._closing = threading.Event()
        self.callback(self._dismiss)

    def _dismiss(self) -> None:
        self._closing.set()
        wait(self.busy)
        for member in self.members:
            member.close()
        self._threads.shutdown()

    def _check(self) -> None:
        if self._closing.is_set():
            raise OutOfTime

    @property
    def free(self) -> int:
        """How many more tasks may be started."""
        return (1 if time.monotonic() < self._start + ALONE else self._cores) - len(self.busy)

    def idle(self) -> Member:
        if len(self.busy) == len(self.members):
            self.members.append(self._make())
        return next(each for each in self.members if each not in self.busy.values())

    def start(self, member: Member, task: Callable[..., Any], *args: Any) -> Future[Any]:
        def run() -> Any:
            with ticking(self._check):
                return task(*args)

        self.busy[future := self._threads.submit(run)] = member
        return future

    def finished(self) -> tuple[Member, Future[Any]] | None:
        """A task that has ended, if one does within a moment. Its member is idle again."""
        tick()
        for future in wait(self.busy, _WAIT, FIRST_COMPLETED).done:
            return self.busy.pop(future), future
        return None

    def settle(self) -> None:
        """Wait until every member is idle."""
        while self.busy:
            self.finished()
