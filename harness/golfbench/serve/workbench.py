"""All that the server holds: the workers, the list of problems, and a desk for each open one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Collection
from pathlib import Path

from golfbench.base.events import warn
from golfbench.live.client import TaskPool, in_background
from golfbench.live.folders import Workspace, follow_disk, problem_names
from golfbench.serve.actions import EditorPage, new_page
from golfbench.serve.desk import Desk
from golfbench.serve.overview import Overview
from golfbench.serve.renames import DraftFolders
from golfbench.serve.tabs import Tab


class Workbench:
    def __init__(self, workspace: Workspace, against: Path | None, root: str) -> None:
        """`root` is the path, with its token, under which the browser finds every route."""
        self.root, self.workspace = root, workspace
        self.pool = TaskPool(workspace.root, against)
        self.overview = Overview(workspace, self.pool.new(background=True), root)
        self._desks: dict[str, Desk] = {}
        self.folders = DraftFolders(workspace)

    def follow_renames(self, opened: Collection[str] = ()) -> None:
        self.folders.follow(opened)
        for desk in self._desks.values():
            if (name := self.folders.problem(desk.key)) and name != desk.problem:
                desk.rename(name)
        self._desks = {desk.problem: desk for desk in self._desks.values()}

    def has(self, problem: str) -> bool:
        """Does the problem exist? One with no problem.py counts, so its page can say so."""
        return problem in self._desks or problem in problem_names(self.workspace)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = asyncio.Event()
        self.follow_renames()
        in_background(follow_disk(self.workspace, self._changed, warn, stop))
        self.overview.refresh()
        in_background(self.overview.keep_current())
        in_background(self.overview.keep_told())
        async with self.pool.running():
            try:
                yield
            finally:
                stop.set()

    def _changed(self, problems: set[str]) -> None:
        self.follow_renames(problems & self._desks.keys())
        with contextlib.suppress(OSError):  # git may be half-way through a checkout
            self.overview.refresh(problems)
        for name in problems & self._desks.keys():
            self._desks[name].refresh()

    async def attend(self, tab: Tab) -> None:
        """Serve one page until it goes."""
        problem = tab.query.get("problem")
        if problem is not None:
            self.follow_renames([problem])
            problem = self.folders.problem(tab.query.get("draft", "")) or problem
        if problem is not None and self.has(problem):
            if problem not in self._desks:
                self._desks[problem] = Desk(self.workspace, self.folders, self.pool, problem)
            desk = self._desks[problem]
            try:
                desk.join(tab)
                if problem != tab.query["problem"]:
                    tab.send("renamed", {})
                await tab.listen(EditorPage(desk, tab).actions)
            finally:
                desk.leave(tab)
        elif tab.query.get("page") == "problems":
            self.overview.tabs.add(tab)
            try:
                self.overview.refresh()
                await tab.listen({})
            finally:
                self.overview.tabs.discard(tab)
        else:
            await tab.listen(new_page(self.pool))
