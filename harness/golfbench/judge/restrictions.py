"""Rules that no case can test: banned characters, quines that read themselves, and endless output
that stops.
"""

import copy
import dataclasses
import re

from golfbench.base import values
from golfbench.base.text import source_text
from golfbench.judge.answers import FailedCase, assess_quine, terms_in
from golfbench.judge.differing import is_exhaustion
from golfbench.judge.scout import Scout
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case
from golfbench.problem.model import Problem
from golfbench.rules import rules_for

_FURTHER_TERMS, _FURTHER_SECONDS = 20_000, 0.3


def broken_restriction(problem: Problem, source: bytes) -> FailedCase | None:
    """Why the problem refuses this source without running it, if it does."""
    if problem.quine and not source:
        return FailedCase("wrong", "an empty source is no quine")
    rules = rules_for(problem.rules, problem.compare)
    if rules.longest_source and len(source) > rules.longest_source:
        return FailedCase(
            "wrong", f"{rules.name} takes at most {rules.longest_source:,} bytes of source"
        )
    if rules.piped and (b"\0" in source or source.decode(errors="ignore").encode() != source):
        return FailedCase("wrong", f"{rules.name} takes only UTF-8 text with no NUL as a source")
    if problem.allowed is None and not problem.banned:
        return None
    text = source_text(source)
    strays = set() if problem.allowed is None else set(text) - set(problem.allowed)
    found = [(text.index(each), each) for each in (*strays, *problem.banned) if each in text]
    if not found:
        return None
    offset, what = min(found)
    before = re.split(r"\r\n?|\n", text[:offset].removeprefix("\ufeff"))  # as Python counts lines
    line, column = len(before), len(before[-1]) + 1
    why = "is not allowed" if what in strays else "is banned"
    message = f"line {line}, column {column}: {values.show(what)} {why} in the source"
    return FailedCase("wrong", message, place=(line, column))


def reads_itself(setup: TrialSetup) -> FailedCase | None:
    """Run a quine that has passed once more, with its source in no file."""
    script, spec = setup.script, setup.spec
    if not script.interpreter.language.native:
        return _prints_a_comment(setup)
    if spec.rules.piped:  # it had no file the first time
        return None
    with Scout(script, spec.problem.entry_point, script.limits.seconds) as scout:
        if assess_quine(spec, script.source, setup.form, scout.run(setup.form, ())):
            return FailedCase("wrong", "it reads its own source: without its file, it is no quine")
    return None


def _prints_a_comment(setup: TrialSetup) -> FailedCase | None:
    """Where a source needs its file, add a line to that. A quine's output stays the same."""
    source, comment = setup.script.source, setup.script.interpreter.language.comment
    start = source.find(b"\n") + 1 if source.startswith(b"#!") else 0
    marked = source[:start] + comment.encode() + b"\n" + source[start:]
    script = dataclasses.replace(setup.script, source=marked)
    with Trial(dataclasses.replace(setup, script=script)) as trial:
        if trial.broken or assess_quine(setup.spec, source, setup.form, next(trial.start([()]))):
            return FailedCase("wrong", "it reads its own source: with a line added, it is no quine")
    return None


def stops(setup: TrialSetup, seconds: float) -> FailedCase | None:
    """Fail endless output that stops soon after the known terms, which took `seconds`."""
    longer = copy.copy(setup.spec)
    wanted = len(longer.table[0].expected) + _FURTHER_TERMS
    longer.table = [Case((), [None] * wanted)]
    script = setup.script.limited(min(setup.script.limits.seconds, seconds + _FURTHER_SECONDS))
    with Trial(TrialSetup(longer, script, setup.form)) as trial:
        outcome = next(trial.start([()]))
    given = len(terms_in(setup.form, outcome))
    ended = FailedCase("wrong" if outcome.status == "ok" else outcome.status, outcome.message)
    if given >= wanted or is_exhaustion(ended):
        return None
    why = f" ({outcome.message})" * bool(outcome.message)
    message = f"it stops after {given:,} terms{why}, but must go on without end"
    return FailedCase("wrong", message, place=outcome.place)
