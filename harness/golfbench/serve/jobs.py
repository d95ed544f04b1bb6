"""One run of shorten, fill, pack or search. It outlasts the page that started it."""

import asyncio
import time
from collections.abc import Callable

from golfbench.base.errors import GolfError
from golfbench.serve.faults import explained
from golfbench.serve.pool import Pool
from golfbench.serve.tabs import Data, in_background

_GRACE = 5  # seconds for a stopped tool to judge what it has; compiling cannot be interrupted


class Job:
    def __init__(
        self, pool: Pool, problem: str, tool: str, request: Data, on_change: Callable[[bool], None]
    ) -> None:
        """`on_change` is told whether the steps have changed too."""
        self.steps: list[Data] = []
        self._tool, self._request, self._on_change = tool, request, on_change
        self._state, self._status, self._notes = "running", "", list[str]()
        self._start = time.monotonic()
        self._pool, self._worker = pool, pool.new(background=True)
        self._task = in_background(self._run(problem))

    @property
    def running(self) -> bool:
        return self._state in ("running", "stopping")

    def shown(self) -> Data:
        return {
            "id": self._start,
            "tool": self._tool,
            "state": self._state,
            "status": "\n".join([self._status, *self._notes]).strip(),
            "python": self._request["python"],
            "budget": self._request["budget"],
            "seconds": time.monotonic() - self._start,
        }

    def stop(self) -> None:
        if self._state == "running":
            self._state = "stopping"
            self._worker.interrupt()
            asyncio.get_running_loop().call_later(_GRACE, self._task.cancel)
            self._on_change(False)

    async def _run(self, problem: str) -> None:
        state, status = "done", "Stopped."
        try:
            call = self._worker.call(self._tool, self._hear, problem=problem, request=self._request)
            reply = await call
            self.steps = reply.get("steps", self.steps)  # the deep check may take some back
            status = "Stopped. " * (self._state == "stopping") + reply["summary"]
        except GolfError as error:
            if self._state != "stopping":
                state, status = "failed", explained(error)
        finally:
            self._pool.end(self._worker)  # which gives back all its memory
            self._state, self._status = state, status.strip()
            self._on_change(True)

    def _hear(self, event: Data) -> None:
        if (kind := event.pop("event")) == "step":
            self.steps.append(event)
        elif kind == "note":
            self._notes.append(event["text"])
        else:
            self._status = event["text"]
        self._on_change(kind == "step")
