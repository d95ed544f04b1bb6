"""Test that a random entry gives each outcome as often as it should.

Each test compares a count with its binomial distribution, by the Chernoff bound. The bound holds
for any number of draws, and the tests share `FALSE_FAILURES` between them.
"""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.values import Args
from golfbench.judge.answers import FailedCase, assess
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case
from golfbench.problem.chances import chances
from golfbench.rules import compare
from golfbench.run.process import Outcome

FALSE_FAILURES = 1e-6  # the chance, at most, that one check fails a right entry
_INPUTS = 5
_DRAWS, _FEWEST_DRAWS, _REAL_RUNS = 10_000, 100, 300
_SECONDS = 2  # the entry's CPU time for one input, after it has made `_FEWEST_DRAWS`
_BATCH = 100
_GROUPS = 16
# Under `nonzero`, an outcome or group may be this much rarer than an even share.
_RARITY, _RARITY_OF_RUNS = 20, 4
# These may differ between processes and not within one, so a rehearsal would not show them.
_BY_PROCESS = re.compile(rb"hash|\bid\b|pid|set|\{|time|object|exec|eval|repr|`")


def test(setup: TrialSetup, inputs: Sequence[Args]) -> FailedCase | None:
    cases = [case for case in setup.spec.cases(inputs[:200]) if len(case.expected) > 1]
    cases.sort(key=lambda case: len(case.expected))
    chosen = cases[:: -(-len(cases) // _INPUTS) or 1]
    rate = FALSE_FAILURES / (len(chosen) + 1)
    failures = (_test(setup, case, rate) for case in chosen)
    if failure := next(filter(None, failures), None):
        return failure
    return _seeded(setup, chosen[-1], rate) if chosen and setup.form.io == "function" else None


def _seeded(setup: TrialSetup, case: Case, rate: float) -> FailedCase | None:
    """Fail a function that makes the same draws in every process, as with a fixed seed."""
    shares = [share for _, share in chances(case.expected)]
    covering = setup.spec.problem.random == "nonzero"
    # The highest chance that two draws of a right entry are equal.
    same = 1 - 1 / (2 * _RARITY) if covering else max(shares)
    count = math.ceil(math.log(rate) / math.log(min(same, 1 - 1e-9)))
    with Trial(setup.seeded(1)) as one, Trial(setup.seeded(2)) as other:
        if count > _DRAWS or one.broken or other.broken:
            return None
        for _ in range(count):
            if next(one.start([case.args])).mark != next(other.start([case.args])).mark:
                return None
    return FailedCase(
        "wrong", f"two fresh processes gave the same {count:,} draws: it is not random"
    )


def _test(setup: TrialSetup, case: Case, rate: float) -> FailedCase | None:
    outcomes, shares = zip(*chances(case.expected), strict=True)
    source = setup.script.source
    by_process = b"random" not in source and bool(_BY_PROCESS.search(source))
    native = setup.script.interpreter.language.native
    real = setup.form.io != "function" and (by_process or not native)
    groups = _groups(len(outcomes))
    covering = setup.spec.problem.random == "nonzero"
    if covering:  # with many outcomes, only whole groups can be expected to turn up
        groups = groups if len(outcomes) > (8 if real else 100) else _singles(len(outcomes))
        rarest = 1 / len(groups) / (_RARITY_OF_RUNS if real else _RARITY)
        fewest = most = math.ceil(math.log(len(groups) / rate) / rarest)
    else:
        fewest, most = _FEWEST_DRAWS, _REAL_RUNS if real else _DRAWS
    identify, drawn, spent = _Identifier(setup, case, outcomes), list[int](), 0.0
    group_of = {place: group for group in groups for place in group}
    unseen = set(groups)
    for outcome in itertools.islice(_draws(setup, case.args, real), most):
        place = identify(outcome)
        if isinstance(place, FailedCase):
            return place
        drawn.append(place)
        unseen.discard(group_of[place])
        spent += outcome.seconds
        is_enough = len(drawn) >= fewest and spent > _SECONDS and not (real and native)
        if (covering and not unseen) or is_enough:
            break
    if covering:
        missing = min(unseen, key=min, default=None)
        why = missing and f"{_name(outcomes, missing)} never came in {len(drawn):,} draws"
    else:
        why = _unlikely(outcomes, shares, drawn, rate)
    return FailedCase("wrong", why, case, outcomes[drawn[-1]]) if why else None


def _draws(setup: TrialSetup, args: Args, real: bool) -> Iterator[Outcome]:
    """Endless outcomes.

    With `real`, each run has a new process and hash seed, as outside the judge.
    """
    if real:
        for seed in itertools.count(1):
            with Trial(setup.seeded(seed)) as trial:
                yield from trial.start([args])
    with (Trial if setup.form.io == "function" else Rehearsal)(setup) as trial:
        while not trial.broken:
            yield from trial.start([args] * _BATCH)
    yield from _draws(setup, args, real=True)


class _Identifier:
    """Which of a case's outcomes an entry gave."""

    def __init__(self, setup: TrialSetup, case: Case, outcomes: Sequence[Any]) -> None:
        self._setup, self._case, self._outcomes = setup, case, outcomes
        self._places = {values.dumps(each): place for place, each in enumerate(outcomes)}
        self._known: dict[object, int] = {}

    def __call__(self, outcome: Outcome) -> int | FailedCase:
        if (mark := outcome.mark) not in self._known:
            if (place := self._find(outcome)) is None:
                failure = assess(self._setup.spec, self._setup.form, self._case, outcome)
                return failure or FailedCase("wrong", "it gave no single outcome", self._case)
            self._known[mark] = place
        return self._known[mark]

    def _find(self, outcome: Outcome) -> int | None:
        """Judge it against the first outcome.

        If that fails, look up the answer that the failure has.
        """
        spec, only_first = self._setup.spec, Case(self._case.args, self._outcomes[:1])
        if (failure := assess(spec, self._setup.form, only_first, outcome)) is None:
            return 0
        if failure.kind != "wrong":
            return None
        guess = self._places.get(values.dumps(compare.plain(failure.got)))
        mode = str(spec.problem.compare)
        for place in range(len(self._outcomes)) if guess is None else [guess]:
            if compare.matches(mode, self._outcomes[place], failure.got):
                alone = Case(self._case.args, [self._outcomes[place]])
                return None if assess(spec, self._setup.form, alone, outcome) else place
        return None


def _singles(count: int) -> list[range]:
    return [range(place, place + 1) for place in range(count)]


def _groups(count: int) -> list[range]:
    """Runs of neighbouring outcomes, which show a bias that is spread over many."""
    size = -(-count // _GROUPS)
    return [range(start, min(count, start + size)) for start in range(0, count, size)]


def _name(outcomes: Sequence[Any], group: range) -> str:
    first, last = (values.show(outcomes[place], 40) for place in (group[0], group[-1]))
    return first if len(group) == 1 else f"the outcomes from {first} to {last}"


def _unlikely(
    outcomes: Sequence[Any], shares: Sequence[float], drawn: Sequence[int], rate: float
) -> str | None:
    """A message about the most surprising count, or None if chance can explain them all."""
    counts, size = Counter(drawn), len(outcomes)
    groups = dict.fromkeys([*_singles(size), *_groups(size), range(max(1, size // 2))])
    tests: list[tuple[range | None, int, int, float]] = [
        (group, sum(counts[at] for at in group), len(drawn), sum(shares[at] for at in group))
        for group in groups
    ]
    # A counter also gives each outcome its share, but never the same one twice in a row.
    repeats = sum(a == b for a, b in zip(drawn[::2], drawn[1::2], strict=False))
    tests.append((None, repeats, len(drawn) // 2, sum(share**2 for share in shares)))
    group, count, draws, share = max(tests, key=lambda each: _surprise(*each[1:]))
    if _surprise(count, draws, share) < math.log(2 * len(tests) / rate):
        return None
    what = f"{_name(outcomes, group)} came" if group else "a draw repeated the one before"
    among = "draws" if group else "pairs"
    return f"{what} {count:,} times in {draws:,} {among}, where about {draws * share:,.0f} are due"


def _surprise(count: int, draws: int, share: float) -> float:
    """A count this far out, on its side, has a probability of at most `exp(-surprise)`."""
    sides = ((count, share), (draws - count, 1 - share))
    return sum(n * math.log(n / draws / max(p, 1e-300)) for n, p in sides if n)
