"""One run of `shorten` on a buffer's text."""

from collections.abc import Callable

from lsprotocol.types import MessageType

from golfbench.base.errors import GolfError
from golfbench.live.client import TaskPool
from golfbench.live.faults import explained
from golfbench.live.messages import Checked, Event
from golfbench.live.toolcalls import ToolCall
from golfbench.lsp import wording
from golfbench.lsp.editor import Editor

BRIEF = 0.5  # seconds; a search this short is one that the user waits for


def _trimmed(text: str) -> str:
    return text.replace("\r\n", "\n").rstrip("\n")


class Search(ToolCall):
    def __init__(
        self, editor: Editor, pool: TaskPool, text: str, checked: Checked, budget: float
    ) -> None:
        super().__init__(pool, background=budget > BRIEF)
        self._editor, self._text, self._checked, self._budget = editor, text, checked, budget
        self._texts = {_trimmed(text)}  # and every step that was found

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
        super().stop()
        if not self.steps:
            self.task.cancel()

    async def run(self, problem: str, quiet: bool, on_change: Callable[[bool], None]) -> None:
        """`on_change` is told whether the judge has failed a source that it had passed."""
        told = set[str]()

        def hear(event: Event) -> None:
            self._editor.hear(event)
            if event["event"] == "step":
                told.add((step := event["step"])["after"])
                self._texts.add(_trimmed(step["after"]))
                report(wording.amount(wording.step_length(step), step["unit"]))
                on_change(False)

        request = {"text": self._text, "dialect": self._checked["dialect"], "budget": self._budget}
        try:
            async with self._editor.working("Looking for shorter code", self.stop) as report:
                reply = await self.reply("shorten", problem, hear, **request)
        except (GolfError, OSError) as error:
            self.steps = []  # the text itself may have failed the deep check
            self._editor.show(explained(error), MessageType.Error)
            on_change(True)
        else:
            self._texts.update(_trimmed(step["after"]) for step in self.steps)
            taken_back = bool(told - {step["after"] for step in self.steps})
            on_change(taken_back)
            if reply["summary"] and (taken_back or not quiet):
                self._editor.show(wording.findings(reply, self._text))
