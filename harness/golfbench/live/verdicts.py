"""A verdict as data, in a golfer's words."""

import re
from typing import Any

from golfbench.api import Counterexample, Result
from golfbench.base import values
from golfbench.base.text import clip, count, visible
from golfbench.board import excerpts
from golfbench.board.asked import grid_picture
from golfbench.live import languages
from golfbench.live.messages import Failure, Judged, Picture
from golfbench.problem.case import key
from golfbench.problem.spec import Spec
from golfbench.run import building
from golfbench.run.process import Script
from golfbench.store import evidence
from golfbench.store.workspace import Workspace
from golfbench.workflow import editing, problems
from golfbench.workflow.references import ITSELF

_ENDS = 100  # lines from each end of a long output
_WIDEST = 2000  # characters of one line
_FAILS = {
    "wrong": "Wrong answer",
    "error": "It crashes",
    "timeout": "Too slow",
    "limit": "Over a limit",
    "flaky": "Not always right",
}


def stored_inputs(home: Workspace, problem: str) -> list[values.Args]:
    return [each.args for each in evidence.failures(home, problem).values()]


def judged(home: Workspace, result: Result, stored: list[values.Args] | None = None) -> Judged:
    """`stored` are the stored counterexamples from before the check, if it may have added one."""
    spec, info = problems.opened(home, result.problem)
    failure, details = _failure(home, spec, result, stored), list(result.details)
    summary = _passes(spec, result) if result.passed else _fails(result, failure)
    if result.verdict == "error" and not _compiles(info, result):  # then no case is to blame
        summary, failure = "It does not compile.", None
        details = [line for line in details if not line.startswith(("call ", "expected "))]
    return {
        **languages.written(home.languages, result.dialect),
        "verdict": result.verdict,
        "summary": visible(summary),
        "message": visible(result.message),
        "details": [visible(line) for line in details],
        "cause": visible(result.cause),
        "line": result.line,
        "column": result.column,
        "failure": failure,
        "convention": visible(result.convention),
        "reference": result.reference,
        "bytes": result.bytes,
        "chars": result.chars,
        "unit": result.unit,
        "trimmed": result.trimmed,
        "own_limits": result.own_limits,
    }


def _compiles(info: problems.ProblemInfo, result: Result) -> bool:
    if not info.languages.of(result.dialect).compile:
        return True
    script = Script(result.source, info.interpreter(result.dialect), building.LIMITS)
    return isinstance(building.built(script), bytes)  # the check has left it in the cache


def _failure(
    home: Workspace, spec: Spec, result: Result, stored: list[values.Args] | None
) -> Failure | None:
    if not (example := result.counterexample):
        return None
    args, expected = result.disputed or (example.args, example.expected)
    return {
        "call": visible(result.call),
        "arguments": values.typed_arguments(args),
        "expected": values.typed_value(expected),
        "got": values.show(example.got, _WIDEST),
        "case": _case_number(spec, result, example.args),
        "stored": example.args
        in (stored_inputs(home, result.problem) if stored is None else stored),
        "where": visible(excerpts.one_line(result.difference)) if result.difference else "",
        "picture": picture(example.args, example.expected, example.got, "The failing case"),
    }


def _case_number(spec: Spec, result: Result, args: values.Args) -> int | None:
    if not args:  # the terms of endless output are listed as cases
        term = re.match(r"term (\d+)", result.cause)
        return int(term[1]) if term and int(term[1]) <= len(spec.terms) else None
    cases, wanted = enumerate(editing.given_cases(spec), 1), key(args)
    return next((number for number, case in cases if key(case.args) == wanted), None)


def _all(number: int, noun: str) -> str:
    return f"the only {noun}" if number == 1 else f"all {count(number, noun)}"


def _passes(spec: Spec, result: Result) -> str:
    is_endless = result.cases == 1 and len(spec.terms) > 1  # one run gave every term
    if result.partial:
        known = _all(len(spec.terms), "term") if is_endless else _all(result.cases, "case")
        right = f"Right on {known}"
        if result.inferred:
            inputs = count(result.inferred, "other input")
            return f"{right}, and agrees with {result.reference} on {inputs}."
        if result.reference == ITSELF:
            return f"{right}. It is the reference."
        return f"{right}. Nothing else was tried."
    if is_endless:
        return f"Right on {_all(len(spec.terms), 'term')}."
    if spec.domain == [()]:
        return "The output is right."
    if result.exhaustive:
        return f"Right on {_all(result.cases, 'input')}."
    noun = "run" if result.generated else "input"
    more = " Submit tries many more." if result.depth == "quick" else ""
    return f"Right on {count(result.cases + result.rehearsed, noun)}.{more}"


def _fails(result: Result, failure: Failure | None) -> str:
    if result.verdict == "differs":
        return f"It passes the cases, but disagrees with {result.reference} on this input."
    fails = _FAILS[result.verdict]
    if not failure:
        broke_a_rule = result.verdict == "wrong" and not result.cases
        return "It breaks a rule." if broke_a_rule else f"{fails} before it gives any answer."
    if failure["case"]:
        return f"{fails} on case {failure['case']:,}."
    if failure["stored"]:
        return f"{fails} on an input that has caught an entry before."
    return f"{fails} on this input." if failure["arguments"] else f"{fails}."


def picture(args: values.Args, expected: Any, got: Any, title: str) -> Picture | None:
    drawn = grid_picture(Counterexample(args, expected, got), title)
    return {"svg": drawn.svg, "alt": drawn.alt} if drawn else None


def abridged(text: str, ends: int = _ENDS, width: int = _WIDEST) -> str:
    """An output for people, without the middle of it if it is long."""
    lines = text.removesuffix("\n").split("\n")
    if (left_out := len(lines) - 2 * ends) > 1:
        lines[ends:-ends] = [f"... {count(left_out, 'more line')} ..."]
    return "\n".join(visible(clip(line, width), keep="\t") for line in lines)
