"""The screen, with a solver for a source's holes added to it. Nothing that it says is a verdict."""

import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.style import CallStyle
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules.compare import MODES
from golfbench.run.cancellation import tick
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.screen.screen import Screen, ScreenError
from golfbench.search.enumeration import Array
from golfbench.search.expression import Node
from golfbench.tools.fill.crew import Crew
from golfbench.tools.fill.shape import Sketch

Row = tuple[int, ...]
Names = tuple[str, ...]
HoleValue = tuple[int, Row, int | None]  # a hole's value on a row; None if it raises
Columns = dict[Row, Array]  # a hole's candidates, by their values on each row that it meets
Block = Sequence[Sequence[int]]  # some indices for each hole, standing for all their combinations

_BOOT = {name: Path(__file__).parent / f"boot/{name}.py" for name in ("wired", "survey", "solver")}
_CASES, _CASES_A_ROW = 200, 24
_SLICE = 0.05  # seconds for which a screen joins before it reports
_MOST_HELD = 500_000  # candidates that a screen keeps from earlier jobs
_LEAST_SIZE = 1000  # the cap, in haste, on a hole that sets a length or a number of turns


@dataclass(frozen=True)
class HoleOptions:
    """One hole's candidates. A tree is only built for those that reach the join."""

    count: int
    node: Callable[[int], Node]
    columns: Columns
    number: int = field(default_factory=itertools.count().__next__)  # by which screens know it
    texts: dict[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.count

    def text(self, index: int) -> str:
        if index not in self.texts:
            self.texts[index] = _guarded(self.node(index))
        return self.texts[index]


def _guarded(node: Node) -> str:
    """As `expression.spell` with `guarded`, but all in brackets, which is many times quicker."""
    if not isinstance(node, tuple):
        return str(node)
    if len(node) == 2:
        return f"({node[0][1]}{_guarded(node[1])})"
    symbol, left, right = node[0], _guarded(node[1]), _guarded(node[2])
    if symbol in ("**", "<<"):
        return f"{'_power' if symbol == '**' else '_shift'}({left},{right})"
    return f"({left}{symbol}{right})"


def suits(spec: Spec, shape: Sketch) -> bool:
    """The solver replaces `sys.stdin` and `sys.stdout`, and waits for each run to end."""
    raw = any("open(0" in text or "open(1" in text for text in shape.texts)
    return not raw and spec.problem.sequence != "endless"


def _io(spec: Spec, shape: Sketch) -> str:
    programs = [io for io in spec.ios if io != "function"]
    reads = {"input", "raw_input", "stdin", "argv"} & set(shape.words())
    return programs[0] if programs and (reads or "function" not in spec.ios) else "function"


class _Member(Screen):
    """One process, and what it has been told."""

    def __init__(self, spec: Spec, interpreter: Interpreter, io: str) -> None:
        style, limits = CallStyle.under(spec.rules, io), Limits(3600, 2 << 30, 16 << 20)
        super().__init__(spec, interpreter, style, limits, _BOOT)
        self.loaded: tuple[Any, ...] = ()
        self.held: dict[int, set[int]] = defaultdict(set)  # candidates, by their list's number

    def _hint(self, case: Case) -> tuple[int | str | None, bool | None]:
        """The answer, if a recursive call may be assumed to give it, or else its truth."""
        mode, expected = self.spec.mode, case.expected
        text = isinstance(expected, str) and self.spec.problem.compare in ("exact", "text")
        if text or (mode and mode.exact_integers and isinstance(expected, int)):
            return expected, None
        return None, bool(expected) if mode is MODES["truthy"] else None

    def call(self, verb: str, *args: Any, module: str = "solver") -> Any:
        try:
            return self.ask(module, verb, *args)
        except BaseException:  # the next call starts a new process
            self.loaded = ()
            self.held.clear()
            raise

    def catch_up(self, cases: Sequence[Case], loading: tuple[Any, ...]) -> str | None:
        """Returns why the source does not compile, if it is new and does not."""
        new = cases[len(self.cases) :]
        if new:
            self.add((case.args, 0) for case in new)
        if new or not self.loaded:
            self.call("learn")
        fault: str | None = None
        if loading != self.loaded:
            fault, self.loaded = self.call("load", *loading), loading
        return fault

    def begin(self, extensions: Iterable[Args], block: Sequence[object]) -> Any:
        for each in extensions:
            self.call("extend", *each)
        self.call("begin", block)
        return self.call("advance", _SLICE, False)


class Solver(contextlib.ExitStack):
    """After `survey`, these say how the shape uses its holes:

    scopes: each hole's integer names.
    met:    for each hole, the rows of those names' values, with the cases that met them.
    state:  the names through which holes feed holes, as in `a,b=?,?` in a loop. None are listed
            if the function calls itself on known inputs, since the cases then answer the call.
    """

    def __init__(self, shape: Sketch, plan: Plan, interpreter: Interpreter) -> None:
        super().__init__()
        io, domain = _io(plan.spec, shape), plan.spec.domain
        inputs = domain if domain and len(domain) <= _CASES else plan.quick(b"", io)
        self.spec, self.shape = plan.spec, shape
        self.cases = [*map(self.spec.case, itertools.islice(inputs, _CASES))]
        self.crew = self.enter_context(Crew(lambda: _Member(plan.spec, interpreter, io)))
        self.scopes: list[Names] = []
        self.met: list[dict[Row, list[int]]] = []
        self.state: Names = ()
        self._work: list[int] = []  # the fewest evaluations of holes in each case
        self._sizing = [False] * len(shape.holes)  # whether a large value in it takes long
        self._loading: tuple[Any, ...] = ()

    def learn(self, args: Args) -> None:
        """Add an input on which the judge failed a filling."""
        if (case := self.spec.case(args)) not in self.cases:
            self.cases.append(case)

    def _idle(self) -> _Member:
        (member := self.crew.idle()).catch_up(self.cases, self._loading)
        return member

    def _wired(self, arguments: Iterable[Sequence[str]]) -> bytes:
        calls = [f"_golf({','.join([str(at), *each])})" for at, each in enumerate(arguments)]
        return self.shape.wired(calls)

    def survey(self) -> None:
        """Run the shape with guesses in its holes."""
        holes, member = self.shape.holes, self.crew.idle()

        def fault(arguments: Iterable[Sequence[str]]) -> str | None:
            return member.catch_up(self.cases, (self._wired(arguments),))

        if cause := fault(() for _ in holes):
            raise InputError(f"it does not compile, whatever is in its holes: {cause}")
        words = [self.shape.words()[:200] if hole[0] == "?" else [] for hole in holes]
        spaces = ["locals()", "globals()"]
        # Python 2 allows no closure in a function that has an `exec`.
        closures = ([*spaces, *(f"lambda:{word}" for word in each)] for each in words)
        if fault(closures) and (cause := fault(spaces for _ in holes)):
            raise ScreenError(cause)
        seen, error, fed, self._work, self._sizing = member.call("survey", words, module="survey")
        if error and not any(seen):
            raise ScreenError(f"it fails before any hole, with {error}")
        for names, rows in zip(words, seen, strict=True):
            whole = [
                i for i in range(len(names)) if rows and all(r[i] is not None for r, _ in rows)
            ]
            self.scopes.append(tuple(names[at] for at in whole))
            self.met.append({tuple(row[at] for at in whole): cases for row, cases in rows})
        in_scope = dict.fromkeys(itertools.chain(*self.scopes))
        self.state = tuple(name for name in in_scope if name in fed)

    def rows(self, hole: int, names: Names) -> dict[Row, list[int]]:
        """The values of these names that the hole met, each with the first cases that met it."""
        scope = self.scopes[hole]
        rows: dict[Row, set[int]] = {}
        for row, cases in self.met[hole].items() if set(names) <= set(scope) else ():
            rows.setdefault(tuple(row[scope.index(name)] for name in names), set()).update(cases)
        return {row: sorted(cases)[:_CASES_A_ROW] for row, cases in rows.items()}

    def use(self, names: Sequence[Names], hasty: bool) -> None:
        """From now on each hole depends on these names only. In haste, a long run has failed."""
        numbers = [_size(each) for case in self.cases for each in (*case.args, case.expected)]
        size = max([_LEAST_SIZE, *numbers])
        limits = (max(1 << 62, size**2), 4 * size) if hasty else (size << 4096, size << 10)
        largest = [limits[sizing] for sizing in self._sizing]
        work = self._work if self.state else None
        self._loading = self._wired(names), [*names], hasty, largest, work

    def admits(
        self, trials: Sequence[Sequence[HoleValue]], cases: list[int], pool: list[int], nodes: int
    ) -> list[bool]:
        """Which trials `nodes` steps do not refute, if all other values come from `pool`."""
        self.crew.settle()
        parts, futures = min(self.crew.free, len(trials)), []
        for part in range(parts):
            member, question = self._idle(), (trials[part::parts], cases, pool, nodes)
            futures.append(self.crew.start(member, member.call, "admits", *question))
        self.crew.settle()
        return [bool(futures[at % parts].result()[at // parts]) for at in range(len(trials))]

    def scores(self, fillings: Sequence[Sequence[Node]]) -> list[int]:
        self.crew.settle()
        texts = [[*map(_guarded, each)] for each in fillings]
        return list(map(int, self._idle().call("score", texts)))

    def join(
        self, sets: Sequence[HoleOptions], blocks: Iterable[Block]
    ) -> Iterator[list[Node] | None]:
        """Each filling that passes the screen's cases, and None a few times a second.

        When the blocks run out, a screen that is still busy gives half its work to the idle ones.
        """
        crew, blocks, shared = self.crew, iter(blocks), deque[Block]()
        crew.settle()
        for member in crew.members:
            if sum(map(len, member.held.values())) > _MOST_HELD:
                member.call("forget")
                member.held.clear()
        while True:
            while crew.free and (block := shared.popleft() if shared else next(blocks, None)):
                self._begin(self._idle(), sets, block)
            if not crew.busy:
                return
            if not (done := crew.finished()):
                yield None
                continue
            member, (more, indices, given) = done[0], done[1].result()
            shared.extend(given)
            yield indices and [each.node(at) for each, at in zip(sets, indices, strict=True)]
            if more:
                member.catch_up(self.cases, self._loading)
                crew.start(member, member.call, "advance", _SLICE, crew.free > 1 + len(shared))

    def _begin(self, member: _Member, sets: Sequence[HoleOptions], block: Block) -> None:
        extensions, parts = [], []
        for hole, (options, indices) in enumerate(zip(sets, block, strict=True)):
            held = member.held[options.number]
            new = [] if len(held) == len(options) else [at for at in indices if at not in held]
            for start in range(0, len(new), 5000):
                tick()
                some = new[start : start + 5000]
                extensions.append((hole, options.number, some, [*map(options.text, some)]))
            held.update(new)
            parts.append((options.number, None if len(indices) == len(options) else [*indices]))
        self.crew.start(member, member.begin, extensions, parts)


def _size(value: object) -> int:
    if isinstance(value, list | tuple):
        return max([len(value), *map(_size, value)])
    return len(value) if isinstance(value, str) else abs(value) if isinstance(value, int) else 0
