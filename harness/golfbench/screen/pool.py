"""A screen on each core, for a search that makes thousands of guesses a second.

It is less exact than `Screen.verdict`: a guess that is slow counts as wrong, and one that gets
through has yet to meet the judge.
"""

import contextlib
import select
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from golfbench.base.values import Args
from golfbench.judge.restrictions import broken_restriction
from golfbench.problem.case import Case
from golfbench.run.cancellation import tick
from golfbench.screen.sampled import SampledScreen
from golfbench.screen.screen import Screen, ScreenError

_SIFTER = Path(__file__).with_name("boot") / "sifter.py"
_LATE = -1  # as in that file
_BATCH, _BATCH_BYTES = 160, 56_000  # a batch fits in a pipe
_WAIT_SECONDS, _SILENT_SECONDS = 0.01, 1.0

Guess = TypeVar("Guess")


# A source with a hole, and the values of the two globals that make it behave as one guess.
Stencil = tuple[bytes, int, int]


def stencils(before: bytes, atoms: Sequence[str], after: bytes) -> Iterator[Stencil]:
    """For each variable or integer that may stand between the two. They share their source."""
    names = [atom for atom in atoms if atom.isidentifier()]
    choices = "".join(f"{name} if _K=={at} else " for at, name in enumerate(names, 1))
    source = b"%s(%s)%s" % (before, f"_N if _K<1 else {choices}0".encode(), after)
    for atom in atoms:
        yield (source, names.index(atom) + 1, 0) if atom in names else (source, 0, int(atom))


class Request(NamedTuple):
    source: bytes
    stencil: Stencil | None  # tried first, since compiling takes longer than most failures
    patience: float  # how many times its usual time a case may take
    thorough: bool  # try every case, and not only those that have caught something


class Sifted(NamedTuple):
    right: bool
    thorough: bool
    slowness: float = 1  # if right: its time over that of the source that the screen began with
    nearness: float = 0  # if wrong: from 0, for an error, to nearly 1, for most cases right
    late: bool = False


class _Sifter(Screen):
    def __init__(self, sampled: SampledScreen) -> None:
        script = sampled.setup.script
        modules = {"sifter": _SIFTER}
        super().__init__(sampled.spec, script.interpreter, sampled.style, sampled.limits, modules)
        self._passing = script.source
        self._suspects: list[int] = []
        self.add(sampled.sample)

    def _hint(self, case: Case) -> Any:
        """The expected answer, where nothing but the same items in the same places can match it."""
        problem, style = self.spec.problem, self.style
        returned = style.io == "function" and not style.channel and not style.bare
        plain = not problem.random and problem.sequence != "endless"
        return (
            (case.expected,) if returned and plain and problem.compare in ("exact", "grid") else ()
        )

    def _start(self) -> None:
        super()._start()
        self.ask("sifter", "load", self._passing)
        for case in self._suspects:
            self.ask("sifter", "suspect", case)

    def learn(self, args: Args, seconds: float) -> None:
        self._suspects.append(len(self.cases))
        with contextlib.suppress(ScreenError):
            self.add([(args, seconds)])
            self.ask("sifter", "suspect", self._suspects[-1])


@dataclass
class _Lane(Generic[Guess]):
    screen: _Sifter
    waiting: list[Guess] = field(default_factory=list)
    sent: list[Request] = field(default_factory=list)  # for the first of `waiting`
    since: float = 0
    singly: int = 0  # how many to send one at a time, since one of them ended the process


class Pool(contextlib.ExitStack, Generic[Guess]):
    def __init__(self, sampled: SampledScreen, cores: int) -> None:
        super().__init__()
        self.sampled = sampled
        self.count, self.seconds = 0, 0.0  # of the guesses screened, and of the screens' CPU
        screens = (self.enter_context(_Sifter(sampled)) for _ in range(cores * sampled.shared))
        self._lanes = [_Lane[Guess](screen) for screen in screens]

    def learn(self, args: Args) -> bool:
        """Add an input on which the judge failed a source. False if it was added before."""
        if new := self.sampled.learn(args):
            for lane in self._lanes:
                self._abandon(lane)
                lane.screen.learn(*self.sampled.sample[-1])
        return new

    def _abandon(self, lane: _Lane[Guess]) -> None:
        sent, lane.sent = lane.sent, []  # first, since the budget may end during the wait
        with contextlib.suppress(ScreenError):
            while sent and lane.screen.reply() is None:
                pass

    def clear(self) -> None:
        """Forget the guesses that are under way."""
        for lane in self._lanes:
            self._abandon(lane)
            lane.waiting.clear()

    def turn(
        self, more: Callable[[int], list[Guess]], request: Callable[[Guess], Request]
    ) -> list[tuple[Guess, Sifted]] | None:
        """Keep every screen at work, and return some results. None once there are no more.

        `more` gives at most so many new guesses.
        """
        tick()
        if not self._lanes:
            return [(guess, self._in_processes(request(guess))) for guess in more(1)] or None
        for lane in list(self._lanes):
            if not lane.sent:
                lane.waiting += more(_BATCH - len(lane.waiting))
                self._send(lane, request)
        if not (busy := [lane for lane in self._lanes if lane.sent]):
            return None if self._lanes else []
        return [each for lane in self._ready(busy) for each in self._results(lane)]

    def _in_processes(self, request: Request) -> Sifted:
        self.count += 1
        return Sifted(self.sampled.verdict(request.source) == "right", thorough=True)

    def _send(self, lane: _Lane[Guess], request: Callable[[Guess], Request]) -> None:
        room = _BATCH_BYTES
        for guess in lane.waiting[: 1 if lane.singly else _BATCH]:
            wanted = request(guess)
            if (room := room - 2 * len(wanted.source) - 150) < 0 and lane.sent:
                break
            lane.sent.append(wanted)
        if lane.sent:
            try:
                lane.screen.send("sifter", "sift", list(map(tuple, lane.sent)))
            except ScreenError:  # it cannot even start; without any screen, real processes serve
                self._lanes.remove(lane)
            lane.since = time.monotonic()

    def _ready(self, busy: list[_Lane[Guess]]) -> list[_Lane[Guess]]:
        """Those that have replied, and those that need the watching of a read that waits."""
        overdue = time.monotonic() - _SILENT_SECONDS
        watched = [e for e in busy if e.since < overdue or len(e.sent[0].source) > _BATCH_BYTES]
        if watched or len(self._lanes) == 1:
            return watched or busy
        poll = select.poll()
        for lane in busy:
            poll.register(lane.screen.fileno(), select.POLLIN)
        ready = dict(poll.poll(1000 * _WAIT_SECONDS))
        return [lane for lane in busy if lane.screen.fileno() in ready]

    def _results(self, lane: _Lane[Guess]) -> Iterator[tuple[Guess, Sifted]]:
        try:
            if (reply := lane.screen.reply()) is None:
                return
            *numbers, microseconds = reply[0]
            self.seconds += microseconds / 1e6
            lane.singly = max(0, lane.singly - 1)
        except ScreenError:
            self.seconds += time.monotonic() - lane.since
            numbers, lane.singly = ([0], 0) if len(lane.sent) == 1 else ([], len(lane.sent))
        except BaseException:  # which has closed the screen's process
            lane.sent = []
            raise
        done, sent = lane.waiting[: len(numbers)], lane.sent
        lane.waiting, lane.sent = lane.waiting[len(numbers) :], []
        self.count += len(done)
        for guess, request, number in zip(done, sent, numbers, strict=False):
            if number == _LATE:
                yield guess, Sifted(False, request.thorough, late=True)
            elif number <= 0:
                yield guess, Sifted(False, request.thorough, 1, -number / 100)
            elif not broken_restriction(self.sampled.spec.problem, request.source):
                yield guess, Sifted(True, request.thorough, number / 100)
