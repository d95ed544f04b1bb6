"""A best-first search through the forms of a program.

Each form brings several tasks, each a stream of guesses. The task with the least cost runs next. A
cost says how unlikely a task is to save a byte. It grows with the form's size and with its distance
from a shortest form, and is higher for blind edits than for tricks. So the shortest form's tricks
come first, then edits that save nothing (side steps), and repairs of guesses that nearly passed.

Walks with one number, in several processes, act as one: a task goes to the first that starts it,
and a guess to the first that makes it. No walk makes a guess that any has found wrong.
"""

import functools
import heapq
import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from golfbench.run.cancellation import tick
from golfbench.screen.guesses import Request, Sifted
from golfbench.tools.shorten import clock, costs, edits, marks
from golfbench.tools.shorten.counts import Tally
from golfbench.tools.shorten.forms import CONTEXT, Change, Form, Guess
from golfbench.tools.shorten.marks import Marks
from golfbench.tools.shorten.moves import Moves, edit_costs
from golfbench.tools.shorten.passes import Trick
from golfbench.tools.shorten.recall import Recall
from golfbench.tools.shorten.text import Site

_MOST_GROWTH = 14  # bytes, above the shortest form
# How much slower than its parent a guess may be: at first, and when a late one is tried again.
# Each is for a trick, and for a blind edit, which is late mostly because it never ends.
_PATIENCE, _SECOND_PATIENCE = (2.5, 1.5), (25, 6)
_MOST_TASKS = 60_000
_TURN = 48  # guesses that a task gives before the costs are compared again
_RETRY = 0.8  # the cost of a trick's saving that failed on an earlier form
_SYNTHESIS_SHARES = 0.1, 1.5  # the longest, over the time left: for a golfed source, and a draft
_BLIND_GROWTH = 2  # bytes, that the first of two blind edits may add

# None lets other tasks have a turn.
Guesses = Iterator[Guess | None]


class Ground(NamedTuple):
    """What the walks of one process have in common."""

    moves: Moves
    measure: Callable[[bytes], float]  # a source's size
    marks: Marks
    slowest: float  # no form may take so many times as long as the screen's first source
    deadline: float
    tally: Tally | None = None
    member: int = 0  # which process this is
    members: int = 1

    def has_duty(self, number: int) -> bool:
        """Each long search is left to one process, which remembers what it has searched for."""
        return number % self.members == self.member


@dataclass(slots=True)
class _Task:
    form: Form
    guesses: Guesses
    claim: int | None  # its mark, if other processes have the same task
    given: int = 0


class Walk:
    """`noise` varies the order, so that two walks differ. The savings of `shunned` come late."""

    def __init__(
        self,
        start: Form,
        ground: Ground,
        number: int = 0,
        noise: float = 0,
        shunned: Collection[Trick] = (),
    ) -> None:
        self._ground, self._moves, self._measure = ground, ground.moves, ground.measure
        self._marks, self._owner = ground.marks, marks.owner(number)
        self._noise, self._chance, self._shunned = noise, random.Random(number), shunned
        self._tasks: list[tuple[float, int, _Task]] = []
        self._serial = itertools.count()
        self._alternatives = Counter[tuple[int, int]]()
        self.recall = Recall()
        self.start = self.best = start
        self.restart(start)

    @property
    def depth(self) -> float:
        """The cost of the next task, above that of the shortest form's first."""
        if not self._tasks:
            return math.inf
        return self._tasks[0][0] - self._cost(self.best) - self._noise / 2

    def restart(self, form: Form) -> None:
        """Take this form as the shortest, and queue its tasks."""
        self.best, form.detour = form, 0
        self._marks.take(hash(form.source), self._owner)
        self.is_first_at(form)
        self.recall.begin()
        carried = itertools.takewhile(lambda _: form is self.best, self.recall.carried(form))
        self._add(form, -1, carried)
        self._open(form, shortest=True)
        for cost, seconds in costs.SEARCHES if self._ground.has_duty(0) else ():
            self._add(form, cost, self._by_search(form, seconds))
        golfed = costs.GOLFED * (not form.is_of_a_draft())
        for number, (cost, seconds) in enumerate(costs.SYNTHESES):
            if not number or self._ground.has_duty(1):
                self._add(form, cost + golfed, self._by_synthesis(form, seconds), str(seconds))

    def is_first_at(self, form: Form) -> bool:
        """Is it the first walk to have had this source as its shortest?"""
        return self._marks.is_first(hash((form.source, "shortest")), self._owner)

    def open(self, form: Form) -> None:
        """Queue the tasks of a side step."""

        def tasks() -> Guesses:
            self._open(form, shortest=False)
            yield from ()

        self._add(form, 0, tasks(), "open")

    def reject(self, is_wrong: Callable[[Form], bool], best: Form) -> None:
        """Drop the tasks of forms that should not have got through the screen, and start anew."""
        self._tasks = [each for each in self._tasks if not is_wrong(each[2].form)]
        heapq.heapify(self._tasks)
        self._owner = marks.owner(self._owner)
        self.restart(best)

    def widen(self) -> None:
        """The last resort: repair every blind edit of the shortest form, however wrong it is."""

        def pairs(form: Form, family: edits.Family) -> Guesses:
            for guess in self._moves.by_edits(form, family, False, lambda *_: True, _BLIND_GROWTH):
                self._queue_repairs(guess, self._measure(guess.source), 0)
                yield None

        for family, cost, _ in edit_costs():
            self._add(self.best, costs.AGAIN + cost, pairs(self.best, family), ("pairs", family))

    def guesses(self, count: int, horizon: float = math.inf) -> list[Guess]:
        """At most so many, from the tasks whose `depth` is within the horizon."""
        found: list[Guess] = []
        take, owner = self._marks.take, self._owner
        while self._tasks and len(found) < count and self.depth <= horizon:
            tick()
            if 0 < len(found) < 9 and found[0].parent is self.best and not self._tasks[0][2].given:
                break  # one of these may well be shorter, and so make the next task needless
            cost, serial, task = heapq.heappop(self._tasks)
            if task.claim is not None and not task.given and not take(task.claim, owner):
                continue
            left, start = min(_TURN, count - len(found)), clock.now()
            for given, guess in enumerate(task.guesses, 1):
                if guess and (take(hash(guess.source), owner) or guess.was_late):
                    found.append(guess)
                if not guess or given == left:
                    # The time that the task itself took counts as guesses too.
                    spent = given + int((clock.now() - start) * clock.GUESSES_A_SECOND)
                    cost += costs.AGE * math.log2(1 + spent / (task.given + 200))
                    task.given += spent
                    heapq.heappush(self._tasks, (cost, serial, task))
                    break
        clock.count(len(found))
        return found

    def request(self, guess: Guess) -> Request:
        patience = (_SECOND_PATIENCE if guess.was_late else _PATIENCE)[guess.blind]
        patience = min(patience * guess.parent.slowness, self._ground.slowest)
        shorter = self._measure(guess.source) < self.best.size
        return Request(guess.source, guess.stencil, patience, shorter)

    def beats_best(self, guess: Guess) -> bool:
        return self._measure(guess.source) < self.best.size

    def tell(self, guess: Guess, sifted: Sifted) -> Form | None:
        """Record the screen's result for a guess. Returns its form, if it passed."""
        if self._ground.tally:
            self._ground.tally.tried(guess, sifted.right)
        if not sifted.right:
            self._failed(guess, sifted)
            return None
        parent, size = guess.parent, self._measure(guess.source)
        form = Form(guess.source, size, parent, guess.tricks, slowness=max(1, sifted.slowness))
        self.recall.worked(form)
        if size < self.best.size and sifted.thorough:
            self.restart(form)
            return form
        place = id(parent), guess.place or hash(guess.tricks)
        form.detour = parent.detour + costs.ALTERNATIVE * math.log2(1 + self._alternatives[place])
        self._alternatives[place] += 1
        step = costs.BLIND_STEP if guess.blind else costs.STEP
        if size < parent.size or parent.broken:
            form.detour += step / 3
        else:
            form.detour += max(step / 3, step + self._moves.cost("side", guess.tricks[0]))
        self.open(form)
        return form

    def _failed(self, guess: Guess, sifted: Sifted) -> None:
        parent, nearness = guess.parent, sifted.nearness
        if sifted.late and not guess.was_late:
            if parent is self.best if guess.blind else self._measure(guess.source) <= parent.size:
                cost = costs.SECOND_TRY + 2 * costs.STEP * (not self.beats_best(guess))
                cost += costs.BLIND_SECOND_TRY * guess.blind
                self._add(parent, cost, iter([guess._replace(was_late=True)]))
            return
        self._marks.close(hash(guess.source))
        if guess.blind and nearness < 0.2:
            return
        self.recall.failed(guess, nearness, parent is self.best)
        if nearness and not parent.broken and self.beats_best(guess):
            self._queue_repairs(guess, self._measure(guess.source), nearness)

    def _cost(self, form: Form) -> float:
        size = form.parent.size if form.broken and form.parent else form.size
        slowness = costs.SLOWNESS * math.log2(form.slowness / 1.5) if form.slowness > 1.5 else 0
        return costs.BYTE * size + form.detour + slowness

    def _add(self, form: Form, cost: float, guesses: Guesses, shared: object = None) -> None:
        """`shared` names a task that other processes queue too, and that only one is to run."""
        if len(self._tasks) > _MOST_TASKS:
            self._tasks = heapq.nsmallest(_MOST_TASKS // 2, self._tasks)
            self._alternatives.clear()
        cost += self._cost(form) + (self._noise and self._noise * self._chance.random())
        task = _Task(form, guesses, None if shared is None else hash((form.source, shared)))
        heapq.heappush(self._tasks, (cost, next(self._serial), task))

    def _open(self, form: Form, shortest: bool) -> None:
        names = itertools.count() if shortest else itertools.repeat(None)
        reordering = not shortest and form.is_reordering()

        def add(cost: float, guesses: Guesses) -> None:
            self._add(form, cost, guesses, next(names))

        add(0, self._by_tricks(form, wide=False))
        if shortest:
            add(costs.LATE, self._by_tricks(form, wide=False, late=True))
        else:
            add(costs.WIDE * (1 + reordering), self._by_tricks(form, wide=True))
            if self._ground.has_duty(0):
                add(costs.AGAIN, self._by_search(form, costs.SEARCHES[0][1]))
            if not reordering:
                add(costs.CROSSED, (g for g in self.recall.crossed(form) if self.beats_best(g)))
        again = costs.AGAIN / 2 if shortest else costs.AGAIN + 2 * reordering
        scale = 1 if shortest else costs.ASIDE
        for family, saving, keeping in edit_costs():
            add(scale * saving, self._by_edits(form, family, saving=True))
            add(saving + again, self._by_edits(form, family, saving=True, again=True))
            if keeping is not None:
                add(scale * keeping, self._by_edits(form, family, saving=False))

    def _newness(self, form: Form) -> Callable[[object], bool]:
        """A test of an edit in its context: is this the walk's first form to have it?"""
        is_first, salt = self._marks.is_first, hash((self._owner, "edit"))
        asker = marks.owner(hash(form.source))
        return lambda edit: is_first(hash(edit) ^ salt, asker)

    def _by_tricks(self, form: Form, wide: bool, late: bool = False) -> Guesses:
        """The new proposals that save bytes. The others are queued as separate tasks."""
        is_best, is_new = form is self.best, self._newness(form)
        if late and not is_best:
            return
        plain, trick_cost = self._moves.laid_out(form), self._moves.cost
        delay = costs.WIDE * wide + costs.LATE * late
        if is_best:
            self.recall.plain = plain
        for chunk in self._moves.by_tricks(
            form, wide, not is_best, is_new, "late" if late else "ordinary"
        ):
            later: dict[float, list[Guess]] = defaultdict(list)
            saving = []
            for guess in chunk:
                size, trick = self._measure(guess.source), guess.tricks[0]
                if size > self.best.size + _MOST_GROWTH:
                    continue
                if self._marks.is_taken(hash(guess.source), self._owner):
                    continue
                change = Change.between(plain, guess.source)
                if not (new := is_new(change.ends()) or guess.source == plain) and not is_best:
                    continue
                if size >= form.size:
                    cost = costs.STEP - 0.2 + costs.BYTE * (size - form.size) + delay
                    later[round(4 * (cost + trick_cost("side", trick))) / 4].append(guess)
                elif new and trick not in self._shunned:
                    rank = size + 2 * trick_cost("saving", trick)
                    saving.append((rank + self._noise * 9 * self._chance.random(), change, guess))
                else:
                    later[
                        costs.AGAIN / 2 if guess.blind and not new else _RETRY + costs.LATE * late
                    ].append(guess)
            saving.sort(key=lambda each: each[0])
            if is_best and plain == form.source:
                self.recall.expect(each[1:] for each in saving)
            for cost, guesses in later.items():
                self._add(form, cost, iter(guesses))
            yield from (guess for _, _, guess in saving)
            yield None

    def _by_edits(
        self, form: Form, family: edits.Family, saving: bool, again: bool = False
    ) -> Guesses:
        is_new, measure, size = self._newness(form), self._measure, form.size

        def wanted(text: str, site: Site) -> bool:
            context = text[max(0, site.start - CONTEXT) : site.stop + CONTEXT]
            return again or is_new((family, saving, context, site.lead, site.tail))

        near = not again and form.detour > 0
        for count, guess in enumerate(self._moves.by_edits(form, family, near, wanted, -saving), 1):
            if measure(guess.source) < size if saving else measure(guess.source) == size:
                yield guess
            elif not count % 256:
                yield None

    def _by_search(self, form: Form, seconds: float) -> Guesses:
        if form is self.best or seconds == costs.SEARCHES[0][1]:
            for found in self._moves.by_search(form, seconds, self._ground.deadline):
                yield from found
                yield None

    def _by_synthesis(self, form: Form, seconds: float) -> Guesses:
        share = _SYNTHESIS_SHARES[form.is_of_a_draft()]
        if form is self.best and seconds < share * (self._ground.deadline - clock.now()):
            for found in self._moves.by_synthesis(form, seconds):
                yield from (g for g in found if self._measure(g.source) < form.size + _MOST_GROWTH)
                yield None
                if form is not self.best:
                    return

    def _queue_repairs(self, guess: Guess, size: float, nearness: float) -> None:
        parent = guess.parent
        detour = parent.detour + (costs.BLIND_REPAIR if guess.blind else costs.REPAIR)
        detour += costs.FARNESS * (1 - nearness) + costs.LOST_BYTE * min(20, parent.size - size)
        place = id(parent), -(guess.place or hash(guess.tricks))
        detour += costs.ALTERNATIVE / 2 * math.log2(1 + self._alternatives[place])
        self._alternatives[place] += 1
        form = Form(guess.source, size, parent, guess.tricks, detour, parent.slowness, broken=True)
        self._add(form, 0, self._repair_tasks(form, parent))

    def _repair_tasks(self, form: Form, parent: Form) -> Guesses:
        room = math.ceil(parent.size - form.size) - 1
        by_edits = functools.partial(self._moves.by_edits, form, wanted=lambda *_: True, room=room)
        for family, cost, near in costs.REPAIRS:
            repairs = by_edits(family, near)
            self._add(form, cost, (g for g in repairs if self._measure(g.source) < parent.size))
        yield from ()
