"""Turn a first miss into a failure that can be believed: confirmed, small, and rightly named."""

import dataclasses
import re
import time
from collections.abc import Sequence

from golfbench.inputs.plan import Plan
from golfbench.judge.trial import Miss, Subject, Trial
from golfbench.problem.spec import key
from golfbench.values import Args

_SHRINK_SECONDS = 2
_SCAN = 40  # the first inputs of a domain, tried one by one
_HASHING = re.compile(rb"set|hash|\{|decompress")
_STRINGS = re.compile(rb"""["']|str|chr|repr|input|open|std|argv|bin|hex|oct""")


def other_seeds(subject: Subject, args: Args) -> range:
    """Hash seeds for repeats. Two strings keep their order under half of all seeds, so a source
    that may put strings in a set gets more. Python 2 ignores the seed, and gets one repeat."""
    if subject.script.interpreter.major == 2:
        return range(1)
    source = subject.script.source
    strings = _STRINGS.search(source) or _STRINGS.search(repr(args).encode())
    return range(1, 11 if strings and _HASHING.search(source) else 3)


def explain(subject: Subject, plan: Plan, miss: Miss, before: Sequence[Args]) -> Miss:
    """`before` is the calls that the same process had already answered."""
    if miss.case is None or subject.spec.once_in_order:
        return miss
    args = miss.case.args
    if before and subject.form.io == "function":
        alone = subject.last_miss(args)
        if alone is None:
            return _not_alone(subject, miss, before)
        miss = alone
    if miss.kind not in ("wrong", "error"):
        return miss  # every further try could take the whole time limit
    seeds = other_seeds(subject, args)
    if subject.script.hash_seed or len(seeds) > 2:
        for seed in {0, *seeds} - {subject.script.hash_seed}:
            if subject.seeded(seed).last_miss(args) is None:
                return _flaky(miss, "the answer depends on the hash seed, or on chance")
    return miss if args in plan.stored else _smallest(subject, plan, miss, before)


def explain_repeat(subject: Subject, miss: Miss, before: Sequence[Args]) -> Miss:
    """A miss on an input that had passed."""
    if miss.case is None:
        return _flaky(miss, "it does not load every time")
    if subject.last_miss(miss.case.args) is None:
        return _not_alone(subject, miss, before)
    if subject.form.io == "function" and subject.seeded(0).last_miss(miss.case.args):
        return miss  # it had passed only thanks to earlier calls
    return _flaky(miss, "the answer depends on the hash seed, or on chance")


def _flaky(miss: Miss, why: str, after: Sequence[Args] = ()) -> Miss:
    message = f"{why} ({miss.message})" if miss.message else why
    return dataclasses.replace(miss, kind="flaky", message=message, after=tuple(after))


def _not_alone(subject: Subject, miss: Miss, before: Sequence[Args]) -> Miss:
    """It passes in a fresh process, so find the fewest earlier calls that break it."""
    assert miss.case is not None
    args, calls = miss.case.args, list(before)
    again = subject.last_miss(*calls, args)
    if again is None:
        return _flaky(miss, "the same calls do not always give the same answers")
    deadline = time.monotonic() + _SHRINK_SECONDS
    while len(calls) > 1 and time.monotonic() < deadline:
        middle = len(calls) // 2
        for half in (calls[:middle], calls[middle:]):
            if found := subject.last_miss(*half, args):
                calls, again = half, found
                break
        else:
            break
    return _flaky(again, "not reusable: an earlier call changes the answer", calls)


def _smallest(subject: Subject, plan: Plan, miss: Miss, passed: Sequence[Args]) -> Miss:
    assert miss.case is not None
    spec, first = subject.spec, miss.case.args
    good = set(map(key, passed))
    best = first
    domain, place = spec.domain, spec.places.get(key(first))
    if domain and (place is None or all(key(domain[each]) in good for each in range(place))):
        return miss
    deadline = time.monotonic() + _SHRINK_SECONDS
    with Trial(subject) as trial:

        def fails(args: Args) -> bool:
            nonlocal best
            if key(args) in good or trial.broken or time.monotonic() > deadline:
                return False
            (found,) = trial.run([args])
            if found is None or found.kind != miss.kind:
                return False
            best = args
            return True

        if domain is None or place is None:
            plan.shrink(first, fails, lambda: time.monotonic() > deadline)
        elif not any(fails(args) for args in domain[: min(place, _SCAN)]):
            low = _SCAN
            while low < place:  # many bugs hold from some size upward
                middle = (low + place) // 2
                low, place = (low, middle) if fails(domain[middle]) else (middle + 1, place)
    return miss if best is first else subject.last_miss(best) or miss
