"""A workspace that has had a file open: its workers, its rankings and its changes on disk."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from golfbench.base.errors import GolfError
from golfbench.live.client import TaskPool, in_background
from golfbench.live.folders import Workspace, follow_disk
from golfbench.live.messages import Standing
from golfbench.lsp.editor import Editor

_AT_ONCE = 4


class Home:
    def __init__(self, editor: Editor, root: Path) -> None:
        self.root, self._editor = root, editor
        self.pool = TaskPool(root)
        # For checks that no edit asked for, or a restored session would start a process for each.
        self.turns = asyncio.Semaphore(_AT_ONCE)
        self.rankings: dict[str, asyncio.Task[Standing | None]] = {}
        self.started = asyncio.Event()

    async def run(self, on_change: Callable[[set[str]], None], stop: asyncio.Event) -> None:
        """`on_change` gets the problems that may have changed on disk."""
        in_background(follow_disk(Workspace(self.root), on_change, self._warn, stop))
        async with self.pool.running():
            self.started.set()
            await stop.wait()

    def rank(self, problem: str) -> asyncio.Task[Standing | None]:
        self.rankings[problem] = in_background(self._ranking(problem))
        return self.rankings[problem]

    def standing(self, problem: str) -> Standing | None:
        ranking = self.rankings.get(problem)
        return ranking.result() if ranking and ranking.done() and not ranking.cancelled() else None

    async def _ranking(self, problem: str) -> Standing | None:
        try:
            standing: Standing = await self.pool.call("ranking", problem, self._editor.hear)
        except (GolfError, OSError) as error:
            self._warn(f"The best is not known: {error}")
            return None
        return standing

    def forget(self, problems: set[str]) -> None:
        for problem in problems & self.rankings.keys():
            self.rankings.pop(problem).cancel()

    def _warn(self, text: str) -> None:
        self._editor.hear({"event": "note", "text": text})
