"""Search a shape's fillings, cheapest job first, and keep the shortest that the judge passes."""

import contextlib
import heapq
import itertools
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from golfbench.base import settings
from golfbench.base.errors import InputError
from golfbench.base.events import Event, emit, info, status, warn
from golfbench.base.text import count
from golfbench.run.cancellation import OutOfTime, tick
from golfbench.run.runner import RunnerError
from golfbench.search.expression import Node
from golfbench.tools.fill.candidates import Candidates
from golfbench.tools.fill.shape import Sketch
from golfbench.tools.fill.sieve import Sieve
from golfbench.tools.fill.solver import Block, HoleOptions, Names, Solver, suits
from golfbench.tools.gate import Gate
from golfbench.workflow import problems
from golfbench.workflow.judging import Judgement

_SCORED = 150  # a job this small has each of its fillings scored, for near misses
_SIFTED = 20_000  # a job this large has each hole sifted alone first
_PAIRED = 10_000  # and then, if it is still this large, the holes in pairs
_LISTING, _LISTING_UPDATES = 100_000, 50
_LEAST_STEP, _FIRST_ALLOWANCE = 0.005, 0.25  # seconds
_MISSES = 3
_MOST_NAMES = 6
_LARGEST, _SMALL = 999, 16
_MOST_VALUES = 1_000_000


@dataclass(frozen=True, order=True)
class Track:
    names: tuple[Names, ...]  # that each hole may use
    hasty: bool  # it sieves and cuts long runs short, so it gets far but may miss a filling
    largest: int = _LARGEST  # of the literals


@dataclass(frozen=True, order=True)
class Job:
    """Every filling of a track in which each hole has just this length."""

    cost: float
    lengths: tuple[int, ...]
    track: Track


@dataclass(frozen=True)
class JudgedFilling:
    texts: dict[str, str]  # by hole
    result: Judgement


class Filler:
    """`run` may be interrupted at any time; `found` ends with the best so far."""

    def __init__(self, gate: Gate, shape: Sketch, ranges: Mapping[str, range]) -> None:
        for name, span in ranges.items():
            if name not in shape.holes:
                raise InputError(f"--range {name[1:]}: the source has no {name}")
            if not 0 < len(span) <= _MOST_VALUES:
                raise InputError(f"--range {name[1:]}: give from 1 to {_MOST_VALUES:,} values")
        self.gate, self.shape, self.ranges = gate, shape, ranges
        entry = gate.candidate.entry
        plan = gate.plan()
        interpreter = problems.info(gate.workspace, entry.problem).interpreter(entry.python)
        self.screen = Solver(shape, plan, interpreter)
        self.screened = suits(plan.spec, shape)
        self.found: list[JudgedFilling] = []
        self.job: Job | None = None
        self.finished = False
        self._start = time.monotonic()
        self._most_guesses = settings.guesses() or math.inf
        self._sieves: dict[Track, Sieve] = {}
        self._near: dict[tuple[Node, ...], float] = {}  # the share of cases passed

    def _tick(self) -> None:
        tick()
        if self.screen.guesses > self._most_guesses:
            raise OutOfTime
        status(self._status)

    def _status(self) -> str:
        lengths = " + ".join(map(str, self.job.lengths)) if self.job else ""
        return f"{time.monotonic() - self._start:.0f} s, trying {lengths} characters"

    def run(self, deadline: float) -> None:
        holes, python = count(len(self.shape.holes), "hole"), self.gate.candidate.entry.python
        info(f"{self.shape.fixed} bytes are fixed, around {holes}, in Python {python}.")
        with self.screen:
            self._survey()
            candidates = {
                largest: Candidates(self.screen, self.ranges, largest, self._tick)
                for largest in (_LARGEST, _SMALL)
            }
            prices = {track: self._price(track) for track in self._tracks()}
            least = min(prices.values())
            steps = {
                track: self._steps(
                    candidates[track.largest], track, deadline, patient=price == least
                )
                for track, price in prices.items()
            }
            spent = dict.fromkeys(steps, 0.0)
            last = {track: _LEAST_STEP * price for track, price in prices.items()}
            # The tracks share the time, and those that promise more get more of it.
            while steps:
                track = min(steps, key=lambda each: spent[each] + 2 * last[each])
                start = time.monotonic()
                if not next(steps[track], False):
                    del steps[track]
                last[track] = (time.monotonic() - start) * prices[track]
                spent[track] += last[track]
        self.finished = True

    def _survey(self) -> None:
        holes = self.shape.holes
        try:
            self.screen.survey()
        except RunnerError as error:
            self.screened = False
            warn(f"The screen cannot run this shape: {error}")
        except InputError as error:
            raise InputError(f"{self.gate.candidate.filename or 'the source'}: {error}") from None
        if not self.screened:
            warn("Every filling goes to the judge, which is slow.")
            letters = tuple(word for word in self.shape.words() if len(word) == 1)
            if not any(self.screen.met):
                self.screen.scopes = [letters if hole[0] == "?" else () for hole in holes]
                self.screen.met = [{} for _ in holes]

    def _tracks(self) -> list[Track]:
        """Fast searches over growing sets of variables, then one without shortcuts."""
        scopes, state = self.screen.scopes, self.screen.state
        in_scope = sorted(dict.fromkeys(itertools.chain(*scopes)), key=len)
        every = sorted(in_scope, key=lambda name: name not in state)[:_MOST_NAMES]
        subsets = [each for size in (1, 2) for each in itertools.combinations(every, size)]
        subsets[:0] = [tuple(every[: len(state)])] if state else []
        chosen = [
            tuple(tuple(name for name in subset if name in scope) for scope in scopes)
            for subset in [*subsets, every]
        ]
        hasty = [Track(names, True) for names in dict.fromkeys(chosen) if self.screened]
        # An update costs a run for each value that it can take, and most come from large literals.
        small = [Track(names, True, _SMALL) for names in dict.fromkeys([chosen[0], chosen[-1]])]
        return [*small * bool(state and self.screened), *hasty, Track(chosen[-1], False)]

    def _size(self, lengths: Sequence[int]) -> int:
        return self.shape.fixed + sum(n * self.shape.uses(at) for at, n in enumerate(lengths))

    def _may_win(self, lengths: Sequence[int]) -> bool:
        return not self.found or self._size(lengths) < len(self.found[-1].result.verdict.source)

    def _steps(
        self, candidates: Candidates, track: Track, deadline: float, patient: bool
    ) -> Iterator[bool]:
        """A job may take hours. Unless `patient`, it gives way and restarts with twice the time."""
        allowance = math.inf if patient else _FIRST_ALLOWANCE
        for job in self._cheapest_first(candidates, track):
            done = False
            while not done and self._may_win(job.lengths):
                self.job, end = job, time.monotonic() + allowance
                try:
                    done = all(
                        time.monotonic() < end for _ in self._work(job, candidates, deadline)
                    )
                except RunnerError as error:
                    warn(f"Some fillings were skipped, as one was fatal: {error}")
                    done = True
                allowance *= 1 if done else 2
                yield True

    def _price(self, track: Track) -> int:
        """The higher it is, the less time the track gets."""
        names, state = set(itertools.chain(*track.names)), set(self.screen.state)
        if state:  # its values soon outgrow the sieve's pool, so nothing is sieved
            whole = len(names & state) == min(len(state), _MOST_NAMES)
            doubts = not names <= state, track.largest > _SMALL, not track.hasty
            return (1 if whole else 64) << 2 * sum(doubts)
        price: int = 4 ** max(map(len, track.names))
        if not track.hasty:
            return 4 * price
        sieve = self._sieves[track] = Sieve(self.screen, track.names, self._tick)
        with contextlib.suppress(RunnerError):
            self.screen.use(track.names, hasty=True)
            price *= 1 if sieve.promising() else 16
        return price

    def _cost(self, sizes: Sequence[float]) -> float:
        """Listing a candidate costs far more than ruling out a combination."""
        if self.screen.state:  # the jobs share their lists, and each step splits several of them
            return math.sqrt(math.prod(sizes)) + _LISTING_UPDATES * max(sizes)
        return math.prod(sizes) + _LISTING * sum(sizes) * self.screened

    def _cheapest_first(self, candidates: Candidates, track: Track) -> Iterator[Job]:
        names = track.names
        queue: list[Job] = []
        seen = set()

        def add(lengths: tuple[int, ...]) -> None:
            counts = [candidates.count(at, names[at], n) for at, n in enumerate(lengths)]
            if lengths not in seen and None not in counts:
                seen.add(lengths)
                sizes = [each or 1 for each in counts]
                heapq.heappush(queue, Job(self._cost(sizes), lengths, track))

        add((1,) * len(names))
        while queue:
            job = heapq.heappop(queue)
            if self._may_win(job.lengths):
                yield job
                for hole in range(len(names)):
                    add(tuple(n + (at == hole) for at, n in enumerate(job.lengths)))

    def _work(self, job: Job, candidates: Candidates, deadline: float) -> Iterator[None]:
        names = job.track.names
        counts = [candidates.count(at, names[at], n) or 0 for at, n in enumerate(job.lengths)]
        sieve = self._sieves.get(job.track) if math.prod(counts) > _SIFTED else None
        if self.screened:
            self.screen.use(names, job.track.hasty)
        chosen = {}
        for hole in sorted(range(len(counts)), key=counts.__getitem__):
            chosen[hole] = candidates.choices(hole, names[hole], job.lengths[hole], sieve)
            if not chosen[hole]:
                return
        sets = [chosen[hole] for hole in range(len(counts))]
        fillings: Iterable[Sequence[Node] | None]
        if not self.screened:
            fillings = _combinations(sets)
        else:
            if job.track.hasty and not self.found and math.prod(map(len, sets)) <= _SCORED:
                small = list(_combinations(sets))
                for each, passed in zip(small, self.screen.scores(small), strict=True):
                    self._near[each] = passed / len(self.screen.cases)
            fillings = self.screen.join(sets, _blocks(sets, sieve))
        for filling in fillings:
            self._tick()
            if filling:
                self.screen.guesses += 1
                self._judge(tuple(filling), deadline)
                if not self._may_win(job.lengths):
                    return
            yield

    def _texts(self, filling: Sequence[Node]) -> dict[str, str]:
        holes = enumerate(self.shape.holes)
        return {name: self.shape.spelled(at, filling[at]) for at, name in holes}

    def _judge(self, filling: tuple[Node, ...], deadline: float) -> None:
        source = self.shape.filled(filling)
        if self.found and len(source) >= len(self.found[-1].result.verdict.source):
            return
        result = self.gate.final(
            source, deadline, [(source, "".join(self.shape.texts).encode("latin-1"))]
        )
        if result.verdict.passed:
            self.found.append(JudgedFilling(self._texts(filling), result))
            texts = "  ".join(map(" = ".join, self.found[-1].texts.items()))
            line = f"{len(source):4} bytes  {texts}  (after {time.monotonic() - self._start:.1f} s)"
            emit(Event("info", line, (result.verdict.source, self.found[-1].texts)))
        else:
            self._near[filling] = 1 if self.screened else 1 - 1 / (result.verdict.cases + 1)
            if self.screened and (example := result.verdict.counterexample):
                self.screen.learn(example.args)

    def misses(self) -> Iterator[JudgedFilling]:
        """The fillings that passed most cases, with what the judge says of each."""
        near = [each for each in self._near if self._near[each]]
        for filling in heapq.nlargest(_MISSES, near, key=self._near.__getitem__):
            result = self.gate.verdict(self.shape.filled(filling))
            if not result.verdict.passed:
                yield JudgedFilling(self._texts(filling), result)


def _combinations(sets: Sequence[HoleOptions]) -> Iterator[tuple[Node, ...]]:
    return itertools.product(*(map(each.node, range(len(each))) for each in sets))


def _blocks(sets: Sequence[HoleOptions], sieve: Sieve | None) -> Iterator[Block]:
    """The job's combinations, less those that the two largest holes rule out between them."""
    block: list[Sequence[int]] = [range(len(each)) for each in sets]
    holes = sorted(
        (at for at, each in enumerate(sets) if each.columns), key=lambda at: len(sets[at])
    )
    if sieve is None or len(holes) < 2 or len(sets[holes[-2]]) * len(sets[holes[-1]]) < _PAIRED:
        yield block
        return
    left, right = holes[-2:]
    for ours, theirs in sieve.blocks((left, right), sets[left].columns, sets[right].columns):
        block[left], block[right] = ours.tolist(), theirs.tolist()
        yield block
