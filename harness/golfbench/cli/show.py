"""golf show"""

import ast
from pathlib import Path
from typing import Any

import click

from golfbench import values
from golfbench.board import grids
from golfbench.cli import common
from golfbench.cli.targets import candidate_for
from golfbench.errors import InputError
from golfbench.files import write_atomic
from golfbench.judge.trial import Subject
from golfbench.problem.case import Case
from golfbench.problem.picture import Painter
from golfbench.problem.spec import Spec
from golfbench.referee import problems
from golfbench.referee.judging import Referee
from golfbench.referee.standing import Histories
from golfbench.store.workspace import Workspace
from golfbench.verdict import Counterexample


@click.command("show", context_settings={"ignore_unknown_options": True})
@click.argument("problem")
@click.argument("words", metavar="ARG...", nargs=-1)
@click.option("--svg", type=common.FILE, help="Write the picture there.")
@click.option("--entry", type=common.FILE, help="Show this file's answer too.")
@common.json_option
def command(problem: str, words: tuple[str, ...], svg: Path | None, entry: Path | None) -> None:
    """Show the right answer for an input, and draw it.

    For an ARC task, ARG is the number of a case, and the first entry's answer is shown beside it.
    """
    workspace = common.open_workspace()
    spec = problems.opened(workspace, workspace.require_problem(problem))[0]
    case = _case(spec, tuple(map(_literal, words)))
    if not entry and spec.problem.compare == "grid":
        entry = next(map(workspace.path, workspace.entries(problem)), None)
    got, note = _answer(workspace, spec, case, entry) if entry else (None, "")
    if panels := grids.panels(Counterexample(*case, got)):
        common.show(grids.text(panels))
    else:
        common.say(f"{values.show_call('f', case.args)} = {values.show(case.expected, 10_000)}")
    if entry:
        common.say(f"{entry.name}: {note}" + (f", {values.show(got)}" if len(panels) < 3 else ""))
    if svg:
        painter = Painter.beside(spec.path)
        if not painter and not panels:
            raise InputError(f"{problem} draws no picture: it has no picture.py")
        write_atomic(svg, (painter.draw(case.args) if painter else grids.svg(panels)).encode())
        common.say(f"Wrote {svg}")
    fields = {"args": case.args, "expected": case.expected, "got": got}
    common.emit(**{name: values.to_json(value) for name, value in fields.items()})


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


def _answer(workspace: Workspace, spec: Spec, case: Case, file: Path) -> tuple[Any, str]:
    common.warn_if_unconfined()
    candidate = candidate_for(Histories(workspace), file, spec.name, None)
    (result,) = Referee(workspace, recording=False).judge([candidate])
    interpreter = result.facts.interpreter(result.entry.python)
    miss = Subject.of(spec, interpreter, result.verdict).last_miss(case.args)
    return (miss.got, miss.message or miss.kind) if miss else (case.expected, "right")
