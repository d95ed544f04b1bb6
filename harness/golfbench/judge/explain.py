"""Turn a first miss into a failure that can be believed: confirmed, small, and rightly named."""

import contextlib
import dataclasses
import functools
import re
import time
from collections.abc import Callable, Sequence

from golfbench.inputs.plan import Plan
from golfbench.judge.trial import Miss, Subject, Trial
from golfbench.problem.spec import key
from golfbench.values import Args

_SHRINK_SECONDS = 2
_BATCH_SECONDS = 0.004  # cheap calls go to the worker several at a time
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
    # One fresh process serves to confirm the miss and then to shrink it.
    with contextlib.ExitStack() as stack:
        trial = functools.cache(lambda: stack.enter_context(Trial(subject)))
        if before and subject.form.io == "function":
            alone = trial().broken or next(trial().run([args]))
            if alone is None:
                return _not_alone(subject, miss, before)
            miss = alone
        if miss.kind not in ("wrong", "error") or miss.case is None:
            return miss  # every further try could take the whole time limit
        seeds = other_seeds(subject, args)
        if subject.script.hash_seed or len(seeds) > 2:
            for seed in {0, *seeds} - {subject.script.hash_seed}:
                if subject.seeded(seed).last_miss(args) is None:
                    return _flaky(miss, "the answer depends on the hash seed, or on chance")
        smallest = args if args in plan.stored else _smallest(trial, plan, miss, before)
    return miss if smallest is args else subject.last_miss(smallest) or miss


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


def _smallest(trial: Callable[[], Trial], plan: Plan, miss: Miss, passed: Sequence[Args]) -> Args:
    assert miss.case is not None
    spec, best = plan.spec, miss.case.args
    good, size = set(map(key, passed)), 1
    deadline = time.monotonic() + _SHRINK_SECONDS

    def first_failing(inputs: Sequence[Args]) -> int | None:
        nonlocal size
        places = [place for place, args in enumerate(inputs) if key(args) not in good]
        while places and (start := time.monotonic()) < deadline and not trial().broken:
            batch, places = places[:size], places[size:]
            misses = list(trial().run([inputs[place] for place in batch], size))
            size = 1 + int(_BATCH_SECONDS * len(batch) / (time.monotonic() - start))
            for place, each in zip(batch, misses, strict=True):
                if each and each.kind == miss.kind:
                    return place
        return None

    domain, place = spec.domain, spec.places.get(key(best))
    if domain is None:
        return plan.shrink(best, first_failing, lambda: time.monotonic() > deadline)
    if place is None:
        return best
    if (early := first_failing(domain[: min(place, _SCAN)])) is not None:
        return domain[early]
    low = _SCAN
    while low < place:  # many bugs hold from some size upward
        middle = (low + place) // 2
        fails = first_failing([domain[middle]]) is not None
        low, place = (low, middle) if fails else (middle + 1, place)
    return best if place == spec.places[key(best)] else domain[place]
