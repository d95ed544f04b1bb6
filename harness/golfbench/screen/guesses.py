"""Screen a search's guesses in batches, on a pool of runners: thousands a second on each core.

It is less exact than `Screen.verdict`: a guess that is slow counts as wrong, and one that gets
through has yet to meet the judge.
"""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from golfbench.base.values import Args
from golfbench.judge.restrictions import broken_restriction
from golfbench.run.cancellation import tick
from golfbench.run.runner import RunnerError, RunnerPool
from golfbench.screen.sampled import SampledScreen

_LATE = -1  # as in boot/guesses.py
_FEWEST, _MOST, _BATCH_BYTES = 8, 320, 120_000  # guesses in a batch, and its size

Guess = TypeVar("Guess")

# A source with a hole, and the value of the global that makes it behave as one guess.
Stencil = tuple[bytes, int]
_LARGE = 10**9  # above any integer that is tried in a hole


def stencils(before: bytes, atoms: Sequence[str], after: bytes) -> Iterator[Stencil]:
    """For each variable or integer that may stand between the two. They share their source."""
    choice, switches = _choice(tuple(atoms))
    source = before + choice + after
    return iter([(source, each) for each in switches])


@functools.lru_cache(256)
def _choice(atoms: tuple[str, ...]) -> tuple[bytes, list[int]]:
    """An expression that is each atom for some `_K`: a name for a large one, or else `_K`."""
    names = {atom: _LARGE + at for at, atom in enumerate(atoms) if atom.isidentifier()}
    choices = "".join(f"{name} if _K=={switch} else " for name, switch in names.items())
    return f"({choices}_K)".encode(), [names.get(atom) or int(atom) for atom in atoms]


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


# By `thorough`, and then by the runner's number, from 0 down.
_FAILURES = [
    [Sifted(False, thorough, 1, n / 100 * (n != -_LATE), n == -_LATE) for n in range(101)]
    for thorough in (False, True)
]


class _Batch(NamedTuple):
    guesses: list[Any]
    requests: list[Request]
    sent: float


class GuessQueue(contextlib.ExitStack, Generic[Guess]):
    def __init__(self, sampled: SampledScreen, cores: int) -> None:
        super().__init__()
        self.sampled = sampled
        self.count, self.seconds = 0, 0.0  # of the guesses screened, and of the runners' CPU
        # A single runner is idle between turns, so the screen's own will do.
        make = sampled.runner if cores > 1 else lambda: sampled.own_runner
        self._pool = self.enter_context(RunnerPool[_Batch](make, cores * sampled.shared))
        self._size = 4 * _FEWEST  # of a batch: about what a runner gets through in one call
        self._waiting: list[Guess] = []
        self._suspects: list[Guess] = []  # sent one at a time, since one of them ended a process

    def learn(self, args: Args) -> bool:
        """Add an input on which the judge failed a source. False if it was added before."""
        if new := self.sampled.learn(args):  # the guesses under way must meet it too
            self._waiting[:0] = [each for batch, _ in self._pool.drain() for each in batch.guesses]
        return new

    def clear(self) -> None:
        """Forget the guesses that are under way."""
        self._waiting, self._suspects = [], []
        self._pool.drain()

    def keep(self, wanted: Callable[[Guess], bool]) -> None:
        """Forget the other guesses that are waiting for a runner."""
        self._waiting = list(filter(wanted, self._waiting))

    def turn(
        self, more: Callable[[int], list[Guess]], request: Callable[[Guess], Request]
    ) -> list[tuple[Guess, Sifted]] | None:
        """Keep every runner at work, and return some results. None once there are no more.

        `more` gives at most so many new guesses.
        """
        tick()
        if not self._pool.size:
            return [(guess, self._in_processes(request(guess))) for guess in more(1)] or None
        for _ in range(self._pool.free):
            if not self._suspects:
                self._waiting += more(max(0, self._size - len(self._waiting)))
            if self._suspects or self._waiting:
                self._send(request)
        if not self._pool.busy:
            return None if self._pool.size and not self._waiting + self._suspects else []
        try:
            while not (ended := self._pool.finished()):
                pass
        except BaseException:  # their replies would be taken for those to later calls
            while self._pool.busy:
                self._pool.busy.popitem()[0].close()
            raise
        return [each for _, batch, reply in ended for each in self._results(batch, reply)]

    def _in_processes(self, request: Request) -> Sifted:
        self.count += 1
        return Sifted(self.sampled.verdict(request.source) == "right", thorough=True)

    def _send(self, request: Callable[[Guess], Request]) -> None:
        queue, room = self._suspects or self._waiting, _BATCH_BYTES
        requests: list[Request] = []
        for wanted in map(request, queue[: 1 if self._suspects else self._size]):
            if (room := room - 2 * len(wanted.source) - 150) < 0 and requests:
                break
            requests.append(wanted)
        batch = _Batch(queue[: len(requests)], requests, time.monotonic())
        try:
            if "calibration" not in (runner := self._pool.idle()).holds:
                runner.ask("guesses", "calibrate", self.sampled.setup.script.source)
                runner.holds["calibration"] = True
            self._pool.start(runner, batch, "guesses", "sift", [*map(tuple, requests)])
            del queue[: len(requests)]
        except RunnerError:  # it cannot even start; without any runner, real processes serve
            self._pool.size -= 1

    def _results(self, batch: _Batch, reply: Any) -> Iterator[tuple[Guess, Sifted]]:
        if isinstance(reply, RunnerError):
            self.seconds += time.monotonic() - batch.sent
            if len(batch.guesses) > 1:
                self._suspects += batch.guesses
                return
            reply = 0, 0
        *numbers, microseconds = reply
        self.seconds += microseconds / 1e6
        self.count += len(numbers)
        self._waiting[:0] = batch.guesses[len(numbers) :]
        cut_short = len(numbers) < len(batch.guesses)
        size = (self._size + len(numbers)) // 2 if cut_short else self._size + len(numbers) // 2
        self._size = max(_FEWEST, min(size, _MOST))
        for guess, request, number in zip(batch.guesses, batch.requests, numbers, strict=False):
            if number <= 0:
                yield guess, _FAILURES[request.thorough][-number]
            elif not broken_restriction(self.sampled.spec.problem, request.source):
                yield guess, Sifted(True, request.thorough, number / 100)
