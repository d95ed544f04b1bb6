"""What the judge has found out: counterexamples, deep passes and timings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench import values
from golfbench.files import digest
from golfbench.store import records
from golfbench.store.workspace import Workspace
from golfbench.values import Args

MOST_DRAFT_INPUTS = 50


def source_id(source: bytes, python: str) -> str:
    return digest(python, source)


def _parse_counterexample(record: dict[str, Any]) -> tuple[str, Args]:
    return str(record["source"]), tuple(values.loads(json.dumps(record["args"])))


def counterexamples(workspace: Workspace, problem: str) -> list[tuple[str, Args]]:
    """Committed inputs, each with the id of the source that it felled."""
    place = records.folder(workspace, problem, "counterexamples")
    return list(records.read(place, _parse_counterexample).values())


def add_counterexample(workspace: Workspace, problem: str, source: str, args: Args) -> None:
    place = records.folder(workspace, problem, "counterexamples")
    records.write(place, {"source": source, "args": values.encode(list(args))})


def draft_inputs(workspace: Workspace, problem: str) -> list[Args]:
    """Inputs that felled drafts, newest first. They live in the cache."""
    return list(values.loads(workspace.cache.get(f"drafts {problem}") or "[]"))


def add_draft_input(workspace: Workspace, problem: str, args: Args) -> None:
    kept = [args, *(each for each in draft_inputs(workspace, problem) if each != args)]
    workspace.cache.put(f"drafts {problem}", values.dumps(kept[:MOST_DRAFT_INPUTS]))


@dataclass(frozen=True)
class DeepPass:
    source: str
    problem: str  # a digest of its files
    answers: str  # a digest of its rules and of every case, if they are finite; else empty
    cases: int


def deep_passes(workspace: Workspace, problem: str) -> list[DeepPass]:
    def parse(record: dict[str, Any]) -> DeepPass:
        return DeepPass(**records.typed(record, source=str, problem=str, answers=str, cases=int))

    return list(records.read(records.folder(workspace, problem, "deep"), parse).values())


def add_deep_pass(workspace: Workspace, problem: str, deep: DeepPass) -> None:
    records.write(records.folder(workspace, problem, "deep"), vars(deep))


@dataclass(frozen=True)
class Timing:
    """Its file is also a pyperf result."""

    source: str
    workload: str
    round: int  # the later measurement has the higher number
    mean: float
    deviation: float
    reach: int | None
    reach_at_least: bool
    curve: Sequence[Sequence[float]]


def timings(workspace: Workspace, problem: str) -> list[Timing]:
    def parse(record: dict[str, Any]) -> Timing:
        kinds = {"source": str, "workload": str, "round": int, "mean": float, "deviation": float}
        more = {"reach": int | None, "reach_at_least": bool, "curve": list}
        return Timing(**records.typed(record, **kinds, **more))

    found = records.read(records.folder(workspace, problem, "timings"), parse).values()
    return sorted(found, key=lambda timing: timing.round)


def add_timing(workspace: Workspace, problem: str, timing: Timing, pyperf: dict[str, Any]) -> Path:
    return records.write(records.folder(workspace, problem, "timings"), vars(timing) | pyperf)
