"""Pack a source that passes, keeping only what the judge passes too."""

import contextlib
import random
import time
from collections.abc import Callable

from golfbench.referee.judging import Result
from golfbench.run.process import OutOfTime, until
from golfbench.shorten.gate import Gate
from golfbench.shorten.pack import bodies, names, search
from golfbench.shorten.pack.wrapper import Wrapper

_SEARCH_SHARE = 0.85  # of the time left; the rest is for the deep check


def hopeless(source: bytes, packed: bytes) -> bool:
    """Is the stock compressors' form further off than the search ever makes up?"""
    return len(packed) > len(source) * 1.08 + 8


class Packer:
    """`best` has always passed the judge, so it is safe to stop at any moment.

    `tell` hears of each shorter size, and whether the judge has passed it yet.
    """

    def __init__(self, gate: Gate, original: Result, tell: Callable[[int, bool], None]) -> None:
        self.gate, self.original, self.tell = gate, original, tell
        self.best = original
        self.shortest_tried: int | None = None
        self.refused: Result | None = None  # the last packed form that failed
        self.interrupted = False

    def run(self, deadline: float) -> Result:
        try:
            self._pack(deadline)
            deep = self.gate.final(self.best.verdict.source, deadline)
            if deep.verdict.passed or self.best is self.original:
                self.best = deep
            else:
                self.refused, self.best = deep, self.original
                self.best = self.gate.final(self.original.verdict.source, deadline)
        except KeyboardInterrupt:
            self.interrupted = True
        return self.best

    def _pack(self, deadline: float) -> None:
        source = self.original.verdict.source
        python2 = self.original.entry.python.startswith("2")
        forms = [(search.stock(*each), *each) for each in bodies.divisions(source, python2)]
        forms.sort(key=lambda form: len(form[0]))
        self.shortest_tried = len(forms[0][0])
        for program, wrapper, body in forms:
            if hopeless(source, program):
                return
            if self._offer(program):
                self._search(wrapper, body, deadline)
                return

    def _search(self, wrapper: Wrapper, body: bytes, deadline: float) -> None:
        safe = names.Names()
        with contextlib.suppress(OutOfTime), until(deadline):
            for reading in names.readings(body):
                if self._offer(search.stock(wrapper, reading.shuffled(body, random.Random(0)))):
                    safe = reading
                    break
        for reading in dict.fromkeys([safe, names.Names()]):
            now = time.monotonic()
            found = []
            try:
                end = now + (deadline - now) * _SEARCH_SHARE
                for program in search.improvements(wrapper, body, reading, end):
                    found.append(program)
                    self.tell(len(program), False)
            except KeyboardInterrupt:
                self.interrupted = True
            # One renaming may be unlucky where those before it were not.
            passed = any(self._offer(program) for program in found[:-4:-1])
            if self.interrupted:
                raise KeyboardInterrupt
            if passed:
                return

    def _offer(self, program: bytes) -> bool:
        result = self.gate.verdict(program)
        self.shortest_tried = min(len(program), self.shortest_tried or len(program))
        if not result.verdict.passed:
            self.refused = result
        elif result.score < self.best.score:
            self.best = result
            self.tell(len(program), True)
        return result.verdict.passed
