"""Keep every core at work until the budget ends, and store each gain as it arrives.

This process only plans and writes the ledger. Whatever runs a problem's code is a job in a worker
process. Turns go to the cluster if there is one; gains are always judged and stored here.
"""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from golfbench.base import events, settings
from golfbench.base.errors import GolfError
from golfbench.run.cancellation import tick
from golfbench.run.isolation import Isolation, Overdue, Reply
from golfbench.search import engines
from golfbench.store.ledger import Turn
from golfbench.store.workspace import Workspace
from golfbench.tools.improve import storing
from golfbench.tools.improve.agenda import Agenda, Line, ProblemAgenda
from golfbench.tools.improve.storing import Stored, Survey
from golfbench.tools.improve.turns import MOST_STRETCH, TurnJob
from golfbench.workflow import cluster
from golfbench.workflow.judging import SUBMIT_SECONDS

_SHORTEST_TURN = 1.5  # seconds
# Of the budget, at most, that is kept for the last gain's check: with a deep check, and without.
_CHECK_SHARES = 0.35, 0.1
_FIRST_ROUND = 0.6  # of the time left, at most, for the first turns of all problems
_SURVEY = 10  # seconds, at least, before a slow problem gives way to the others
_GRACE = 2  # seconds after the budget, for a turn to hand over
_PATIENCE = 15  # times the limit on a problem's code, after which a job is taken to hang
_POLL = 0.1


@dataclass
class Tally:
    stored: list[Stored] = field(default_factory=list)
    turns: int = 0
    guesses: int = 0
    reached: set[str] = field(default_factory=set)  # the problems that had a turn
    faults: dict[str, str] = field(default_factory=dict)
    unsolved: list[str] = field(default_factory=list)  # they have no passing entry
    interrupted: bool = False


class _Job(NamedTuple):
    problem: ProblemAgenda
    finish: Callable[[Any], None]
    kind: str  # survey, turn or store
    overdue: Callable[[], None] | None = None  # what to do if it is; by default, that is a fault


class Driver:
    """`on_gain` is called as each is stored, and `on_wait` several times a second."""

    def __init__(
        self,
        home: Workspace,
        budget: float,
        publish: storing.Publish,
        on_gain: Callable[[Stored], None],
        on_wait: Callable[[Tally], None],
    ) -> None:
        self.tally, self._agenda = Tally(), Agenda()
        self._home, self._publish = home, publish
        self._budget, self._deadline = budget, time.monotonic() + budget
        self._on_gain, self._on_wait = on_gain, on_wait
        self._jobs: dict[Future[Reply[Any]], _Job] = {}
        self._cores, self._patience = settings.jobs(), _PATIENCE * settings.build_seconds()
        self._threads = ThreadPoolExecutor(self._cores, "improve")
        self._isolation = Isolation()
        self._cluster: engines.Cluster | None = None

    def run(self, names: Sequence[str], scheduler: str | None) -> None:
        try:
            with (
                self._threads,
                contextlib.closing(self._isolation),
                contextlib.ExitStack() as stack,
            ):
                if scheduler:
                    self._cluster = stack.enter_context(engines.cluster(scheduler))
                self._read(names)
                while self._step():
                    self._on_wait(self.tally)
                for name in self._busy("survey"):
                    events.note(f"{name} was still being loaded or judged when the budget ended")
        except KeyboardInterrupt:
            self.tally.interrupted = True
        problems = self._agenda.problems.items()
        self.tally.unsolved = [n for n, each in problems if not each.lines and not each.turns]

    def _read(self, names: Sequence[str]) -> None:
        for name in names:
            tick()
            self._agenda.problems[name] = ProblemAgenda(self._home, name)
            with self._reporting(name):
                self._agenda.problems[name].read()
        for name in set(self._home.problems()) - set(names):
            self._agenda.learn_from(self._home, name)

    @contextlib.contextmanager
    def _reporting(self, problem: str) -> Iterator[None]:
        """A problem's fault ends the work on that problem alone."""
        try:
            yield
        except GolfError as error:
            self._agenda.problems.pop(problem, None)
            if problem not in self.tally.faults:
                self.tally.faults[problem] = str(error)
                events.warn(f"{problem} is left out: {error}")

    def _step(self) -> bool:
        """Start what can be started, and finish what is done. False when it is time to end."""
        tick()
        slots = self._cluster.slots() if self._cluster else self._cores
        self._start_stores()
        while self._start_next(slots):
            pass
        if not self._jobs:
            waiting = not slots and self._turn_limit() >= _SHORTEST_TURN
            time.sleep(_POLL * waiting)
            return waiting
        for future in wait(self._jobs, _POLL, FIRST_COMPLETED).done:
            job, reply = self._jobs.pop(future), future.result()
            with self._reporting(job.problem.name):
                if job.overdue and isinstance(reply.value, Overdue):
                    job.overdue()
                    events.note(f"{job.problem.name} is slow to load or judge, so others go first")
                else:
                    job.finish(reply.opened())
        self._start_stores()
        # The check of a gain is never cut short.
        return time.monotonic() < self._deadline + _GRACE or bool(self._busy("store"))

    def _busy(self, *kinds: str) -> list[str]:
        return [job.problem.name for job in self._jobs.values() if job.kind in kinds]

    def _locally(self, work: Callable[[], Any], job: _Job, cores: int, seconds: float) -> None:
        self._jobs[self._threads.submit(self._isolation.call, work, cores, seconds)] = job

    def _start_survey(self, problem: ProblemAgenda, line: Line | None = None) -> None:
        """Before a line's turn, it may take about as long as that turn, if other problems wait."""
        work = functools.partial(storing.survey, self._home, problem.name)
        job, seconds = _Job(problem, problem.read, "survey"), float(self._patience)
        if line and len(self._agenda.problems) > self._cores and line.seconds < seconds:
            seconds = min(max(_SURVEY, line.seconds), self._deadline - time.monotonic())
            job = job._replace(overdue=functools.partial(problem.postpone, line, seconds))
        self._locally(work, job, 1, seconds)

    def _start_stores(self) -> None:
        """For what a turn has just found, or what a killed run left in the ledger."""
        for name, problem in self._agenda.problems.items():
            if not problem.unstored or name in (busy := self._busy("survey", "store")):
                continue
            if len(busy) >= self._cores or time.monotonic() > self._deadline + _GRACE:
                return
            if not problem.survey:
                self._start_survey(problem)
                continue
            line = problem.unstored[0]
            found = line.start, problem.origin(line), line.unit
            work = functools.partial(storing.store, self._home, *found, self._publish)
            finish = functools.partial(self._finish_store, problem, line)
            self._locally(work, _Job(problem, finish, "store"), self._cores, self._patience)

    def _finish_store(self, problem: ProblemAgenda, line: Line, stored: Stored) -> None:
        if stored.refused:
            python = line.start.entry.python
            problem.end(None, Turn(line.start.id, python, line.unit, fails=stored.survey.digest))
        problem.read(stored.survey)
        if stored.gain:
            self.tally.stored.append(stored)
            self._on_gain(stored)

    def _turn_limit(self, survey: Survey | None = None) -> float:
        """The most seconds that a turn may take, if it starts now."""
        share = _CHECK_SHARES[not survey or survey.whole]
        return self._deadline - time.monotonic() - min(SUBMIT_SECONDS, share * self._budget)

    def _start_next(self, slots: int) -> bool:
        """Start a turn, or the survey that must come before it. False if nothing can start."""
        local, turns = self._busy("survey", "store"), self._busy("turn")
        if len(turns) + len(local) * (not self._cluster) >= slots:
            return False
        skipped = {
            name
            for name, each in self._agenda.problems.items()
            if name in local
            or (not each.survey and len(local) >= self._cores)
            or self._turn_limit(each.survey) < min(_SHORTEST_TURN, self._budget / 4)
        }
        if not (chosen := self._agenda.choose(skipped)):
            return False
        problem, line, untried = chosen
        if not problem.survey:
            self._start_survey(problem, line)
            return True
        limit = self._turn_limit(problem.survey)
        fair = _FIRST_ROUND * limit * slots / untried if untried else limit
        fair = max(fair, _SHORTEST_TURN)
        turn = problem.begin(line, min(line.seconds, max(fair, line.least_seconds), limit))
        donors, edits = problem.donors(line), self._agenda.edits()
        work = TurnJob(turn, line.start, line.best, donors, edits, limit).run
        job = _Job(problem, functools.partial(self._finish_turn, problem, turn), "turn")
        seconds = MOST_STRETCH * turn.budget + self._patience
        if not self._cluster:
            self._locally(functools.partial(work, self._home), job, 1, seconds)
            return True
        with self._reporting(problem.name):
            copy = cluster.ProblemCopy.of(self._home, problem.name)
            self._jobs[self._cluster.executor.submit(cluster.in_worker, copy, work, seconds)] = job
        return True

    def _finish_turn(self, problem: ProblemAgenda, begun: Turn, turn: Turn | None) -> None:
        problem.end(begun, turn)
        if turn and not turn.fails:
            self.tally.turns += 1
            self.tally.guesses += turn.guesses
            self.tally.reached.add(problem.name)
