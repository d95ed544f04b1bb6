"""Shorten several files, a core to each. A batch that was cut short goes on where it stopped."""

import functools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from golfbench.base import values
from golfbench.base.errors import GolfError
from golfbench.base.events import info, progress
from golfbench.base.files import digest
from golfbench.base.text import count
from golfbench.run.cancellation import tick
from golfbench.run.isolation import Reply
from golfbench.run.parallel import spread
from golfbench.search import engines
from golfbench.store.workspace import Workspace
from golfbench.tools.gate import Gate
from golfbench.tools.shorten.forms import JudgedStep
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.shortening import Shortened
from golfbench.workflow import cluster
from golfbench.workflow.judging import Candidate

Outcome = Shortened | GolfError
Work = Callable[[Workspace, Candidate], Shortened]

_POLL = 0.2  # seconds
_LONGEST = 1e6  # seconds, for one file on a cluster


def shorten_all(
    home: Workspace,
    candidates: Sequence[Candidate],
    work: Work,
    options: str,
    scheduler: str | None,
) -> Iterator[tuple[int, Outcome]]:
    """Each file's index and outcome. Only a run with the same `options` goes on from another."""
    keys = [f"batch {each.entry} {digest(each.data, options)}" for each in candidates]
    earlier = {at: _done(home, candidates[at], key) for at, key in enumerate(keys)}
    waiting = [at for at, outcome in earlier.items() if not outcome]
    if done := len(candidates) - len(waiting):
        info(f"Going on from an earlier run, which did {count(done, 'file')}.")
    yield from ((at, outcome) for at, outcome in earlier.items() if outcome)
    jobs = [functools.partial(_guarded, work, candidates[at]) for at in waiting]
    if scheduler:
        names = [candidates[at].entry.problem for at in waiting]
        outcomes = _on_cluster(home, jobs, names, scheduler)
    else:
        outcomes = spread(functools.partial(_in_workspace, home), jobs)
    for job, outcome in progress(outcomes, "Shortening", len(jobs)):
        if isinstance(outcome, Shortened) and not outcome.interrupted:
            steps = [(s.before, s.after, [*map(tuple, s.tricks)]) for s in outcome.steps]
            kept = outcome.unit, outcome.cases_only, steps
            home.cache.put(keys[waiting[job]], values.dumps(kept))
        yield waiting[job], outcome
    for key in keys:
        home.cache.forget(key)


def _guarded(work: Work, candidate: Candidate, home: Workspace) -> Outcome:
    try:
        return work(home, candidate)
    except GolfError as error:
        return error


def _in_workspace(home: Workspace, job: Callable[[Workspace], Outcome]) -> Outcome:
    return job(home)


def _done(home: Workspace, candidate: Candidate, key: str) -> Shortened | None:
    """What an earlier run made of a file, if the judge still passes that."""
    if not (text := home.cache.get(key)):
        return None
    unit, cases_only, kept = values.loads(text)
    steps = [JudgedStep(old, new, tuple(Trick(*t) for t in tricks)) for old, new, tricks in kept]
    gate = Gate(home, candidate)
    try:
        result = gate.verdict(steps[-1].after) if steps else gate.original()
        outcome = Shortened(gate.original(), result, unit, steps=steps, cases_only=cases_only)
    except GolfError:  # the new run will report it
        return None
    return outcome if result.verdict.passed else None


def _on_cluster(
    home: Workspace,
    jobs: Sequence[Callable[[Workspace], Outcome]],
    problems: Sequence[str],
    scheduler: str,
) -> Iterator[tuple[int, Outcome]]:
    waiting, running = [*range(len(jobs))], dict[Future[Reply[Outcome]], int]()
    with engines.cluster(scheduler) as engine:
        while waiting or running:
            tick()
            # A job holds a copy of its problem, so only a few are sent ahead.
            while len(running) <= engine.slots() and waiting:
                at = waiting.pop(0)
                try:
                    copy = cluster.ProblemCopy.of(home, problems[at])
                except GolfError as error:
                    yield at, error
                else:
                    task = functools.partial(cluster.in_worker, copy, jobs[at], _LONGEST)
                    running[engine.executor.submit(task)] = at
            for future in wait(running, _POLL, FIRST_COMPLETED).done:
                try:
                    outcome = future.result().opened()
                except GolfError as error:
                    outcome = error
                yield running.pop(future), outcome
