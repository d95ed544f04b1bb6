"""Detect entries that pass by luck: those that use randomness or the clock."""

import dataclasses
import re
import time
from collections.abc import Sequence
from pathlib import Path

from golfbench.base.values import Args
from golfbench.judge.answers import FailedCase
from golfbench.judge.rehearsal import Rehearsal
from golfbench.judge.scout import Scout
from golfbench.judge.trial import Trial, TrialSetup

_WATCHER = Path(__file__).with_name("boot") / "draws.py"
_NAMES = rb"random|secrets|uuid|getpid|\bid\b|time|\bhash\b"
_MAY_DRAW = re.compile(_NAMES + rb"|import\s*\*|__import__|decompress|\.decode|[^\0-~]")
_CLOCK = "it reads the clock, so its answer may change with the time"
_CHANCE = "it draws on chance, and is not right every time"
_RETRIES = 12
_RANDOM = re.compile(rb"\brandom\b")
_WATCHED, _WATCH_SECONDS = 8, 0.3
# How many fresh processes, and how many further runs, a random entry must pass. One that is wrong
# one time in four survives the fresh processes once in 10**7 checks.
_PROCESSES, _RUNS = 56, 3000
_FOREIGN_SECONDS = 5  # for the fresh processes, where only the source's words show that it draws
_SECONDS = 1  # the time limit for the further runs


def lucky(setup: TrialSetup, passed: Sequence[tuple[Args, float]]) -> FailedCase | None:
    source = setup.script.source
    if not passed:
        return None
    spread = passed[:: len(passed) // _WATCHED + 1]
    drawn = draws(setup, [args for args, _ in spread])
    if drawn == "clock":
        return FailedCase("flaky", _CLOCK)
    is_hash = setup.script.interpreter.is_python2 and not re.search(rb"random|\bid\b", source)
    if (not drawn or is_hash) and not _RANDOM.search(source):
        return None
    quickest = min(seconds for _, seconds in spread)
    sample = [args for args, seconds in spread if seconds <= max(0.01, quickest)]
    if failure := _repeated(setup, sample):
        return dataclasses.replace(failure, kind="flaky", message=_CHANCE)
    return None


def unlucky(setup: TrialSetup, failure: FailedCase) -> FailedCase:
    """Turn a failure into `flaky` if the entry gives the right answer when it is run again."""
    if failure.kind not in ("wrong", "error") or not failure.case:
        return failure
    args = failure.case.args
    drawn = draws(setup, [args])
    if drawn == "clock":
        return dataclasses.replace(failure, kind="flaky", message=_CLOCK)
    tries = (setup.seeded(turn).last_failure(args) for turn in range(_RETRIES * bool(drawn)))
    return failure if all(tries) else dataclasses.replace(failure, kind="flaky", message=_CHANCE)


def draws(setup: TrialSetup, inputs: Sequence[Args]) -> str:
    """What the entry is seen to use on these inputs: "clock", "chance" or ""."""
    language = setup.script.interpreter.language
    if not language.native:  # nothing can watch it, so its record's patterns decide
        patterns = {"clock": language.clock, "chance": language.chance}
        source = setup.script.source
        return next(
            (k for k, each in patterns.items() if each and re.search(each.encode(), source)), ""
        )
    if not _MAY_DRAW.search(setup.script.source):
        return ""
    with Scout(setup.script, setup.spec.problem.entry_point, _WATCH_SECONDS) as scout:
        found = {scout.load(_WATCHER).value} if setup.form.io == "function" else set()
        for args in inputs:
            if (outcome := scout.run(setup.form, args, _WATCHER)).status == "timeout":
                break
            found.add(outcome.value)
    return next((each for each in ("clock", "chance") if each in found), "")


def _repeated(setup: TrialSetup, sample: Sequence[Args]) -> FailedCase | None:
    """Rerun in fresh processes, to catch draws made on loading, then many times in one process."""
    is_function = setup.form.io == "function"
    native, start = setup.script.interpreter.language.native, time.monotonic()
    for turn in range(_PROCESSES):
        if not native and turn >= _RETRIES and time.monotonic() > start + _FOREIGN_SECONDS:
            break
        with Trial(setup.seeded(turn)) as trial:
            inputs = sample if is_function else [sample[turn % len(sample)]]
            if failure := trial.first_failure(inputs):
                return failure
    if setup.spec.problem.sequence == "endless":
        return None
    with (Trial if is_function else Rehearsal)(setup) as trial:
        if native and (trial.broken or trial.first_failure(sample)):  # it cannot be rehearsed
            return None
        many = list(sample) * (_RUNS // len(sample))
        failure = trial.first_failure(many, time.monotonic() + _SECONDS)
    # A program may also fail because of what its earlier runs left in the process.
    return failure if is_function or not native or _RANDOM.search(setup.script.source) else None
