"""The live judge's processes, as a front sees them. `worker.py` is their other side.

A front runs no problem's code and no judge, so nothing that hangs or crashes can take it down.
"""

import asyncio
import contextlib
import gc
import json
import os
import shutil
import signal
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.live.faults import explained
from golfbench.live.messages import Data, Event

OnEvent = Callable[[Event], None]
Returned = TypeVar("Returned")

_LONGEST_REPLY = 1 << 30
_GRACE = 1  # seconds for a worker to drop a task, before it is replaced
# A third of a verdict's share of a core. With less, a search would crawl on a busy machine.
_NICENESS = 5
_DYING = 5  # the most seconds to wait for killed workers, which could still write files
# A front can use several workers at once, and one that is ended must do its imports again.
_STARTED_EARLY, _MOST_IDLE = 2, 4
_tasks: set[asyncio.Task[Any]] = set()  # the loop itself holds them only weakly


def become_server(end: Callable[[], object]) -> None:
    """Call it before making a pool. A signal then only calls `end`, so cleaning up finishes."""
    gc.freeze()
    gc.set_threshold(10_000)  # the command's own setting suits short runs
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, end)


def in_background(work: Coroutine[Any, Any, Returned]) -> asyncio.Task[Returned]:
    """A task that is cancelled when the pool closes."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    task.add_done_callback(lambda _: work.close())  # in case it never started
    return task


class TaskWorker:
    """One process, which does one task at a time. It starts when it is needed."""

    def __init__(self, root: Path, against: str, scratch: Path, background: bool) -> None:
        self._words = [str(root), against, str(os.getpid()), str(_NICENESS if background else 0)]
        self._scratch, self._turn = scratch, asyncio.Lock()
        self._process: Process | None = None
        self._temporary = ""
        self._owes_reply = False

    async def call(self, task: str, problem: str, hear: OnEvent | None, /, **arguments: Any) -> Any:
        """The task's reply, of its type in `messages`. Cancelling the call stops the task."""
        async with self._turn:
            await self._settle()
            await self.start()
            self._send({"task": task, "problem": problem, "arguments": arguments})
            self._owes_reply = True
            try:
                reply = await self._reply(hear)
            except asyncio.CancelledError:
                self.interrupt()
                raise
        if "error" in reply:
            is_ours = reply["status"] == InputError.status
            raise (InputError if is_ours else JudgeError)(reply["error"])
        return reply["reply"]

    async def settle(self) -> None:
        """Wait for a cancelled task to end, and replace the process if the task hangs."""
        async with self._turn:
            await self._settle()

    async def _settle(self) -> None:
        if self._owes_reply:
            try:
                async with asyncio.timeout(_GRACE):  # `wait_for` can swallow a cancellation
                    await self._reply(None)
            except (TimeoutError, JudgeError):
                self.close()

    async def start(self) -> None:
        if self._process and self._process.returncode is None:
            return
        self.close()
        # Deleted afterwards, even if the worker is killed.
        self._temporary = tempfile.mkdtemp(dir=self._scratch)
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "golfbench.live.worker", *self._words),
            stdin=PIPE,
            stdout=PIPE,
            env={**os.environ, "TMPDIR": self._temporary},
            limit=_LONGEST_REPLY,
            process_group=0,  # Ctrl-C is for the front
        )

    def interrupt(self) -> None:
        """As Ctrl-C would: a tool then replies with the best that it has."""
        if self._owes_reply:
            self._send(None)

    def _send(self, message: Data | None) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def _reply(self, on_event: OnEvent | None) -> Data:
        lines = self._process and self._process.stdout
        while lines and (line := await lines.readline()).endswith(b"\n"):
            message = json.loads(line)
            if "event" not in message:
                self._owes_reply = False
                return dict(message)
            if on_event:
                on_event(message)
        self.close()
        raise JudgeError("the judging process ended; did problem.py end it, or is memory short?")

    def close(self) -> None:
        process, self._process, self._owes_reply = self._process, None, False
        if process:
            # Not `process.kill()`, which may collect the status that asyncio is waiting for.
            with contextlib.suppress(ProcessLookupError):
                if process.returncode is None:
                    os.kill(process.pid, signal.SIGKILL)  # whatever it started ends with it
            in_background(_clear_away(process, self._temporary))


async def _clear_away(process: Process, folder: str) -> None:
    if process.stdin:
        process.stdin.close()
    await process.wait()  # do not read its output: `settle` may still be reading
    shutil.rmtree(folder, ignore_errors=True)


class TaskPool:
    """Workers that have done their imports, and wait to be borrowed.

    `against` is the path of another team's answers. `scratch` is a private folder.
    """

    def __init__(self, root: Path, against: Path | None = None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="golf-live-", ignore_cleanup_errors=True)
        self.scratch = Path(self._folder.name)
        self._place = root, str(against.absolute()) if against else "", self.scratch
        self._one_publisher = asyncio.Lock()
        self._idle: list[TaskWorker] = []
        self._all: set[TaskWorker] = set()

    def new(self, background: bool = False) -> TaskWorker:
        """A background worker has a low priority, so that it holds up no verdict."""
        self._all.add(worker := TaskWorker(*self._place, background))
        return worker

    def borrow(self) -> TaskWorker:
        return self._idle.pop() if self._idle else self.new()

    def give_back(self, worker: TaskWorker) -> None:
        if len(self._idle) >= _MOST_IDLE:
            self.end(worker)
        else:
            self._idle.append(worker)
            in_background(worker.settle())

    def end(self, worker: TaskWorker) -> None:
        worker.close()
        self._all.discard(worker)

    async def call(self, task: str, problem: str, hear: OnEvent | None, /, **arguments: Any) -> Any:
        worker = self.borrow()
        try:
            return await worker.call(task, problem, hear, **arguments)
        finally:
            self.give_back(worker)

    async def publish(self, hear: OnEvent | None = None) -> str:
        """Write leaderboard.md. Returns "", or a message that says why it is not written."""
        try:
            async with self._one_publisher:
                await self.call("publish", "", hear)
        except (GolfError, OSError) as error:
            return f"That is stored, but leaderboard.md is not updated: {explained(error)}"
        return ""

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["TaskPool"]:
        """Start some workers. Afterwards, end them and all background work, and clean up."""
        try:
            while len(self._idle) < _STARTED_EARLY:
                await (worker := self.new()).start()
                self._idle.append(worker)
            yield self
        finally:
            for task in _tasks:
                task.cancel()  # first, so that nothing starts another worker
            for worker in [*self._all]:
                self.end(worker)
            if _tasks:
                await asyncio.wait(_tasks, timeout=_DYING)
            self._folder.cleanup()
