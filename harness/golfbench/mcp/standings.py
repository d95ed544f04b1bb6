"""Problems' rankings, for replies that must not wait for a slow entry or a problem that hangs."""

import asyncio
import time
from collections.abc import Sequence

from golfbench.base.errors import GolfError
from golfbench.live.client import TaskPool, in_background
from golfbench.live.faults import explained
from golfbench.live.folders import Workspace
from golfbench.live.messages import Standing
from golfbench.mcp import bounds

_WAIT, _TURN = 3, 1  # seconds for all that are not cached, and for each before the next starts
_LONGEST_CACHED, _LONGEST = 15, 90  # seconds; the verdicts that were reached stay in the cache
_MOST_AT_ONCE = 4
_UNJUDGED = "not judged yet; `ranking` waits for it"


class Standings:
    def __init__(self, workspace: Workspace, pool: TaskPool) -> None:
        self._workspace, self._pool = workspace, pool
        self._judging: dict[str, asyncio.Task[Standing | str]] = {}

    async def of(self, problems: Sequence[str]) -> dict[str, Standing | str]:
        """Each ranking, or why it is not known. Those that were started go on in the background."""
        found = {name: await self._ask(name, cached=True) for name in problems}
        started, end = {}, time.monotonic() + _WAIT
        for name in (each for each in problems if found[each] == _UNJUDGED):
            self._judging = {each: task for each, task in self._judging.items() if not task.done()}
            left = end - time.monotonic()
            if left > 0 and name not in self._judging and len(self._judging) < _MOST_AT_ONCE:
                started[name] = self._judging[name] = in_background(self._ask(name, cached=False))
                await asyncio.wait([started[name]], timeout=min(_TURN, left))
        if started:
            await asyncio.wait(started.values(), timeout=end - time.monotonic())
        return found | {name: task.result() for name, task in started.items() if task.done()}

    async def _ask(self, problem: str, cached: bool) -> Standing | str:
        try:
            bounds.require_inside(self._workspace, problem)
            async with asyncio.timeout(_LONGEST_CACHED if cached else _LONGEST):
                return await self._pool.call("ranking", problem, None, cached=cached) or _UNJUDGED
        except TimeoutError:
            return _UNJUDGED
        except (GolfError, OSError) as error:
            return explained(error).replace(f"{self._workspace.root}/", "")
