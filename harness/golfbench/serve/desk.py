"""One problem's draft, verdict, panels and job, shared by all the tabs that have it open."""

import asyncio
import contextlib
import dataclasses
import functools
import time
from collections.abc import Coroutine
from typing import Any

from golfbench.base.errors import GolfError, InputError
from golfbench.live import languages
from golfbench.live.client import TaskPool, TaskWorker, in_background
from golfbench.live.encoding import counts
from golfbench.live.faults import explained
from golfbench.live.folders import MAX_SOURCE, Workspace
from golfbench.live.messages import Checked, Data, Event
from golfbench.serve import jobs, views
from golfbench.serve.drafts import TOOLS, DraftFiles, Found, SavedDraft
from golfbench.serve.renames import DraftFolders
from golfbench.serve.tabs import Tab
from golfbench.serve.wording import for_page

_BURST = 0.06  # seconds; an edit this soon after another waits for a pause of half that
_BEFORE_CASES = 0.15  # seconds after a verdict; while keys keep coming, only the check runs
_LONGEST_BUDGET = 7 * 24 * 3600
# The live judge's tasks that fill the panes, each with the fields that the page's scripts need.
# The history comes first, since it needs no working problem.py.
_PANELS = {
    "history": ("files",),
    "question": ("title", "python", "table"),
    "list_cases": (),
    "ranking": ("best_in",),
    "rules": (),
}


class Desk:
    def __init__(
        self, workspace: Workspace, folders: DraftFolders, pool: TaskPool, problem: str
    ) -> None:
        self.problem, self.pool, self._root = problem, pool, workspace.root
        self.key, self._folders = folders.key(problem), folders
        self.tabs: set[Tab] = set()
        self.job: jobs.ToolRun | None = None
        self.submits: dict[tuple[str, str], asyncio.Task[Any]] = {}  # by name and dialect
        self._runs: dict[str, Found] = {}  # of the tools, including any that could not be saved
        self._draft = SavedDraft()
        self._edited = 0.0
        self._first_case = 0  # of the page of cases that is shown
        self._unwritten = False  # the disk has an older draft
        self._digest = ""  # of the problem that the panels show
        self._seen: Data = {}  # its digests, when they were last looked at
        self._checker: TaskWorker | None = None
        self._running: dict[str, asyncio.Task[None]] = {}

    @property
    def _drafts(self) -> DraftFiles:
        return DraftFiles(self._folders.root / self.problem, self._warn)

    def _warn(self, text: str) -> None:
        self._tell("warning", {"text": text})

    def rename(self, problem: str) -> None:
        """Follow a renamed problem, whose drafts have already been moved."""
        self.problem = problem
        self._tell("renamed", {})

    def join(self, tab: Tab) -> None:
        self.tabs.add(tab)
        self._tell("tabs", {"count": len(self.tabs)})
        try:
            self._draft = self._draft if self._unwritten else self._drafts.current()
            self._tell_aside()
            self._runs = {each.run: each for each in self._drafts.found()} | self._runs
        except (GolfError, OSError) as error:
            tab.send("warning", {"text": explained(error)})
        if entry := self._draft.entry.partition("/")[2]:  # the problem may have had another name
            self._draft = dataclasses.replace(self._draft, entry=f"{self.problem}/{entry}")
        self._tell("draft", {"draft": self._draft.for_page, "counts": counts(self._draft.text)})
        self._start("job", self._tell_job())
        self._checker = self._checker or self.pool.borrow()
        self.refresh()

    def leave(self, tab: Tab) -> None:
        self.tabs.discard(tab)
        self._tell("tabs", {"count": len(self.tabs)})
        if not self.tabs and self._checker:
            for task in self._running.values():
                task.cancel()
            self.pool.give_back(self._checker)
            self._checker = None

    def edit(self, tab: Tab, draft: SavedDraft, base: str) -> None:
        """Save a tab's edit. `base` is the last stamp that the server sent to that tab.

        The latest edit always wins. A text that its tab had not seen is set aside first.
        """
        if len(draft.text) > MAX_SOURCE:
            raise InputError(f"a draft may have at most {MAX_SOURCE >> 20} MiB, and is not saved")
        self._draft, lengths, saved = draft, counts(draft.text), {"stamp": draft.stamp}
        try:
            self._save(draft, base)
        except (GolfError, OSError) as error:
            saved["unsaved"] = explained(error)
        self._unwritten = "unsaved" in saved
        tab.send("saved", {**saved, "counts": lengths})
        for other in self.tabs - {tab}:
            other.send("draft", {"draft": draft.for_page, "counts": lengths})
        before, self._edited = self._edited, time.monotonic()
        self._start("check", self._check(_BURST / 2 if self._edited - before < _BURST else 0))

    def _save(self, draft: SavedDraft, base: str) -> None:
        old = self._drafts.current()
        unseen = old.stamp != base and old.tab != draft.tab
        if unseen and old.text != draft.text and self.keep(old, "typed in another tab"):
            self._tell("conflict", {})
        self._drafts.save(draft)

    def keep(self, draft: SavedDraft, why: str) -> bool:
        """Put a text in Kept drafts, unless there is nothing in it to lose."""
        if kept := self._drafts.set_aside(draft, why):
            self._tell_aside()
        return kept

    def refresh(self) -> None:
        """The problem, its entries, its records or the languages may have changed."""
        if self.tabs:
            self._tell("languages", {"languages": languages.listed(self._root)})
            self.judge_again()
            self._start("panels", self._panels())

    def judge_again(self) -> None:
        self._tell("stale", {})
        self._start("check", self._check())

    def turn_to(self, start: int) -> None:
        """Show the page of cases that starts at this index."""
        self._first_case = max(start, 0)
        self.refresh()

    async def revisit(self) -> None:
        """Refresh if the problem has changed through a link, or a file outside its folder."""
        if not self._checker or not self._running["panels"].done():
            return
        before, self._seen = self._seen, await self.pool.call("digests", self.problem, None)
        if self._seen != before and self._seen["whole"] != self._digest:
            self.refresh()
        elif before and before["own"] != self._seen["own"] and not self._digest:
            self.refresh()  # a broken one may have been mended

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Start a named task, and cancel the previous one, whose answer would be out of date."""
        if name in self._running:
            self._running[name].cancel()
        self._running[name] = in_background(work)

    async def _check(self, pause: float = 0) -> None:
        await asyncio.sleep(pause)
        draft, notes = self._draft, list[str]()
        if not draft.text or not self._checker:
            return self._tell("verdict", {"stamp": draft.stamp, "verdict": "", "html": ""})

        def hear(event: Event) -> None:
            stamp = {"stamp": draft.stamp}
            if event["event"] == "failing":
                self._tell("failing", {**stamp, "html": views.part("failing", event["judged"])})
            elif event["event"] == "tried":
                self._tell("tried", {**stamp, "results": event["results"]})
            elif event["event"] == "note":
                notes.append(for_page(event["text"]))
            else:
                self._tell("judging", {"text": event.get("text")})

        call = functools.partial(self._checker.call, dialect=draft.dialect, text=draft.text)
        try:
            checked: Checked = await call("check", self.problem, hear)
        except (GolfError, OSError) as error:
            shown = {"verdict": "fault", "html": views.fault(error), "notes": notes}
            return self._tell("verdict", {"stamp": draft.stamp, **shown})
        shown = {"verdict": checked["verdict"], "html": views.part("check", checked)}
        self._tell("verdict", {"stamp": draft.stamp, **shown, "notes": notes})
        with contextlib.suppress(GolfError, OSError):  # saving the draft has said what is wrong
            self._note_shortest(draft, checked)
        await asyncio.sleep(_BEFORE_CASES)
        try:
            await call("try_cases", self.problem, hear, start=self._first_case)
        except (GolfError, OSError) as error:
            self._warn(f"The cases could not all be run: {explained(error)}")
        return self._tell("tried", {"stamp": draft.stamp, "results": [], "done": True})

    def _note_shortest(self, draft: SavedDraft, reply: Checked) -> None:
        language = reply["language"]["name"]
        kept, passed = self._drafts.shortest(language), reply["verdict"] == "pass"
        same = kept and (kept.text, kept.dialect) == (draft.text, draft.dialect)
        if kept and (not passed if same else passed and kept.note != reply["digest"]):
            self._drafts.set_aside(kept, "once the shortest that passed")
            self._drafts.keep_shortest(language, kept := None)
            self._tell_aside()
        unit = reply["unit"]
        if passed and (not kept or counts(draft.text)[unit] < counts(kept.text).get(unit, 0)):
            self._drafts.keep_shortest(language, dataclasses.replace(draft, note=reply["digest"]))
            self._tell_aside()

    def _tell_aside(self) -> None:
        shortest = self._drafts.every_shortest()
        first = [dataclasses.replace(each, note="the shortest that passed") for each in shortest]
        drafts = first + self._drafts.aside()
        for folder in () if drafts or self._draft.text else self._folders.orphans():
            with contextlib.suppress(GolfError, OSError):
                if (left := DraftFiles(folder, self._warn).current()).text.strip():
                    note = f"the draft of {folder.name}, which is gone"
                    drafts.append(dataclasses.replace(left, note=note, entry="", entry_text=""))
        known = languages.readable(self._root)
        shown = [(each, counts(each.text), known.title(each.dialect)) for each in drafts]
        self._tell("aside", {"html": views.part("aside", shown)})

    async def _panels(self) -> None:
        for panel, fields in _PANELS.items():
            hear = functools.partial(self._hear_panel, panel)
            arguments = {"start": self._first_case} if panel == "list_cases" else {}
            try:
                reply = await self.pool.call(panel, self.problem, hear, **arguments)
                shown = {name: reply[name] for name in fields}
                shown["html"] = views.part(panel, reply)
            except (GolfError, OSError) as error:
                reply, shown = {}, {"html": views.fault(error)}
            if panel == "question":
                self._digest = reply.get("digest", "")
            self._first_case = reply.get("start", self._first_case)
            self._tell(panel, shown)

    def _hear_panel(self, panel: str, event: Event) -> None:
        if event["event"] == "note":
            self._warn(for_page(event["text"]))
        else:
            self._tell("loading", {"panel": panel, "text": event.get("text")})

    def start(self, tool: str, dialect: str, budget: float, **form: Any) -> None:
        if tool not in TOOLS:
            raise InputError(f"the tool must be one of {', '.join(TOOLS)}")
        if budget > _LONGEST_BUDGET:
            raise InputError("the budget must be a number of seconds, up to a week")
        if self.job and self.job.running:
            raise InputError("a tool is already running on this problem; stop it first")
        request = {"dialect": dialect, "budget": budget, **form}
        self.job = jobs.ToolRun(self.pool, self.problem, tool, request, self._job_changed)
        self._runs[self.job.found.run] = self.job.found
        self._job_changed(False)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    def _job_changed(self, with_steps: bool) -> None:
        """Save the job's steps, and only then send them to the pages."""
        try:
            if self.job and with_steps:
                self._drafts.keep_found(self.job.found)
        except (GolfError, OSError) as error:
            self._warn(f"The steps are not saved on disk, so take them now: {explained(error)}")
        self._start("job", self._tell_job())

    async def _tell_job(self) -> None:
        runs = [dataclasses.replace(each, steps=[*each.steps]) for each in self._runs.values()]
        try:
            html = await asyncio.to_thread(jobs.listed, runs)
        except GolfError as error:
            html = views.part("fault", f"The steps cannot be shown: {explained(error)}")
        self._tell("job", {"job": self.job and self.job.shown(), "html": html})

    def _tell(self, kind: str, data: Data) -> None:
        for tab in self.tabs:
            tab.send(kind, data)
