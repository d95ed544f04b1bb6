"""The screen, with a solver for a source's holes added to it. Nothing that it says is a verdict."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.base import settings
from golfbench.base.errors import InputError
from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.style import CallStyle
from golfbench.problem.spec import Spec
from golfbench.run.cancellation import tick
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.runner import Call, Runner, RunnerError, RunnerPool, installing
from golfbench.screen.screen import Screen
from golfbench.search.enumeration import Array
from golfbench.search.expression import Node
from golfbench.tools.fill.shape import Sketch

Row = tuple[int, ...]
Names = tuple[str, ...]
HoleValue = tuple[int, Row, int | None]  # a hole's value on a row; None if it raises
Columns = dict[Row, Array]  # a hole's candidates, by their values on each row that it meets
Block = Sequence[Sequence[int]]  # some indices for each hole, standing for all their combinations

_BOOT = [Path(__file__).parent / f"boot/{name}.py" for name in ("holes", "survey", "solver")]
_CASES, _CASES_A_ROW = 200, 24
_ALONE = 1.0  # seconds in which one runner does all the work: a short search needs no more
_SLICE = 0.05  # seconds for which a runner joins before it reports
_MOST_HELD = 500_000  # candidates that a runner keeps from earlier jobs
_LEAST_SIZE = 1000  # the cap, in haste, on a hole that sets a length or a number of turns


@dataclass(frozen=True)
class HoleOptions:
    """One hole's candidates. A tree is only built for those that reach the join."""

    count: int
    node: Callable[[int], Node]
    columns: Columns
    number: int = field(default_factory=itertools.count().__next__)  # by which runners know it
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


def _value(reply: Any) -> Any:
    if isinstance(reply, RunnerError):
        raise reply
    return reply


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
        style, limits = CallStyle.under(plan.spec.rules, io), Limits(3600, 2 << 30, 16 << 20)
        self._screen = self.enter_context(Screen(plan.spec, interpreter, style, limits))
        self._screen.setup_calls += map(installing, _BOOT)
        self._screen.add((args, 0) for args in itertools.islice(inputs, _CASES))
        self.cases = self._screen.cases
        self.pool = self.enter_context(RunnerPool[int](self._screen.runner, 1))
        self._start = time.monotonic()
        self.guesses = 0  # values tried in a hole, and fillings judged
        self.scopes: list[Names] = []
        self.met: list[dict[Row, list[int]]] = []
        self.state: Names = ()
        self._work: list[int] = []  # the fewest evaluations of holes in each case
        self._sizing = [False] * len(shape.holes)  # whether a large value in it takes long
        self._wiring: tuple[Any, ...] = ()  # the arguments of `load` in boot/solver.py

    def learn(self, args: Args) -> None:
        """Add an input on which the judge failed a filling."""
        if self.spec.case(args) not in self.cases:
            self._screen.add([(args, 0)], suspect=True)

    def _free(self) -> int:
        if self.pool.size == 1 and time.monotonic() > self._start + _ALONE:
            self.pool.size = settings.jobs()
        return self.pool.free

    def _call(self, function: str, *args: Any) -> Call:
        return "solver", "using", self._wiring, function, *args

    def _ask(self, *call: Any) -> Any:
        self.pool.drain()
        return self.pool.idle().ask(*call).value

    def _wired(self, arguments: Iterable[Sequence[str]]) -> bytes:
        calls = [f"_golf({','.join([str(at), *each])})" for at, each in enumerate(arguments)]
        return self.shape.wired(calls)

    def survey(self) -> None:
        """Run the shape with guesses in its holes."""
        holes = self.shape.holes

        def fault(arguments: Iterable[Sequence[str]]) -> Any:
            self._wiring = (self._wired(arguments),)
            return self._ask("solver", "fault", *self._wiring)

        if cause := fault(() for _ in holes):
            raise InputError(f"{cause}; it does not compile, whatever is in its holes")
        words = [self.shape.words()[:200] if hole[0] == "?" else [] for hole in holes]
        spaces = ["locals()", "globals()"]
        # Python 2 allows no closure in a function that has an `exec`.
        closures = ([*spaces, *(f"lambda:{word}" for word in each)] for each in words)
        if fault(closures) and (cause := fault(spaces for _ in holes)):
            raise RunnerError(cause)
        seen, error, fed, self._work, self._sizing = self._ask(*self._call("survey", words))
        if error and not any(seen):
            raise RunnerError(f"it fails before any hole, with {error}")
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
        self._wiring = self._wired(names), [*names], hasty, largest, work

    def admits(
        self, trials: Sequence[Sequence[HoleValue]], cases: list[int], pool: list[int], nodes: int
    ) -> list[bool]:
        """Which trials `nodes` steps do not refute, if all other values come from `pool`."""
        self.pool.drain()
        self.guesses += len(trials)
        parts = min(self._free(), len(trials))
        for part in range(parts):
            call = self._call("admits", trials[part::parts], cases, pool, nodes)
            self.pool.start(self.pool.idle(), part, *call)
        replies = dict(self.pool.drain())
        return [bool(_value(replies[at % parts])[at // parts]) for at in range(len(trials))]

    def scores(self, fillings: Sequence[Sequence[Node]]) -> list[int]:
        texts = [[*map(_guarded, each)] for each in fillings]
        return list(map(int, self._ask(*self._call("score", texts))))

    def join(
        self, sets: Sequence[HoleOptions], blocks: Iterable[Block]
    ) -> Iterator[list[Node] | None]:
        """Each filling that passes the screen's cases, and None many times a second.

        When the blocks run out, a runner that is still busy gives half its work to the idle ones.
        """
        pool, blocks, shared = self.pool, iter(blocks), deque[Block]()
        pool.drain()
        for runner in pool.runners:
            if sum(map(len, runner.holds.values())) > _MOST_HELD:
                runner.ask("solver", "forget")
                runner.holds.clear()
        while True:
            while self._free() and (block := shared.popleft() if shared else next(blocks, None)):
                self._begin(pool.idle(), sets, block)
            if not pool.busy:
                return
            for runner, _, reply in pool.finished():
                more, indices, given, guesses = _value(reply)
                self.guesses += guesses
                shared.extend(given)
                if indices:
                    yield [each.node(at) for each, at in zip(sets, indices, strict=True)]
                if more:
                    sharing = self._free() > 1 + len(shared)
                    pool.start(runner, 0, *self._call("advance", _SLICE, sharing))
            yield None

    def _begin(self, runner: Runner, sets: Sequence[HoleOptions], block: Block) -> None:
        parts = []
        for options, indices in zip(sets, block, strict=True):
            held = runner.holds.setdefault(options.number, set())
            new = [] if len(held) == len(options) else [at for at in indices if at not in held]
            texts: list[str] = []
            for start in range(0, len(new), 5000):
                tick()
                texts += map(options.text, new[start : start + 5000])
            held.update(new)
            some = None if len(indices) == len(options) else [*indices]
            parts.append((options.number, some, new, texts))
        self.pool.start(runner, 0, *self._call("begin", parts, _SLICE))


def _size(value: object) -> int:
    if isinstance(value, list | tuple):
        return max([len(value), *map(_size, value)])
    return len(value) if isinstance(value, str) else abs(value) if isinstance(value, int) else 0
