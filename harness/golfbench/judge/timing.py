"""Time entries that have passed, and find how large an input each can answer."""

import itertools
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from golfbench.base.errors import JudgeError
from golfbench.base.values import Args
from golfbench.inputs.listing import scattered
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.spec import Spec, blame
from golfbench.run.worker import Worker

PROCESSES, VALUES = 5, 3
_VALUE_SECONDS = 0.03
_MOST_LOOPS = 2000
_REACH_SECONDS = 1.0
_ORACLE_SECONDS = 10


@dataclass(frozen=True)
class Reach:
    size: int | None  # None: not even the smallest
    at_least: bool  # the oracle or `max_size` was the limit, not the entry
    curve: list[tuple[int, float]]  # seconds by size


def workload(spec: Spec) -> list[Args]:
    if spec.problem.timed and spec.problem.sequence in ("nth", "any"):
        return [spec.checked(args, "timed") for args in spec.problem.timed]
    if spec.domain is not None:
        return [spec.domain[place] for place in sorted(scattered(len(spec.domain))[:8])]
    if spec.generator:
        return spec.generator.runs("timed")
    if spec.examples:
        return [case.args for case in spec.examples][:8]
    from golfbench.inputs.strategies import drawn

    return drawn(spec, 8)


def time_in_one_process(setup: TrialSetup) -> list[float]:
    """A few measurements, each the mean seconds for one case of the workload."""
    inputs = workload(setup.spec)
    raises = setup.form.channel in ("status", "print", "stderr")  # it may raise, and still be right
    if setup.form.io != "function" or setup.spec.problem.sequence == "endless" or raises:
        return [_time_runs(setup, inputs) for _ in range(VALUES)]
    arranged = [setup.form.arrange(args) for args in inputs]
    form, module = setup.form, setup.spec.rules.imported_as
    with Worker(setup.script, form.function, module=module, calling=form.calling) as worker:

        def measure(loops: int) -> float:
            outcome = worker.time(arranged, loops)
            if outcome.status != "ok" or not isinstance(outcome.value, float):
                raise JudgeError(f"an entry failed while being timed: {outcome.message}")
            return max(outcome.value, 1e-9) / loops / len(inputs)

        start = time.perf_counter()
        measure(1)  # the warm-up
        loops = min(_MOST_LOOPS, math.ceil(_VALUE_SECONDS / (time.perf_counter() - start)))
        return [measure(loops) for _ in range(VALUES)]


def _time_runs(setup: TrialSetup, inputs: Sequence[Args]) -> float:
    start = time.perf_counter()
    with Trial(setup) as trial:
        if failure := trial.first_failure(inputs):
            raise JudgeError(
                f"an entry failed while being timed: {failure.message or failure.kind}"
            )
    return (time.perf_counter() - start) / len(inputs)


def _sizes() -> Iterator[int]:
    yield from range(1, 25)
    for power in itertools.count():
        for step in (25, 30, 40, 50, 60, 80, 100, 125, 150, 200):
            yield step * 10**power


def reach(setup: TrialSetup) -> Reach | None:
    """Try ever larger sizes, each in a fresh process, until one fails or takes over 1 s."""
    spec = setup.spec
    if spec.problem.sized is None or spec.problem.sequence != "nth":
        return None
    script = replace(setup.script, limits=replace(setup.script.limits, seconds=_REACH_SECONDS))
    curve: list[tuple[int, float]] = []
    for size in itertools.takewhile(lambda size: size <= spec.problem.max_size, _sizes()):
        with blame(spec.path, f"sized({size}) raised "), spec.environment:
            args = spec.checked(spec.problem.sized(size), "sized")
        start = time.process_time()
        spec.case(args)
        slow_oracle = time.process_time() - start > _ORACLE_SECONDS
        with Trial(replace(setup, script=script)) as trial:
            if trial.first_failure([args]):
                return Reach(curve[-1][0] if curve else None, False, curve)
            curve.append((size, trial.passed[0][1]))
        if slow_oracle:
            break
    return Reach(curve[-1][0], True, curve)
