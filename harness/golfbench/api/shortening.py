"""The verbs that find bytes in a whole source: shorten, pack, unpack and fill.

Each has two forms: for a source and a problem, and for files in a workspace.
"""

import contextlib
import dataclasses
import functools
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from golfbench.api.calls import StrPath, verb
from golfbench.api.entries import write
from golfbench.api.results import Data, Result, Source, source_fields
from golfbench.base import settings
from golfbench.base.errors import InputError
from golfbench.base.events import Event, emit, note, progress
from golfbench.base.files import read_limited
from golfbench.judge import tidy
from golfbench.judge import verdict as verdicts
from golfbench.problem.model import Problem
from golfbench.problem.validate import CHOICES
from golfbench.run.cancellation import OutOfTime, until
from golfbench.run.parallel import spread
from golfbench.search import engines
from golfbench.store.workspace import Workspace
from golfbench.tools.fill import shape
from golfbench.tools.gate import Gate
from golfbench.tools.shorten import shortening
from golfbench.tools.shorten.catalogue import applying
from golfbench.tools.shorten.forms import JudgedStep
from golfbench.workflow import problems, targets
from golfbench.workflow.judging import Candidate
from golfbench.workflow.status import Histories

__all__ = ["fill", "fill_file", "pack", "pack_file", "shorten", "shorten_files", "unpack"]

_MISS_SECONDS = 3


@dataclass(frozen=True, kw_only=True)
class ToolResult(Result):
    shows_source = True
    output: Path | None = None  # where it was written


def _check_unit(unit: str | None) -> None:
    if unit not in (None, *CHOICES["score"]):
        raise InputError(f"score must be {' or '.join(CHOICES['score'])}, not {unit!r}")


Written = TypeVar("Written", bound=ToolResult)


def _write(result: Written, out: StrPath | None) -> Written:
    if not (out and result.passed):
        return result
    write(result.source, out)
    return dataclasses.replace(result, output=Path(out))


def _gate(file: StrPath, workspace: StrPath, problem: str | None, python: str | None) -> Gate:
    home = Workspace.containing(Path(workspace))
    return Gate(home, targets.candidate_for(Histories(home), Path(file), problem, python))


@dataclass(frozen=True, kw_only=True)
class Step(Data):
    saved: int
    passes: list[str]  # the kinds of its tricks
    tricks: list[str] = field(default_factory=list)
    rests_on_cases: bool
    before: bytes = field(repr=False)
    after: bytes = field(repr=False)
    score: int = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class ShortenResult(ToolResult):
    before: int
    saved: int
    packed: bool
    steps: list[Step]
    refuted: list[str] = field(repr=False)  # calls on which the deep check failed a shorter source
    file: Path | None = field(repr=False)


@verb
def shorten(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    budget: float = 120,
    python: str | None = None,
    score: str | None = None,
    tricks: StrPath | None = None,
) -> ShortenResult:
    """The shortest source found that still passes. A source that fails comes back unchanged.

    `tricks` is a file of your own rewrites, which are tried beside the bundled ones.
    """
    workspace, draft = targets.without_workspace(source, problem, python)
    return _shortened(next(_shorten(workspace, [draft], budget, None, score, tricks))[1], None)


@verb
def shorten_files(
    files: Iterable[StrPath],
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    budget: float = 120,
    out: StrPath | None = None,
    scheduler: str | None = None,
    score: str | None = None,
    tricks: StrPath | None = None,
) -> list[ShortenResult | None]:
    """Each result is also a "result" event. A file that cancelling left undone gives None."""
    home, given = Workspace.containing(Path(workspace)), targets.paths(files)
    paths, histories = targets.expand(home, given), Histories(home)
    candidates = [targets.candidate_for(histories, path, problem, python) for path in paths]
    several = len(paths) > 1 or any(targets.locate(home, path).is_dir() for path in given)
    outs = _destinations(paths, candidates, Path(out) if out else None, several)
    results: list[ShortenResult | None] = [None] * len(paths)

    def finish(index: int, outcome: shortening.Shortened) -> None:
        result = results[index] = _write(_shortened(outcome, paths[index]), outs[index])
        for step in result.steps if len(paths) > 1 or scheduler else ():
            emit(Event("step", "; ".join(step.tricks), step))
        emit(Event("result", result.verdict, result))

    try:
        for index, outcome in _shorten(home, candidates, budget, scheduler, score, tricks):
            finish(index, outcome)
            if outcome.interrupted:
                break
    except KeyboardInterrupt:
        for index, candidate in enumerate(candidates):
            if not results[index] and (kept := shortening.salvage(home, candidate, score)):
                finish(index, kept)
    return results


def _destinations(
    paths: Sequence[Path], candidates: Sequence[Candidate], out: Path | None, several: bool
) -> Sequence[Path | None]:
    if out is None or not (several or out.is_dir()):
        return [out] * len(paths)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: with several files, -o must be a folder")
    outs = [out / path.name for path in paths]
    if len(set(outs)) < len(outs):
        outs = [out / f"{candidate.entry}.py" for candidate in candidates]
    if len(set(outs)) < len(outs):
        raise InputError(f"{out}: two of the files would get the same name there")
    return outs


def _shorten(
    workspace: Workspace,
    candidates: Sequence[Candidate],
    budget: float,
    scheduler: str | None,
    unit: str | None,
    tricks: StrPath | None,
) -> Iterator[tuple[int, shortening.Shortened]]:
    def announce(so_far: shortening.Shortened) -> None:
        step = _step(so_far.steps[-1], so_far)
        emit(Event("step", "; ".join(step.tricks), step))

    _check_unit(unit)
    own = applying.load(Path(tricks)) if tricks else []
    if not engines.has_extra("search"):
        note('the search pass is off; `pip install ".[search]"` adds it')
    work = functools.partial(shortening.shorten, workspace, budget=budget, unit=unit, own=own)
    if scheduler:
        with engines.cluster(scheduler) as engine:
            futures = {engine.executor.submit(work, c): at for at, c in enumerate(candidates)}
            yield from ((futures[future], future.result()) for future in as_completed(futures))
    elif len(candidates) == 1:
        yield 0, work(candidates[0], cores=settings.jobs(), on_step=announce)
    else:
        yield from progress(spread(work, candidates), "Shortening", len(candidates))


def _step(step: JudgedStep, outcome: shortening.Shortened) -> Step:
    before, after = (verdicts.score(each, outcome.unit) for each in (step.before, step.after))
    return Step(
        saved=before - after,
        passes=sorted(step.passes),
        tricks=[trick.name for trick in step.tricks],
        rests_on_cases=outcome.cases_only and not step.passes <= shortening.SOUND,
        before=step.before,
        after=step.after,
        score=after,
    )


def _shortened(outcome: shortening.Shortened, file: Path | None) -> ShortenResult:
    original, result = (
        each.counted_in(outcome.unit) for each in (outcome.original, outcome.result)
    )
    return ShortenResult.of(
        result,
        before=original.score,
        saved=original.score - result.score,
        packed=any(shortening.PACK in step.tricks for step in outcome.steps),
        steps=[_step(step, outcome) for step in outcome.steps],
        refuted=[verdict.call for verdict in outcome.refuted],
        file=file,
    )


@dataclass(frozen=True, kw_only=True)
class PackResult(ToolResult):
    before: int
    saved: int
    packed: bool
    interrupted: bool
    refused: Result | None = field(repr=False)  # a shorter packed form that failed
    shortest_tried: int | None = field(repr=False)
    lacks_zlib: bool = field(repr=False)  # so that nothing was tried


@verb
def pack(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    budget: float = 20,
    python: str | None = None,
    score: str | None = None,
) -> PackResult:
    """The shortest self-extracting form that passes, or the source itself if that is shorter."""
    return _pack(Gate(*targets.without_workspace(source, problem, python)), budget, score)


@verb
def pack_file(
    file: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    budget: float = 20,
    out: StrPath | None = None,
    score: str | None = None,
) -> PackResult:
    return _write(_pack(_gate(file, workspace, problem, python), budget, score), out)


def _pack(gate: Gate, budget: float, unit: str | None) -> PackResult:
    from golfbench.tools.pack.char_packer import CharPacker
    from golfbench.tools.pack.zlib_packer import ZlibPacker

    _check_unit(unit)
    spec, info = problems.opened(gate.workspace, gate.candidate.entry.problem)
    unit = unit or info.unit
    packer = (CharPacker if unit == "chars" else ZlibPacker)(gate, budget)
    lacks_zlib = unit == "bytes" and "zlib" in spec.rules.missing_modules
    original = packer.original.counted_in(unit)
    best = original if lacks_zlib else packer.run().counted_in(unit)
    refused = packer.refused and packer.refused.counted_in(unit)
    why = f"not packed: {spec.rules.name} has no zlib" if lacks_zlib and best.verdict.passed else ""
    return PackResult.of(
        best,
        message=why,
        before=original.score,
        saved=original.score - best.score,
        packed=best.verdict.source != original.verdict.source,
        interrupted=packer.interrupted,
        refused=Result.of(refused) if refused and refused.score < original.score else None,
        shortest_tried=packer.shortest_tried,
        lacks_zlib=lacks_zlib,
    )


@dataclass(frozen=True, kw_only=True)
class Unpacked(Data):
    name: str
    bytes: int
    before: int
    output: Path | None
    source: Source = field(repr=False)

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | source_fields(self.source)


@verb
def unpack(packed: bytes | StrPath, *, out: StrPath | None = None) -> Unpacked:
    """The source inside a packed program, given as bytes or as a file. It is not run."""
    from golfbench.tools.pack.unpack import LIMIT, unpack

    file = Path("source") if isinstance(packed, bytes) else Path(packed)
    program = packed if isinstance(packed, bytes) else read_limited(file, LIMIT)
    try:
        source = unpack(program)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if output := Path(out) if out else None:
        write(source, output)
    sizes = {"bytes": len(source), "before": len(program)}
    return Unpacked(name=file.stem, output=output, source=source, **sizes)


@dataclass(frozen=True, kw_only=True)
class Filling(ToolResult):
    holes: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class FillReport(Data):
    results: list[Filling]  # the shortest that passes, if any does
    misses: list[Filling]  # otherwise, those that came nearest
    fixed: int
    finished: bool
    interrupted: bool = field(repr=False)
    scopes: dict[str, tuple[str, ...]] = field(repr=False)  # the names that each hole could use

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
    ranges: Mapping[str, range] | None = None,
) -> FillReport:
    """The shortest filling of a source's holes: ? is an expression, and $K an integer."""
    gate = Gate(*targets.without_workspace(source, problem, python))
    return _fill(gate, "source", budget, ranges or {}, None)


@verb
def fill_file(
    file: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    budget: float = 600,
    ranges: Mapping[str, range] | None = None,
    out: StrPath | None = None,
) -> FillReport:
    return _fill(_gate(file, workspace, problem, python), file, budget, ranges or {}, out)


def _fill(
    gate: Gate, origin: object, budget: float, ranges: Mapping[str, range], out: StrPath | None
) -> FillReport:
    deadline, draft = time.monotonic() + budget, gate.candidate
    try:
        sketch = shape.parse(tidy.forms(draft.data)[0][0], int(draft.entry.python[0]))
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None
    engines.require_extra("search")
    from golfbench.tools.fill.filling import Filler

    filler = Filler(gate, sketch, {f"${k.removeprefix('$')}": span for k, span in ranges.items()})
    interrupted, misses = False, []
    try:
        with contextlib.suppress(OutOfTime), until(deadline):
            filler.run(deadline)
    except KeyboardInterrupt:
        interrupted = True
    with contextlib.suppress(OutOfTime, KeyboardInterrupt), until(time.monotonic() + _MISS_SECONDS):
        for miss in () if filler.found else filler.misses():
            misses.append(Filling.of(miss.result, holes=miss.texts))
    return FillReport(
        results=[_write(Filling.of(f.result, holes=f.texts), out) for f in filler.found[-1:]],
        misses=misses,
        fixed=sketch.fixed,
        finished=filler.finished,
        interrupted=interrupted,
        scopes=dict(zip(sketch.holes, filler.screen.scopes, strict=False)),
    )
