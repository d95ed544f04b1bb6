"""Results, for people."""

import re
import shlex
import textwrap
from collections.abc import Sequence
from pathlib import Path

from golfbench.api.display import pieces, source_text, typed_arguments, typed_value, visible
from golfbench.api.results import Result, coloured_grids
from golfbench.cli.common import paint, say, show

_INDENT = " " * 8
_LIMITED = ("timeout", "limit")


def report(result: Result, lead: str = "", tail: str = "", history: bool = True) -> None:
    show(lead + describe(result, tail, history))


def describe(
    result: Result, tail: str = "", history: bool = True, both_scores: bool = False
) -> str:
    colour = {"pass": "green", "differs": "yellow"}.get(result.verdict, "red")
    kind = paint(f"{result.verdict:7}", colour, bold=True)
    rest = paint(f"({result.coverage})", dim=True)
    units = ("bytes", "chars") if both_scores else (result.unit,)
    length = " ".join(f"{getattr(result, unit):4} {unit}" for unit in units)
    head = f"{kind} {length}  {visible(result.entry, keep='')}  {rest}{tail}"
    lines = [visible(result.convention and f"convention: {result.convention}")]
    lines += [*map(visible, result.details), coloured_grids(result.counterexample)]
    lines += map(visible, _rulings(result) + _limits(result))
    if history and result.accepted is not None:
        was = f"{result.accepted_score} {result.unit}"
        what = f"regressed ({result.regression}) from its last accepted version of {was}"
        lines.append(paint(f"{what}; `golf restore` brings that back", "red"))
        lines.append(_diff(result.accepted, result.source))
    # Editors want the error line unindented, and before any call that looks like one.
    top = filter(None, (head, result.error_line))
    return "\n".join([*top, *(textwrap.indent(line, _INDENT) for line in lines if line)])


def _limits(result: Result) -> list[str]:
    """The command that raises the limit which an entry ran into."""
    if not result.own_limits:
        return []
    if not (match := re.search(r"within ([\d.]+) s|than ([\d,]+) MiB", result.message)):
        return []
    option, old = ("--seconds", match[1]) if match[1] else ("--memory", match[2].replace(",", ""))
    command = shlex.join(["golf", "edit", result.problem, option, f"{4 * float(old):.10g}"])
    return [f"If it needs more, raise the limit: {command}"] * (result.verdict in _LIMITED)


def _rulings(result: Result) -> list[str]:
    """The commands that settle a difference."""
    if not result.disputed:
        return []
    args, answer = result.disputed
    edit, typed = shlex.join(["golf", "edit", result.problem]), typed_arguments(args)
    is_a_version = str(result.reference).endswith(" bytes)")
    case = shlex.quote(f"{typed} -> {typed_value(answer)}")
    return [
        "Either program may be wrong, or the inferred input invalid. Settle it with one of:",
        f"  {edit} --case {case}  # or whatever is right",
        f"  {edit} --invalid {shlex.quote(typed)}",
        *[f"  {edit} --reference FILE  # a readable draft to compare with instead"] * is_a_version,
    ]


def deliver(result: Result, output: Path | None) -> None:
    """Report what a tool ended with, and show its source unless that was written to a file."""
    report(result)
    if result.passed:
        if not result.exhaustive and result.depth == "quick":
            say(f"{_INDENT}The deep check did not finish in time; run `golf check --deep`.")
        say(f"{_INDENT}Wrote {output}" if output else source_text(result.source))


def _diff(old: bytes, new: bytes) -> str:
    """Marked as git marks words, so that it reads without colour."""
    marks = {"same": ("{}", None), "cut": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
    return "".join(
        paint(marks[change][0].format(text), marks[change][1])
        for change, text in pieces(source_text(old), source_text(new))
    )


def show_diff(old: bytes, new: bytes) -> None:
    show(textwrap.indent(_diff(old, new), _INDENT))


def tally(results: Sequence[Result], ranking: bool = False) -> int:
    """Say how it went in all, and return the exit status. A ranking allows open questions."""
    failed = sum(not result.passed for result in results)
    questions = sum(result.stands and not result.passed for result in results)
    longer = sum(result.regression == "longer" for result in results)
    if not results:
        say("There are no entries yet. `golf submit` adds one.")
    elif len(results) > 1:
        regressed = f", {longer} regressed" if longer else ""
        asked = f", {questions} ranked with an open question" if questions else ""
        say(f"{len(results) - failed} pass, {failed - questions} fail{asked}{regressed}")
    return int(bool(failed - questions * ranking or longer))
