"""Shorten a passing source: explorers make guesses, screens filter them, and the judge decides.

Each core has a process with an explorer and a screen. The first process also has the judge check
the shortest form, about once a second. If that fails, every screen gets the counterexample, and
the search returns to an earlier form.
"""

import contextlib
import gc
import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from golfbench.problem.case import Case
from golfbench.run.cancellation import OutOfTime, tick
from golfbench.screen.guesses import GuessQueue
from golfbench.syntax.parsing import Parse, parser
from golfbench.tools.gate import Gate
from golfbench.tools.shorten import clock, counts
from golfbench.tools.shorten.crew import Crew
from golfbench.tools.shorten.explorer import Explorer, News
from golfbench.tools.shorten.forms import Form, Guess, JudgedStep
from golfbench.tools.shorten.marks import Marks
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.tricks import AnyTrick
from golfbench.tools.shorten.walk import Ground

_JUDGE_EVERY = 1.0  # seconds
_JUDGE_SHARE = 0.2  # of the time, at most
_SLOWEST = 3, 60  # bounds on how many times slower than the original a form may be
_YOUNG_OBJECTS = 200_000
_LAST_VERDICTS = 8  # that may fail after the deadline
_TIDYINGS = 4  # guesses at layout and names that are screened even after the deadline
_MARKS_A_SECOND = 15_000  # of one process
_NAP_SECONDS = 0.01  # of a process with nothing to do


class _Report(NamedTuple):
    """What a forked process did."""

    guesses: int
    seconds: float
    counts: counts.Counts


@contextlib.contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A walk makes millions of tuples and few cycles, so the collector would waste its time."""
    usual = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        if usual[0] != _YOUNG_OBJECTS:  # or a walk in another thread will restore it
            gc.set_threshold(*usual)


class Descent:
    """`judged` has always passed the judge's quick check. `pool` counts all processes' guesses."""

    def __init__(
        self,
        gate: Gate,
        pool: GuessQueue[Guess],
        parse: Parse,
        measure: Callable[[bytes], float],
        on_step: Callable[[JudgedStep], None],
        own: Sequence[AnyTrick] = (),
        seed: int = 0,
    ) -> None:
        self._gate, self._pool, self._own, self._sound = gate, pool, own, gate.is_thin()
        self._measure, self._on_step, self._seed = measure, on_step, seed
        self._moves = Moves(pool.sampled, parse, 1, own, self._sound)
        source = pool.sampled.setup.script.source
        self._first = self.judged = Form(source, measure(source))
        self._unjudged: list[Form] = []  # all that are shorter than `judged`
        self._refused: set[Form] = set()
        self._explorer: Explorer | None = None  # while the search runs
        self._tally = counts.Tally() if counts.log_file() else None
        self._next_verdict = clock.now() + _JUDGE_EVERY
        self._verdict_seconds = 0.0

    @_seldom_collecting()
    def run(
        self, processes: int, deadline: float, check_seconds: float, check: Callable[[], None]
    ) -> None:
        """Until the deadline, or until nothing is left. The quick check takes `check_seconds`.

        `check` may end it early, by raising OutOfTime.
        """
        clean, self._verdict_seconds = self._tidied(), check_seconds
        if (budget := deadline - clock.now()) <= 0:
            return
        slowest = min(max(budget / 2 / max(check_seconds, 1e-3), _SLOWEST[0]), _SLOWEST[1])
        marks = Marks(budget * processes * _MARKS_A_SECOND)
        ground = Ground(
            self._moves, self._measure, marks, slowest, deadline, self._tally, 0, processes
        )
        with Crew(processes) as crew:
            crew.fork(lambda: self._assist(clean, ground, crew))
            explorer = Explorer(self._first, clean, self._pool, ground, crew, self._seed)
            self._explorer = explorer
            try:
                with contextlib.suppress(OutOfTime):
                    self._lead(explorer, crew, deadline, check)
            finally:
                self._explorer = None
                crew.dismiss()
                explorer.read_news()
                self._collect(explorer)

    def _tidied(self) -> Form:
        """With the least layout and short names, which are worth having however late it is."""
        form, verdict = self._first, self._pool.sampled.verdict
        guesses = self._moves.tidied(form)
        for _ in range(_TIDYINGS):
            best = min(guesses, key=lambda each: self._measure(each.source), default=None)
            if not best or (size := self._measure(best.source)) >= form.size:
                break
            guesses.remove(best)
            if verdict(best.source) == "right":
                self._unjudged.append(form := Form(best.source, size, form, best.tricks))
                guesses = self._moves.tidied(form)
        return form

    def _assist(self, clean: Form, ground: Ground, crew: Crew) -> None:
        """What a forked process does, until it is dismissed."""
        with (
            self._pool.sampled.for_fork() as screen,
            GuessQueue[Guess](screen, 1) as pool,
            parser(screen.setup.script.interpreter) as parse,
        ):
            moves = Moves(screen, parse, 1, self._own, self._sound)
            ground = ground._replace(moves=moves, member=crew.member)
            try:
                explorer = Explorer(self._first, clean, pool, ground, crew, self._seed)
                while True:
                    if clock.now() > ground.deadline or not explorer.turn():
                        time.sleep(_NAP_SECONDS)
            finally:
                tried = self._tally.counts if self._tally else {}
                crew.post(_Report(pool.count, pool.seconds, tried))

    def _lead(
        self, explorer: Explorer, crew: Crew, deadline: float, check: Callable[[], None]
    ) -> None:
        while (now := clock.now()) < deadline:
            with clock.until(deadline):
                busy = explorer.turn()
            self._collect(explorer)
            needed = self._verdict_seconds * explorer.best.slowness / self.judged.slowness
            last_call = 0.8 * needed < deadline - clock.now() < 1.2 * needed
            if self._unjudged and (now > self._next_verdict or last_call or not busy):
                self._judge()
            elif not busy:
                if crew.all_idle():
                    return
                tick()
                time.sleep(_NAP_SECONDS)
            try:
                check()
            except OutOfTime:  # it knows only of the judged steps, so it is asked again
                self.settle()
                check()

    def _collect(self, explorer: Explorer) -> None:
        found, explorer.candidates = explorer.candidates, []
        self._unjudged += [each for each in found if each.size < self.judged.size]
        while explorer.reports:
            report: _Report = explorer.reports.pop()
            self._pool.count += report.guesses
            self._pool.seconds += report.seconds
            if self._tally:
                self._tally.add(report.counts)

    def log_counts(self) -> None:
        if self._tally and (file := counts.log_file()):
            self._tally.won(self.judged)
            self._tally.write(Path(file), "a")

    def settle(self) -> None:
        """Judge the remaining forms, shortest first, until one passes."""
        verdicts = 0
        while self._unjudged and verdicts < _LAST_VERDICTS:
            verdicts += self._judge()

    def _judge(self) -> bool:
        """Judge the shortest form. False if the screen refuted it, so no verdict was needed."""
        form = self._before_search(min(self._unjudged, key=lambda each: each.size))
        start = clock.now()
        if self._refused and self._pool.sampled.fails_learnt(form.source):
            self._refuse(form, None)
            return False
        verdict = self._gate.verdict(form.source).verdict
        now = clock.now()
        self._next_verdict = now + (now - start)
        if verdict.passed:
            self._verdict_seconds = now - start
            self._next_verdict = now + max(_JUDGE_EVERY, (now - start) / _JUDGE_SHARE)
            self._accept(form)
        else:
            case = (
                self._pool.sampled.spec.case(found.args)
                if (found := verdict.counterexample)
                else None
            )
            self._refuse(form, case)
        return True

    def _accept(self, form: Form) -> None:
        known = set(self.judged.lineage())
        tricks = (t for each in form.lineage() if each not in known for t in each.tricks)
        step = JudgedStep(self.judged.source, form.source, tuple(dict.fromkeys(tricks)))
        self.judged = form
        self._unjudged = [each for each in self._unjudged if each.size < form.size]
        self._on_step(step)
        if self._explorer and form.size < self._explorer.best.size:  # too slow for the screen
            self._explorer.announce(News.FOUND, form)

    def _before_search(self, form: Form) -> Form:
        """An expression from the search may fit only the sample. So the form before it is judged
        first, as a step to return to if the deep check refutes the expression."""
        for before, each in itertools.pairwise(form.lineage()):
            if any(trick.kind == "search" for trick in each.tricks) and before in self._unjudged:
                return before
        return form

    def _refuse(self, form: Form, case: Case | None) -> None:
        """Discard this form, its first ancestor with the same fault, and their descendants."""
        if case:
            self._pool.sampled.learn(case.args, case)
        known = set(self.judged.lineage())
        steps = [each for each in form.lineage() if each not in known and not each.broken]
        fails = self._pool.sampled.fails_learnt
        wrong = next((each for each in steps if fails(each.source)), form)
        self._refused |= {form, wrong}
        # The last right step may be one that only a rival walk had as its shortest.
        before = steps[: steps.index(wrong)][-1:] if wrong in steps else []
        kept = (each for each in (*self._unjudged, *before) if each.size < self.judged.size)
        self._unjudged = [each for each in kept if self._refused.isdisjoint(each.lineage())]
        if self._explorer:
            self._explorer.refuse([form, wrong], case)
