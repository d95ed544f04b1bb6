"""What the judge said of one source, as data and as JSON."""

import base64
import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

from golfbench.base import values
from golfbench.base.text import clip, count, source_text
from golfbench.base.values import Args
from golfbench.board import culprits, excerpts, grids
from golfbench.judge import luck
from golfbench.judge.locate import Difference, answers, locate
from golfbench.judge.verdict import Counterexample, Depth, Kind, Verdict, score
from golfbench.run import packagenames
from golfbench.run.tracebacks import error_line, renamed
from golfbench.workflow.judging import Judgement
from golfbench.workflow.references import ITSELF
from golfbench.workflow.status import EntryStatus

__all__ = ["Counterexample", "Difference", "Result"]

Source = bytes  # `Result` has a field of that name
_WIDTH = 2000  # an ARC grid fits
_BRIEF = 80  # of a call whose input is too long to read or to type


@dataclass(frozen=True, kw_only=True)
class Data:
    """A result. Its fields are those of a command's --json, apart from any with `repr=False`."""

    def as_json(self) -> dict[str, Any]:
        names = [each.name for each in dataclasses.fields(self) if each.repr]
        return {name: _as_json(getattr(self, name)) for name in names}


def _as_json(value: Any) -> Any:
    if isinstance(value, Data):
        return value.as_json()
    if isinstance(value, list):
        return list(map(_as_json, value))
    if dataclasses.is_dataclass(value) and not isinstance(value, values.Stream | values.Opaque):
        return values.to_json(vars(value))
    return str(value) if isinstance(value, Path) else values.to_json(value)


def source_fields(source: bytes) -> dict[str, str]:
    """The text to read, and the exact bytes, which in a packed source are no text."""
    text = source_text(source).encode("utf-8", "replace").decode()
    return {"source": text, "source_base64": base64.b64encode(source).decode()}


@dataclass(frozen=True, kw_only=True)
class Result(Data):
    """The verdict on one source. `as_json()` gives it as `--json` does."""

    shows_source: ClassVar[bool] = False  # in its JSON

    problem: str
    name: str  # the entry's name
    language: str  # such as python or ruby
    python: str  # the version, as the entry's folder names it; empty for another language
    bytes: int  # the length of the source that ran
    chars: int
    verdict: Kind  # pass, wrong, error, timeout, limit, flaky or differs
    form: str  # how it was run: function, stdin or argv
    convention: str  # in words; empty under rules that give no choice
    cases: int  # how many ran
    depth: Depth  # quick or deep
    exhaustive: bool  # whether every input of the problem ran
    inputs: int | None  # how many the problem has; null if too many to count
    rehearsed: int  # how many further inputs a program was rehearsed on
    reference: str | None  # the reference's name, or `itself` if this source is the reference
    inferred: int  # on how many inferred inputs it agrees with the reference
    message: str  # the cause of a failure
    counterexample: Counterexample | None
    difference: Difference | None
    failure_rate: float | None  # from a deep check on a generated hole: of submissions to the site
    traceback: str  # the entry's own
    line: int | None  # of its syntax error, exception or banned character, from 1
    column: int | None  # in characters from 1, if the place in that line is known
    trimmed: str  # what was removed before judging, such as a final newline
    regression: str | None  # `broken` or `longer`, beside its last accepted version
    source: Source = field(repr=False)  # the exact bytes that were judged
    score: int = field(repr=False)  # its length in `unit`
    unit: str = field(repr=False)  # bytes or chars
    details: list[str] = field(repr=False)  # the lines that the command prints under the verdict
    cause: str = field(repr=False)  # what `message` says besides the counterexample
    error_line: str = field(repr=False)  # `FILE:LINE: message`, if it fails at a line of a file
    accepted: Source | None = field(repr=False)  # the version that it regressed from
    accepted_score: int | None = field(repr=False)
    own_limits: bool = field(repr=False)  # whether the limits are the problem's, not a site's
    partial: bool = field(repr=False)  # the problem has more inputs than its cases
    generated: bool = field(repr=False)  # its cases are runs like those of its site
    stands: bool = field(repr=False)  # it passes, or is an accepted version that differs
    call: str = field(repr=False)  # the counterexample, as the source was called
    disputed: tuple[Args, Any] | None = field(repr=False)  # under `differs`, the input and answer

    @classmethod
    def of(cls, judged: EntryStatus | Judgement, **more: Any) -> Self:
        status = judged if isinstance(judged, EntryStatus) else EntryStatus(judged)
        result, verdict = status.result, status.result.verdict
        accepted = status.last.source if status.last and status.regression else None
        unit = result.info.unit if accepted is None else status.unit  # what it regressed in
        example, found = verdict.counterexample, None
        if example and _is_answer(verdict):
            found = locate(example, result.info.compare, result.info.tolerance)
        if found and (culprit := verdict.culprit):
            argument = None if culprit.number is None else culprit.argument
            found = dataclasses.replace(found, input_index=culprit.number, input=argument)
        (line, column), filename = verdict.place or (None, None), result.candidate.filename
        return cls(
            **result.entry.fields,
            bytes=len(verdict.source),
            chars=score(verdict.source, "chars"),
            verdict=verdict.kind,
            form=verdict.form.io,
            convention=verdict.convention,
            cases=verdict.cases,
            depth=verdict.depth,
            exhaustive=verdict.whole and not verdict.partial,
            # Larger numbers mean nothing to people, and lose digits in most readers of JSON.
            inputs=verdict.total
            if 0 < (verdict.total or 0) < 10**15 * (not verdict.partial)
            else None,
            rehearsed=verdict.rehearsed,
            reference=verdict.reference or None,
            inferred=verdict.inferred,
            own_limits=result.info.rules in (None, "stackexchange", "kaggle"),
            partial=verdict.partial,
            generated=result.info.generated,
            stands=status.stands,
            disputed=verdict.disputed,
            message=more.pop("message", "") or renamed(summary(verdict, found), filename),
            call=verdict.call,
            counterexample=example,
            difference=found,
            failure_rate=verdict.luck and verdict.luck[0] / verdict.luck[1],
            traceback=renamed(verdict.traceback, filename),
            line=line,
            column=column,
            trimmed=verdict.trimmed,
            regression=status.regression,
            source=verdict.source,
            score=score(verdict.source, unit),
            unit=unit,
            details=_details(result, found),
            cause=renamed(verdict.message, filename),
            error_line=error_line(filename, verdict.place, verdict.message),
            accepted=accepted,
            accepted_score=None if accepted is None else score(accepted, unit),
            **more,
        )

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def entry(self) -> str:
        return f"{self.problem}/{self.language}{self.python}/{self.name}"

    @property
    def dialect(self) -> str:
        """The Python version, or else the language."""
        return self.python or self.language

    @property
    def coverage(self) -> str:
        """What the verdict rests on."""
        cases = count(self.cases, "case")
        if self.verdict == "differs":
            return f"{self.depth}, passes {cases}, but differs from {self.reference}"
        if not self.passed:
            start = "run" if self.verdict == "wrong" else "load"
            return f"{self.depth}, at case {self.cases:,}" if self.cases else f"did not {start}"
        if self.partial:
            if self.inferred:
                inputs = count(self.inferred, "inferred input")
                return f"{self.depth}, {cases}, and agrees with {self.reference} on {inputs}"
            return f"{self.depth}, only {cases}" + "; it is the reference" * (
                self.reference == ITSELF
            )
        if self.exhaustive:
            return f"{self.depth}, all {cases}"
        part = f"{self.cases:,} of {count(self.inputs, 'case')}" if self.inputs else ""
        more = f", and {self.rehearsed:,} more rehearsed" if self.rehearsed else ""
        if self.generated:
            return f"{self.depth}, {count(self.cases, 'run')} like the site's{more}"
        return f"{self.depth}, {part or f'{cases} of too many to count'}{more}"

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | (source_fields(self.source) if self.shows_source else {})


def _is_answer(verdict: Verdict) -> bool:
    """Did it give an answer that is not the expected one, rather than none?"""
    example = verdict.counterexample
    answered = example is not None and (example.got is not None or not verdict.message)
    return verdict.kind == "wrong" or (verdict.kind == "differs" and answered)


def summary(verdict: Verdict, found: Difference | None = None) -> str:
    example = verdict.counterexample
    if example and verdict.culprit:
        mistake = culprits.one_line(verdict.culprit, len(example.args), _is_answer(verdict))
        lucky = luck.in_words(*verdict.luck) if verdict.luck else ""
        return "; ".join(filter(None, [mistake, verdict.message])) + (lucky and f". {lucky}")
    if example and found and not excerpts.is_small(example.expected, example.got):
        mistake = f"{clip(verdict.call, _BRIEF)}: {excerpts.one_line(found)}"
        return f"{mistake}; {verdict.message}" if verdict.message else mistake
    if example and not verdict.message:
        expected, got = values.show(example.expected), values.show(example.got)
        return f"{clip(verdict.call, 600)}: expected {expected}, got {got}"
    return verdict.message or (verdict.trimmed and f"trimmed {verdict.trimmed}")


def _call(verdict: Verdict, args: values.Args, brief: bool = False) -> str:
    """The whole call, if it is of a length to be copied."""
    call = verdict.show_call(args, 2 * _WIDTH)
    if len(call) <= (_BRIEF if brief else 2 * _WIDTH):
        return call
    return clip(call, _BRIEF) + f", with {count(len(args), 'argument')}" * (len(args) > 9)


def _case(result: Judgement, example: Counterexample, found: Difference | None) -> list[str]:
    """The call and both answers: whole if they are small, else around the difference."""
    verdict, drawn = result.verdict, grids.panels(example)
    wrong = _is_answer(verdict)
    if verdict.culprit:
        return culprits.lines(verdict.culprit, len(example.args), wrong)
    if result.info.generated and not wrong:
        return [f"call     {_call(verdict, example.args, brief=True)}"]
    got = [f"got      {values.show(example.got, _WIDTH)}"] * (wrong or example.got is not None)
    if drawn:
        return [] if "actual" in drawn else got
    texts = answers(example, result.info.compare)
    pictures = wrong and excerpts.are_pictures(*texts)
    if pictures or (found and not excerpts.is_small(example.expected, example.got)):
        brief = found is not None and found.input_index is not None
        return [f"call     {_call(verdict, example.args, brief)}", *excerpts.lines(*texts, found)]
    expected = f"expected {values.show(example.expected, _WIDTH)}"
    return [f"call     {_call(verdict, example.args)}", expected, *got]


def _details(result: Judgement, found: Difference | None) -> list[str]:
    verdict, filename, lines = result.verdict, result.candidate.filename, []
    if verdict.trimmed:
        lines.append(f"trimmed {verdict.trimmed}; --exact counts the file as it is")
    if example := verdict.counterexample:
        earlier = example.after
        lines += [f"{count(len(earlier) - 5, 'call')}, then"] * (len(earlier) > 5)
        lines += [f"after    {clip(verdict.show_call(args), 600)}" for args in earlier[-5:]]
        lines += _case(result, example, found)
    if verdict.traceback:
        lines.append(renamed(verdict.traceback, filename).replace("\n\t", "\n    "))
    raised = verdict.kind in ("error", "differs")
    told = raised and verdict.message.partition(":")[0] in verdict.traceback
    if verdict.message and not told and not error_line(filename, verdict.place, verdict.message):
        lines.append(renamed(verdict.message, filename))
    language = result.info.languages.of(result.entry.dialect).under(result.info.rules)
    advice = "" if verdict.fits else language.hint(verdict.message, source_text(verdict.source))
    if hint := advice or packagenames.hint(verdict.message, result.info.packages):
        lines.append(hint)
    if verdict.luck:
        lines.append(luck.in_words(*verdict.luck))
    if result.stored_in and not result.info.generated:
        lines.append(f"if that is no longer an input, delete {', '.join(result.stored_in)}")
    return lines


def coloured_grids(example: Counterexample | None) -> str:
    """An ARC case drawn for a terminal, or "" for any other."""
    return grids.text(panels) if example and (panels := grids.panels(example)) else ""
