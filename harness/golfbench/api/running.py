"""The verb that runs a draft on any input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data
from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.text import clip, from_bytes
from golfbench.board import excerpts
from golfbench.judge.locate import Difference, answers, locate
from golfbench.judge.verdict import Counterexample, Kind, Verdict
from golfbench.problem.model import Problem
from golfbench.run.process import Status
from golfbench.run.tracebacks import error_line, renamed
from golfbench.store.workspace import Workspace
from golfbench.workflow import asking, problems, running, targets
from golfbench.workflow.judging import Candidate
from golfbench.workflow.running import RunRequest

__all__ = ["run", "run_file"]


@dataclass(frozen=True, kw_only=True)
class Run(Data):
    """What a draft did in one run."""

    problem: str | None
    language: str
    version: str  # of its interpreter or compiler, in full
    python: str  # the same for Python; empty for another language
    bytes: int
    form: str  # function, stdin or argv
    args: values.Args
    status: Status  # ok, error, timeout or limit
    value: Any  # what a function returned
    stdout: str
    stderr: str
    message: str  # the cause of a failure
    traceback: str
    line: int | None  # of its syntax error or exception, from 1
    column: int | None  # in characters from 1, if the place in that line is known
    exit_status: int | None  # for a function, what its exception would give; null if stopped
    seconds: float  # CPU time; for a run that was stopped, elapsed time
    verdict: Kind | None  # null if no answer is expected
    expected: Any
    difference: Difference | None
    title: str = field(repr=False)  # of its language
    call: str = field(repr=False)
    error_line: str = field(repr=False)  # `FILE:LINE: message`, if it fails at a line of a file
    convention: str = field(repr=False)  # in words, if under it the call has other arguments
    comparison: list[str] = field(repr=False)  # the expected answer, in lines for people
    opinion: str = field(repr=False)  # if none is expected, what the reference gives, in words

    @property
    def ok(self) -> bool:
        """Whether it was right or, with no expected answer, ended well."""
        return self.verdict == "pass" if self.verdict else self.status == "ok"


@verb
def run(
    source: bytes | str,
    args: tuple[Any, ...] | list[Any] = (),
    *,
    problem: Problem | StrPath | None = None,
    python: str | None = None,
    language: str | None = None,
    stdin: bytes | str | None = None,
    io: str | None = None,
) -> Run:
    """Run a source once on these arguments, with or without a problem. It writes nothing.

    Outside the main thread, nothing limits the time of the problem's oracle.
    """
    request, asked = RunRequest(tuple(args), False, _raw(stdin), io), asking.asked(python, language)
    if problem is None:
        return run_draft(None, targets.without_problem(source, asked), request)
    return run_draft(*targets.without_workspace(source, problem, asked), request)


@verb
def run_file(
    file: StrPath,
    words: Sequence[str] = (),
    *,
    workspace: StrPath = ".",
    problem: str | None = None,
    python: str | None = None,
    language: str | None = None,
    stdin: bytes | str | None = None,
    io: str | None = None,
    piped: Callable[[], bytes] | None = None,
) -> Run:
    """Run a file once on arguments as they are typed. It needs no problem and no workspace.

    `piped` is asked for standard input if the file reads that, and is given nothing else.
    """
    asked, languages = asking.asked(python, language), targets.languages_near(Path(workspace))
    request = RunRequest(tuple(words), True, _raw(stdin), io, piped, languages=languages)
    return run_draft(*targets.draft_for(Path(workspace), Path(file), problem, asked), request)


def _raw(stdin: bytes | str | None) -> bytes | None:
    try:
        return stdin.encode("utf-8", "surrogateescape") if isinstance(stdin, str) else stdin
    except UnicodeEncodeError as error:
        raise InputError(f"stdin is not valid text: {error}") from None


def run_draft(workspace: Workspace | None, draft: Candidate, request: RunRequest) -> Run:
    ran = running.run(workspace, draft, request)
    outcome, failure = ran.outcome, ran.failure
    case, found = (failure and failure.case) or ran.case, None
    comparison = [f"expected {values.show(case.expected, 2000)}"] if case else []
    if workspace and case and failure and failure.kind == "wrong":
        info, example = (
            problems.info(workspace, draft.entry.problem),
            Counterexample(*case, failure.got),
        )
        found = locate(example, info.compare, info.tolerance)
        both = answers(example, info.compare)
        if excerpts.are_pictures(*both) or (found and not excerpts.is_small(*both)):
            comparison = excerpts.lines(*both, found)
        elif failure.message.startswith("term "):
            got = f"got      {values.show(failure.got)}"
            comparison = [f"at       {failure.message}", *comparison, got]
    call = Verdict("pass", ran.script.source, form=ran.style).show_call(ran.args)
    if ran.stdin is not None:
        argv = f", {values.show_call('argv', ran.args)}" if ran.args else ""
        call = values.show_call("stdin", (from_bytes(ran.stdin),)) + argv
    line, column = outcome.place or (None, None)
    is_arranged = ran.stdin is None and repr(ran.style.arrange(ran.args)) != repr(ran.args)
    interpreter = ran.script.interpreter
    return Run(
        problem=draft.entry.problem if workspace else None,
        language=draft.entry.language,
        version=interpreter.version,
        python=interpreter.version if draft.entry.python else "",
        title=interpreter.language.title,
        bytes=len(ran.script.source),
        form=ran.style.io,
        args=ran.args,
        status=outcome.status,
        value=outcome.value,
        stdout=from_bytes(ran.loaded.printed + outcome.printed),
        stderr=renamed(from_bytes(ran.loaded.errors + outcome.errors), draft.filename),
        message=renamed(outcome.message, draft.filename) or (failure.message if failure else ""),
        traceback=renamed(outcome.traceback, draft.filename),
        line=line,
        column=column,
        error_line=error_line(draft.filename, outcome.place, outcome.message),
        exit_status=outcome.code,
        seconds=outcome.seconds,
        verdict=failure.kind if failure else "pass" if case else None,
        expected=case and case.expected,
        difference=found,
        call=clip(call, 600),
        convention=ran.style.describe(ran.first_index) if is_arranged else "",
        comparison=comparison,
        opinion=ran.opinion,
    )
