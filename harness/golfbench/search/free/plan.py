"""The free search as jobs. Planning them needs no bank and no compiler."""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from golfbench.run.compiling import CompiledPart
from golfbench.search import expression, operators
from golfbench.search.expression import Dialect, spell
from golfbench.search.free import grammar
from golfbench.search.operators import BY_SYMBOL, COMPARISONS, DEFAULT_OPERATORS
from golfbench.search.space import Findings, SearchJob
from golfbench.search.table import GoalTable
from golfbench.syntax import precedence
from golfbench.syntax.precedence import ATOM

if TYPE_CHECKING:
    from golfbench.search.free.runner import JobRunner

_FILES = sorted(Path(__file__).parent.glob("*.py"))
_FILES += (Path(str(module.__file__)) for module in (expression, operators, precedence))
KERNELS = CompiledPart("free search", "golfbench.search.free.runner:warm_up", _FILES)

_JOB_SECONDS = 0.1
_GROW = -1  # in place of the number of parts: a job that only grows the bank for a while
_lock = threading.Lock()  # so that the threads of one search do not each build a bank


@dataclass(frozen=True)
class FreeSpace:
    table: GoalTable
    dialect: Dialect
    operators: tuple[str, ...] = DEFAULT_OPERATORS
    literals: tuple[int, ...] = tuple(range(1, 41))
    memory: int = 800 << 20
    bits: int = 0  # how large a value may be, up to 62; 0 to choose by the table

    @property
    def width(self) -> int:
        """The bits in a value. Wide values multiply the work, so only big numbers turn them on."""
        goals = (goal for goal in self.table.goals if goal and self.table.match == "exact")
        numbers = chain(self.literals, *self.table.rows, *goals)
        large = any(abs(number) >> 15 for number in numbers)
        return min(self.bits, grammar.BITS) or (grammar.BITS if large else 31)

    @cached_property
    def _runner(self) -> "JobRunner":
        KERNELS.wait()  # a cluster's worker gets jobs whether it is ready or not
        from golfbench.search.free.runner import JobRunner

        return JobRunner(
            self.table, self.dialect, self.operators, self.literals, self.memory, self.width
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, tuple(getattr(self, each.name) for each in fields(self))

    def waits(self) -> bool:
        return KERNELS.compiling()

    def jobs(self, longest: int) -> Iterator[SearchJob]:
        grown = 0
        for length, counts in enumerate(self._counts(longest), 1):
            depth = _depth(length)
            if depth > grown:
                grown = depth
                for part in range(int(self._growing(depth) / _JOB_SECONDS)):
                    yield SearchJob((length, part, _GROW), length, _JOB_SECONDS)
            seconds = self._searching(counts)
            parts = min(math.ceil(seconds / _JOB_SECONDS), 1 << 40)
            for part in range(parts):
                yield SearchJob((length, part, parts), length, seconds / parts)

    def run(self, job: SearchJob, longest: int, want_misses: bool) -> Findings:
        length, part, parts = cast(tuple[int, int, int], job.key)
        if length > longest:
            return Findings()
        with _lock:
            runner = self._runner
        if parts == _GROW:
            runner.bank.reach(_depth(length), _JOB_SECONDS)
            return Findings()
        shared = length - min(max(length - 10, 0), 6) if parts > 1 else length
        return runner.search(length, _depth(length), shared, part, parts, want_misses)

    def covered(self, done: Sequence[SearchJob], left: Sequence[SearchJob]) -> str:
        whole = min(job.length for job in left) - 1 if left else math.inf
        whole = min(whole, max((job.length for job in done), default=0))
        if not whole:
            return "No length of free expression was finished."
        symbols = " ".join(
            "unary " * (each[0] == "u") + BY_SYMBOL[each].spelled(self.dialect.python)
            for each in self.operators
        )
        powers = " (but for powers under %)" * ({"**", "%"} <= set(self.operators))
        chains = any(each in COMPARISONS for each in self.operators)
        return (
            f"Every expression of up to {whole} characters made of {', '.join(self.table.names)}, "
            f"{_listed(self.literals)} and the operators {symbols}, in which every value is an "
            f"integer below 2**{self.width} in size{powers}"
            f"{' and no comparisons are chained' * chains}."
        )

    def _counts(self, longest: int) -> Iterator[float]:
        """How many expressions can be written in each length, for guessing the work."""
        atoms = [*map(len, self.table.names), *(len(spell(n)) for n in self.literals)]
        tighter = [[0.0]]  # by length, and the loosest precedence
        for length in range(1, longest + 1):
            counts = [0.0] * ATOM + [float(atoms.count(length))]
            for form in grammar.productions(length, self.operators, self.dialect.python):
                operands = (each for each in (form.left, form.right) if each)
                counts[form.precedence] += math.prod(
                    tighter[each.length][each.needs] * (0.3 if each.banned else 1)
                    for each in operands
                )
            tighter.append([min(sum(counts[level:]), 1e100) for level in range(ATOM + 1)])
            yield tighter[-1][0]

    def _growing(self, depth: int) -> float:
        *_, count = self._counts(depth)
        rows = len(self.table.rows)
        entries = min(count**0.85 * len(self.table.names), self.memory / (8 * rows + 130))
        return float(entries * (rows + 20) * 1.5e-8)

    def _searching(self, count: float) -> float:
        goals = set(self.table.goals) - {None}
        loose = self.table.match != "exact" or len(goals) < 3
        return float(1e-3 + count**0.75 * len(self.table.names) * (2e-9 if loose else 5e-10))


def _depth(length: int) -> int:
    """The longest expressions to bank: every shorter operand, and a little more."""
    return max((length - 1) // 2, min(length // 2 + 1 + (length in (7, 9, 11, 13)), 9))


@lru_cache(maxsize=1)
def _unpickle(*values: Any) -> FreeSpace:
    """A cluster worker gets a copy of the space with each batch. The copies share one bank."""
    return FreeSpace(*values)


def _listed(literals: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for literal in sorted(set(literals)):
        if runs and runs[-1][-1] == literal - 1:
            runs[-1].append(literal)
        else:
            runs.append([literal])
    parts = [f"{run[0]} to {run[-1]}" if run[1:] else f"{run[0]}" for run in runs]
    return f"the literals {', '.join(parts)}" if parts else "no literals"
