"""The header, footer and input that make an entry run its problem's examples."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from golfbench.base import values
from golfbench.base.text import clip, from_bytes
from golfbench.exchange import footers
from golfbench.exchange.permalink import Permalink
from golfbench.inputs.plan import Plan
from golfbench.judge.style import CallStyle
from golfbench.judge.trial import Trial, TrialSetup
from golfbench.problem.case import Case, key
from golfbench.problem.spec import Spec
from golfbench.run.process import Outcome
from golfbench.syntax import lexer

_MOST_EXAMPLES = 10
_MOST_SEARCHED = 2000  # for the rarer answer to a decision problem


def demonstrate(plan: Plan, setup: TrialSetup) -> Permalink:
    """A function is called on each example. A program runs once, so it gets the first."""
    source, form = setup.script.source, setup.form
    cases = _examples(plan.as_sequence(form.sequence), form)
    language = setup.script.interpreter.language
    link = Permalink("", source, language.link_header.encode())
    if form.io != "function":
        argv, stdin = form.program_input(cases[0].args)
        return replace(link, arguments=argv, stdin=stdin)
    stdin = form.arrange(cases[0].args)[0] if form.is_fed else b""
    cases = cases[:1] if form.is_fed else cases  # there is only one standard input
    with Trial(setup) as trial:  # to see whether it prints, raises or returns iterators
        outcomes = list(trial.start([case.args for case in cases]))
    if not language.native:
        return footers.calling(replace(link, stdin=stdin), setup, cases, outcomes)
    header, naming, name = _naming(source, form.function or "")
    footer = "\n".join(_Footer(setup, name).lines(cases, outcomes))
    return Permalink("", source, header, naming + footer.encode(), stdin=stdin)


def _examples(plan: Plan, form: CallStyle) -> list[Case]:
    spec = plan.spec
    given = [] if spec.problem.sequence == "first" else spec.examples or spec.table
    inputs = itertools.islice(plan.quick(b"", form.io), _MOST_EXAMPLES)
    if spec.problem.sequence == "first" and spec.domain:
        inputs = itertools.islice(spec.domain, _MOST_EXAMPLES)
    cases = given[:_MOST_EXAMPLES] or spec.cases(list(inputs))
    if not _is_decision(spec, cases):
        return cases
    known = spec.examples + spec.table
    if len({bool(case.expected) for case in known}) < 2:
        known += spec.cases(list(itertools.islice(plan.quick(b"", form.io), _MOST_SEARCHED)))
    return _of_both_kinds(list({key(case.args): case for case in known}.values()))


def _is_decision(spec: Spec, cases: Sequence[Case]) -> bool:
    return spec.problem.compare == "truthy" or all(type(case.expected) is bool for case in cases)


def _of_both_kinds(cases: Sequence[Case]) -> list[Case]:
    """The first true cases and then the first false ones, in equal numbers if possible."""
    true = [case for case in cases if case.expected]
    false = [case for case in cases if not case.expected]
    true = true[: max(_MOST_EXAMPLES // 2, _MOST_EXAMPLES - len(false))]
    return true + false[: _MOST_EXAMPLES - len(true)]


def _unused(source: bytes, wanted: str) -> str:
    """A name for the footer that the entry does not use."""
    used = set(lexer.pieces(source.decode("latin-1")))
    names = (wanted + "_" * length for length in itertools.count())
    return next(name for name in names if name not in used)


def _naming(source: bytes, name: str) -> tuple[bytes, bytes, str]:
    """Give the entry's function a name. Returns the header, the footer's start and that name."""
    if name:  # the footer is read in the entry's encoding
        return b"", b"", name if name.isascii() else f"globals()[{name!a}]"
    name, starts = _unused(source, "f"), lexer.statement_starts(source)
    parts = {a: source[a:b].strip(b"; \t\r\n") for a, b in itertools.pairwise([*starts, None])}
    parts = {start: part for start, part in parts.items() if part and not part.startswith(b"#")}
    lambdas = [start for start, part in parts.items() if re.match(rb"lambda\b", part)]
    last = max(parts, key=lambda start: start or 0)
    # As in the judge, imports and helpers may follow a bare lambda.
    is_statement = any(token[0] in (b"import", b"def", b"=") for token in lexer.tokens(parts[last]))
    start = lambdas[-1] if lambdas and is_statement else last
    if start == 0:
        return name.encode() + b"=\\", b"", name
    # A header cannot name what follows other statements, so the footer repeats it.
    return b"", name.encode() + b"=" + parts[start] + b"\n", name


class _Footer:
    """Writes the footer: a call for each example, with its answer in a comment."""

    def __init__(self, setup: TrialSetup, name: str) -> None:
        self.form, self.name, self.source = setup.form, name, setup.script.source
        self.old = setup.script.interpreter.is_python2
        self.endless = setup.spec.problem.sequence == "endless"
        self.spec, self.quine = setup.spec, setup.spec.problem.quine

    def lines(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Iterator[str]:
        # The entry may have taken these names for itself.
        taken = re.findall(rb"\b(print|list)\s*=(?!=)", self.source)
        module = "__builtin__" if self.old else "builtins"
        yield from (f"from {module} import {name.decode()}" for name in dict.fromkeys(taken))
        if self.form.types == "arrays":
            yield "from numpy import array"
        if self.endless and outcomes[0].value is not None:
            yield "from itertools import islice"
        raises = any(outcome.status == "error" for outcome in outcomes)
        decision, kind = _is_decision(self.spec, cases), None
        for case, outcome in zip(cases, outcomes, strict=True):
            if decision and kind != bool(case.expected):
                kind = bool(case.expected)
                yield f"# {kind} cases"
            own = decision or (self.form.shape and not self.endless)
            answer = self._printed(outcome) if own else values.show(case.expected, 60)
            answer = answer.encode("ascii", "backslashreplace").decode()
            comment = "" if self.quine else f"  # {answer}"
            line = self._shown(case, outcome) + comment
            if raises:
                shown = "repr(error)" if self.form.channel == "status" else '""'
                line = f"try: {line}\nexcept BaseException as error: print({shown})"
            yield line

    def _printed(self, outcome: Outcome) -> str:
        """What the line from `_shown` prints, on one line."""
        channel, value = self.form.channel, outcome.value
        if channel == "status":
            text = "no error" if outcome.status == "ok" else outcome.message.partition(":")[0]
        elif channel in ("print", "stderr") or (value is None and not channel):
            text = from_bytes(outcome.errors if channel == "stderr" else outcome.printed)
        else:
            text = value if isinstance(value, str) else values.show(value, 60)
        text = text.removesuffix("\n")
        return clip(text if text.isprintable() and text.strip() else repr(text), 60)

    def _shown(self, case: Case, outcome: Outcome) -> str:
        form, start = self.form, ""
        words = [_literal(arg, self.old) for arg in form.arrange(case.args)]
        if form.types == "arrays":
            words = [f"array({word})" if word.startswith(("[", "(")) else word for word in words]
        if form.changed is not None:
            variable = _unused(self.source, "a")
            start, words[form.changed] = f"{variable} = {words[form.changed]}; ", variable
        call = self.name + "".join(f"({', '.join(each)})" for each in form.split(tuple(words)))
        if form.changed is not None:
            return f"{start}{call}; print({words[form.changed]})"
        if form.channel == "status":
            return f'{call}; print("no error")'
        if form.channel in ("print", "stderr") or (outcome.value is None and not form.channel):
            return call if outcome.printed.endswith(b"\n") or self.endless else f'{call}; print("")'
        if self.endless:
            return f"print(list(islice({call}, {footers.MOST_TERMS})))"
        return f"print({_listed(call, outcome.value)})"


def _listed(expression: str, value: Any, depth: int = 0) -> str:
    """An expression that shows the items of the iterators in a value."""
    items = value.items if isinstance(value, values.Stream) else value
    if not isinstance(items, list | tuple):
        return expression
    variable = "xyz"[depth] if depth < 3 else f"x{depth}"
    inner = max((_listed(variable, item, depth + 1) for item in items), key=len, default=variable)
    if inner != variable:
        return f"[{inner} for {variable} in {expression}]"
    return f"list({expression})" if isinstance(value, values.Stream) else expression


def _literal(value: Any, old: bool) -> str:
    """ASCII source for an argument. As in the judge, Python 2 gets text as UTF-8 in a `str`."""
    if isinstance(value, str) and old:
        return repr(value.encode("utf-8", "surrogateescape"))[1:]
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)
    if isinstance(value, dict):
        pairs = (f"{_literal(key, old)}: {_literal(item, old)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if not isinstance(value, list | tuple | set | frozenset):
        return ascii(value)
    items = [_literal(item, old) for item in value]
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' * (len(items) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(items)}]"
    return f"{type(value).__name__}([{', '.join(sorted(items))}])"
