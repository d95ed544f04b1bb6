"""The verb shorten: for a source and a problem, and for files in a workspace."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.api.tools import ToolResult, check_unit, draft_for, require_python, written
from golfbench.base import extras, settings
from golfbench.base.errors import GolfError, InputError, JudgeError
from golfbench.base.events import Event, emit, note, warn
from golfbench.judge import verdict as verdicts
from golfbench.problem.model import Problem
from golfbench.store.workspace import Workspace
from golfbench.tools.shorten import batches, shortening
from golfbench.tools.shorten.catalogue import applying
from golfbench.tools.shorten.forms import JudgedStep
from golfbench.tools.shorten.moves import SOUND
from golfbench.workflow import asking, output, targets
from golfbench.workflow.judging import Candidate
from golfbench.workflow.status import Histories

__all__ = ["shorten", "shorten_files"]

_Work = functools.partial[shortening.Shortened]


@dataclass(frozen=True, kw_only=True)
class Step(Data):
    saved: int
    passes: list[str]  # the kinds of its tricks
    tricks: list[str] = field(default_factory=list)  # the names of its tricks
    rests_on_cases: bool  # it fits a table that is the whole problem
    before: bytes = field(repr=False)
    after: bytes = field(repr=False)
    score: int = field(repr=False)
    plain: bytes | None = field(default=None, repr=False)  # to show, if a diff would not read


@dataclass(frozen=True, kw_only=True)
class ShortenResult(ToolResult):
    before: int  # the length of the given source, in `unit`
    saved: int
    packed: bool
    steps: list[Step]
    taken_back: list[str] = field(repr=False)  # a line for each step that the deep check failed
    file: Path | None = field(repr=False)


@verb
def shorten(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    budget: float = 120,
    python: str | None = None,
    language: str | None = None,
    score: str | None = None,
    tricks: StrPath | None = None,
    pack: bool = True,
) -> ShortenResult:
    """The shortest source found that still passes. A source that fails comes back unchanged.

    `tricks` is a file of your own rewrites, which are tried beside the bundled ones. Without
    `pack`, nothing is packed or unpacked.
    """
    workspace, draft = draft_for("shorten", source, problem, asking.asked(python, language))
    return _shortened(_alone(_work(budget, score, tricks, pack), workspace, draft), None)


@verb
def shorten_files(
    files: Iterable[StrPath],
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    budget: float = 120,
    out: StrPath | None = None,
    scheduler: str | None = None,
    score: str | None = None,
    tricks: StrPath | None = None,
    pack: bool = True,
) -> list[ShortenResult | None]:
    """Each result is also a "result" event. A file that cancelling left undone gives None."""
    home, given = Workspace.containing(Path(workspace)), targets.paths(files)
    asked, histories = asking.asked(python, language), Histories(home)
    require_python("shorten", home.languages, [*given, out], asked)
    every = targets.expand(home, given, asking.ANY_PYTHON)
    several = len(every) > 1 or any(targets.locate(home, path).is_dir() for path in given)
    work, faults = _work(budget, score, tricks, pack), list[GolfError]()

    @contextlib.contextmanager
    def going_on(path: Path, fault: type[GolfError] = GolfError) -> Iterator[None]:
        """After one file's fault, the others go on, and are handed over."""
        try:
            yield
        except fault as error:
            faults.append(error)
            if len(every) > 1:
                warn(f"{path}: {error}")

    paths, candidates = [], []
    for path in every:
        with going_on(path, JudgeError):
            candidates.append(targets.candidate_for(histories, path, problem, asked))
            paths.append(path)
    outs = _destinations(paths, candidates, Path(out) if out else None, several)
    for each in filter(None, outs):
        output.check(each)
    results: list[ShortenResult | None] = [None] * len(paths)

    def finish(index: int, outcome: batches.Outcome) -> None:
        with going_on(paths[index]):
            if isinstance(outcome, GolfError):
                raise outcome
            result = results[index] = written(_shortened(outcome, paths[index]), outs[index], home)
            for step in result.steps if len(every) > 1 or scheduler else ():
                emit(Event("step", "; ".join(step.tricks), step))
            emit(Event("result", result.verdict, result))

    try:
        if len(every) > 1 or scheduler:
            options = repr(work.keywords)
            for index, outcome in batches.shorten_all(home, candidates, work, options, scheduler):
                finish(index, outcome)
                if not isinstance(outcome, GolfError) and outcome.interrupted:
                    break
        elif candidates:
            finish(0, _alone(work, home, candidates[0]))
    except KeyboardInterrupt:
        for index, candidate in enumerate(candidates):
            if not results[index] and (kept := shortening.salvage(home, candidate, score)):
                finish(index, kept)
    if faults:
        raise faults[0]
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


def _work(budget: float, unit: str | None, tricks: StrPath | None, pack: bool) -> _Work:
    check_unit(unit)
    own = applying.load(Path(tricks)) if tricks else []
    if not extras.has_extra("search"):
        note('the search pass is off; `pip install ".[search]"` adds it')
    return functools.partial(shortening.shorten, budget=budget, unit=unit, own=own, pack=pack)


def _alone(work: _Work, home: Workspace, candidate: Candidate) -> shortening.Shortened:
    """On all cores, with an event for each step."""

    def announce(so_far: shortening.Shortened) -> None:
        step = _step(so_far.steps[-1], so_far)
        emit(Event("step", "; ".join(step.tricks), step))

    return work(home, candidate, cores=settings.jobs(), on_step=announce)


def _step(step: JudgedStep, outcome: shortening.Shortened) -> Step:
    before, after = (verdicts.score(each, outcome.unit) for each in (step.before, step.after))
    return Step(
        saved=before - after,
        passes=sorted(step.passes),
        tricks=[trick.name for trick in step.tricks],
        rests_on_cases=outcome.cases_only and not step.passes <= SOUND,
        before=step.before,
        after=step.after,
        score=after,
        plain=_plain(step, outcome.unit),
    )


def _plain(step: JudgedStep, unit: str) -> bytes | None:
    if "pack" not in step.passes:
        return None
    from golfbench.workflow.unpacking import unpack

    if unit == "chars" and step.tricks == (shortening.PACK,):
        return step.before
    with contextlib.suppress(InputError):
        return unpack(step.after)
    return step.after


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
        taken_back=[
            f"Taken back: a shorter source failed the deep check at {verdict.call}."
            for verdict in outcome.refuted
        ],
        file=file,
    )
