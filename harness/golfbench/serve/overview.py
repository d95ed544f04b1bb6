"""The list of problems, kept up to date in the background, so that it opens at once."""

import asyncio
from collections import Counter
from collections.abc import Iterable

from golfbench.live.client import TaskWorker, in_background
from golfbench.live.faults import explained
from golfbench.live.folders import Workspace, problem_names
from golfbench.live.messages import Data, Event, Standing
from golfbench.serve import views
from golfbench.serve.tabs import Tab

# The order of work. A few changed problems go first, since the user is waiting for them.
_CHANGED, _MAYBE_CACHED, _UNJUDGED, _SLOW = range(4)
_TELL_EVERY = 0.3  # seconds; each message has every row


class Overview:
    def __init__(self, workspace: Workspace, worker: TaskWorker, root: str) -> None:
        self._workspace, self._worker, self._root = workspace, worker, root
        self._rows: dict[str, Data | None] = {}  # None until it is judged as it is now
        self._waiting: dict[str, int] = {}  # the turn of each of those
        self._slow: dict[str, str] = {}  # what is known of those that are slow to load
        self._work, self._news = asyncio.Event(), asyncio.Event()
        self._asking: tuple[str, asyncio.Task[None]] | None = None
        self.tabs: set[Tab] = set()

    def refresh(self, changed: Iterable[str] = ()) -> None:
        """Look for new and deleted problems, and judge the changed ones again."""
        stale, names = set(changed), problem_names(self._workspace)
        self._slow = {name: text for name, text in self._slow.items() if name not in stale}
        self._rows = {name: None if name in stale else self._rows.get(name) for name in names}
        turns = self._waiting | dict.fromkeys(stale, _CHANGED if len(stale) < 5 else _MAYBE_CACHED)
        self._waiting = {n: turns.get(n, _MAYBE_CACHED) for n in names if not self._rows[n]}
        if self._asking and self._asking[0] not in self._waiting.keys() - stale:
            self._asking[1].cancel()
        self._work.set()
        self._news.set()

    async def keep_current(self) -> None:
        while await self._work.wait():
            while self._waiting:
                await self._ask(min(self._waiting, key=self._waiting.__getitem__))
                self._news.set()
            self._work.clear()

    async def _ask(self, name: str) -> None:
        def hear(event: Event) -> None:
            """Mark a problem whose own code is slow in its row, and judge the others first."""
            if event["event"] == "slow" and name in self._waiting:
                self._slow[name], self._waiting[name] = event["text"], _SLOW
                if min(self._waiting.values()) < _SLOW:
                    asking.cancel()
                self._news.set()

        async def ask() -> None:
            try:
                cached = self._waiting[name] == _MAYBE_CACHED
                standing = await self._worker.call("ranking", name, hear, cached=cached)
                self._rows[name] = _row(standing) if standing else None
            except Exception as error:
                self._rows[name] = {"fault": explained(error)}
            self._waiting[name] = _UNJUDGED
            if self._rows[name]:
                del self._waiting[name]

        self._asking = name, (asking := in_background(ask()))
        await asyncio.wait([asking])

    def shown(self) -> dict[str, str]:
        known = [row for row in self._rows.values() if row and "fault" not in row]
        totals, gains, saved = Counter[str](), Counter[str](), Counter[str]()
        for row in known:
            totals.update(row["best"])
            saved.update(row["saved"])
            if (target := row["target"]) and target["ours"]:
                gains[target["unit"]] += max(0, target["ours"] - target["theirs"])
        waiting = sum(row is None for row in self._rows.values())
        solved = sum(bool(row["best"]) for row in known)
        figures = len(self._rows), solved, waiting, totals, gains, saved
        return {
            "rows": views.part("problem_rows", self._rows, self._slow, self._root),
            "summary": views.part("problem_summary", *figures, self._root),
        }

    async def keep_told(self) -> None:
        while await self._news.wait():
            self._news.clear()
            shown = self.shown() if self.tabs else {}
            for tab in self.tabs:
                tab.send("problems", shown)
            await asyncio.sleep(_TELL_EVERY)


def _row(standing: Standing) -> Data:
    """Only what the list shows, since it may have hundreds of problems."""
    passing = [row for row in standing["rows"] if row["ranks"]]
    units = standing["units"] if passing else []
    best = (min(passing, key=lambda row: row["ranks"][unit]) for unit in units)
    holders = (
        row["name"] if row["language"]["native"] else f"{row['name']} ({row['written_in']})"
        for row in best
    )
    return {
        **standing,
        "rows": None,
        "target": next(iter(standing["targets"]), None),
        "best": {unit: standing["best"][unit] for unit in units},
        "holders": [*dict.fromkeys(holders)],
        "passing": len(passing),
        "failing": len(standing["rows"]) - len(passing),
    }
