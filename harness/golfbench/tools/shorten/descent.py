"""Shorten a passing source: walks make guesses, the screen filters them, and the judge decides.

The judge checks the shortest form about once a second. If it fails, the screen gets the
counterexample and the walk returns to an earlier form. The order of edits matters, so after a 15%
saving a stalled walk competes with others, which restart from earlier forms with edits reordered.
"""

import contextlib
import functools
import gc
import itertools
import random
from collections.abc import Callable, Iterator

from golfbench.screen.guesses import GuessQueue
from golfbench.tools.gate import Gate
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.forms import Form, Guess, JudgedStep
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.walk import Walk

_JUDGE_EVERY = 1.0  # seconds
_JUDGE_SHARE = 0.2  # of the time, at most
_SLOWEST = 3, 60  # bounds on how many times slower than the original a form may be
_DRAFT = 0.85  # other walks are tried once a source has shrunk below this share of its size
_STALL_SHARE, _LEAST_STALL = 1 / 14, 1.5  # of the budget, and in seconds
_NOISE = 1.0
_YOUNG_OBJECTS = 200_000
_LAST_VERDICTS = 8  # that may fail after the deadline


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
    """`judged` has always passed the judge's quick check."""

    def __init__(
        self,
        gate: Gate,
        pool: GuessQueue[Guess],
        moves: Moves,
        measure: Callable[[bytes], float],
        on_step: Callable[[JudgedStep], None],
        seed: int = 0,
    ) -> None:
        self._gate, self._pool, self._moves = gate, pool, moves
        self._measure, self._on_step, self._seed = measure, on_step, seed
        source = pool.sampled.setup.script.source
        self._first = self.judged = Form(source, measure(source))
        self._unjudged: list[Form] = []  # all that are shorter than `judged`
        self._refused: set[Form] = set()
        self._next_verdict = clock.now() + _JUDGE_EVERY
        self._walks: list[Walk] = []

    @_seldom_collecting()
    def run(self, deadline: float, check_seconds: float) -> None:
        """Until the deadline, or until nothing is left. The quick check takes `check_seconds`."""
        budget = deadline - clock.now()
        slowest = min(max(budget / 2 / max(check_seconds, 1e-3), _SLOWEST[0]), _SLOWEST[1])
        new_walk = functools.partial(
            Walk, moves=self._moves, measure=self._measure, slowest=slowest, deadline=deadline
        )
        stall, chance = max(_LEAST_STALL, budget * _STALL_SHARE), random.Random(self._seed)
        champion = new_walk(self._first, noise=_NOISE * bool(self._seed), seed=self._seed)
        for turn in itertools.count(1):
            self._walks = [champion]
            going = self._follow(champion, stall, deadline)
            if champion.best.size > _DRAFT * self._first.size:
                if not going:
                    return
                continue
            forms = [form for form in champion.best.lineage() if not form.broken]
            start = chance.choice(forms[: max(1, len(forms) * 3 // 4)])
            rival = new_walk(start, noise=_NOISE, seed=self._seed + turn)
            self._walks.append(rival)
            self._pool.clear()
            self._follow(rival, stall / 2, deadline)
            self._pool.clear()
            if rival.best.size < champion.best.size:
                champion = rival
            elif not going:
                return

    def _follow(self, walk: Walk, stall: float, deadline: float) -> bool:
        """Until it has found nothing for `stall` seconds. False if time or guesses ran out."""
        best, end = walk.best, clock.now() + stall
        while (now := clock.now()) < min(end, deadline):
            results = self._pool.turn(walk.guesses, walk.request)
            for guess, sifted in results or ():
                if self._refused and self._descends_from_refused(guess.parent):
                    continue
                if (form := walk.tell(guess, sifted)) and form.size < self.judged.size:
                    self._unjudged.append(form)
                if walk.best is not best:
                    best, end = walk.best, now + stall
            slow = self._moves.too_slow(best)
            if slow and (size := self._measure(slow.source)) < self.judged.size:
                self._unjudged.append(Form(slow.source, size, best, slow.tricks))
            if self._unjudged and (now > self._next_verdict or results is None):
                self._judge()
                best = walk.best
            elif results is None:
                return False
        return now < deadline

    def _descends_from_refused(self, form: Form | None) -> bool:
        while form and form is not self.judged:
            if form in self._refused:
                return True
            form = form.parent
        return False

    def settle(self) -> None:
        """Judge the remaining forms, shortest first, until one passes."""
        self._walks = []
        verdicts = 0
        while self._unjudged and verdicts < _LAST_VERDICTS:
            verdicts += self._judge()

    def _judge(self) -> bool:
        """Judge the shortest form. False if the screen refuted it, so no verdict was needed."""
        form = self._before_search(min(self._unjudged, key=lambda each: each.size))
        start = clock.now()
        if self._refused and self._pool.sampled.fails_learnt(form.source):
            self._refuse(form)
            return False
        verdict = self._gate.verdict(form.source).verdict
        now = clock.now()
        self._next_verdict = now + (now - start)
        if verdict.passed:
            self._next_verdict = now + max(_JUDGE_EVERY, (now - start) / _JUDGE_SHARE)
            known = set(self.judged.lineage())
            tricks = (t for each in form.lineage() if each not in known for t in each.tricks)
            step = JudgedStep(self.judged.source, form.source, tuple(dict.fromkeys(tricks)))
            self.judged = form
            self._unjudged = [each for each in self._unjudged if each.size < form.size]
            self._on_step(step)
            for walk in self._walks[-1:]:
                if form.size < walk.best.size:  # it was too slow for the screen
                    walk.restart(form)
        else:
            if verdict.counterexample:
                self._pool.learn(verdict.counterexample.args)
            self._refuse(form)
        return True

    def _before_search(self, form: Form) -> Form:
        """An expression from the search may fit only the sample. So the form before it is judged
        first, as a step to return to if the deep check refutes the expression."""
        for before, each in itertools.pairwise(form.lineage()):
            if any(trick.kind == "search" for trick in each.tricks) and before in self._unjudged:
                return before
        return form

    def _refuse(self, form: Form) -> None:
        """Discard this form, its first ancestor with the same fault, and their descendants."""
        known = set(self.judged.lineage())
        steps = (each for each in form.lineage() if each not in known and not each.broken)
        fails = self._pool.sampled.fails_learnt
        self._refused |= {form, next((each for each in steps if fails(each.source)), form)}
        is_wrong = functools.cache(self._descends_from_refused)
        self._unjudged = [each for each in self._unjudged if not is_wrong(each)]
        for walk in self._walks:
            if is_wrong(walk.best):
                walk.reject(is_wrong, {each.source for each in self._refused})
                right = (e for e in walk.best.lineage() if not e.broken and not is_wrong(e))
                walk.restart(min(right, key=lambda each: each.size))
