"""One run of shorten, fill, pack or search, as a front sees it."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from golfbench.live.client import OnEvent, TaskPool, in_background
from golfbench.live.messages import Event, Step, ToolReply

_GRACE = 5  # seconds for a stopped tool to judge what it has; compiling cannot be interrupted


class ToolCall:
    """It has a worker of its own, which is ended afterwards to give back all its memory."""

    def __init__(self, pool: TaskPool, background: bool = True) -> None:
        self.steps: list[Step] = []  # those that stand so far
        self.stopped = False
        self._pool, self._worker = pool, pool.new(background)

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        """`work` awaits `reply`. The worker lasts as long as it does."""
        self.task = in_background(work)
        self.task.add_done_callback(lambda _: self._pool.end(self._worker))

    async def reply(self, tool: str, problem: str, hear: OnEvent, /, **request: Any) -> ToolReply:
        def keep(event: Event) -> None:
            if event["event"] == "step":
                self.steps.append(event["step"])
            hear(event)

        reply: ToolReply = await self._worker.call(tool, problem, keep, **request)
        if reply["steps"] is not None:
            self.steps = reply["steps"]
        return reply

    def stop(self) -> None:
        if not self.stopped:
            self.stopped = True
            self._worker.interrupt()
            asyncio.get_running_loop().call_later(_GRACE, self.task.cancel)
