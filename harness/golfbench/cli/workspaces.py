"""The options and output of: init, new, show, doctor."""

import functools
import itertools
from collections import Counter
from pathlib import Path
from typing import Any

import click

from golfbench import api
from golfbench.api.display import count, show_call, show_value
from golfbench.api.results import coloured_grids
from golfbench.api.workspaces import NewProblem, looks_like_path
from golfbench.cli import common, readings, settings


@click.command()
@click.option("--examples", is_flag=True, help="Add the two knight problems and their entries.")
def init(examples: bool) -> None:
    """Make a workspace here. Nothing is overwritten. The JSON lists the files as `written`."""
    written = api.init(root := common.workspace(), examples=examples)
    files = count(len(written), "file")
    common.say(f"The workspace in {root.resolve()} is ready ({files} written).")
    common.say("Next: `golf rank`" if examples else "Next: `golf new PROBLEM`")
    common.emit(written=list(map(str, written)))


class _New(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let a shell's glob follow --cases: each further path gets a --cases of its own."""
        words: list[str] = []
        for word in args:
            follows = words[-2:-1] == ["--cases"] and not word.startswith("-")
            more = follows and (looks_like_path(word) or (len(word) < 256 and Path(word).exists()))
            words += ["--cases", word] if more else [word]
        return super().parse_args(ctx, words)


@click.command(cls=_New)
@click.argument("names", metavar="[PROBLEM]", nargs=-1)
@click.option(
    "--holes",
    type=common.FILE,
    metavar="CHECKOUT",
    help="A checkout of code.golf's source. Each PROBLEM is one of its holes; by default, all.",
)
@click.option(
    "--cases",
    "paths",
    multiple=True,
    type=common.FILE,
    metavar="FILE...",
    help="Test cases pasted from a question, JSON, JSON Lines, CSV, TSV, an OEIS b-file, an ARC"
    " task, or a folder of .in/.out pairs. `-` is standard input.",
)
@click.option(
    "--output", type=common.FILE, metavar="FILE", help="The output of a problem with no input."
)
@readings.options
@click.option("--first-index", type=int, metavar="N", help="The n of the first pasted term.")
@click.option("--encoding", metavar="NAME", help="The case files' encoding, such as cp1251.")
@settings.options
def new(
    names: tuple[str, ...], holes: Path | None, paths: tuple[Path, ...], **options: Any
) -> None:
    """Start PROBLEM, from a file of cases or as a problem.py to fill in.

    Without PROBLEM, each file after --cases, or in a folder after it, becomes a problem that is
    named after the file. Nothing is overwritten, and nothing is made unless all can be.
    """
    if holes:
        return _new_holes(holes, names, {"cases": paths, **options})
    if names[1:]:
        raise click.UsageError(f"Got unexpected extra argument ({names[1]})")
    call = functools.partial(api.new, names[0] if names else None, workspace=common.workspace())
    made = readings.asking(call, {"cases": paths, **options})
    if made[0].format:
        _report_cases(made)
    else:
        common.say(f"Made {made[0].path}. Write its oracle and inputs.")
        if options["sequence"]:
            common.say("Then uncomment its `sequence` line.")
        common.say(f"Next: `golf check FILE -p {made[0].problem}`")
    common.emit(results=[vars(each) for each in made])


def _new_holes(checkout: Path, names: tuple[str, ...], options: dict[str, Any]) -> None:
    for name in (
        "cases",
        "output",
        "read_as",
        "separator",
        "first_index",
        "encoding",
        "rules",
        "reference",
        "language",
    ):
        if options.pop(name) not in (None, (), "code.golf"):
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with --holes")
    made = api.new_holes(checkout, names, workspace=common.workspace(), **options)
    kinds = Counter(each.format for each in made.results)
    tally = ", ".join(f"{number} {kind}" for kind, number in kinds.most_common())
    common.say(f"Made {count(len(made.results), 'problem')}" + (f": {tally}." if tally else "."))
    if made.updated:
        common.say(f"Updated {count(len(made.updated), 'hole')}, which now generate their cases.")
        common.say("Their entries and your own cases are kept. `golf rank` judges them again.")
    new = {each.problem for each in made.results}
    for each in made.changed:
        effect = "gives no verdict" if each.problem in new else "is judged as before"
        common.say(f"{each.problem} {effect}: {each.cause}.")
    by_cause = sorted(made.skipped, key=lambda each: each.cause)
    for cause, group in itertools.groupby(by_cause, lambda each: each.cause):
        common.say(f"Skipped {', '.join(each.problem for each in group)}: {cause}.")
    common.say("Next: `golf check FILE -p HOLE`")
    common.emit(**made.as_json())


def _report_cases(made: list[NewProblem]) -> None:
    cases = count(sum(each.cases for each in made), "case")
    if len(made) == 1:
        common.say(f"Made {made[0].path} with {cases} ({made[0].format}).")
        common.say(f"  first case: {made[0].first}")
        for case in made[0].shown[1:]:
            common.say(f"        then: {case}")
        if implied := ", ".join(f"{name}={value!r}" for name, value in made[0].implied.items()):
            common.say(f"  implied: {implied}")
    else:
        common.say(f"Made {count(len(made), 'problem')} with {cases} in all.")
    for each in made:
        for note in each.notes:
            common.say(f"  {each.problem if len(made) > 1 else 'note'}: {note}")
    if len(made) == 1 and made[0].inputs:
        from golfbench.cli.editing import show_grounds

        show_grounds(made[0].problem, made[0].reference, made[0].inputs, made[0].tried)
    next_step = f"FILE -p {made[0].problem}" if len(made) == 1 else "FILE..."
    common.say(f"Next: `golf submit {next_step}`")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("problem")
@click.argument("words", metavar="ARG...", nargs=-1)
@click.option("--svg", type=common.Destination(file=True), help="Write the picture there.")
@click.option("--entry", type=common.FILE, help="Show this file's answer too.")
@common.language_options("for --entry")
def show(problem: str, words: tuple[str, ...], **options: Any) -> None:
    """Show the right answer for an input, and draw it.

    For an ARC task, ARG is the number of a case, and the first entry's answer is shown beside it.
    """
    case = api.show(problem, words, workspace=common.workspace(), **options)
    grids = coloured_grids(api.Counterexample(case.args, case.expected, case.got))
    common.show(grids or f"{show_call('f', case.args)} = {show_value(case.expected, 10_000)}")
    if case.entry:
        note = "right" if case.verdict == "pass" else case.message or case.verdict
        unanswered = case.error_line and case.got is None
        got = "" if "actual" in grids or unanswered else f", {show_value(case.got)}"
        common.say((case.error_line or f"{case.entry}: {note}") + got)
    if options["svg"]:
        common.say(f"Wrote {options['svg']}")
    common.emit(**case.as_json())


@click.command()
def doctor() -> int:
    """Check the interpreters, the confinement and the problems. The JSON has `ok` and `checks`."""
    checks = api.doctor(workspace=common.workspace())
    for each in checks:
        colour = {"ok": "green", "note": "yellow", "failed": "red"}[each.state]
        state = each.state.replace("failed", "FAILED")
        common.show(f"{common.paint(f'{state:6}', colour)} {common.paint(each.check)}")
    healthy = all(each.state != "failed" for each in checks)
    common.emit(ok=healthy, checks=list(map(vars, checks)))
    return 0 if healthy else 3
