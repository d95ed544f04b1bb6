"""The header and footer that call a function, from the templates in its language's record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from golfbench.base import values
from golfbench.base.events import warn
from golfbench.base.text import clip, source_text
from golfbench.exchange.permalink import Permalink
from golfbench.judge.trial import TrialSetup
from golfbench.problem.case import Case
from golfbench.rules import notation
from golfbench.run.languages import filled
from golfbench.run.process import Outcome
from golfbench.run.program import run_program

MOST_TERMS = 20
_COMPARED = 2000  # bytes of output, which may be endless


def calling(
    link: Permalink, setup: TrialSetup, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> Permalink:
    """The link, with a call for each case.

    Only a parser could tell which way of naming the function suits a source, so each is run. The
    last that runs is the surest, and the first that prints the same is the plainest.
    """
    endless, working = setup.spec.problem.sequence == "endless", []
    for each in _Writer(setup).links(link, cases, outcomes):
        ran = run_program(replace(setup.script, source=each.program), each.stdin)
        if ran.status == "ok" or (endless and ran.status != "error"):
            working.append((each, ran.printed[:_COMPARED]))
    if not working:
        warn("the link does not call the function, since no footer was found that runs")
        return link
    return next(each for each, printed in working if printed == working[-1][1])


class _Writer:
    def __init__(self, setup: TrialSetup) -> None:
        self._setup, self._form = setup, setup.form
        self._language = setup.script.interpreter.language
        self._templates = dict(self._language.footer)
        self._text = source_text(setup.script.source)

    def links(
        self, link: Permalink, cases: Sequence[Case], outcomes: Sequence[Outcome]
    ) -> Iterator[Permalink]:
        own = self._form.function or ""
        for template in self._language.naming:
            renames = "{f}" in template
            if bool(own) != ("{name}" in template or not renames):
                continue
            name = self._unused("f") if renames else own
            names = {"f": name, "name": own, "source": self._literal(self._text)}
            above, _, below = (filled(part, **names) for part in template.partition("{code}"))
            raises = any(outcome.status == "error" for outcome in outcomes)
            calls = (self._line(name, *each, raises) for each in zip(cases, outcomes, strict=True))
            header = b"\n".join(filter(None, [link.header, _encoded(above)]))
            yield replace(link, header=header, footer=_encoded("\n".join([below, *calls])))

    def _unused(self, name: str) -> str:
        used = set(re.findall(r"\w+", self._text))
        while name in used:
            name += "_"
        return name

    def _as(self, what: str, value: str, **more: str) -> str:
        """A missing template leaves the value as it is."""
        return filled(self._templates.get(what, "{value}"), value=value, **more)

    def _line(self, name: str, case: Case, outcome: Outcome, raises: bool) -> str:
        line = self._statements(name, case, outcome)
        line = self._as("guard", line) if raises else line
        if self._setup.spec.problem.quine or not self._language.comment:
            return line
        answer = clip(self._literal(case.expected), 60).encode("ascii", "backslashreplace").decode()
        return f"{line}  {self._language.comment} {answer}"

    def _statements(self, name: str, case: Case, outcome: Outcome) -> str:
        form, start, call = self._form, "", name
        words = list(map(self._literal, form.arrange(case.args)))
        if form.changed is not None:
            variable = self._unused("a")
            start, words[form.changed] = f"{variable} = {words[form.changed]}; ", variable
        for given in form.split(tuple(words)):
            call = self._as("call", ", ".join(given), f=call)
        if form.changed is not None:
            return f"{start}{call}; {self._as('print', words[form.changed])}"
        if form.channel == "status":
            return f"{call}; {self._as('print', self._literal('no error'))}"
        endless = self._setup.spec.problem.sequence == "endless"
        if form.channel in ("print", "stderr") or (outcome.printed and not form.channel):
            ends_line = outcome.printed.endswith(b"\n") or endless
            return call if ends_line else f"{call}; {self._as('newline', '')}"
        if endless:
            call = self._as("first", call, count=str(MOST_TERMS))
        elif isinstance(outcome.value, values.Stream):
            call = self._as("items", call)
        return self._as("print", call)

    def _literal(self, value: Any) -> str:
        spelling = dict(self._language.spelling) | self._templates
        return notation.literal(value, spelling, self._form.types == "bigints")


def _encoded(text: str) -> bytes:
    return text.strip("\n").encode("utf-8", "backslashreplace")
