"""Run a draft once, confined, on any input, and keep all that it did."""

import contextlib
import dataclasses
import functools
import marshal
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.base.values import Args
from golfbench.judge import tidy
from golfbench.judge.answers import FailedCase, assess, terms_wanted
from golfbench.judge.conventions import reads
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import limits, piping
from golfbench.problem.case import Case
from golfbench.problem.spec import Spec
from golfbench.rules import printed
from golfbench.run.confine import Limits
from golfbench.run.languages import Languages, known
from golfbench.run.process import Outcome, Script
from golfbench.run.program import run_program
from golfbench.run.worker import Worker
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems, references, showing
from golfbench.workflow.judging import Candidate, Judge, warn_if_unconfined

IOS = ("function", "stdin", "argv")
_WARNING = re.compile(rb"(?m)^(?:/.*/)?(entry\.py:[0-9]+: \w+Warning: .*\n(?:  .*\n)?)")


@dataclass(frozen=True)
class RunRequest:
    """The input, as values or as typed words, and how to give it."""

    args: Args = ()
    typed: bool = False
    stdin: bytes | None = None
    io: str | None = None
    piped: Callable[[], bytes] | None = None  # input for a program that is given no other
    trusted: bool = True  # if not, an oracle, which is unconfined, is given none of its text
    languages: Languages = field(default_factory=known)  # for a draft with no problem


@dataclass(frozen=True)
class Ran:
    script: Script
    style: CallStyle
    args: Args
    stdin: bytes | None  # if it was given raw
    outcome: Outcome
    loaded: Outcome = field(default_factory=lambda: Outcome("ok"))  # before a function's call
    case: Case | None = None  # if the problem has an answer for this input
    failure: FailedCase | None = None
    first_index: int | None = None  # the problem's own, if it is a sequence
    opinion: str = ""  # with no `case`, what the reference gives; it may be wrong too


def run(workspace: Workspace | None, draft: Candidate, request: RunRequest) -> Ran:
    """With no workspace there is no problem, and the limits are the default ones."""
    if request.io not in (None, *IOS):
        raise InputError(f"io is {request.io!r}; it must be one of {', '.join(IOS)}")
    if request.stdin is not None and request.io == "function":
        raise InputError("--stdin: only a program gets standard input, not a function")
    warn_if_unconfined()
    source = draft.data if draft.exact else tidy.forms(draft.data)[0][0]
    if workspace is None:
        interpreter = problems.interpreter_for(request.languages, draft.entry.dialect)
        script = Script(source, interpreter, Limits())
        args = showing.arguments(request.args) if request.typed else request.args
        return _DraftRun(script, None, request, args).run()
    spec, info = problems.opened(workspace, draft.entry.problem)
    if cause := spec.refusal(info.languages.of(draft.entry.dialect)):
        raise InputError(f"{draft.filename or 'source'}: {cause}")
    if spec.problem.quine:  # whether a final newline belongs to it depends on what it prints
        source = Judge(workspace, recording=False).check([draft])[0].verdict.source
    script = Script(source, info.interpreter(draft.entry.dialect), limits(spec))
    args = _typed(workspace, spec, draft, request.args) if request.typed else request.args

    @functools.cache
    def judged_style() -> CallStyle:
        return Judge(workspace, recording=False).check([draft])[0].verdict.form

    if spec.problem.sequence == "any":
        spec = spec.as_sequence(judged_style().sequence)
    ran = _DraftRun(script, spec, request, args).run(judged_style)
    ran = dataclasses.replace(ran, first_index=spec.first_index)
    if spec.problem.quine:
        return ran
    if not (case := _case(spec, ran, request.trusted)):
        opinion = references.opinion(workspace, info.name, args) if ran.stdin is None else ""
        return dataclasses.replace(ran, opinion=opinion)
    ran = dataclasses.replace(ran, style=ran.style.written_in(script.interpreter.language))
    failure = assess(spec, ran.style, case, ran.outcome)
    if failure and spec.rules.may_print and printed.ambiguous(spec.sample_answer(case)):
        bare = dataclasses.replace(ran.style, bare=True)
        failure = assess(spec, bare, case, ran.outcome) and failure
    return dataclasses.replace(ran, case=case, failure=failure)


def _typed(workspace: Workspace, spec: Spec, draft: Candidate, words: Sequence[str]) -> Args:
    like = showing.sample(spec)
    if words and like is None:
        like = next(problems.plan(workspace, draft.entry.problem).quick(b"", "function"), None)
    if like is None and spec.ios == ("argv",):  # a hole with no cases gets the words as typed
        return tuple(words)
    args = showing.arguments(words, like or ())
    return showing.numbered(spec, args) or args


class _DraftRun:
    def __init__(self, script: Script, spec: Spec | None, request: RunRequest, args: Args) -> None:
        try:
            marshal.dumps(args, 2)
        except ValueError:
            raise InputError(f"the arguments are not plain data: {values.show(args)}") from None
        self.script, self.spec, self.request, self.args = script, spec, request, args
        self.take = terms_wanted(spec) if spec else None
        ios = (request.io,) if request.io else spec.ios if spec else IOS
        self.programs = [io for io in ios if io != "function"]
        loads = script.interpreter.language.has_functions or not self.programs
        self.may_be_function = "function" in ios and request.stdin is None and loads

    def run(self, judged_style: Callable[[], CallStyle] | None = None) -> Ran:
        """`judged_style` is called only if the source does not show its style, since it may be
        slow.
        """
        spec = self.spec
        wanted = self.request.io if self.request.stdin is None else "stdin"
        is_unclear = not self.script.interpreter.language.native  # only Python's text is analysed
        is_free = spec and (spec.rules.conventions or spec.problem.free_order)
        if judged_style and (is_free or is_unclear):
            style = judged_style()
            if wanted in (None, style.io):
                return self._function(style) if style.io == "function" else self._program(style)
        if self.request.stdin is not None:
            return self._program(CallStyle("stdin"))
        patterns = dict(self.script.interpreter.language.reads)  # a record need not have any
        told = [io for io in ("argv", "stdin") if io in patterns]
        reading = [io for io in told if io in self.programs and reads(self.script, io, surely=True)]
        if reading or not self.may_be_function:
            io = (reading or self.programs)[0]
            return self._program(CallStyle.under(spec.rules, io) if spec else CallStyle(io))
        return self._function(CallStyle(), self.programs, judged_style)

    def _function(
        self,
        style: CallStyle,
        programs: Sequence[str] = (),
        judged_style: Callable[[], CallStyle] | None = None,
    ) -> Ran:
        """If the source turns out to be a program, it is run as the first of `programs`."""
        spec, start = self.spec, time.monotonic()
        name = (spec and spec.problem.entry_point) or style.function
        libraries = not spec or spec.rules.library_values
        module = spec.rules.imported_as if spec else ""
        with Worker(
            self.script,
            name,
            self._enough,
            libraries=libraries,
            module=module,
            calling=style.calling,
        ) as worker:
            loaded = outcome = worker.loaded
            names = loaded.value if loaded.status == "ok" else []
            if programs and loaded.status in ("timeout", "limit") and not self.take:
                # Running it again as a program would hit the same limit.
                style = CallStyle(programs[0])
            elif programs and (not names or (loaded.printed and not self.args)):
                return self._program(CallStyle(programs[0]))
            elif len(names) > 1 and judged_style and (judged := judged_style()).function:
                return self._function(judged)
            elif names:
                style, start = dataclasses.replace(style, function=names[0]), time.monotonic()
                (outcome,) = worker.calls([style.arrange(self.args)], self.take)
                outcome, loaded = _timed(_tidied(outcome), start), _tidied(loaded)
                return Ran(self.script, style, self.args, None, outcome, loaded)
            elif loaded.status == "ok":
                message = f"it defines no function{f' named {name}' if name else ''}"
                outcome = dataclasses.replace(loaded, status="error", value=None, message=message)
        return Ran(self.script, style, self.args, None, _timed(_tidied(outcome), start))

    def _program(self, style: CallStyle) -> Ran:
        request, args, raw = self.request, self.args, self.request.stdin
        if request.typed and not self.spec:
            args = request.args  # a program gets the words as typed
        if raw is None and request.piped and not args and style.io == "stdin":
            raw = request.piped() if reads(self.script, "stdin", surely=True) else None
        try:
            argv, stdin = (style if raw is None else CallStyle("argv")).program_input(args)
        except UnicodeEncodeError:
            raise InputError(f"the arguments are not valid text: {values.show(args)}") from None
        if any(b"\0" in word for word in argv):
            raise InputError("an argument holds a NUL byte, which argv cannot carry")
        start = time.monotonic()
        piped = piping(self.spec) if self.spec else None
        if piped and raw is not None:  # standard input is taken, so the source needs a file
            piped = dataclasses.replace(piped, source=False)
        outcome = run_program(self.script, stdin if raw is None else raw, argv, self._enough, piped)
        return Ran(self.script, style, args, raw, _timed(outcome, start))

    def _enough(self, output: bytes) -> bool:
        """Has endless output given enough terms? Passing this also turns output buffering off."""
        return bool(self.take and len(printed.terms(output, finished=False)) >= self.take)


def _tidied(outcome: Outcome) -> Outcome:
    """Remove the worker's folder from warnings, and the repeats that come of compiling twice."""
    seen = set[bytes]()

    def once(warning: re.Match[bytes]) -> bytes:
        text = b"" if warning[1] in seen else warning[1]
        seen.add(warning[1])
        return text

    return dataclasses.replace(outcome, errors=_WARNING.sub(once, outcome.errors))


def _timed(outcome: Outcome, start: float) -> Outcome:
    """A run that is stopped reports no CPU time, so use wall time."""
    return dataclasses.replace(outcome, seconds=outcome.seconds or time.monotonic() - start)


class _SlowOracle(BaseException):
    """Not an `Exception`, which would count as the problem's fault."""


def _case(spec: Spec, ran: Ran, trusted: bool) -> Case | None:
    if ran.stdin is not None:
        given = ran.stdin.rstrip(b"\n")
        listed_cases = (*spec.examples, *spec.table) if not ran.args else ()
        fed = ((case, ran.style.program_input(case.args)[1]) for case in listed_cases)
        return next((case for case, text in fed if text.rstrip(b"\n") == given), None)
    # An oracle may call `eval` or `open` on text.
    if not trusted and spec.problem.oracle and values.holds_text(ran.args):
        listed = (*(spec.domain or ()), *(case.args for case in spec.examples + spec.table))
        if ran.args not in listed:
            return None
    try:
        with _cpu_limit(spec.problem.seconds):
            return showing.answered(spec, ran.args)
    except _SlowOracle:
        warn(f"the oracle gave no answer for this input within {spec.problem.seconds:g} s")
        return None


@contextlib.contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """Stop an oracle that loops on an input outside its domain.

    It works only in the main thread.
    """

    def stop(*_: object) -> NoReturn:
        raise _SlowOracle

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGVTALRM, signal.signal(signal.SIGVTALRM, stop))
            stack.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_VIRTUAL, min(seconds, 1e6))
        yield
