"""The verb fill: for a source and a problem, and for a file in a workspace."""

import contextlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.api.tools import ToolResult, draft_for, gate_for, written
from golfbench.base import extras
from golfbench.base.errors import InputError
from golfbench.base.events import handing_over
from golfbench.judge import tidy
from golfbench.problem.model import Problem
from golfbench.run.cancellation import OutOfTime, until
from golfbench.tools.fill import shape
from golfbench.tools.gate import Gate
from golfbench.workflow import asking

__all__ = ["fill", "fill_file"]

_MISS_SECONDS = 3


@dataclass(frozen=True, kw_only=True)
class Filling(ToolResult):
    holes: dict[str, str]  # what each hole was filled with


@dataclass(frozen=True, kw_only=True)
class FillReport(Data):
    results: list[Filling]  # the shortest that passes, if any does
    misses: list[Filling]  # otherwise, up to three that came nearest
    fixed: int  # the bytes outside the holes
    finished: bool  # whether nothing shorter was left to try
    interrupted: bool = field(repr=False)
    summary: list[str] = field(repr=False)  # how the search ended, in words

    @property
    def source(self) -> bytes | None:
        return self.results[0].source if self.results else None


@verb
def fill(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    budget: float = 600,
    python: str | None = None,
    language: str | None = None,
    ranges: Mapping[str, range] | None = None,
) -> FillReport:
    """The shortest filling of a source's holes: ? is an expression, and $K an integer."""
    gate = Gate(*draft_for("fill", source, problem, asking.asked(python, language)))
    return _fill(gate, "source", budget, ranges or {}, None)


@verb
def fill_file(
    file: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    budget: float = 600,
    ranges: Mapping[str, range] | None = None,
    out: StrPath | None = None,
) -> FillReport:
    """Like `fill`, for a file in a workspace."""
    gate = gate_for("fill", file, workspace, problem, asking.asked(python, language), out)
    return _fill(gate, file, budget, ranges or {}, out)


def _fill(
    gate: Gate, origin: object, budget: float, ranges: Mapping[str, range], out: StrPath | None
) -> FillReport:
    gate = Gate(gate.workspace, gate.candidate, like=b"")  # a source with holes does not run
    deadline, draft = time.monotonic() + budget, gate.candidate
    try:
        sketch = shape.parse(tidy.forms(draft.data)[0][0], int(draft.entry.python[0]))
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    if gate.is_thin():
        name = draft.entry.problem
        raise InputError(
            f"{origin}: {name} has only its cases to judge by, and many wrong fillings fit those; "
            f"add a right program with `golf edit {name} --reference FILE`, or say with "
            f"`golf edit {name} --complete` that the cases are the whole problem"
        )
    extras.require_extra("search")
    from golfbench.tools.fill.filling import Filler

    filler = Filler(gate, sketch, {f"${k.removeprefix('$')}": span for k, span in ranges.items()})
    interrupted, misses = False, []
    try:
        with (
            contextlib.suppress(OutOfTime),
            handing_over(lambda: bool(filler.found)),
            until(deadline),
        ):
            filler.run(deadline)
    except KeyboardInterrupt:
        interrupted = True
    with contextlib.suppress(OutOfTime, KeyboardInterrupt), until(time.monotonic() + _MISS_SECONDS):
        for miss in () if filler.found else filler.misses():
            misses.append(Filling.of(miss.result, holes=miss.texts))
    if filler.found:
        stopped = "Interrupted." if interrupted else "The time ran out; there may be a shorter one."
        summary = ["Nothing shorter is within reach." if filler.finished else stopped]
    else:
        if filler.finished:
            summary = ["No filling was found, and the search is over. Try wider or other holes."]
        elif interrupted:
            summary = ["Interrupted. No filling was found so far."]
        else:
            summary = ["The time ran out before a filling was found. Give it longer to look."]
        for hole, names in zip(sketch.holes, filler.screen.scopes, strict=False):
            if hole.startswith("?"):
                summary.append(f"  The names in scope at {hole}: {', '.join(names) or 'none'}")
    summary += [f"Near miss: {m.bytes} bytes  {worded(m.holes)}  ({m.message})" for m in misses]
    return FillReport(
        results=[
            written(Filling.of(f.result, holes=f.texts), out, gate.workspace)
            for f in filler.found[-1:]
        ],
        misses=misses,
        fixed=sketch.fixed,
        finished=filler.finished,
        interrupted=interrupted,
        summary=summary,
    )


def worded(holes: Mapping[str, str]) -> str:
    return "  ".join(map(" = ".join, holes.items()))
