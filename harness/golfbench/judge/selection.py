"""Choose the inputs of a check, and their order."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfbench.judge import generate
from golfbench.judge.literals import around, literals
from golfbench.judge.survey import scattered
from golfbench.problem.spec import Spec, key
from golfbench.values import Args

QUICK_CALLS, QUICK_RUNS = 1000, 100  # a call takes microseconds, a run of a program milliseconds
DEEP_FACTOR = 20
_ROUND = [base**power for power in range(1, 10) for base in (10, 16)]


@dataclass(frozen=True)
class Plan:
    """What a check draws its inputs from."""

    spec: Spec
    stored: Sequence[Args] = ()
    unusual: Callable[[], Sequence[int]] = tuple

    def budget(self, io: str) -> int:
        if self.spec.problem.quick:
            return self.spec.problem.quick
        if self.spec.oracle is None and self.spec.domain:
            return len(self.spec.domain)  # cases that someone wrote down all run
        cheap = io == "function" and self.spec.problem.sequence == "nth"
        return QUICK_CALLS if cheap else QUICK_RUNS

    def whole(self, io: str) -> bool:
        domain = self.spec.domain
        return domain is not None and (self.spec.once_in_order or len(domain) <= self.budget(io))

    def draws(self, io: str) -> int:
        """Hypothesis is slow, and of a finite domain an even spread does most of its job."""
        return max(1, self.budget(io) // (4 if self.spec.domain is None else 10))

    def quick(self, source: bytes, io: str) -> Iterator[Args]:
        spec = self.spec
        if spec.once_in_order and spec.domain is not None:
            yield from spec.domain
            return
        seen: set[bytes] = set()

        def new(inputs: Iterable[Args], most: int | None = None) -> Iterator[Args]:
            for args in itertools.islice((a for a in inputs if key(a) not in seen), most):
                seen.add(key(args))
                yield args

        budget = self.budget(io)
        yield from new(filter(spec.admits, self.stored))
        yield from new(case.args for case in spec.examples)
        if spec.oracle:
            yield from new(case.args for case in spec.table)
        numbers = around(literals(source))
        domain = spec.domain
        if domain is None:
            yield from new(generate.planted(spec, range(budget // 8)), budget // 4)
            yield from new(generate.planted(spec, numbers + around(_ROUND)), budget // 2)
            yield from new(generate.drawn(spec, self.draws(io)))
        elif self.whole(io):
            yield from new(domain)
        else:
            start = len(seen)
            yield from new(domain, budget * 3 // 10)
            yield from new(_holding(spec, numbers), budget // 5)
            yield from new((domain[place] for place in self.unusual()), budget // 5)
            yield from new(filter(spec.admits, generate.drawn(spec, self.draws(io))))
            spread = (domain[place] for place in scattered(len(domain)))
            yield from new(spread, max(1, budget - len(seen) + start))

    def deep(self, io: str) -> Sequence[Args]:
        if self.spec.domain is not None:
            return self.spec.domain
        return generate.drawn(self.spec, self.budget(io) * DEEP_FACTOR)


def _holding(spec: Spec, numbers: Sequence[int]) -> Iterator[Args]:
    """Inputs with one of the numbers as an argument or a length, taking the numbers in turn."""
    index = _by_number(spec)
    groups = [index[number] for number in numbers if number in index]
    for row in itertools.zip_longest(*groups):
        yield from (args for args in row if args is not None)


@functools.lru_cache(maxsize=4)
def _by_number(spec: Spec) -> dict[int, list[Args]]:
    index = defaultdict(list)
    for args in spec.domain or ():
        for arg in args:
            if isinstance(arg, int | str | list | tuple):
                index[arg if isinstance(arg, int) else len(arg)].append(args)
    return dict(index)
