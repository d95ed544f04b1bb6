"""The verbs that judge: check, watch, bench and audit."""

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result
from golfbench.base import dialects, values
from golfbench.base.errors import GolfError, InputError
from golfbench.base.events import Event, emit, info
from golfbench.base.text import count
from golfbench.judge.verdict import score
from golfbench.problem.model import Problem
from golfbench.run.channel import keeping_spares
from golfbench.store import history
from golfbench.store.workspace import Workspace
from golfbench.workflow import asking, output, problems, targets
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import Histories

__all__ = ["audit", "bench", "check", "check_files", "watch"]


@verb
def check(
    source: bytes | str,
    problem: Problem | StrPath,
    *,
    python: str | None = None,
    language: str | None = None,
    deep: bool = False,
    exact: bool = False,
) -> Result:
    """Judge a source against a `Problem`, or against the one in a folder. It writes nothing."""
    asked = asking.asked(python, language)
    workspace, draft = targets.without_workspace(source, problem, asked, exact)
    return Result.of(Judge(workspace).check([draft], deep)[0])


@verb
def check_files(
    files: Iterable[StrPath] = (),
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    deep: bool = False,
    fresh: bool = False,
    exact: bool = False,
    record: bool = True,
) -> list[Result]:
    """Judge files, or every entry. The path "-" is standard input.

    `record` stores entries' counterexamples and deep passes.
    """
    home = Workspace.containing(Path(workspace))
    histories = Histories(home)
    asked = asking.resolved(home.languages, asking.asked(python, language))
    if not (candidates := targets.candidates_for(histories, files, problem, asked, exact)):
        names = [home.require_problem(problem)] if problem else home.problems()
        candidates = histories.candidates(names, exact)
        for name in set(names) - {each.entry.problem for each in candidates}:
            problems.announce(home, problems.info(home, name))  # it can still be broken
        candidates = [each for each in candidates if asking.admits(asked, each.entry.dialect)]
        if asked and not candidates:
            option = f"--python {python}" if python else f"--language {language}"
            folder = dialects.folder_of(asked) + ("*" if asked == asking.ANY_PYTHON else "")
            raise InputError(f"{option}: no entry is in a folder {folder}")
    judged = Judge(home, fresh, record).check(candidates, deep)
    return [Result.of(histories.status(result)) for result in judged]


@dataclass(frozen=True, kw_only=True)
class WatchResult(Result):
    change: int | None  # in score, since the save before
    best: int | None  # the score of the best passing draft
    kept_in: Path | None = field(repr=False)  # where it is kept, if it is the best so far


@verb
def watch(
    file: StrPath,
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    exact: bool = False,
) -> tuple[int, Path] | None:
    """Send a "result" or "error" event at each save, until cancelled.

    Returns the score of the best passing draft, and where it is kept.
    """
    from golfbench.workflow.watching import BestDraft, saves

    home = Workspace.containing(Path(workspace))
    histories, asked = Histories(home), asking.asked(python, language)
    template = targets.candidate_for(histories, Path(file), problem, asked, exact)
    best, versions = BestDraft(home, template), histories.of(template.entry)
    before = versions[-1].source if versions else None
    info(f"Watching {file} as {template.entry}. Ctrl-C ends it.")
    with contextlib.suppress(KeyboardInterrupt), keeping_spares() as spares:
        for result in saves(home, targets.locate(home, Path(file)), template, spares):
            if isinstance(result, GolfError):
                emit(Event("error", str(result), result))
                continue
            change = None if before is None else result.score - score(before, result.info.unit)
            before, kept = result.verdict.source, None
            try:
                kept = best.path if best.offer(result) else None
            except GolfError as error:
                emit(Event("warning", str(error)))
            watched = WatchResult.of(result, change=change, best=best.score, kept_in=kept)
            emit(Event("result", watched.verdict, watched))
    return None if best.score is None else (best.score, best.path)


@dataclass(frozen=True, kw_only=True)
class BenchResult(Result):
    seconds: float  # the mean time
    deviation: float
    reach: int | None  # the largest input size that it answers within a second
    slowdown: float | None  # how many times slower than the version before, if flagged
    pyperf: Path  # a file for `pyperf compare_to`
    interpreter: str  # what it was timed on, such as `node 22.1.0`
    reach_text: str = field(repr=False)
    saved: int = field(repr=False)  # the length saved since the version before


@verb
def bench(
    problem: str | None = None, *, workspace: StrPath = ".", out: StrPath | None = None
) -> list[Result]:
    """Time the entries and re-rank. An entry that fails gets a plain `Result`, at the end."""
    from golfbench.board import publish
    from golfbench.workflow import benching, ranking

    home = Workspace.containing(Path(workspace))
    judge, histories = Judge(home), Histories(home)
    names = [home.require_problem(problem)] if problem else home.problems()
    statuses = list(map(histories.status, judge.check(histories.candidates(names))))
    passing = [each for each in statuses if each.stands]
    results: list[Result] = []
    for _, group in itertools.groupby(passing, lambda each: each.result.entry.problem):
        for measured in benching.bench(judge, list(group)):
            timing, entry, file = measured.timing, measured.result.entry, measured.file
            if out:
                file = Path(out, f"{entry.problem}-{entry.folder}-{entry.name}.json")
                output.write(file, measured.file.read_bytes(), home)
            result = BenchResult.of(
                measured.result,
                seconds=timing.mean,
                deviation=timing.deviation,
                reach=timing.reach,
                reach_text=ranking.describe_reach(timing),
                slowdown=measured.slowdown,
                saved=measured.saved,
                pyperf=file,
                interpreter=measured.interpreter,
            )
            results.append(result)
    with history.writing(home):
        publish.publish(home, ranking.rank(judge))
    return results + [Result.of(each) for each in statuses if not each.stands]


@dataclass(frozen=True, kw_only=True)
class Leak(Result):
    """An edit of an entry that passes the quick check, and fails the deep one."""

    shows_source = True
    original: bytes = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class AuditReport(Data):
    results: list[Leak]
    edits: int  # how many were made
    caught: int  # how many the quick check failed
    fitting: list[Leak]  # broken edits that pass every case, and fail only on inferred inputs
    sound: int  # how many are right
    undecided: int  # how many ran out of time in the deep check
    advice: list[str]  # what to add to the problem


@verb
def audit(problem: str, *, workspace: StrPath = ".", budget: float = 60) -> AuditReport:
    """Look for broken edits of the entries that the quick check passes, and store the inputs."""
    from golfbench.inputs import gaps
    from golfbench.tools import audit

    home = Workspace.containing(Path(workspace))
    judged = Judge(home).check(Histories(home).candidates([home.require_problem(problem)]))
    if not (passing := [result for result in judged if result.verdict.passed]):
        raise InputError(f"{problem} has no passing entry to make edits of")
    info(f"Editing {count(len(passing), 'entry', 'entries')} for up to {budget:g} s")
    found = audit.audit(home, passing, budget)
    leaks = [Leak.of(leak, original=entry.verdict.source) for entry, leak in found.leaks]
    # A stored counterexample is only replayed, but the hunt also makes new inputs from an example.
    examples = filter(None, (leak.counterexample for leak in leaks if not leak.disputed))
    pairs = dict.fromkeys(values.show((each.args, each.expected), 2000) for each in examples)
    advice = [f"Add to `examples`: {pair}" for pair in pairs]
    fitting = [Leak.of(each, original=entry.verdict.source) for entry, each in found.fitting]
    advice += gaps.advice(problems.plan(home, problem))
    counts = {name: found.tally[name] for name in ("caught", "sound", "undecided")}
    return AuditReport(results=leaks, edits=found.total, fitting=fitting, advice=advice, **counts)
