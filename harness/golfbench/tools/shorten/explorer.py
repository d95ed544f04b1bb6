"""One process's share of a search: the main walk, which all share, and rival walks of its own.

A walk takes the largest saving that it can see, which may destroy the shape that a better rewrite
needs. So rivals start elsewhere: from the result of a structural trick, however long, or from an
earlier form without the step that was taken there. The nearer that a rival comes to the shortest
form, the further it may go on. If it gets below that, the main walk takes over.
"""

import enum
import functools
import math
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple

from golfbench.problem.case import Case
from golfbench.screen.guesses import GuessQueue, Request, Sifted
from golfbench.tools.shorten import clock
from golfbench.tools.shorten.crew import Crew
from golfbench.tools.shorten.forms import Form, Guess, Names, Route
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.walk import Ground, Walk

_SETTLED = 1.3  # the depth of a walk that has tried its likeliest edits
_HORIZONS = ((1.08, 2.4), (1.2, 1.6), (math.inf, 1.05))  # a rival's size over the best, and depth
_RIVAL_SHARES = 0.15, 0.6  # of the time: for a golfed source, and for a draft
_SLICE_SECONDS = 0.1  # after which a walk may have to give way
_NOISE, _RESTARTS = 1.0, 2  # from each earlier form; all but the first have noise
_SHARED_DETOUR = 3.0  # side steps within it are offered to the other processes
_MOST_RESTRUCTURED, _DEEPEST = 300, 3  # proposals for one form, and such tricks in a row
_LONGEST_START, _RESTRUCTURED_PATIENCE = 2.0, 10  # times the size and the time of its parent
# What makes a start worse, as much as growing by such a share: each structural trick on the way,
# and each start that the same trick has had. A start that is worse than the last waits its turn.
_IN_A_ROW, _REPEATED, _GOOD_START = 0.04, 0.12, 1.45
_CLAIMED = 1  # the owner of the marks on work that one process does for all


class News(enum.Enum):
    FOUND = enum.auto()  # a form that is the shortest, or nearly
    SLOW = enum.auto()  # a shorter one that only the judge can test
    SIDE = enum.auto()  # a side step
    START = enum.auto()  # a structural trick's result


class Refusal(NamedTuple):
    """Forms that the judge failed, and the case that showed it."""

    forms: list[Route]
    case: Case | None


class Explorer:
    """`first` is where the search began, and `clean` the same with layout and short names."""

    def __init__(
        self,
        first: Form,
        clean: Form,
        pool: GuessQueue[Guess],
        ground: Ground,
        crew: Crew,
        seed: int,
    ) -> None:
        self._first, self._clean = first, clean
        self._pool, self._ground, self._crew = pool, ground, crew
        self._chance = random.Random(hash((seed, crew.member)))
        self._names = Names(clean, crew.member)
        self._main = Walk(clean, ground, seed, _NOISE * bool(seed))
        self._rival: Walk | None = None
        self._leads = not crew.member  # this process found the shortest form
        self._seconds = [0.0, 0.0]  # spent on the main walk, and on rivals
        self._found: list[Form] = []  # to go back to, if the judge fails a shorter one
        self._refused: set[Form] = set()
        self._starts: list[Form] = []
        self._started = Counter[tuple[Trick, ...]]()
        self._unrestructured = [clean]
        self._ancestors_tried = 0
        self._widened = False
        self._turns = self._work()
        self.candidates: list[Form] = []  # for the judge; the caller empties it
        self.reports: list[Any] = []  # news that is not for an explorer

    @property
    def best(self) -> Form:
        return self._main.best

    def turn(self) -> bool:
        """Screen one batch of guesses. False if there is nothing to do."""
        self.read_news()
        busy = next(self._turns)
        self._crew.set_idle(not busy)
        return busy

    def read_news(self) -> None:
        for message in self._crew.news():
            match message:
                case Refusal(forms, case):
                    self._discard([*map(self._names.received, forms)], case)
                case (News() as kind, form):
                    self._take(kind, self._names.received(form), own=False)
                case _:
                    self.reports.append(message)

    def announce(self, kind: News, form: Form) -> None:
        if self._crew.size > 1:
            self._crew.post((kind, self._names.sent(form)))
        self._take(kind, form, own=True)

    def refuse(self, forms: list[Form], case: Case | None) -> None:
        """Discard these forms and their descendants, in every process."""
        if self._crew.size > 1:
            self._crew.post(Refusal([*map(self._names.sent, forms)], case))
        self._discard(forms, case)

    def is_wrong(self, form: Form) -> bool:
        return bool(self._refused) and not self._refused.isdisjoint(form.lineage())

    def _take(self, kind: News, form: Form, own: bool) -> None:
        if self.is_wrong(form):
            return
        if kind in (News.FOUND, News.SLOW) and not self._crew.member:
            self.candidates.append(form)
        if kind is News.START:
            self._starts.append(form)
        elif kind is News.FOUND:
            self._found.append(form)
            if form.size < self.best.size or form is self.best:
                self._leads = own
            if form.size < self.best.size:
                self._main.restart(form)
            elif form is not self.best:
                self._main.open(form)
        elif kind is News.SIDE and not own:
            self._main.open(form)

    def _discard(self, forms: list[Form], case: Case | None) -> None:
        self._pool.clear()
        if case:
            self._pool.sampled.learn(case.args, case)
        self._refused.update(forms)
        for form in forms:
            self._ground.marks.close(hash(form.source))
        is_wrong = functools.cache(self.is_wrong)
        self._found = [each for each in self._found if not is_wrong(each)]
        self._starts = [each for each in self._starts if not is_wrong(each)]
        if is_wrong(self._clean):
            self._clean = self._first
        right = (each for each in self.best.lineage() if not each.broken and not is_wrong(each))
        best = min([*self._found, *right], key=lambda each: each.size)
        self._main.reject(is_wrong, best)
        self._rival, self._leads, self._turns = None, not self._crew.member, self._work()

    def _work(self) -> Iterator[bool]:
        """Yields after each batch, and with False while there is nothing to do."""
        while True:
            began = clock.now()
            racing = self._wants_rival() and (yield from self._race())
            if not racing:
                yield from self._follow(self._main, lambda: math.inf)
            self._seconds[racing] += clock.now() - began
            if racing or self._main.depth < math.inf or (yield from self._race()):
                continue
            if self.best is self._first and not self._widened:
                self._widened = True
                self._main.widen()
            else:
                yield False

    @property
    def _is_draft(self) -> bool:
        return self.best.is_of_a_draft()

    def _wants_rival(self) -> bool:
        if (depth := self._main.depth) < _SETTLED and (self._leads or not self._is_draft):
            return False
        share = _RIVAL_SHARES[self._is_draft]
        return depth == math.inf or self._seconds[1] <= share * sum(self._seconds)

    def _race(self) -> Generator[bool, None, bool]:
        """Give the rivals a slice of time. False if there is none to run."""
        if not self._rival:
            if form := self._to_restructure():
                yield from self._restructure(form)
                return True
            self._rival = self._new_rival()
        if not (rival := self._rival):
            return False
        yield from self._follow(rival, lambda: self._horizon(rival))
        if rival.depth > self._horizon(rival):
            self._rival = None
            if self._horizon(rival) > _SETTLED and rival.best is not rival.start:
                self.announce(News.FOUND, rival.best)
                self._unrestructured.append(rival.best)
        yield True
        return True

    def _horizon(self, rival: Walk) -> float:
        form = rival.best
        if form is self.best or not (rival.is_first_at(form) or form is rival.start):
            return -math.inf  # another walk has gone on from there
        return next(depth for ratio, depth in _HORIZONS if form.size <= ratio * self.best.size)

    def _claim(self, form: Form, purpose: object) -> bool:
        return self._ground.marks.take(hash((form.source, purpose)), _CLAIMED)

    def _follow(self, walk: Walk, horizon: Callable[[], float]) -> Iterator[bool]:
        """For one slice of time, and until all its guesses are screened."""
        end = clock.now() + _SLICE_SECONDS

        def more(count: int) -> list[Guess]:
            return walk.guesses(count, horizon()) if clock.now() < end else []

        while (results := self._pool.turn(more, walk.request)) is not None:
            best = walk.best
            for guess, sifted in results:
                if form := walk.tell(guess, sifted):
                    self._passed(walk, form, guess)
            if walk.best is not best:
                self._pool.keep(walk.beats_best)
            if slow := self._ground.moves.too_slow(walk.best):
                size = self._ground.measure(slow.source)
                self.announce(News.SLOW, Form(slow.source, size, walk.best, slow.tricks))
            yield True

    def _passed(self, walk: Walk, form: Form, guess: Guess) -> None:
        if form is walk.best and form.size <= self.best.size - (walk is not self._main):
            self._main.recall = walk.recall
            self.announce(News.FOUND, form)
        elif walk is self._main and not guess.blind and form.detour < _SHARED_DETOUR:
            self.announce(News.SIDE, form)

    def _to_restructure(self) -> Form | None:
        if self._main.depth > _SETTLED:
            self._unrestructured.append(self.best)
        while self._unrestructured:
            form = self._unrestructured.pop(0)
            if not self.is_wrong(form) and self._claim(form, "restructure"):
                return form
        return None

    def _restructure(self, form: Form) -> Iterator[bool]:
        """Screen the structural tricks' proposals. Those that pass are starts for rivals."""
        measure, slowest = self._ground.measure, self._ground.slowest
        patience = min(_RESTRUCTURED_PATIENCE * form.slowness, slowest)
        guesses = [
            guess
            for guess in self._ground.moves.restructured(form)
            if measure(guess.source) < _LONGEST_START * form.size
            if self._ground.marks.take(hash((guess.source, "proposal")), _CLAIMED)
        ]
        waiting = sorted(guesses, key=lambda each: measure(each.source))[:_MOST_RESTRUCTURED]

        def more(count: int) -> list[Guess]:
            given, waiting[:count] = waiting[:count], []
            return given

        def request(guess: Guess) -> Request:
            return Request(guess.source, None, patience, False)

        while (results := self._pool.turn(more, request)) is not None:
            clock.count(len(results))
            for guess, sifted in results:
                self._restructured(guess, sifted)
            yield True

    def _restructured(self, guess: Guess, sifted: Sifted) -> None:
        if self._ground.tally:
            self._ground.tally.tried(guess, sifted.right)
        if sifted.right:
            size, slowness = self._ground.measure(guess.source), max(1, sifted.slowness)
            form = Form(guess.source, size, guess.parent, guess.tricks, slowness=slowness)
            self.announce(News.START, form)

    def _badness(self, start: Form) -> float:
        """Its size over that of the draft, if it is as unpolished, or else of the shortest form."""
        origin, in_a_row = self._origin(start)
        usual = origin if origin is self._clean and self._is_draft else self.best
        extra = _IN_A_ROW * in_a_row + _REPEATED * self._started[start.tricks]
        return start.size / usual.size + extra - (start.size < self.best.size)

    def _origin(self, start: Form) -> tuple[Form, int]:
        """The form before the structural tricks that gave a start, and how many those are."""
        count, is_structural = 0, self._ground.moves.is_structural
        while start.parent and start is not self._clean and is_structural(start.tricks[0]):
            start, count = start.parent, count + 1
        return start, count

    def _new_rival(self) -> Walk | None:
        number = self._chance.getrandbits(32)
        while self._starts:
            start = min(self._starts, key=self._badness)
            overdue = self._ancestors_tried < self._started.total() / 2
            if self._badness(start) > _GOOD_START and self._is_draft and overdue:
                break
            self._starts.remove(start)
            self._started[start.tricks] += 1
            if self._claim(start, "start") and self._is_right(start):
                if self._origin(start)[1] < _DEEPEST:
                    self._unrestructured.append(start)
                if start.size < self.best.size:
                    self.announce(News.FOUND, start)
                return Walk(start, self._ground, number)
        return self._from_ancestor(number) if self._is_draft else None

    def _is_right(self, form: Form) -> bool:
        """On all of the screen's cases."""
        return self._pool.sampled.verdict(form.source, form.slowness) == "right"

    def _from_ancestor(self, number: int) -> Walk | None:
        """From an earlier form, with the step that was taken there put off."""
        self._ancestors_tried += 1
        steps = self.best.lineage()[len(self._clean.lineage()) :]
        self._chance.shuffle(steps)
        for noise in range(_RESTARTS):
            for step in steps:
                start = step.parent
                if start and not start.broken and self._claim(step, ("restart", noise)):
                    return Walk(start, self._ground, number, _NOISE * bool(noise), step.tricks)
        return None
