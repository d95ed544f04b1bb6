"""One run of `shorten` on a buffer's text."""

import asyncio
from collections.abc import Callable

from lsprotocol.types import MessageType

from golfbench.base.errors import GolfError
from golfbench.live.client import TaskPool, in_background
from golfbench.live.faults import explained
from golfbench.live.messages import Checked, Event, Step, ToolReply
from golfbench.lsp import wording
from golfbench.lsp.editor import Editor

BRIEF = 0.5  # seconds; a search this short is one that the user waits for
_GRACE = 5  # seconds for a stopped search to judge what it has


def _trimmed(text: str) -> str:
    return text.replace("\r\n", "\n").rstrip("\n")


class Search:
    def __init__(self, editor: Editor, pool: TaskPool, text: str, checked: Checked) -> None:
        self.steps: list[Step] = []
        self._editor, self._pool, self._text, self._checked = editor, pool, text, checked
        self._texts = {_trimmed(text)}  # and every step that was found
        self.stopped = False

    def start(
        self, problem: str, budget: float, quiet: bool, on_change: Callable[[bool], None]
    ) -> None:
        """`on_change` is told whether the judge has failed a source that it had passed."""
        self._on_change, self._worker = on_change, self._pool.new(background=budget > BRIEF)
        self.task = in_background(self._run(problem, budget, quiet))

    def covers(self, text: str) -> bool:
        """Is this the text that it began with, or one of its steps? Else the user has edited it."""
        return _trimmed(text) in self._texts

    def follow(self, earlier: "Search") -> None:
        """Let the user take that search's steps too, without stopping this one."""
        self._texts |= earlier._texts

    def holds_for(self, text: str, checked: Checked) -> bool:
        then, now = ((each["digest"], each["dialect"]) for each in (self._checked, checked))
        return self.covers(text) and then == now

    def stop(self) -> None:
        if self.stopped:
            return
        self.stopped = True
        if self.steps:
            self._worker.interrupt()
            asyncio.get_running_loop().call_later(_GRACE, self.task.cancel)
        else:
            self.task.cancel()

    def _keep(self, steps: list[Step]) -> None:
        self.steps = steps
        self._texts.update(_trimmed(step["after"]) for step in steps)

    async def _run(self, problem: str, budget: float, quiet: bool) -> None:
        def hear(event: Event) -> None:
            self._editor.hear(event)
            if event["event"] == "step":
                self._keep([*self.steps, step := event["step"]])
                report(wording.amount(wording.step_length(step), step["unit"]))
                self._on_change(False)

        request = {"text": self._text, "dialect": self._checked["dialect"], "budget": budget}
        try:
            async with self._editor.working("Looking for shorter code", self.stop) as report:
                reply: ToolReply = await self._worker.call("shorten", problem, hear, **request)
        except (GolfError, OSError) as error:
            self.steps = []  # the text itself may have failed the deep check
            self._editor.show(explained(error), MessageType.Error)
            self._on_change(True)
        else:
            told = {step["after"] for step in self.steps}
            self._keep(self.steps if reply["steps"] is None else reply["steps"])
            taken_back = bool(told - {step["after"] for step in self.steps})
            self._on_change(taken_back)
            if reply["summary"] and (taken_back or not quiet):
                self._editor.show(wording.findings(reply, self._text))
        finally:
            self._pool.end(self._worker)  # which gives back all its memory
