"""Rewrite a source for its packed length, in rounds: rename, screen edits, and anneal them.

A draft is adopted only if the screen passes it. Now and then the judge gets a check with a time
limit (a glance), and its counterexamples go to the screen. The caller judges the result in full.
"""

import contextlib
import functools
import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from golfbench.base.events import Event, emit
from golfbench.judge.verdict import Verdict
from golfbench.run.cancellation import OutOfTime, tick
from golfbench.run.parallel import spread
from golfbench.screen.guesses import GuessQueue
from golfbench.syntax.parsing import Parse
from golfbench.tools.gate import Gate
from golfbench.tools.pack import names
from golfbench.tools.pack.annealing import Choices, Variant, anneal
from golfbench.tools.pack.deflate.sizing import Sized, Sizer
from golfbench.tools.pack.wrapper import ZlibWrapper
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.packed.drafts import BodyDraft, BodyDrafts, TemplateEdit, with_edits
from golfbench.tools.shorten.packed.proposals import TemplateEdits
from golfbench.tools.shorten.packed.sifting import Costed, EditScreen, Sifting

_SPELL_SHARE, _SPELL_SECONDS = (
    1 / 130,
    (0.03, 1.0),
)  # of the budget, for one spell (run) of annealing
_SIFTING, _ANNEALING = 5, 2  # such spells in a round; more of the second while they save bits
# Of the time, the most that the judge spends on right drafts: after a risky edit, and otherwise.
_JUDGE_SHARES = 0.3, 0.05
_WHOLE_GLANCE, _GLANCE = 10, 3  # spells for the judge, if they do for every case; and if not
_GUESSES_A_LOOK = 12  # the work of annealing between two of its looks at the clock
_ASTRAY = 4  # bits above the best draft, up to which others are explored
_PATIENCE = 2  # rounds that save nothing, before that


class Packed(NamedTuple):
    program: bytes
    draft: BodyDraft


class Packing(NamedTuple):
    """How a source is divided, and the best that is known of packing its body."""

    wrapper: ZlibWrapper
    sized: Sized
    program: bytes


def glance(gate: Gate, source: bytes, seconds: float) -> Verdict | None:
    """The quick check, unless it takes too long. Most wrong sources fail early."""
    with contextlib.suppress(OutOfTime), clock.until(clock.now() + seconds):
        return gate.verdict(source).verdict
    tick()
    return None


class Rewriter:
    """`found` holds packed programs whose bodies the screen passes, ever shorter.

    All but the first are shorter than `length`. It expects to have so many `seconds`, and the
    quick check to take `check_seconds`.
    """

    def __init__(
        self,
        gate: Gate,
        pool: GuessQueue[Any],
        moves: Moves,
        parse: Parse,
        start: Packing,
        length: int,
        cores: int,
        seconds: float,
        check_seconds: float,
        seed: int,
    ) -> None:
        self._gate, self._moves, self._cores = gate, moves, cores
        self._wrapper, self._length, body = start.wrapper, length, start.sized.text
        self._sieve = EditScreen(pool, self._wrapper, seed)
        self._chance = random.Random(seed)
        self._spell = min(max(seconds * _SPELL_SHARE, _SPELL_SECONDS[0]), _SPELL_SECONDS[1])
        self._check_seconds = check_seconds
        whole = check_seconds < _WHOLE_GLANCE * self._spell
        self._glance_seconds = 0.5 + self._spell * (1.5 * _WHOLE_GLANCE if whole else _GLANCE)
        self._drafts = BodyDrafts(parse, self._wrapper.python2, self._entry_letters(body))
        *drafts, unnamed = self._drafts.readings(start.sized)
        self._draft = next((each for each in drafts if self._sieve.passes(each.template)), unnamed)
        self._history = [self._draft]  # ever fewer bits
        self._glanced, self._trusted = {self._draft.template}, set[TemplateEdit]()
        self._began, self._judged, self._deadline = clock.now(), 0.0, 0.0
        self.found = [Packed(start.program, self._draft)]

    def _entry_letters(self, body: bytes) -> set[int]:
        screen = self._sieve.pool.sampled
        name = (screen.style.function or screen.spec.problem.entry_point or "").encode()
        functions = names.function_letters(body) if screen.style.io == "function" else set()
        return {*name} if len(name) == 1 else functions

    def run(self, deadline: float) -> None:
        """It stops only between requests to the parser and the screen, so it can be run again."""
        self._deadline = deadline
        with contextlib.suppress(OutOfTime):
            while clock.now() < deadline:
                self._rename()
                self._edit()
                self._glance()

    def _anneal(
        self, choices: Choices, start: Variant, read: Callable[[Variant], BodyDraft]
    ) -> list[Variant]:
        """The best variants, fewest bits first. Shorter programs go to `found`."""
        tick()
        end = min(clock.now() + self._spell, self._deadline - self._spell / 2)
        if end < clock.now():
            raise OutOfTime
        length = min(self._length, len(self.found[-1].program))
        now = functools.partial(clock.count, _GUESSES_A_LOOK)
        work = functools.partial(anneal, choices, start, self._wrapper, length, end, now=now)
        seeds = [self._chance.getrandbits(32) for _ in range(self._cores)]
        results = [each for _, each in spread(work, seeds)]
        clock.skip_to(end)
        programs = [program for each in results for program in each.programs]
        for program, variant in sorted(programs, key=lambda each: len(each[0])):
            if self._sieve.passes(variant.sized.text):
                self.found.append(Packed(program, read(variant)))
                emit(Event("status", f"{len(program):5} bytes packed, yet to be judged"))
                break
        variants = (variant for each in results for variant in each.variants)
        return sorted(variants, key=lambda each: (each.sized.bits, len(each.edits)))

    def _rename(self) -> None:
        """Anneal the names of each scope, for as long as that saves bits."""
        while True:
            before = self._draft
            choices, start, read = self._drafts.by_scope(before)
            best = read(self._anneal(choices, start, read)[0])
            if best.sized.bits >= before.sized.bits or not self._sieve.passes(best.sized.text):
                return
            self._adopt(best)

    def _edit(self) -> None:
        """Sift and anneal the draft's edits, until there is another draft to go on from."""
        draft, others = self._draft, []
        proposals = TemplateEdits(draft, self._wrapper.prefix, self._moves)
        sifting = Sifting(draft, proposals, self._sieve)
        for _ in range(_PATIENCE):
            now, seconds = clock.now(), _SIFTING * self._spell
            sifting.run(min(now + seconds, self._deadline - 3 * self._spell), now + seconds / 2)
            others += self._combine(draft, sifting.right)
            if self._draft is not draft:
                return
        # Another draft that is nearly as good has other edits.
        most = self._history[-1].sized.bits + _ASTRAY
        others = [e for e in others if e.sized.bits <= most and e.template != draft.template]
        self._chance.shuffle(others)
        passing = (each for each in others[:4] if self._sieve.passes(each.sized.text))
        self._draft = next(passing, self._history[-1])

    def _combine(self, draft: BodyDraft, right: list[Costed]) -> list[BodyDraft]:
        """Adopt the best choice of these edits. Returns other good drafts, which may be wrong."""
        current, others, spells = (
            Variant((), draft.naming, draft.sized),
            list[BodyDraft](),
            _ANNEALING,
        )
        edits, wrong = list(right), set[int]()

        def read(variant: Variant) -> BodyDraft:
            return with_edits(draft, [edits[at].proposal for at in variant.edits], variant)

        while spells:
            spells -= 1
            costs = [math.inf if at in wrong else each.bits for at, each in enumerate(edits)]
            choices = draft.choices([each.proposal.hunks for each in edits], costs)
            variants = self._anneal(choices, current, read)
            others += map(read, variants)
            best = variants[0]
            if best.sized.bits >= current.sized.bits:
                continue
            # Edits that are each right may be wrong together, so the least useful are dropped.
            kept = sorted(best.edits, key=lambda at: (at not in current.edits, costs[at]))
            culprit = None
            while not (passes := self._sieve.passes(best.sized.text)) and kept:
                culprit = kept.pop()
                best = _only(choices, best, kept)
            if passes and best.sized.bits < current.sized.bits:
                current, spells = best, max(spells, 1)
                self._adopt(read(best))
            if passes and culprit is not None and culprit not in wrong:
                wrong.add(culprit)
                right.remove(edits[culprit])
                if not self._sieve.passes(_only(choices, best, [culprit]).sized.text):
                    self._sieve.useless.add(edits[culprit].proposal.key)
        return others

    def _adopt(self, draft: BodyDraft) -> None:
        self._draft = draft
        if draft.sized.bits < self._history[-1].sized.bits:
            self._history.append(draft)

    def _glance(self) -> None:
        """Give the judge a little time to refute the best draft and the shortest program."""
        while True:
            drafts, start = (self._history[-1], self.found[-1].draft), clock.now()
            draft = next((each for each in drafts if each.template not in self._glanced), None)
            if not draft or start + self._spell * _GLANCE > self._deadline:
                return
            safe = not any(each.risky and each not in self._trusted for each in draft.edits)
            spent = self._judged + safe * min(self._check_seconds, self._glance_seconds)
            if spent > _JUDGE_SHARES[safe] * (start - self._began):
                return
            seconds = min(self._glance_seconds, self._deadline - start)
            verdict = glance(self._gate, self._wrapper.prefix + draft.sized.text, seconds)
            if verdict and not verdict.passed:
                self.refute(draft, verdict)
            else:
                self._glanced.add(draft.template)
                self._trusted.update(draft.edits)
                self._judged += clock.now() - start

    def refute(self, draft: BodyDraft, verdict: Verdict) -> None:
        """Take back a draft that the judge has failed, and all others that fail the same input."""
        if verdict.counterexample:
            self._sieve.learn(verdict.counterexample.args)
        fails = functools.cache(self._sieve.fails_learnt)
        visible = verdict.counterexample and fails(draft.sized.text)

        def is_right(other: BodyDraft) -> bool:
            if visible:
                return not fails(other.sized.text)
            return other.template in self._glanced

        # If the screen cannot see the fault, only what the judge has seen is kept.
        self._glanced.discard(draft.template)
        self._history[1:] = filter(is_right, self._history[1:])
        self.found[1:] = (each for each in self.found[1:] if is_right(each.draft))
        self._draft = self._history[-1]
        if not visible:
            self._sieve.useless.update(e.key for e in draft.edits if e not in self._draft.edits)


def _only(choices: Choices, variant: Variant, kept: Sequence[int]) -> Variant:
    """The variant with just these of its edits."""
    text, sizer = choices.with_edits(kept).translate(variant.naming), Sizer()
    bits = sizer.bits(text, variant.sized.prices, math.inf)
    return Variant(tuple(kept), variant.naming, sizer.last(text, bits))
