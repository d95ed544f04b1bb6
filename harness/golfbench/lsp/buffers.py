"""One open file: its text, its verdict, and the shorter sources that were found for it."""

import asyncio
import contextlib
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import DiagnosticSeverity as Severity

from golfbench.base.errors import GolfError
from golfbench.live.client import in_background
from golfbench.live.faults import explained
from golfbench.live.messages import Checked, Event, Judged, Place, Step
from golfbench.lsp import wording
from golfbench.lsp.editor import Editor
from golfbench.lsp.homes import Home
from golfbench.lsp.searches import Search
from golfbench.lsp.text import as_held, span

_STALE = 0.2  # seconds that an old verdict may stand; without them, each key would make it blink
_FOR_RANKING = 1  # seconds that a pass waits for the best length


class Buffer:
    def __init__(
        self, editor: Editor, item: types.TextDocumentItem, home: Home, path: Path
    ) -> None:
        """`path` is relative to the workspace."""
        self.uri, self.text, self.version = item.uri, item.text, item.version
        self.editor, self.home, self.path = editor, home, path
        self.place = Place(problem="", name="", dialect="", hint="")
        self.passed: Checked | None = None  # the verdict on `text`, if it is in and is a pass
        self.searches: list[Search] = []
        self._shown: types.PublishDiagnosticsParams | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._is_open = True
        self.judging = in_background(self._judge(False))

    def edit(self, text: str, version: int) -> None:
        self.text, self.version = text, version
        for search in self.searches:
            if not search.covers(text):
                search.stop()
        self.judge_again(edited=True)

    def close(self) -> None:
        self._publish()
        self._is_open, self.passed = False, None
        self.judging.cancel()
        for search in self.searches:
            search.task.cancel()

    def judge_again(self, edited: bool = False) -> None:
        self.passed = None
        self.judging.cancel()
        self.judging = in_background(self._judge(edited))
        if self._shown and self.place["problem"] and not self._expiry:
            loop = asyncio.get_running_loop()
            self._expiry = loop.call_later(_STALE, self._publish, "judging...", Severity.Hint)

    async def _judge(self, edited: bool) -> None:
        pool = self.home.pool
        await self.home.started.wait()
        try:
            async with contextlib.nullcontext() if edited else self.home.turns:
                self.place = await pool.call("place", "", None, path=str(self.path))
                problem, dialect = self.place["problem"], self.place["dialect"]
                if not problem or not self.text.strip():
                    return self._publish(self.place["hint"], Severity.Hint)
                draft = {"text": self.text, "dialect": dialect, "filename": self.path.name}
                checked: Checked = await pool.call("check", problem, self._hear, tidy=True, **draft)
                if checked["verdict"] != "pass":
                    self._doubt_searches()
                    return self._fail(checked)
                if problem not in self.home.rankings:
                    await asyncio.wait([self.home.rank(problem)], timeout=_FOR_RANKING)
        except (GolfError, OSError) as error:
            return self._publish(f"not judged: {explained(error)}", Severity.Error)
        self.passed = checked
        if (ranking := self.home.rankings.get(problem)) and not ranking.done():
            ranking.remove_done_callback(self._show_pass)
            ranking.add_done_callback(self._show_pass)
        return self._show_pass()

    def _hear(self, event: Event) -> None:
        self.editor.hear(event)
        if event["event"] == "failing":
            self._fail(event["judged"])
        elif event["event"] == "slow":
            self._publish(f"not judged yet: {event['text']}", Severity.Warning)

    def _fail(self, judged: Judged) -> None:
        line, column = (judged["line"] or 1) - 1, (judged["column"] or 1) - 1
        self._publish(wording.failure(judged, self.place["problem"]), Severity.Error, line, column)

    def _show_pass(self, _: object = None) -> None:
        if self.passed:
            standing = self.home.standing(self.place["problem"])
            self._publish(wording.success(self.passed, standing, self.steps()))

    def _publish(
        self,
        message: str = "",
        severity: Severity = Severity.Information,
        line: int = 0,
        column: int = 0,
    ) -> None:
        """An error is underlined to the end of its line, and anything else for one character."""
        if self._expiry:
            self._expiry.cancel()
            self._expiry = None
        end = None if severity == Severity.Error else 1
        where = span(self.text, self.editor.units, line, column, end)
        found = [types.Diagnostic(where, message, severity, source="golf")] if message else []
        shown = types.PublishDiagnosticsParams(self.uri, found, self.version)
        if self._is_open and shown != self._shown:
            self._shown = shown
            self.editor.text_document_publish_diagnostics(shown)

    def current_searches(self) -> list[Search]:
        """Those whose steps may replace the text."""
        passed = self.passed
        kept = (each for each in self.searches if each.steps or not each.task.cancelled())
        return [each for each in kept if passed and each.holds_for(self.text, passed)]

    def steps(self) -> list[Step]:
        """Those that the buffer can hold and that are shorter than it, the shortest first."""
        ours = wording.length(self.passed) if self.passed else 0
        found = {step["after"]: step for each in self.current_searches() for step in each.steps}
        shorter = (step for step in found.values() if wording.step_length(step) < ours)
        held = (step for step in shorter if as_held(step["after"], self.text))
        return sorted(held, key=wording.step_length)

    def search(self, checked: Checked, budget: float, quiet: bool) -> Search:
        """Start a search in place of any that is running. What that one found is kept."""
        for each in self.searches:
            each.stop()
        search = Search(self.editor, self.home.pool, self.text, checked, budget)
        for each in self.current_searches():
            search.follow(each)
        self.searches.append(search)
        search.start(search.run(self.place["problem"], quiet, self._found))
        return search

    def _doubt_searches(self) -> None:
        """The text fails. If a search took it to pass, none of that search's steps is offered."""
        for search in [each for each in self.searches if each.covers(self.text)]:
            search.task.cancel()
            self.searches.remove(search)

    def _found(self, refuted: bool) -> None:
        if refuted and self._is_open:  # the counterexample is stored now, and may fail this text
            self.judge_again()
        self._show_pass()
