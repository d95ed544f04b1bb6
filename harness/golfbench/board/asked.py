"""What a problem asks, in words, pictures and examples. `asked` in site/parts.html shows it."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markupsafe import Markup

from golfbench.base import values
from golfbench.base.errors import JudgeError
from golfbench.base.text import clip, count, visible
from golfbench.base.values import Args
from golfbench.board import grids
from golfbench.judge.verdict import Counterexample
from golfbench.problem.case import Case
from golfbench.problem.picture import Painter
from golfbench.problem.spec import Spec, key
from golfbench.workflow.problems import ProblemInfo

_EXAMPLES = 6
_LONGEST = 1500  # characters of one input or answer


@dataclass(frozen=True)
class Picture:
    svg: str  # show it through <img>, where it cannot run scripts
    alt: str


@dataclass(frozen=True)
class Example:
    given: str  # empty if the problem has no input
    expected: str


@dataclass(frozen=True)
class Asked:
    statement: Markup
    summary: str  # the problem's settings in words
    pictures: list[Picture]
    examples: list[Example]
    grids: bool  # the pictures are pairs of grids


def asked(spec: Spec, info: ProblemInfo) -> Asked:
    statement = rendered(info.statement)
    cases = spec.training or some_cases(spec)
    painter = Painter.beside(spec.path)
    pictures = [_painted(spec, painter, args) for args in painter.gallery] if painter else []
    if spec.problem.compare != "grid":
        summary = "" if info.statement else _summary(spec, cases)
        examples = [] if spec.problem.quine else [example(spec, case) for case in cases]
        return Asked(statement, summary, pictures, examples, grids=False)
    kind, examples = "Training pair" if spec.training else "Example", []
    for number, case in enumerate(cases, 1):
        if drawn := grid_picture(Counterexample(*case, None), f"{kind} {number}"):
            pictures.append(drawn)
        else:
            examples.append(example(spec, case))
    summary = (
        f"Write a function {_name(spec)} that turns each input grid, a list of rows, into the "
        f"expected grid. Find the rule from the {count(len(cases), kind.lower())} below."
    )
    return Asked(statement, summary + _judged_on(spec, cases), pictures, examples, grids=True)


def rendered(markdown: str) -> Markup:
    return Markup(MarkdownIt("js-default").disable("image").render(markdown))


def grid_picture(case: Counterexample, title: str) -> Picture | None:
    """None unless the input and the expected answer are grids."""
    panels = grids.panels(case)
    return Picture(grids.svg(panels), f"{title}: {grids.describe(panels)}") if panels else None


def example(spec: Spec, case: Case) -> Example:
    """A call and its value or, where only programs will do, the text that goes in and out."""
    program, answer = "function" not in spec.ios, case.expected
    if not case.args:
        given = ""
    elif program:
        given = "\n".join(map(_text, case.args))
    else:
        given = values.show_call(_name(spec), case.args)
    if spec.problem.random:
        return Example(given, f"at random, one of {values.show(answer)}")
    as_text = program or not case.args or (isinstance(answer, str) and "\n" in answer.strip())
    return Example(given, _text(answer) if as_text else values.show(answer))


def _text(value: object) -> str:
    if not isinstance(value, str):
        return values.show(value)
    return visible(clip(value.removesuffix("\n"), _LONGEST))


def _name(spec: Spec) -> str:
    return spec.problem.entry_point or "f"


def some_cases(spec: Spec) -> list[Case]:
    """A few example cases: the problem's first ones, or else a spread of its smaller inputs."""
    if given := spec.examples + spec.table:
        return list({key(case.args): case for case in given[:100]}.values())[:_EXAMPLES]
    if spec.generator:
        return _some_arguments(spec)
    try:
        inputs = _small_inputs(spec) if spec.domain is None else spec.domain[:100]
        step = max(1, len(inputs) // _EXAMPLES - 1) | 1  # odd, or every input might be even
        return spec.cases(inputs[::step][:_EXAMPLES])
    except JudgeError:  # an unfinished oracle; the check will report it
        return []


def _some_arguments(spec: Spec) -> list[Case]:
    """Where each argument has an answer, a few by themselves. Else a whole run."""
    run = next(spec.submissions("quick", 1))[0]
    alone = spec.generator and spec.generator.answer
    return spec.cases([(each,) for each in run[:_EXAMPLES]] if alone else [run])


def _small_inputs(spec: Spec) -> list[Args]:
    from golfbench.inputs.strategies import Strategy  # it imports Hypothesis, which is slow

    drawn = {key(args): args for args in Strategy(spec).drawn(20)}
    return sorted(drawn.values(), key=lambda args: len(key(args)))[: 2 * _EXAMPLES]


def _summary(spec: Spec, cases: Sequence[Case]) -> str:
    if spec.problem.quine:
        return "Write a program that prints its own source."
    if not cases:
        return "This problem has no statement, and no cases to show."
    ways = {
        "function": f"a function {spec.problem.entry_point or ''}".strip(),
        "stdin": "a program",
        "argv": "a program",
    }
    what = " or ".join(dict.fromkeys(ways[io] for io in spec.ios))
    if not any(case.args for case in cases):
        return f"Write {what} that takes no input and gives this answer."
    source = {"stdin": " on standard input", "argv": " in argv"}.get("+".join(spec.ios), "")
    return f"Write {what} that gives the answer for each input{source}.{_judged_on(spec, cases)}"


def _judged_on(spec: Spec, shown: Sequence[Case]) -> str:
    total = len(spec.domain or ())
    return (
        f" There are {count(total, 'case')}{' in all' * (not spec.inferred)}."
        if total > len(shown)
        else ""
    )


def _painted(spec: Spec, painter: Painter, args: Args) -> Picture:
    """Its alt text is the drawing's own <title>, or else the case that it shows."""
    svg = painter.draw(args)
    if title := re.search(r"<svg\b[^>]*>\s*<title\b[^>]*>([^<]+)</title>", svg):
        return Picture(svg, visible(" ".join(html.unescape(title[1]).split())))
    answer = f" = {values.show(spec.case(args).expected, 80)}" if spec.answerable(args) else ""
    return Picture(svg, f"A picture of {values.show_call(_name(spec), args, 80)}{answer}")
