"""A problem's runs of shorten, fill, pack and search. Each outlasts the page that started it."""

import functools
import time
from collections.abc import Callable, Iterable

from golfbench.base.text import visible
from golfbench.live import encoding
from golfbench.live.client import TaskPool
from golfbench.live.faults import explained
from golfbench.live.messages import Data, Event
from golfbench.live.toolcalls import ToolCall
from golfbench.serve import views
from golfbench.serve.drafts import Found, FoundStep
from golfbench.serve.wording import for_page


class ToolRun(ToolCall):
    def __init__(
        self,
        pool: TaskPool,
        problem: str,
        tool: str,
        request: Data,
        on_change: Callable[[bool], None],
    ) -> None:
        """`on_change` is told whether the steps have changed too."""
        super().__init__(pool)
        self.found = Found(
            str(time.time_ns()), tool, request["dialect"], time.strftime("%F %T"), []
        )
        self._request, self._on_change = request, on_change
        self._state, self._status, self._notes = "running", "", list[str]()
        self._start = time.monotonic()
        self.start(self._run(problem))

    @property
    def running(self) -> bool:
        return self._state in ("running", "stopping")

    def shown(self) -> Data:
        return {
            "tool": self.found.tool,
            "state": self._state,
            "status": for_page("\n".join([self._status, *self._notes]).strip()),
            "budget": self._request["budget"],
            "seconds": time.monotonic() - self._start,
        }

    def stop(self) -> None:
        if self._state == "running":
            self._state = "stopping"
            super().stop()
            self._on_change(False)

    async def _run(self, problem: str) -> None:
        state, status = "done", "Stopped."
        try:
            reply = await self.reply(self.found.tool, problem, self._hear, **self._request)
            self.found.steps = [FoundStep(**step) for step in self.steps]
            summary = visible("\n".join(reply["summary"]))
            status = f"Stopped. {summary}" if self._state == "stopping" else summary
        except Exception as error:
            if self._state != "stopping":
                kept = "\nWhat it had found can still be taken." * bool(self.found.steps)
                state, status = "failed", explained(error) + kept
        finally:
            self._state, self._status = state, status.strip()
            self._on_change(True)

    def _hear(self, event: Event) -> None:
        if event["event"] == "step":
            self.found.steps.append(FoundStep(**event["step"]))
        elif event["event"] == "note":
            self._notes.append(event["text"])
        else:
            self._status = str(event.get("text"))
        self._on_change(event["event"] == "step")


def listed(runs: Iterable[Found]) -> str:
    """The steps of these runs as list items. The newest, and so the shortest, is on top."""
    return "".join(
        views.part("found", run, step, not place, _drawn(run.tool, step))
        for run in sorted(runs, key=lambda run: run.run, reverse=True)
        for place, step in enumerate(reversed({each.after: each for each in run.steps}.values()))
    )


@functools.lru_cache(1000)  # a diff may be slow
def _drawn(tool: str, step: FoundStep) -> str:
    if tool == "search":
        return views.part("hit", step.after)
    before, after, plain = map(encoding.to_bytes, (step.before, step.after, step.plain))
    lengths = (encoding.lengths(each)[step.unit] for each in (before, after))
    return views.part("step", step, before, after, plain, *lengths, tool == "fill")
