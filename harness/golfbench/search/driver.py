"""Run searches on threads or a cluster: shortest first, within a budget, and resumably."""

import contextlib
import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from golfbench.search.expression import Dialect, Node, spell
from golfbench.search.space import TIES, Findings, SearchJob, Space
from golfbench.search.table import GoalTable

NO_LIMIT = 200
_MISSES = 3
_LOOKAHEAD = 5000
_TICK = 0.1

Batch = tuple[list[Findings], float]


@dataclass(frozen=True, order=True)
class NearMiss:
    failing: int
    length: int
    text: str
    rows: tuple[int, ...] = field(compare=False)
    values: list[int | None] = field(compare=False)
    node: Node = field(compare=False)


def run_batch(space: Space, jobs: Sequence[SearchJob], longest: int, want_misses: bool) -> Batch:
    start = time.perf_counter()
    return [space.run(job, longest, want_misses) for job in jobs], time.perf_counter() - start


class _SpaceJobs:
    """One space's jobs: those done, those running, and those to come."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.done: list[SearchJob] = []
        self.running: set[SearchJob] = set()
        self.first: set[SearchJob] = set()  # jobs whose time may include loading compiled code
        self.skip: set[str] = set()  # the keys of jobs that are done, here or in an earlier run
        self.spent = self.guessed = 0.0
        self._ahead: deque[SearchJob] = deque()
        self._rest: Iterator[SearchJob] = iter(())

    def restart(self, longest: int) -> None:
        self._longest = longest
        self._ahead.clear()
        self._rest = filter(self._is_new, self.space.jobs(longest))

    def _is_new(self, job: SearchJob) -> bool:
        if repr(job.key) in self.skip:
            self.done.append(job)
            return False
        return job not in self.running

    def ahead(self, most: int) -> list[SearchJob]:
        try:
            self._ahead.extend(itertools.islice(self._rest, max(0, most - len(self._ahead))))
        except KeyboardInterrupt:
            self.restart(self._longest)  # a generator that was cut short would look finished
            raise
        return list(itertools.islice(self._ahead, most))

    def seconds(self, jobs: Sequence[SearchJob]) -> float:
        """The jobs' estimated time, scaled by how far off earlier estimates were."""
        return sum(job.seconds for job in jobs) * (self.spent + 0.2) / (self.guessed + 0.2)

    def take(self, seconds: float) -> list[SearchJob]:
        batch: list[SearchJob] = []
        while self.ahead(1) and (not batch or self.seconds(batch) < seconds):
            batch.append(self._ahead.popleft())
        self.running.update(batch)
        if not self.spent:
            self.first.update(batch)
        return batch


def _neediest(tracks: Sequence[_SpaceJobs]) -> _SpaceJobs | None:
    """The unfinished space that has had the least time, so that all get an equal share."""
    waiting = (track for track in tracks if track.ahead(1))
    return min(waiting, key=lambda t: t.spent + _TICK * len(t.running), default=None)


class Search:
    """`hits` are the shortest found, each checked in real Python."""

    def __init__(
        self, table: GoalTable, dialect: Dialect, spaces: Sequence[Space], longest: int = NO_LIMIT
    ) -> None:
        self.table, self.dialect, self.longest = table, dialect, longest
        self.hits: dict[str, Node] = {}
        self.misses: list[NearMiss] = []
        self.gaps: set[str] = set()
        self.on_hit: Callable[[str], None] = lambda text: None
        self.want_misses = True
        self._tracks = [_SpaceJobs(space) for space in spaces]
        self._restart()

    def _restart(self) -> None:
        for track in self._tracks:
            track.restart(self.longest)

    @property
    def estimated_seconds(self) -> float:
        """What the finished jobs were expected to take, which does not depend on the machine."""
        return sum(track.guessed for track in self._tracks)

    def state(self) -> dict[str, object]:
        done = [sorted(track.skip) for track in self._tracks]
        found = {"hits": list(self.hits.values()), "misses": [miss.node for miss in self.misses]}
        return {**found, "done": done, "gaps": sorted(self.gaps)}

    def resume(
        self, hits: list[Node], misses: list[Node], done: Sequence[Sequence[str]], gaps: list[str]
    ) -> None:
        for track, keys in zip(self._tracks, done, strict=True):
            track.skip.update(keys)
        self.gaps.update(gaps)
        self._absorb(Findings(hits, misses))

    def run(
        self,
        executor: Executor,
        slots: int,
        deadline: float = math.inf,
        chunk: float = 0.0,
        tick: Callable[[], object] = lambda: None,
    ) -> None:
        """Run jobs until none are left, the deadline passes, or `tick` returns something true."""
        pending: dict[Future[Batch], tuple[_SpaceJobs, list[SearchJob]]] = {}
        local = isinstance(executor, ThreadPoolExecutor)
        try:
            while time.monotonic() < deadline and not tick():
                unfinished = [track for track in self._tracks if track.ahead(1)]
                ready = [track for track in unfinished if not (local and track.space.waits())]
                while len(pending) < slots and (track := _neediest(ready)):
                    jobs = track.take(chunk)
                    wanted = self.want_misses and not self.hits
                    future = executor.submit(run_batch, track.space, jobs, self.longest, wanted)
                    pending[future] = track, jobs
                if not pending:
                    if not unfinished:
                        break
                    time.sleep(_TICK)
                for future in wait(pending, _TICK, FIRST_COMPLETED).done:
                    self._finish(*pending.pop(future), future.result())
        finally:
            for future in pending:
                with contextlib.suppress(Exception):
                    future.cancel()

    def _finish(self, track: _SpaceJobs, jobs: list[SearchJob], batch: Batch) -> None:
        for findings in batch[0]:
            self._absorb(findings)
        guessed = sum(job.seconds for job in jobs)
        track.spent += guessed if jobs[0] in track.first else batch[1]
        track.guessed += guessed
        track.done += jobs
        track.skip.update(repr(job.key) for job in jobs)
        track.running.difference_update(jobs)

    def _absorb(self, findings: Findings) -> None:
        self.gaps.update(filter(None, [findings.gap]))
        for node in findings.hits + findings.misses * (not self.hits):
            text = spell(node, self.dialect)
            if len(text) > self.longest or text in self.hits:
                continue
            values = self.table.values(node)
            if rows := self.table.failures(values):
                miss = NearMiss(len(rows), len(text), text, rows, values, node)
                self.misses = sorted([m for m in self.misses if m != miss] + [miss])[:_MISSES]
            elif node in findings.hits:
                self._add(text, node)

    def _add(self, text: str, node: Node) -> None:
        if not self.hits or len(text) < self.longest:
            self.hits, self.longest = {text: node}, len(text)
            self._restart()
            self.on_hit(text)
        self.hits = dict(sorted({**self.hits, text: node}.items())[:TIES])

    def _left(self, track: _SpaceJobs) -> list[SearchJob]:
        running = [job for job in track.running if job.length <= self.longest]
        return running + track.ahead(_LOOKAHEAD)

    @property
    def begun(self) -> bool:
        """False while the first space's first jobs run, which may be loading compiled code."""
        first = self._tracks[0]
        return first.spent > 0 or not first.running

    @property
    def exhausted(self) -> bool:
        return not self.gaps and not self.unfinished

    @property
    def unfinished(self) -> bool:
        return any(map(self._left, self._tracks))

    def outlook(self) -> tuple[int, float, float]:
        """The shortest unfinished length, and the core-seconds left for it and for the whole
        search.
        """
        lefts = [(track, self._left(track)) for track in self._tracks]
        length = min((job.length for _, left in lefts for job in left), default=self.longest)
        now = sum(track.seconds([j for j in left if j.length == length]) for track, left in lefts)
        whole = sum(
            track.seconds(left) if len(left) < _LOOKAHEAD else math.inf for track, left in lefts
        )
        return length, now, whole

    def covered(self) -> list[str]:
        sentences = []
        for track in self._tracks:
            left = self._left(track)
            sentences.append(track.space.covered(list(dict.fromkeys(track.done)), left))
        return sentences + sorted(self.gaps)
