"""What the judge has found out: counterexamples, deep passes and timings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base import values
from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.problem import migration
from golfbench.store import records
from golfbench.store.workspace import Workspace

MOST_DRAFT_INPUTS = 50


def source_id(source: bytes, dialect: str) -> str:
    return digest(dialect, source)


@dataclass(frozen=True)
class StoredCounterexample:
    """A record in `counterexamples/`. It has no answer: each replay asks the problem.

    One outside a finite domain is ignored. After narrowing an infinite domain, delete it yourself.
    """

    source: str  # the id of the source that failed on it
    args: Args
    after: tuple[Args, ...] = ()  # earlier calls that it needs

    @property
    def calls(self) -> tuple[Args, ...]:
        return (*self.after, self.args)


def failures(workspace: Workspace, problem: str) -> dict[Path, StoredCounterexample]:
    def parse(record: dict[str, Any]) -> StoredCounterexample:
        fields = records.typed(record, source=str, args=list, after=list)
        args, *after = map(tuple, values.loads(json.dumps([fields["args"], *fields["after"]])))
        return StoredCounterexample(fields["source"], args, tuple(after))

    return records.read(records.folder(workspace, problem, "counterexamples"), parse)


def hard_inputs(workspace: Workspace, problem: str) -> list[Args]:
    """The committed counterexamples that need no earlier call."""
    return [each.args for each in failures(workspace, problem).values() if not each.after]


def add_failure(workspace: Workspace, problem: str, failure: StoredCounterexample) -> None:
    *after, args = (values.encode(list(call)) for call in failure.calls)
    place = records.folder(workspace, problem, "counterexamples")
    records.write(place, {"source": failure.source, "args": args, "after": after})


def draft_failures(workspace: Workspace, problem_digest: str) -> list[StoredCounterexample]:
    """The inputs that drafts failed on, newest first.

    The user cannot delete them, so they are kept only until the problem is edited.
    """
    kept = values.loads(workspace.cache.get(f"drafts {problem_digest}") or "[]")
    return [StoredCounterexample("", args, tuple(after)) for *after, args in kept]


def add_draft_failure(
    workspace: Workspace, problem_digest: str, failure: StoredCounterexample
) -> None:
    older = (each.calls for each in draft_failures(workspace, problem_digest))
    kept = [failure.calls, *(calls for calls in older if calls != failure.calls)]
    workspace.cache.put(f"drafts {problem_digest}", values.dumps(kept[:MOST_DRAFT_INPUTS]))


@dataclass(frozen=True)
class DeepPass:
    """A record in `deep/`. It holds while either `problem` or `answers` is unchanged."""

    source: str  # the id of the source
    python: str  # the interpreter that ran it, such as "3.12"
    problem: str  # a digest of the problem's files
    answers: str  # a digest of its rules and of every case, if they are finite; else empty
    cases: int
    basis: str  # its inputs; from the weakest, which is also alphabetical: "draws", "hunt", "whole"


def deep_passes(workspace: Workspace, problem: str, has_domain: bool) -> list[DeepPass]:
    def parse(record: dict[str, Any]) -> DeepPass:
        texts = dict.fromkeys(("source", "python", "problem", "answers", "basis"), str)
        record = migration.upgrade_deep_pass(record, has_domain)
        return DeepPass(**records.typed(record, **texts, cases=int))

    return list(records.read(records.folder(workspace, problem, "deep"), parse).values())


def add_deep_pass(workspace: Workspace, problem: str, deep: DeepPass) -> None:
    records.write(records.folder(workspace, problem, "deep"), vars(deep))


@dataclass(frozen=True)
class Timing:
    """A record in `timings/`. It is also a pyperf result, with no host name or date."""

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
