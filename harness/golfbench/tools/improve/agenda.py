"""Decide which source gets the next turn, and for how long.

Every best entry first gets a short turn. Then the problem with the most expected bytes a second
goes next: each doubling of its time is taken to gain as much as the one before. Within a problem
the same holds for each source, whose turns grow in length.
"""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from golfbench.store import ledger
from golfbench.store.ledger import Turn
from golfbench.store.workspace import Entry, Workspace
from golfbench.tools.improve import starts
from golfbench.tools.improve.starts import Start
from golfbench.tools.improve.storing import Survey
from golfbench.tools.shorten.packed.prospects import is_golfed
from golfbench.workflow.status import Histories

_FIRST_TURN = 3, 12  # bounds on its seconds
_BYTES_A_SECOND = 25  # of the source, between those bounds
_GROWTH, _LONGEST_TURN = 2.5, 900
_LARGE = 400  # bytes; up to this length, a source's slack grows as the square of its length
_OTHER, _UNTRIED, _OUTDONE = 0.5, 0.05, 0.3  # see `Line.promise`
_MOST_DONORS, _MOST_EDITS = 6, 300


@dataclass(eq=False)
class Line:
    """The search from one source, in one unit."""

    start: Start
    unit: str
    size: int
    best: int  # the length to beat
    turns: list[Turn]  # including those under way
    is_best: bool = False

    @property
    def seconds(self) -> float:
        """Of its next turn."""
        first = min(max(self.best / _BYTES_A_SECOND, _FIRST_TURN[0]), _FIRST_TURN[1])
        longest = max((max(each.budget, each.seconds) for each in self.turns), default=0)
        return min(max(first, _GROWTH * longest), _LONGEST_TURN)

    @property
    def least_seconds(self) -> float:
        """Where time is short. A draft gains at once, but golf needs its time, or gains nothing."""
        return self.seconds if is_golfed(self.start.plain) else 0

    @property
    def promise(self) -> float:
        """To compare it with the other lines of its problem."""
        share = 1.0
        if not self.is_best:  # it must first make up the difference
            share = _OTHER / (1 + (self.size - self.best) / (1 + 0.03 * self.best)) ** 2
            share = max(share, _UNTRIED / (1 + len(self.turns)))
            share *= _OUTDONE if any(each.found for each in self.turns) else 1
        if overruns := [each.seconds / each.budget for each in self.turns if each.budget]:
            share /= max(1, overruns[-1])  # a slow entry spends its turn on verdicts
        repeats = sum(not 0 < each.budget < _LONGEST_TURN for each in self.turns)
        return share / self.seconds / (1 + repeats)


@dataclass
class ProblemAgenda:
    """One problem's lines. Until it has a survey, its shortest entries are assumed to pass."""

    home: Workspace
    name: str
    turns: list[Turn] = field(default_factory=list)
    survey: Survey | None = None
    running: list[Turn] = field(default_factory=list)
    exhausted: set[tuple[str, str]] = field(default_factory=set)  # by start and unit, in this run
    lines: list[Line] = field(default_factory=list)
    unstored: list[Line] = field(default_factory=list)  # shorter than the best; shortest first
    _files: list[Start] = field(default_factory=list)
    _versions: list[Start] = field(default_factory=list)

    def read(self, survey: Survey | None = None) -> None:
        histories, self.survey = Histories(self.home), survey
        self.turns = ledger.turns(self.home, self.name)
        self._files = [*starts.files(histories, self.name)]
        self._versions = [*starts.versions(histories, self.name)]
        self._arrange()

    def begin(self, line: Line, seconds: float) -> Turn:
        seed = max((each.seed + 1 for each in line.turns), default=0)
        turn = Turn(line.start.id, line.start.entry.python, line.unit, seed=seed, budget=seconds)
        self.running.append(turn)
        line.turns.append(turn)
        return turn

    def postpone(self, line: Line, seconds: float) -> None:
        """Record a turn that was spent on judging alone. The line's next is later, and longer."""
        begun = self.begin(line, 0)
        self.end(begun, dataclasses.replace(begun, seconds=seconds))

    def end(self, begun: Turn | None, turn: Turn | None) -> None:
        """Record a turn. `turn` is None if it was cut off before it could search."""
        if begun:
            self.running.remove(begun)
        if turn:
            ledger.add_turn(self.home, self.name, turn)
            self.turns.append(turn)
            if turn.ran_out:
                self.exhausted.add((turn.start, turn.unit))
        self._arrange()

    def donors(self, line: Line) -> list[Start]:
        """The other sources nearest the best in length, whatever their Python."""
        others = {each.start.shape[1]: each.start for each in self.lines[::-1]}
        others.pop(line.start.shape[1], None)
        return sorted(others.values(), key=lambda each: each.size(line.unit))[:_MOST_DONORS]

    def origin(self, line: Line) -> bytes:
        """The source from which a turn found this line's, or else the longest that is known."""
        ids = {turn.start for turn in self.turns if turn.found == line.start.source}
        known = self._files + self._versions + self._found()
        return max((each.id in ids, len(each.source), each.source) for each in known)[2]

    def choices(self) -> Iterator[tuple[bool, float, Line]]:
        """For each Python and unit: is its turn the first, the expected gain, and the line."""
        found, groups = {each.found for each in self.turns}, defaultdict(list)
        for line in self.lines:
            groups[line.start.entry.python, line.unit].append(line)
        for key, lines in groups.items():
            if ready := [e for e in lines if (e.start.id, e.unit) not in self.exhausted]:
                # A golfer's new best starts the count of time afresh.
                own = next((e for e in lines if e.start.source not in found), lines[0])
                since = min((each.date for each in own.turns), default="")
                turns = [e for e in self.turns + self.running if (e.python, e.unit) == key]
                spent = sum(max(e.budget, e.seconds) for e in turns if e.date >= since)
                first = own.is_best and not own.turns and own in ready
                line = own if first else max(ready, key=lambda each: each.promise)
                luck = 1 + min(3, sum(bool(each.found) for each in turns)) / 3
                seconds = line.seconds + spent * (not first)
                yield first, luck * min(line.best, _LARGE) ** 2 / seconds, line

    def _found(self) -> list[Start]:
        return [
            Start(Entry(self.name, "found", each.python), each.found, each.follows, each.technique)
            for each in self.turns
            if each.found
        ]

    def _bests(self) -> dict[tuple[str, str], int]:
        if self.survey:
            return self.survey.bests
        longest_first = sorted(self._files, key=lambda each: -len(each.source))
        return {(each.entry.python, "bytes"): len(each.source) for each in longest_first}

    def _arrange(self) -> None:
        turns = defaultdict[tuple[str, str], list[Turn]](list)
        for turn in self.turns + self.running:
            turns[turn.start, turn.unit] += [] if turn.fails else [turn]
        digest = self.survey.digest if self.survey else None
        failing = {turn.start for turn in self.turns if turn.fails == digest}
        stored = {each.id for each in self._files + self._versions}
        known = self._files + self._versions + self._found()
        every = [each for each in known if each.id not in failing]
        self.lines, self.unstored = [], []
        for (python, unit), best in self._bests().items():
            shapes: set[tuple[str, bytes]] = set()
            for start in sorted(every, key=lambda each: each.size(unit)):
                if start.entry.python != python:
                    continue
                line = Line(start, unit, start.size(unit), best, turns[start.id, unit])
                if line.size < best:
                    # A stored source that is shorter than the best fails, or was given up.
                    self.unstored += [] if start.id in stored else [line]
                elif start.shape not in shapes:
                    is_best = line.size == best and not shapes
                    self.lines.append(dataclasses.replace(line, is_best=is_best))
                    shapes.add(start.shape)


class Agenda:
    def __init__(self) -> None:
        self.problems: dict[str, ProblemAgenda] = {}
        self._elsewhere: dict[str, list[Turn]] = {}  # of the problems that this run leaves alone

    def learn_from(self, home: Workspace, problem: str) -> None:
        self._elsewhere[problem] = [turn for turn in ledger.turns(home, problem) if turn.edits]

    def choose(self, skipped: set[str]) -> tuple[ProblemAgenda, Line, int] | None:
        """The next line, and the number of best entries that have yet to have a turn."""
        problems = (each for name, each in self.problems.items() if name not in skipped)
        choices = [(*choice, each) for each in problems for choice in each.choices()]
        if not choices:
            return None
        *_, line, problem = max(choices, key=lambda each: each[:2])
        return problem, line, sum(each[0] for each in choices)

    def edits(self) -> list[str]:
        """Those that have saved bytes: on the most problems first, and then the latest."""
        ledgers = [*self._elsewhere.values(), *(each.turns for each in self.problems.values())]
        problems, dates = Counter[str](), dict[str, str]()
        for turns in ledgers:
            own = {edit: turn.date for turn in turns for edit in turn.edits}
            problems.update(own.keys())
            dates |= own
        ranked = sorted(problems, key=lambda edit: (problems[edit], dates[edit]), reverse=True)
        return ranked[:_MOST_EDITS]
