"""What a page may ask for. Most actions are the live judge's tasks, which check their arguments."""

import asyncio
import base64
import functools
from typing import Any

from golfbench.base.errors import InputError
from golfbench.live import encoding
from golfbench.live.client import TaskPool, in_background
from golfbench.live.folders import MAX_SOURCE
from golfbench.live.messages import Data, Event, Submitted
from golfbench.serve import views
from golfbench.serve.desk import Desk
from golfbench.serve.drafts import SavedDraft
from golfbench.serve.tabs import Actions, Tab

_PUBLISHING = 2  # the most seconds that a submit waits for leaderboard.md to be written
_PASSED_ON = "export", "unpack", "fit_in"  # tasks whose replies need no drawing


def new_page(pool: TaskPool) -> Actions:
    async def preview(form: Data) -> Data:
        return {"html": views.part("preview", await pool.call("preview", "", None, form=form))}

    return {"new": functools.partial(pool.call, "new", "", None), "preview": preview}


class EditorPage:
    """The editor's actions. Each is sent the source, so it acts on what is on the screen."""

    def __init__(self, desk: Desk, tab: Tab) -> None:
        self._desk, self._tab = desk, tab
        self._run: asyncio.Task[Any] | None = None
        own = self.edit, self.keep, self.decode, self.encode, self.submit, self.run, self.stop_run
        of_desk = desk.revisit, desk.judge_again, desk.turn_to, desk.start, desk.stop
        self.actions: Actions = {
            **{each.__name__: each for each in (*own, *of_desk)},
            **{name: functools.partial(self._call, name) for name in _PASSED_ON},
            "edit_problem": functools.partial(self._change, "edit"),
            "edit_case": functools.partial(self._change, "edit_case"),
        }

    def edit(
        self, text: str, dialect: str, name: str, entry: str, entry_text: str, stamp: str, base: str
    ) -> None:
        draft = SavedDraft.of(
            text, dialect, name=name, entry=entry, entry_text=entry_text, stamp=stamp
        )
        self._desk.edit(self._tab, draft, base)

    def keep(self, text: str, dialect: str, name: str, entry_text: str, why: str) -> None:
        self._desk.keep(SavedDraft.of(text, dialect, name=name, entry_text=entry_text), why)

    def decode(self, data: str) -> Data:
        """The text of a file, from its bytes in Base64."""
        try:
            source = base64.b64decode(data, validate=True)
        except ValueError:
            raise InputError("the request is malformed: data is not Base64") from None
        if len(source) > MAX_SOURCE:
            raise InputError(f"the file is larger than the limit of {MAX_SOURCE >> 20} MiB")
        return {"text": encoding.to_text(source)}

    def encode(self, text: str) -> Data:
        return {"data": base64.b64encode(encoding.to_bytes(text)).decode()}

    async def run(self, **request: Any) -> Data:
        """It stops the run before it."""
        self.stop_run()
        self._run = task = in_background(self._call("run", **request))
        await asyncio.wait([task])
        return {"html": views.part("run", None if task.cancelled() else task.result())}

    def stop_run(self) -> None:
        if self._run:
            self._run.cancel()

    async def submit(self, text: str, dialect: str, name: str, **options: Any) -> Data:
        """Submit a source. It cancels a running submit of the same entry."""
        submits = self._desk.submits
        if earlier := submits.get((name, dialect)):
            earlier.cancel()
        task = in_background(self._call("submit", text=text, dialect=dialect, name=name, **options))
        submits[name, dialect] = task
        await asyncio.wait([task])
        if submits.get((name, dialect)) is task:
            del submits[name, dialect]
        if task.cancelled():
            self._desk.keep(SavedDraft.of(text, dialect, name=name), "replaced by a later Submit")
            in_background(self._publish())  # it may have been stored just in time
            raise InputError("a later Submit replaced it; its text is under Kept drafts")
        reply: Submitted = task.result()
        if reply["entry"]:
            await asyncio.wait([in_background(self._publish())], timeout=_PUBLISHING)
        return {**reply, "html": views.part("submit", reply)}

    async def _change(self, task: str, /, **arguments: Any) -> Any:
        reply = await self._call(task, **arguments)
        if not arguments.get("folder"):  # else the desk is refreshed when it has followed
            self._desk.refresh()
        in_background(self._publish())
        return reply

    async def _publish(self) -> None:
        if text := await self._desk.pool.publish():
            self._tab.send("warning", {"text": text})

    async def _call(self, task: str, /, **arguments: Any) -> Any:
        def hear(event: Event) -> None:
            self._tab.send("progress", {"task": task, "text": event.get("text", "")})

        return await self._desk.pool.call(task, self._desk.problem, hear, **arguments)
