"""Find the edits of a draft that are right. Each is measured first, and run only if it is cheap."""

import heapq
import itertools
import math
import random
from typing import NamedTuple

from golfbench.base.values import Args
from golfbench.run.cancellation import tick
from golfbench.screen.guesses import GuessQueue, Request
from golfbench.tools.pack import bodies
from golfbench.tools.pack.annealing import edited
from golfbench.tools.pack.deflate.sizing import Sizer
from golfbench.tools.pack.wrapper import ZlibWrapper
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.packed.drafts import BodyDraft, TemplateEdit
from golfbench.tools.shorten.packed.proposals import Family, TemplateEdits

_SLOW_CASE = 0.005  # seconds; and a pause that a case may always have when all are tried
_MOST_BITS = 9  # that an edit may add, in the hope that others or a renaming win them back
_FAR_TOO_MANY = 16  # bits; such an edit is not measured again
_BATCH, _TURN = 48, 200  # of edits to run, and to measure between looks at the clock
_SHIFT = 0.8  # the most of a family's doubt that a seed takes away
_MEASURES_A_GUESS = 8  # edits that are measured in the time of one guess


class Costed(NamedTuple):
    rank: float  # the lower, the likelier it is to help
    serial: int
    proposal: TemplateEdit
    bits: int  # that it adds
    thorough: bool = False  # it has passed a few cases, and saves bits, so it is to meet all


class EditScreen:
    """The screen for bodies, and what it has said of edits, by their keys."""

    def __init__(
        self, pool: GuessQueue[tuple[Request, Costed | None]], wrapper: ZlibWrapper, seed: int
    ) -> None:
        self.pool, self._wrapper = pool, wrapper
        self._chance, self._shift = random.Random(seed), _SHIFT * bool(seed)
        self.right: dict[int, bool] = {}  # with whether the edit is risky
        self.useless: set[int] = set()  # wrong, or far too long

    def reordered(self, families: list[Family]) -> list[Family]:
        """Time seldom allows for all the families, so each seed but 0 has other doubts of them."""
        shifted = [
            (doubt * self._chance.uniform(1 - self._shift, 1), each) for doubt, each in families
        ]
        return sorted(shifted, key=lambda each: each[0])

    def request(self, body: bytes, thorough: bool) -> Request | None:
        """None if the wrapper could not run it. A slow source may not get much slower."""
        if self._wrapper.evaluate and not bodies.is_expression(body):
            return None
        usual = max(self.pool.sampled.usual_seconds, 1e-5)
        patience = (3 if usual < _SLOW_CASE else 1.7) + thorough * 2 * _SLOW_CASE / usual
        return Request(self._wrapper.prefix + body, None, patience, thorough)

    def passes(self, body: bytes) -> bool:
        request = self.request(body, thorough=True)
        jobs = iter([(request, None)] if request else [])
        self.pool.clear()
        while (results := self.pool.turn(lambda _: list(jobs), lambda job: job[0])) is not None:
            if results:
                return results[0][1].right
        return False

    def learn(self, args: Args) -> None:
        """Add an input on which the judge failed a body. Risky edits must pass again."""
        self.pool.learn(args)
        self.right = {key: risky for key, risky in self.right.items() if not risky}

    def fails_learnt(self, body: bytes) -> bool:
        return self.pool.sampled.fails_learnt(self._wrapper.prefix + body)


class Sifting:
    def __init__(self, draft: BodyDraft, proposals: TemplateEdits, sieve: EditScreen) -> None:
        self._draft, self._sieve = draft, sieve
        self._families, self._sizer = sieve.reordered(proposals.families()), Sizer()
        self._waiting: list[Costed] = []
        self._running: dict[int, Costed] = {}
        self._serial, self._seen = itertools.count(), {hash(draft.sized.text)}
        self.right: list[Costed] = []

    @property
    def finished(self) -> bool:
        return not (self._families or self._waiting or self._running)

    def run(self, deadline: float, soonest: float) -> None:
        """Until the deadline, or only until `soonest` once an edit has saved bits."""
        sieve = self._sieve
        sieve.pool.clear()
        while self._running:
            heapq.heappush(self._waiting, self._running.popitem()[1])
        while not self.finished and clock.now() < deadline:
            for (_, costed), sifted in sieve.pool.turn(self._next, lambda job: job[0]) or ():
                assert costed
                clock.count(1)
                del self._running[costed.serial]
                if not sifted.right:
                    sieve.useless.add(costed.proposal.key)
                elif costed.bits < 0 and not costed.thorough:
                    heapq.heappush(self._waiting, costed._replace(rank=-1, thorough=True))
                else:
                    sieve.right[costed.proposal.key] = costed.proposal.risky
                    self.right.append(costed)
            if clock.now() > soonest and any(each.bits < 0 for each in self.right):
                return

    def _body(self, proposal: TemplateEdit) -> bytes:
        return edited(self._draft.template, proposal.hunks).translate(self._draft.naming)

    def _next(self, count: int) -> list[tuple[Request, Costed | None]]:
        """The best-ranked edits, as long as no unmeasured family could rank higher."""
        waiting, jobs = self._waiting, list[tuple[Request, Costed | None]]()
        if self._families and (not waiting or waiting[0].rank > self._families[0][0]):
            self._measure()
        least = self._families[0][0] if self._families else math.inf
        while waiting and len(jobs) < min(count, _BATCH) and waiting[0].rank <= least:
            costed = heapq.heappop(waiting)
            if request := self._sieve.request(self._body(costed.proposal), costed.thorough):
                self._running[costed.serial] = costed
                jobs.append((request, costed))
        return jobs

    def _measure(self) -> None:
        tick()
        clock.count(_TURN // _MEASURES_A_GUESS)
        (doubt, proposals), sized, sieve = self._families[0], self._draft.sized, self._sieve
        for count, proposal in enumerate(proposals):
            if (
                proposal.key not in sieve.useless
                and hash(body := self._body(proposal)) not in self._seen
            ):
                self._seen.add(hash(body))
                bits = self._sizer.bits(body, sized.prices, _MOST_BITS) - sized.bits
                # An edit that saves a great deal is seldom right.
                rank = doubt + max(bits, (-bits - 16) / 16, 0)
                costed = Costed(rank, next(self._serial), proposal, bits)
                if bits > _FAR_TOO_MANY:
                    sieve.useless.add(proposal.key)
                elif proposal.key in sieve.right:
                    self.right.append(costed)
                elif bits <= _MOST_BITS:
                    heapq.heappush(self._waiting, costed)
            if count == _TURN:
                return
        del self._families[0]
