"""A best-first search through the forms of a program.

Each form brings several tasks, each a stream of guesses. The task with the least cost runs next. A
cost says how unlikely a task is to save a byte: it grows with the form's size, with the detour that
led to the form, and with how blind the guesses are. So the shortest form's tricks come first, then
side steps and repairs, and a longer budget goes further afield.
"""

import functools
import heapq
import itertools
import math
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from golfbench.run.cancellation import tick
from golfbench.screen.pool import Request, Sifted
from golfbench.tools.shorten import edits
from golfbench.tools.shorten.forms import CONTEXT, Change, Form, Guess
from golfbench.tools.shorten.moves import Moves
from golfbench.tools.shorten.passes import Trick

_BYTE = 0.55  # the cost of each byte of a form's size
_MOST_GROWTH = 14  # bytes, above the shortest form
_STEP, _BLIND_STEP, _ALTERNATIVE = 1.2, 2.4, 0.8  # the detour that a side step adds
_WIDE = 1.5  # for the wide tricks
_CROSSED, _AGAIN = 1.2, 4.0  # for what failed on another form: the likeliest of it, and the rest
_NEARLY = 0.6
# For each family of edits, the cost of those that save, and of those that keep the length.
_EDITS: list[tuple[edits.Family, float, float | None]] = [
    (edits.cuts, 0.4, None),
    (edits.operators, 0.4, 2.2),
    (edits.atoms, 1.0, None),
    (edits.unbracketings, 1.2, None),
    (edits.numbers, 1.6, 4.0),
    (edits.regroupings, 1.6, 2.4),
    (edits.characters, 1.8, 4.5),
    (edits.everywhere, 1.0, None),
    (edits.phrases, 2.2, None),
    (edits.uses, 2.4, 4.5),
    (edits.pairs, 3.4, None),
    (edits.operations, 2.6, None),
    (edits.letters, 2.6, 2.6),
]
# For each family that repairs, its cost, and whether it keeps near the edit that broke the form.
_REPAIRS: list[tuple[edits.Family, float, bool]] = [
    (edits.nudges, 0, False),
    (edits.operators, 0, True),
    (edits.letters, 0.3, True),
    (edits.cuts, 0.6, True),
    (edits.atoms, 1.0, True),
    (edits.insertions, 1.2, True),
    (edits.regroupings, 1.2, True),
    (edits.numbers, 1.5, True),
    (edits.dots, 0.8, False),
    (edits.letters, 2.0, False),
    (edits.operators, 2.2, False),
    (edits.cuts, 2.4, False),
    (edits.numbers, 3.0, False),
]
_REPAIR, _BLIND_REPAIR, _FARNESS = 2.0, 3.0, 3.0
_SEARCHES = ((2.5, 0.08), (5.5, 0.8), (7.5, 8.0), (9.0, 60.0))  # each cost, with its seconds
# How much slower than its parent a guess may be: at first, and when a late one is tried again.
_PATIENCE, _SECOND_PATIENCE, _SECOND_TRY = 2.5, 25, 1.0
_SLOWNESS = 0.4  # the cost of each doubling of a form's time
_GUESSES_A_SECOND = 4000  # to count the time that a task itself takes
_MOST_TASKS, _MOST_SEEN, _MOST_CARRIED = 60_000, 2_000_000, 400
_TURN = 32  # guesses that a task gives before the costs are compared again

# None lets other tasks have a turn.
Guesses = Iterator[Guess | None]


@dataclass(order=True)
class _Task:
    cost: float
    serial: int
    form: Form = field(compare=False)
    guesses: Guesses = field(compare=False)
    given: int = field(default=0, compare=False)


class Walk:
    """`measure` gives a source's size. `noise` varies the order, so that two walks part ways."""

    def __init__(
        self,
        start: Form,
        moves: Moves,
        measure: Callable[[bytes], float],
        slowest: float,
        deadline: float,
        noise: float = 0,
        seed: int = 0,
    ) -> None:
        self._moves, self._measure, self._slowest, self._deadline = (
            moves,
            measure,
            slowest,
            deadline,
        )
        self._noise, self._chance = noise, random.Random(seed)
        self._tasks: list[_Task] = []
        self._serial = itertools.count()
        self._seen = {hash(start.source)}
        self._tried: dict[int, int] = {}  # each edit in its context, with the form that had it
        self._alternatives = Counter[tuple[int, int]]()
        # Changes that saved bytes, or may, to be tried first on each new shortest form.
        self._promising: dict[tuple[Change, ...], tuple[Trick, ...]] = {}
        self.best = start
        self.restart(start)

    def restart(self, form: Form) -> None:
        """Go on from this form as the shortest."""
        self.best, form.detour = form, 0
        self._plain = self._moves.laid_out(form)
        self._failed: dict[Change, Guess] = {}  # shorter, but wrong
        self._add(form, -1, self._carried(form))
        self._open(form)
        self._add(form, _AGAIN / 2, self._by_tricks(form, wide=False, again=True))
        for cost, seconds in _SEARCHES:
            self._add(form, cost, self._by_search(form, seconds))

    def reject(self, is_wrong: Callable[[Form], bool], refused: Iterable[bytes]) -> None:
        """Drop the tasks of forms that should not have got through the screen."""
        self._tasks = [task for task in self._tasks if not is_wrong(task.form)]
        heapq.heapify(self._tasks)
        self._seen = set(map(hash, refused))
        self._tried.clear()

    def guesses(self, count: int) -> list[Guess]:
        found: list[Guess] = []
        while self._tasks and len(found) < count:
            tick()
            if (
                found
                and self._tasks[0].given == 0
                and found[0].parent is self.best
                and len(found) < 9
            ):
                break  # one of these may well be shorter, and so make the next task needless
            task = heapq.heappop(self._tasks)
            before, start = task.given, time.monotonic()
            for guess in task.guesses:
                task.given += 1
                if guess and ((mark := hash(guess.source)) not in self._seen or guess.was_late):
                    self._seen.add(mark)
                    found.append(guess)
                if not guess or len(found) == count or task.given - before == _TURN:
                    task.given += int((time.monotonic() - start) * _GUESSES_A_SECOND)
                    task.cost += 0.3 * math.log2((task.given + 200) / (before + 200))
                    heapq.heappush(self._tasks, task)
                    break
        return found

    def request(self, guess: Guess) -> Request:
        patience = (_SECOND_PATIENCE if guess.was_late else _PATIENCE) * max(
            1, guess.parent.slowness
        )
        shortest = self._measure(guess.source) < self.best.size
        return Request(guess.source, guess.sketch, min(patience, self._slowest), shortest)

    def tell(self, guess: Guess, sifted: Sifted) -> Form | None:
        """Take in what the screen made of a guess. Returns its form, if it got through."""
        if sifted.late and not guess.blind and not guess.was_late:
            if self._measure(guess.source) <= guess.parent.size:
                cost = _SECOND_TRY + _STEP * (self._measure(guess.source) >= self.best.size)
                self._add(guess.parent, cost, iter([guess._replace(was_late=True)]))
            return None
        if not sifted.right:
            if guess.parent is self.best:
                self._note_failure(guess, sifted.nearness)
            if not guess.blind or guess.carried:
                changes = guess.carried or (Change.between(guess.parent.source, guess.source),)
                self._promising.pop(changes, None)
            if sifted.nearness and not guess.parent.broken:
                self._consider_repair(guess, sifted.nearness)
            return None
        parent, size = guess.parent, self._measure(guess.source)
        form = Form(guess.source, size, parent, guess.tricks, slowness=sifted.slowness)
        self._remember(form)
        if size < self.best.size and sifted.thorough:
            self.restart(form)
            return form
        place = id(parent), guess.place or hash(guess.tricks)
        form.detour = parent.detour + _ALTERNATIVE * math.log2(1 + self._alternatives[place])
        self._alternatives[place] += 1
        step = _BLIND_STEP if guess.blind else _STEP
        form.detour += step / 3 if size < parent.size or parent.broken else step
        self._open(form)
        return form

    def _add(self, form: Form, cost: float, guesses: Guesses) -> None:
        if len(self._tasks) > _MOST_TASKS:
            self._tasks = heapq.nsmallest(_MOST_TASKS // 2, self._tasks)
        if len(self._seen) + len(self._tried) > _MOST_SEEN:
            self._seen.clear()
            self._tried.clear()
        size = form.parent.size if form.broken and form.parent else form.size
        cost += _BYTE * size + form.detour + self._noise * self._chance.random()
        cost += _SLOWNESS * math.log2(max(1, form.slowness / 1.5))
        heapq.heappush(self._tasks, _Task(cost, next(self._serial), form, guesses))

    def _open(self, form: Form) -> None:
        def tasks() -> Guesses:
            self._add(form, 0, self._by_tricks(form, wide=False))
            self._add(form, _WIDE * (1 + form.is_reordering()), self._by_tricks(form, wide=True))
            self._add(form, _AGAIN, self._by_search(form, _SEARCHES[0][1]))
            if form.detour and not form.is_reordering():
                self._add(form, _CROSSED, self._crossed(form))
            for family, saving, keeping in _EDITS:
                self._add(form, saving, self._by_edits(form, family, saving=True))
                again = _AGAIN / 2 if form is self.best else _AGAIN + 2 * form.is_reordering()
                self._add(
                    form, saving + again, self._by_edits(form, family, saving=True, again=True)
                )
                if keeping is not None:
                    self._add(form, keeping, self._by_edits(form, family, saving=False))
            yield from ()

        self._add(form, 0, tasks())

    def _is_new(self, form: Form, edit: object) -> bool:
        return self._tried.setdefault(hash(edit), id(form)) == id(form)

    def _by_tricks(self, form: Form, wide: bool, again: bool = False) -> Guesses:
        """Those that save bytes at once. The others wait, as tasks of their own."""
        is_best = form is self.best
        if again and not is_best:
            return
        plain = self._moves.laid_out(form)
        is_new = functools.partial(self._is_new, form)
        for chunk in self._moves.by_tricks(form, wide, not is_best, is_new):
            by_growth: dict[int, list[Guess]] = defaultdict(list)
            saving = []
            for guess in chunk:
                size = self._measure(guess.source)
                if size > self.best.size + _MOST_GROWTH or hash(guess.source) in self._seen:
                    continue
                change = Change.between(plain, guess.source)
                new = is_new(change.ends())
                if size >= form.size and not again and (new or is_best):
                    by_growth[math.ceil(size - form.size)].append(guess)
                elif size < form.size and (new or again or guess.source == plain):
                    saving.append((size + self._noise * 9 * self._chance.random(), change, guess))
            saving.sort(key=lambda each: each[0])
            if is_best and plain == form.source:
                self._promising |= {(change,): g.tricks for _, change, g in saving[:_MOST_CARRIED]}
            for growth, guesses in by_growth.items():
                self._add(form, _STEP - 0.2 + _BYTE * growth + _WIDE * wide, iter(guesses))
            yield from (guess for _, _, guess in saving)
            yield None

    def _by_edits(
        self, form: Form, family: edits.Family, saving: bool, again: bool = False
    ) -> Guesses:
        def wanted(text: str, site: edits.Site) -> bool:
            context = text[max(0, site.start - CONTEXT) : site.stop + CONTEXT]
            return again or self._is_new(form, (family, saving, context, site.lead, site.tail))

        near = not again and form.detour > 0
        for count, guess in enumerate(self._moves.by_edits(form, family, near, wanted)):
            size = self._measure(guess.source)
            if size < form.size if saving else size == form.size:
                yield guess
            elif not count % 256:
                yield None

    def _by_search(self, form: Form, seconds: float) -> Guesses:
        if form is self.best or seconds == _SEARCHES[0][1]:
            for found in self._moves.by_search(form, seconds, self._deadline):
                yield from found
                yield None

    def _consider_repair(self, guess: Guess, nearness: float) -> None:
        parent, size = guess.parent, self._measure(guess.source)
        if size >= self.best.size or (guess.blind and nearness < 0.2):
            return
        detour = parent.detour + (_BLIND_REPAIR if guess.blind else _REPAIR)
        detour += _FARNESS * (1 - nearness) + 0.08 * min(20, parent.size - size)
        place = id(parent), -(guess.place or hash(guess.tricks))
        detour += _ALTERNATIVE / 2 * math.log2(1 + self._alternatives[place])
        self._alternatives[place] += 1
        form = Form(guess.source, size, parent, guess.tricks, detour, parent.slowness, broken=True)

        def repairs(family: edits.Family, near: bool) -> Guesses:
            for repair in self._moves.by_edits(form, family, near, lambda *_: True):
                if self._measure(repair.source) < parent.size:
                    yield repair

        def tasks() -> Guesses:
            for family, cost, near in _REPAIRS:
                self._add(form, cost, repairs(family, near))
            yield from ()

        self._add(form, 0, tasks())

    def _note_failure(self, guess: Guess, nearness: float) -> None:
        saving = len(guess.parent.source) - len(guess.source)
        if 0 < saving <= _MOST_GROWTH and (not guess.blind or nearness > _NEARLY):
            before = guess.parent.source if guess.blind else self._plain
            self._failed[Change.between(before, guess.source)] = guess

    def _crossed(self, form: Form) -> Guesses:
        """What failed on the shortest form may work now, even if this step was far from it."""
        for (old, new), guess in list(self._failed.items())[:_MOST_CARRIED]:
            source = form.source.replace(old, new, 1)
            if self._measure(source) < self.best.size:
                yield Guess(source, form, guess.tricks, guess.blind)

    def _remember(self, form: Form) -> None:
        """If the last few steps saved bytes, note their changes."""
        changes: list[Change] = []
        tricks: tuple[Trick, ...] = ()
        step = form
        while step.parent and len(changes) < 4:
            changes.insert(0, Change.between(step.parent.source, step.source))
            tricks, step = step.tricks + tricks, step.parent
            if not step.broken and not step.detour:
                if form.size < step.size:
                    self._promising[tuple(changes)] = tricks
                return

    def _carried(self, form: Form) -> Guesses:
        def growth(changes: Iterable[Change]) -> int:
            return sum(len(change.new) - len(change.old) for change in changes)

        for changes in sorted(self._promising, key=growth)[:_MOST_CARRIED]:
            source = form.source
            for old, new in changes:
                source = source.replace(old, new, 1) if old in source else b""
            if form is not self.best:
                return
            if not source:
                self._promising.pop(changes, None)
            elif tricks := self._promising.get(changes):
                yield Guess(source, form, tricks, False, carried=changes)
