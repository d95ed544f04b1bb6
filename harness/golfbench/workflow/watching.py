"""Judge a file at each save, staying warm in between."""

import contextlib
import dataclasses
from collections.abc import Iterator
from pathlib import Path

from golfbench.base import occasion
from golfbench.base.errors import GolfError
from golfbench.base.files import read_limited, write_atomic
from golfbench.judge.style import CallStyle
from golfbench.problem.environment import unwatched
from golfbench.run.cancellation import tick, ticking
from golfbench.run.channel import Spares
from golfbench.run.languages import Language
from golfbench.store import history
from golfbench.store.workspace import MAX_SOURCE, Workspace
from golfbench.workflow import problems
from golfbench.workflow.filechanges import wakeups
from golfbench.workflow.judging import Candidate, Judge, Judgement
from golfbench.workflow.problems import ProblemInfo

_Terms = tuple[str, Language]  # all but the source that a verdict depends on


def _terms(info: ProblemInfo, draft: Candidate) -> _Terms:
    return info.digest, info.languages.of(draft.entry.dialect)


class _Stale(BaseException):
    """A newer save has made the running check pointless."""


def _content(path: Path) -> bytes | None:
    """None between the steps of a save: editors truncate first, or rename the file away."""
    return (read_limited(path, MAX_SOURCE) or None) if path.exists() else None


@contextlib.contextmanager
def _dropped_on_change(path: Path, data: bytes) -> Iterator[None]:
    def check() -> None:
        with unwatched():  # inputs are built inside the problem's environment
            if _content(path) != data:
                raise _Stale

    with contextlib.suppress(_Stale), ticking(check):
        yield


def saves(
    workspace: Workspace, path: Path, template: Candidate, spares: Spares
) -> Iterator[Judgement | GolfError]:
    """Judge now, and at each change of the file, its problem or its language's record.

    Errors are yielded, not raised.
    """
    # The first check is never taken from the cache, so that it warms everything up.
    judge, problem = Judge(workspace, again=True), template.entry.problem
    # Watch the folder, since an editor that saves by renaming replaces the file.
    events = wakeups(path.resolve().parent)
    judged: object = None
    saved: bytes | None = None
    likely: dict[_Terms, CallStyle] = {}  # the convention that last passed
    while True:
        outcome: Judgement | GolfError | None = None
        try:
            if (data := _content(path)) != saved:
                saved = data
                occasion.renew()
            terms = _terms(problems.opened(workspace, problem)[1], template)
            state: object = data, terms
            if data and state != judged:
                candidate = dataclasses.replace(
                    template, data=data, draft=True, likely=likely.get(terms)
                )
                with _dropped_on_change(path, data):
                    (outcome,) = judge.check([candidate])
                    if outcome.verdict.passed and outcome.verdict.convention:
                        likely = {terms: outcome.verdict.form}
                if outcome is None or _content(path) != data:
                    judged = None
                    continue
        except GolfError as error:
            outcome, state = error, str(error)
        if outcome and state != judged:
            judged = state
            yield outcome
            judge = Judge(workspace)
            with contextlib.suppress(GolfError):  # the next check will say what is wrong
                spares.restock()
        next(events)
        tick()


class BestDraft:
    """The shortest source that has passed, kept where an edit cannot reach it."""

    def __init__(self, workspace: Workspace, template: Candidate) -> None:
        suffix = workspace.languages.of(template.entry.dialect).suffix
        self.path = workspace.cache.folder / "drafts" / f"{template.entry}{suffix}"
        self.score: int | None = None
        self._judge, self._template = Judge(workspace), template
        self._terms: _Terms | None = None

    def offer(self, result: Judgement) -> bool:
        """Keep it, if it is the best so far."""
        # The problem or the language changed, so the kept source must be judged again.
        if self._terms != (terms := _terms(result.info, self._template)):
            self._terms, self.score = terms, None
            if kept := _content(self.path):
                draft = Candidate(self._template.entry, kept, exact=True, draft=True)
                (again,) = self._judge.check([draft])
                self.score = again.score if again.verdict.passed else None
        if not result.verdict.passed or (self.score is not None and result.score >= self.score):
            return False
        # Keep the previous one too, since the new one may fail a deep check.
        if earlier := _content(self.path):
            history.set_aside(self._judge.workspace, self.path, earlier)
        write_atomic(self.path, result.verdict.source, durable=False)
        self.score = result.score
        return True
