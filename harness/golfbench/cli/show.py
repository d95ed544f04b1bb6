"""golf show"""

import ast
import itertools
from pathlib import Path
from typing import Any

import click

from golfbench.base import values
from golfbench.base.errors import InputError
from golfbench.base.files import write_out
from golfbench.board import grids
from golfbench.cli import common
from golfbench.cli.targets import candidate_for
from golfbench.judge.answers import FailedCase
from golfbench.judge.trial import TrialSetup
from golfbench.judge.verdict import Counterexample
from golfbench.problem.case import Case
from golfbench.problem.picture import Painter
from golfbench.problem.spec import Spec
from golfbench.store.workspace import Workspace
from golfbench.workflow import problems
from golfbench.workflow.judging import Judge
from golfbench.workflow.status import Histories


@click.command("show", context_settings={"ignore_unknown_options": True})
@click.argument("problem")
@click.argument("words", metavar="ARG...", nargs=-1)
@click.option("--svg", type=common.Destination(file=True), help="Write the picture there.")
@click.option("--entry", type=common.FILE, help="Show this file's answer too.")
@click.option("--python", metavar="2|3|3.12", help="The interpreter's version, for --entry.")
@common.json_option
def command(
    problem: str, words: tuple[str, ...], svg: Path | None, entry: Path | None, python: str | None
) -> None:
    """Show the right answer for an input, and draw it.

    For an ARC task, ARG is the number of a case, and the first entry's answer is shown beside it.
    """
    workspace = common.open_workspace()
    spec = problems.opened(workspace, workspace.require_problem(problem))[0]
    case = _case(spec, _arguments(spec, words))
    if not entry and spec.problem.compare == "grid":
        entry = next(map(workspace.path, workspace.entries(problem)), None)
    got, verdict, message = None, None, ""
    if entry:
        failed = _miss(workspace, spec, case, entry, python)
        got, verdict, message = (
            (failed.got, failed.kind, failed.message) if failed else (case.expected, "pass", "")
        )
    if panels := grids.panels(Counterexample(*case, got)):
        common.show(grids.text(panels))
    else:
        common.say(f"{values.show_call('f', case.args)} = {values.show(case.expected, 10_000)}")
    if entry:
        note = "right" if verdict == "pass" else message or verdict
        common.say(f"{entry.name}: {note}" + (f", {values.show(got)}" if len(panels) < 3 else ""))
    if svg:
        painter = Painter.beside(spec.path)
        if not painter and not panels:
            raise InputError(f"{problem} draws no picture: it has no picture.py")
        write_out(svg, (painter.draw(case.args) if painter else grids.svg(panels)).encode())
        common.say(f"Wrote {svg}")
    fields = {"args": case.args, "expected": case.expected, "got": got}
    fields |= {"verdict": verdict, "message": message}
    common.emit(**{name: values.to_json(value) for name, value in fields.items()})


def _arguments(spec: Spec, words: tuple[str, ...]) -> tuple[Any, ...]:
    """Each word as a literal, but as text where the problem's own cases have text."""
    known = next(iter(spec.domain or [case.args for case in spec.examples]), ())
    return tuple(
        word if isinstance(like, str) and not isinstance(_literal(word), str) else _literal(word)
        for word, like in zip(words, itertools.chain(known, itertools.repeat(None)), strict=False)
    )


def _literal(word: str) -> Any:
    try:
        value = ast.literal_eval(word)
    except (ValueError, SyntaxError, TypeError, RecursionError):
        return word
    return word if value is ... else value


def _case(spec: Spec, args: tuple[Any, ...]) -> Case:
    if spec.problem.compare == "grid" and spec.domain and all(type(arg) is int for arg in args):
        number = args[0] if args else 1
        if not 1 <= number <= len(spec.domain):
            raise InputError(f"{spec.name} has the cases 1 to {len(spec.domain)}")
        return spec.case(spec.domain[number - 1])
    if spec.admits(args):
        return spec.case(args)
    # An oracle may reach beyond the domain, but what it makes of a negative size is anyone's guess.
    known = spec.domain or []
    alike = known and list(map(type, known[0])) == list(map(type, args))
    if alike and all(arg >= 0 for arg in args if type(arg) is int) and spec.answerable(args):
        return spec.case(args)
    example = f"; one is {values.show_call('f', known[-1], 40)}" if known else ""
    raise InputError(f"{values.show_call('f', args)} is not an input of {spec.name}{example}")


def _miss(
    workspace: Workspace, spec: Spec, case: Case, file: Path, python: str | None
) -> FailedCase | None:
    common.warn_if_unconfined()
    candidate = candidate_for(Histories(workspace), file, spec.name, python)
    (result,) = Judge(workspace, recording=False).check([candidate])
    interpreter = result.facts.interpreter(result.entry.python)
    return TrialSetup.of(spec, interpreter, result.verdict).last_failure(case.args)
