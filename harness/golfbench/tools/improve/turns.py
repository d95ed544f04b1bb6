"""One turn: a run of `shorten` that is given all it needs, and so can run on any machine."""

import dataclasses
import math
import os
import statistics
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from golfbench.run.cancellation import OutOfTime, ticking, until
from golfbench.store.ledger import Turn
from golfbench.store.workspace import Workspace
from golfbench.syntax.parsing import parser
from golfbench.tools.gate import Gate
from golfbench.tools.improve import splicing, wins
from golfbench.tools.improve.starts import Start
from golfbench.tools.shorten.shortening import Shortened, shorten
from golfbench.tools.shorten.tricks import AnyTrick
from golfbench.workflow import problems

MOST_STRETCH = 4
_WITH = ", with part of "
_AFTER_A_GAIN = 10  # seconds for which a turn goes on, so that the gain is stored soon
_EARLY = 0.25  # of its time; a turn that ends sooner has run out of guesses

# Seconds on the clock for each second of CPU, in this process's last turns. On a busy machine a
# turn is stretched by this much, so that it does the work that the ledger credits it with.
_stretches = deque([1.0], maxlen=3)


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


@dataclass(frozen=True)
class TurnJob:
    turn: Turn  # with its seed and budget
    start: Start
    best: int  # the length to beat
    donors: Sequence[Start]
    edits: Sequence[str]
    limit: float  # seconds on the clock, after which it ends even if a slow entry has held it up

    def run(self, home: Workspace) -> Turn | None:
        """None if the limit came before the first verdict."""
        began, used, start = time.monotonic(), _cpu_seconds(), self.start
        stretch = min(max(1, statistics.fmean(_stretches)), MOST_STRETCH)
        info, end = problems.info(home, start.entry.problem), began + self.limit
        with parser(info.interpreter(self.turn.python)) as parse:
            own: list[AnyTrick] = [*wins.as_tricks(self.edits)]
            own += splicing.tricks(self.donors, parse)
            try:
                with until(end):  # a slow first verdict is not to use up the search's time
                    Gate(home, start.candidate).original()
                seconds = min(self.turn.budget * stretch, max(0.1, end - time.monotonic()))
                outcome = self._shorten(home, seconds, own, end)
            except (KeyboardInterrupt, OutOfTime):
                return None
            edits = wins.of_steps(outcome.steps, parse)
        if not outcome.result.verdict.passed:
            return dataclasses.replace(self.turn, fails=problems.own_digest(home, info.name))
        took, used = time.monotonic() - began, _cpu_seconds() - used
        _stretches.append(took / max(used, 0.1))
        turn = dataclasses.replace(
            self.turn,
            budget=seconds / stretch,
            seconds=used,
            guesses=outcome.screened,
            ran_out=took < _EARLY * seconds and not outcome.interrupted,
        )
        if outcome.result.counted_in(turn.unit).score >= start.size(turn.unit):
            return turn
        found, follows = outcome.result.verdict.source, self._follows(outcome)
        return dataclasses.replace(
            turn, found=found, follows=follows, technique=start.technique, edits=edits
        )

    def _shorten(
        self, home: Workspace, seconds: float, own: Sequence[AnyTrick], stop: float
    ) -> Shortened:
        unit, seed = self.turn.unit, self.turn.seed

        def on_step(so_far: Shortened) -> None:
            nonlocal stop
            if stop < math.inf and so_far.result.counted_in(unit).score < self.best:
                stop = min(stop, time.monotonic() + _AFTER_A_GAIN)

        def interrupt_once() -> None:
            nonlocal stop
            if time.monotonic() > stop:
                stop = math.inf
                raise KeyboardInterrupt

        with ticking(interrupt_once):
            return shorten(home, self.start.candidate, seconds, 1, on_step, unit, own, True, seed)

    def _follows(self, outcome: Shortened) -> str:
        used = {trick.name for step in outcome.steps for trick in step.tricks}
        own = self.start.follows
        givers = (each.follows for each in self.donors if splicing.name_of(each) in used)
        roots = dict.fromkeys(each.partition(_WITH)[0] for each in givers)
        return _WITH.join([own, *(each for each in roots if each not in own)])
