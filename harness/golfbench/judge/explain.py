"""Confirm a failure in a fresh process, shrink its input, and tell wrong from flaky."""

import contextlib
import dataclasses
import functools
import re
import time
from collections.abc import Callable, Sequence

from golfbench.base.values import Args
from golfbench.inputs.plan import Plan
from golfbench.judge.answers import FailedCase
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.spec import key

_SHRINK_SECONDS = 2
_BATCH_SECONDS = 0.004  # cheap calls go to the worker several at a time
_SCAN = 40  # the first inputs of a domain, tried one by one
_HASHING = re.compile(rb"set|hash|\{|decompress")
_STRINGS = re.compile(rb"""["']|str|chr|repr|input|open|std|argv|bin|hex|oct""")


def other_seeds(setup: TrialSetup, args: Args) -> range:
    """The hash seeds to repeat a check with.

    Two strings keep their order in a set under half of all seeds, so a source that may put strings
    in a set gets more seeds. Python 2 ignores the seed, and gets one repeat, as other languages do.
    """
    if setup.script.interpreter.is_python2:
        return range(1)
    if not setup.script.interpreter.language.native:  # `chance.py` has its other sources of luck
        return range(1, 2)
    source = setup.script.source
    strings = _STRINGS.search(source) or _STRINGS.search(repr(args).encode())
    return range(1, 11 if strings and _HASHING.search(source) else 3)


def explain(
    setup: TrialSetup, plan: Plan, failure: FailedCase, before: Sequence[Args]
) -> FailedCase:
    """Confirm and shrink a failure.

    `before` has the calls that its process had already answered.
    """
    if failure.case is None:
        return failure
    args = failure.case.args
    # One fresh process serves to confirm the failure and then to shrink it.
    with contextlib.ExitStack() as stack:
        trial = functools.cache(lambda: stack.enter_context(Trial(setup)))
        if before and setup.form.io == "function":
            alone = trial().broken or next(trial().run([args]))
            if alone is None:
                return _not_alone(setup, failure, before)
            failure = alone
        if failure.kind not in ("wrong", "error") or failure.case is None:
            return failure  # every further try could take the whole time limit
        seeds = other_seeds(setup, args)
        if setup.script.hash_seed or len(seeds) > 2:
            for seed in {0, *seeds} - {setup.script.hash_seed}:
                if setup.seeded(seed).last_failure(args) is None:
                    return _flaky(failure, "the answer depends on the hash seed, or on chance")
        is_fixed = args in plan.stored or plan.spec.generator
        smallest = args if is_fixed else _smallest(trial, plan, failure, before)
    return failure if smallest is args else setup.last_failure(smallest) or failure


def explain_repeat(setup: TrialSetup, failure: FailedCase, before: Sequence[Args]) -> FailedCase:
    """Explain a failure on an input that passed the first time."""
    if failure.case is None:
        return _flaky(failure, "it does not load every time")
    if setup.form.io != "function" and failure.kind == "timeout":  # no run can affect another
        return _flaky(failure, "it ends in time on some runs only")
    if setup.last_failure(failure.case.args) is None:
        return _not_alone(setup, failure, before)
    if setup.form.io == "function" and setup.seeded(0).last_failure(failure.case.args):
        return failure  # it had passed only thanks to earlier calls
    return _flaky(failure, "the answer depends on the hash seed, or on chance")


def _flaky(failure: FailedCase, why: str, after: Sequence[Args] = ()) -> FailedCase:
    message = f"{why} ({failure.message})" if failure.message else why
    return dataclasses.replace(failure, kind="flaky", message=message, after=tuple(after))


def _not_alone(setup: TrialSetup, failure: FailedCase, before: Sequence[Args]) -> FailedCase:
    """The input passes in a fresh process, so find the fewest earlier calls that make it fail."""
    assert failure.case is not None
    args, calls = failure.case.args, list(before)
    again = setup.last_failure(*calls, args) if setup.form.io == "function" else None
    if again is None:
        return _flaky(failure, "the same calls do not always give the same answers")
    deadline = time.monotonic() + _SHRINK_SECONDS
    while len(calls) > 1 and time.monotonic() < deadline:
        middle = len(calls) // 2
        for half in (calls[:middle], calls[middle:]):
            if found := setup.last_failure(*half, args):
                calls, again = half, found
                break
        else:
            break
    return _flaky(again, "not reusable: an earlier call changes the answer", calls)


def _smallest(
    trial: Callable[[], Trial], plan: Plan, failure: FailedCase, passed: Sequence[Args]
) -> Args:
    assert failure.case is not None
    spec, best = plan.spec, failure.case.args
    good, size = set(map(key, passed)), 1
    deadline = time.monotonic() + _SHRINK_SECONDS

    def first_failing(inputs: Sequence[Args]) -> int | None:
        nonlocal size
        places = [place for place, args in enumerate(inputs) if key(args) not in good]
        while places and (start := time.monotonic()) < deadline and not trial().broken:
            batch, places = places[:size], places[size:]
            failures = list(trial().run([inputs[place] for place in batch], size))
            size = 1 + int(_BATCH_SECONDS * len(batch) / (time.monotonic() - start))
            for place, each in zip(batch, failures, strict=True):
                if each and each.kind == failure.kind:
                    return place
        return None

    domain, place = spec.domain, spec.places.get(key(best))
    if domain is None:
        shrinker = plan.shrinker(best)
        while time.monotonic() < deadline and (simpler := shrinker.batch()):
            shrinker.report(first_failing(simpler))
        return shrinker.best
    if place is None:
        return best
    if (early := first_failing(domain[: min(place, _SCAN)])) is not None:
        return domain[early]
    low = _SCAN
    while low < place:  # bisect, since many bugs show from some size upward
        middle = (low + place) // 2
        fails = first_failing([domain[middle]]) is not None
        low, place = (low, middle) if fails else (middle + 1, place)
    return best if place == spec.places[key(best)] else domain[place]
