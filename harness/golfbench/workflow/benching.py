"""Time a problem's entries with pyperf, store the results, and notice slowdowns."""

import io
import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyperf

from golfbench.base.events import progress
from golfbench.judge import timing
from golfbench.judge.trial import TrialSetup
from golfbench.store import evidence
from golfbench.store.evidence import Timing
from golfbench.workflow import problems
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.status import EntryStatus

# Identical code can differ "significantly" by a few percent, so a slowdown must also be large.
_SLOWDOWN = 1.25

Runs = list[list[float]]


@dataclass(frozen=True)
class Measured:
    result: Judgement
    timing: Timing
    file: Path
    # How many times slower than the previous version, if significantly slower.
    slowdown: float | None
    saved: int  # how much shorter it is than that version

    @property
    def interpreter(self) -> str:
        """What ran it, such as "node 22.1.0"."""
        return _version(self.result)


def _earlier(judge: Judge, status: EntryStatus) -> Judgement | None:
    """The version before this source, if it still passes."""
    source = status.result.verdict.source
    for version in reversed(status.versions):
        if version.source != source:
            (result,) = judge.check([Candidate(version.entry, version.source, True, True)])
            return result if result.verdict.fits else None
    return None


def _slowdown(now: Runs, before: Runs) -> float | None:
    """The ratio of the times, if it is large and every new process is slower than every old one."""
    new, old = ([statistics.median(run) for run in runs] for runs in (now, before))
    ratio = statistics.median(new) / statistics.median(old)
    return ratio if ratio >= _SLOWDOWN and min(new) > max(old) else None


def _version(result: Judgement) -> str:
    interpreter = result.info.interpreter(result.entry.dialect)
    return f"{Path(interpreter.language.executable).name} {interpreter.version}"


def _benchmark(result: Judgement, runs: Runs) -> pyperf.Benchmark:
    """A pyperf result with only our metadata, since pyperf's would name the host and time."""
    metadata = {"name": result.entry.problem, "unit": "second"}
    interpreter = result.info.interpreter(result.entry.dialect)
    if interpreter.language.native:
        metadata["python_version"] = interpreter.version
    else:
        metadata |= {"language": result.entry.language, "language_version": _version(result)}
    return pyperf.Benchmark(
        [pyperf.Run(run, metadata=metadata, collect_metadata=False) for run in runs]
    )


def bench(judge: Judge, statuses: Sequence[EntryStatus]) -> list[Measured]:
    """Measure passing entries of one problem. Earlier versions are timed again beside them."""
    workspace, info = judge.workspace, statuses[0].result.info
    results = [status.result for status in statuses]
    earlier = [_earlier(judge, status) for status in statuses]
    spec = problems.opened(workspace, info.name)[0]

    def setup(result: Judgement) -> TrialSetup:
        return TrialSetup.of(spec, info.interpreter(result.entry.dialect), result.verdict)

    everyone = [*results, *filter(None, earlier)]
    runs: dict[str, Runs] = {result.source_id: [] for result in everyone}
    # Interleave the entries, so that a slow period of the machine affects all alike.
    turns = list({result.source_id: result for result in everyone}.values()) * timing.PROCESSES
    for result in progress(turns, f"Timing {info.name}", len(turns)):
        runs[result.source_id].append(timing.time_in_one_process(setup(result)))
    number = 1 + max((old.round for old in evidence.timings(workspace, info.name)), default=0)
    measured = []
    pairs = zip(results, earlier, strict=True)
    for result, before in progress(pairs, f"Reach in {info.name}", len(results)):
        reach = timing.reach(setup(result)) or timing.Reach(None, False, [])
        benchmark = _benchmark(result, runs[result.source_id])
        record = Timing(
            source=result.source_id,
            workload=info.workload,
            round=number,
            mean=benchmark.mean(),
            deviation=benchmark.stdev(),
            reach=reach.size,
            reach_at_least=reach.at_least,
            curve=reach.curve,
        )
        benchmark.dump(text := io.StringIO())
        file = evidence.add_timing(workspace, info.name, record, json.loads(text.getvalue()))
        slowdown = _slowdown(runs[result.source_id], runs[before.source_id]) if before else None
        saved = before.score - result.score if before else 0
        measured.append(Measured(result, record, file, slowdown, saved))
    return measured
