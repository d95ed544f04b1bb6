"""Verdicts, for people and for --json."""

import base64
import textwrap
from collections.abc import Sequence
from typing import Any

from golfbench.base import values
from golfbench.base.difference import pieces
from golfbench.base.text import count, source_text, visible
from golfbench.board import grids
from golfbench.cli.common import paint, say, show
from golfbench.judge.verdict import Verdict, score
from golfbench.workflow.status import EntryStatus

_WIDTH = 2000  # an ARC grid fits


def as_json(standing: EntryStatus, **more: Any) -> dict[str, Any]:
    result, verdict = standing.result, standing.result.verdict
    example = verdict.counterexample
    return {
        "problem": result.entry.problem,
        "name": result.entry.name,
        "python": result.entry.python,
        "bytes": len(verdict.source),
        "chars": score(verdict.source, "chars"),
        "verdict": verdict.kind,
        "form": verdict.form.io,
        "cases": verdict.cases,
        "depth": verdict.depth,
        "exhaustive": verdict.whole,
        "inputs": _countable(verdict.total),
        "rehearsed": verdict.rehearsed,
        "message": verdict.message or _summary(verdict),
        "counterexample": example and {k: values.to_json(v) for k, v in vars(example).items()},
        "traceback": verdict.traceback,
        "trimmed": verdict.trimmed,
        "regression": standing.regression,
        **more,
    }


def source_fields(source: bytes) -> dict[str, str]:
    """The text to read, and the exact bytes, which in a packed source are no text."""
    text = source_text(source).encode("utf-8", "replace").decode()
    return {"source": text, "source_base64": base64.b64encode(source).decode()}


def _summary(verdict: Verdict) -> str:
    if example := verdict.counterexample:
        expected, got = values.show(example.expected), values.show(example.got)
        return f"{verdict.call}: expected {expected}, got {got}"
    return verdict.trimmed and f"trimmed {verdict.trimmed}"


def kind(verdict: Verdict) -> str:
    return paint(f"{verdict.kind:7}", "green" if verdict.passed else "red", bold=True)


def coverage(verdict: Verdict) -> str:
    """What the verdict rests on."""
    cases, total = count(verdict.cases, "case"), _countable(verdict.total)
    if not verdict.passed:
        return f"{verdict.depth}, at case {verdict.cases:,}" if verdict.cases else "did not load"
    if verdict.whole:
        return f"{verdict.depth}, all {cases}"
    part = (
        f"{verdict.cases:,} of {count(total, 'case')}" if total else f"{cases} of too many to count"
    )
    more = f", and {verdict.rehearsed:,} more rehearsed" if verdict.rehearsed else ""
    return f"{verdict.depth}, {part}{more}"


def _countable(total: int | None) -> int | None:
    """Larger numbers mean nothing to people, and lose digits in most readers of JSON."""
    return total if total and total < 10**15 else None


def report(standing: EntryStatus, lead: str = "", tail: str = "") -> None:
    show(lead + describe(standing, tail))


def describe(standing: EntryStatus, tail: str = "") -> str:
    result, verdict = standing.result, standing.result.verdict
    length = f"{result.score:4} {result.facts.unit}"
    rest = paint(f"({coverage(verdict)})", dim=True)
    head = f"{kind(verdict)} {length}  {visible(str(result.entry), keep='')}  {rest}{tail}"
    lines = list(map(visible, details(verdict)))
    if (example := verdict.counterexample) and (panels := grids.panels(example)):
        told = ("call ", "expected ") + ("got ",) * (len(panels) == 3)
        lines = [line for line in lines if not line.startswith(told)] + [grids.text(panels)]
    if result.stored_in:
        files = visible(", ".join(result.stored_in))
        lines.append(paint(f"if that is no longer an input, delete {files}", dim=True))
    if standing.regression and standing.last:
        was = f"{score(standing.last.source, result.facts.unit)} {result.facts.unit}"
        what = f"regressed ({standing.regression}) from its last accepted version of {was}"
        lines.append(paint(f"{what}; `golf restore` brings that back", "red"))
        lines.append(diff(standing.last.source, verdict.source))
    return "\n".join([head, *(textwrap.indent(line, " " * 8) for line in lines)])


def details(verdict: Verdict) -> list[str]:
    lines = []
    if verdict.trimmed:
        lines.append(f"trimmed {verdict.trimmed}; --exact counts the file as it is")
    if example := verdict.counterexample:
        earlier = example.after
        lines += [f"{count(len(earlier) - 5, 'call')}, then"] * (len(earlier) > 5)
        lines += [f"after    {verdict.show_call(args)}" for args in earlier[-5:]]
        lines.append(f"call     {verdict.show_call(example.args, _WIDTH)}")
        lines.append(f"expected {values.show(example.expected, _WIDTH)}")
        if example.got is not None or verdict.kind == "wrong":
            lines.append(f"got      {values.show(example.got, _WIDTH)}")
    if verdict.traceback:
        lines.append(verdict.traceback)
    told = verdict.kind == "error" and verdict.message.partition(":")[0] in verdict.traceback
    if verdict.message and not told:
        lines.append(verdict.message)
    return lines


def diff(old: bytes, new: bytes) -> str:
    """Character by character, marked as git marks words, so that it reads without colour."""
    marks = {"same": ("{}", None), "cut": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
    return "".join(
        paint(marks[change][0].format(text), marks[change][1])
        for change, text in pieces(source_text(old), source_text(new))
    )


def tally(standings: Sequence[EntryStatus]) -> int:
    """Say how it went in all, and return the exit status."""
    failed = sum(not standing.result.verdict.passed for standing in standings)
    longer = sum(standing.regression == "longer" for standing in standings)
    if not standings:
        say("There are no entries yet. `golf submit` adds one.")
    elif len(standings) > 1:
        regressed = f", {longer} regressed" if longer else ""
        say(f"{len(standings) - failed} pass, {failed} fail{regressed}")
    return int(bool(failed or longer))
