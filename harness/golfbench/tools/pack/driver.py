"""Pack a source that passes, keeping only what the judge passes too."""

import random
import time

from golfbench.base.events import Event, emit, info
from golfbench.tools.gate import Gate
from golfbench.tools.pack import bodies, names, search
from golfbench.tools.pack.wrapper import ZlibWrapper
from golfbench.workflow.judging import Judgement

_SEARCH_SHARE = 0.85  # of the time left; the rest is for the deep check
_LEAST_SHARE = 1 / 3  # of the budget, however much of it the judge has taken
_SLOW = 0.8  # with less of the budget left after the first verdict, the judge is slow


def hopeless(source: bytes, packed: bytes) -> bool:
    """Is the result of zlib and zopfli too long for our search to beat the source?"""
    return len(packed) > len(source) * 1.08 + 8


class Packer:
    """`best` has always passed the judge, if `original` did, so it is safe to stop at any time."""

    def __init__(self, gate: Gate, budget: float) -> None:
        self.gate, self.budget, self.deadline = gate, budget, time.monotonic() + budget
        self.best = self.original = gate.original()
        self._passed: list[Judgement] = []  # each packed form that was the best in its turn
        self.shortest_tried: int | None = None
        self.refused: Judgement | None = None  # the last packed form that failed
        self.interrupted = False

    def run(self) -> Judgement:
        try:
            if self.original.verdict.passed:
                self._pack()
                self._confirm()
        except KeyboardInterrupt:
            self.interrupted = True
        return self.best

    def _confirm(self) -> None:
        """Keep the shortest form that passes the final check, aimed by the unpacked source."""
        source = self.original.verdict.source
        while self._passed:
            self.best = self._passed.pop()
            packed = self.best.verdict.source
            final = self.gate.final(packed, self.deadline, [(source, packed)])
            if final.verdict.passed:
                self.best = final
                return
            self.refused, self.best = final, self.original
        self.best = self.gate.final(source, self.deadline)

    def _pack(self) -> None:
        source = self.original.verdict.source
        python2 = self.original.entry.python.startswith("2")
        forms = [(search.stock(*each), *each) for each in bodies.divisions(source, python2)]
        forms.sort(key=lambda form: len(form[0]))
        self.shortest_tried = len(forms[0][0])
        forms = [form for form in forms if not hopeless(source, form[0])]
        if forms and self.deadline - time.monotonic() < self.budget * _SLOW:
            # The judge is slow, so assume that the likeliest form works and check only the result.
            _, wrapper, body = forms[0]
            if self._search(wrapper, body, [*names.readings(body), names.Renaming()][0], tries=1):
                return
        for program, wrapper, body in forms:
            if self._offer(program):
                for reading in dict.fromkeys([self._safe_names(wrapper, body), names.Renaming()]):
                    # The last renaming may break the program when earlier ones did not.
                    if self._search(wrapper, body, reading, tries=3):
                        break
                return

    def _safe_names(self, wrapper: ZlibWrapper, body: bytes) -> names.Renaming:
        for reading in names.readings(body):
            if self._offer(search.stock(wrapper, reading.shuffled(body, random.Random(0)))):
                return reading
        return names.Renaming()

    def _search(
        self, wrapper: ZlibWrapper, body: bytes, reading: names.Renaming, tries: int
    ) -> bool:
        """Did one of the shortest few programs pass?"""
        now, found = time.monotonic(), []
        end = now + max((self.deadline - now) * _SEARCH_SHARE, self.budget * _LEAST_SHARE)
        try:
            for program in search.improvements(wrapper, body, reading, end):
                found.append(program)
                emit(Event("status", f"{len(program):5} bytes, yet to be judged"))
        except KeyboardInterrupt:
            self.interrupted = True
        passed = any(map(self._offer, reversed(found[-tries:])))
        if self.interrupted:
            raise KeyboardInterrupt
        return passed

    def _offer(self, program: bytes) -> bool:
        result = self.gate.verdict(program)
        self.shortest_tried = min(len(program), self.shortest_tried or len(program))
        if not result.verdict.passed:
            self.refused = result
        elif result.score < self.best.score:
            self.best = result
            self._passed.append(result)
            info(f"{len(program):5} bytes, and it passes")
        return result.verdict.passed
