"""Detect entries that pass by luck: those that use randomness or the clock."""

import dataclasses
import re
import time
from collections.abc import Sequence
from pathlib import Path

from golfbench.base.values import Args
from golfbench.judge.answers import FailedCase
from golfbench.judge.explain import explain_repeat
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
_TOP_UP_SECONDS = 2  # of CPU time, for the runs of a source whose words show nothing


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
        return _topped_up(setup, passed)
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
        text = _with_unpacked(setup.script.source)
        found = (kind for kind, each in patterns.items() if each and re.search(each.encode(), text))
        return next(found, "")
    if not _MAY_DRAW.search(setup.script.source):
        return ""
    with Scout(setup.script, setup.spec.problem.entry_point, _WATCH_SECONDS) as scout:
        seen = {scout.load(_WATCHER).value} if setup.form.io == "function" else set()
        for args in inputs:
            if (outcome := scout.run(setup.form, args, _WATCHER)).status == "timeout":
                break
            seen.add(outcome.value)
    return next((each for each in ("clock", "chance") if each in seen), "")


def _with_unpacked(source: bytes) -> bytes:
    """The source, and what it holds if its characters stand for two bytes each."""
    if source.isascii():
        return source
    text = source.decode(errors="replace")
    big, little = text.encode("utf-16-be"), text.encode("utf-16-le")
    return b"\n".join([source, big, little, big[1::2]])


def _topped_up(setup: TrialSetup, passed: Sequence[tuple[Args, float]]) -> FailedCase | None:
    """Run a source that nothing can watch until it has been right often enough.

    No pattern finds every way to chance: a name may be computed, and an address has none.
    """
    language, missing = setup.script.interpreter.language, _PROCESSES - len(passed)
    if language.native or missing <= 0 or setup.spec.rules.once_in_order:
        return None
    if not re.search(language.varies.encode(), setup.script.source):
        return None
    inputs, spent = [], 0.0
    for args, seconds in (sorted(passed, key=lambda each: each[1]) * missing)[:missing]:
        if (spent := spent + seconds) <= _TOP_UP_SECONDS:
            inputs.append(args)
    # The process of endless output is stopped, so it serves once, and its time is unknown.
    is_shared = setup.form.io == "function" and setup.spec.problem.sequence != "endless"
    batches = [inputs] if is_shared and inputs else [[args] for args in inputs]
    deadline = time.monotonic() + _FOREIGN_SECONDS
    for turn, batch in enumerate(batches):
        with Trial(seeded := setup.seeded(turn)) as trial:
            failure = trial.first_failure(batch)
        if failure:
            return explain_repeat(seeded, failure, [args for args, _ in trial.passed])
        if time.monotonic() > deadline:
            break
    return None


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
