"""golf new"""

from pathlib import Path
from typing import Any

import click

from golfbench.base.text import count
from golfbench.cli import common
from golfbench.problem.validate import CHOICES
from golfbench.workflow.creating import NewProblem, create, looks_like_path


class _New(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let a shell's glob follow --cases: each further path gets a --cases of its own."""
        words: list[str] = []
        for word in args:
            follows = words[-2:-1] == ["--cases"] and not word.startswith("-")
            more = follows and (looks_like_path(word) or (len(word) < 256 and Path(word).exists()))
            words += ["--cases", word] if more else [word]
        return super().parse_args(ctx, words)


@click.command("new", cls=_New)
@click.argument("problem", required=False)
@click.option(
    "--cases",
    "paths",
    multiple=True,
    type=common.FILE,
    metavar="FILE...",
    help="JSON, JSON Lines, CSV, TSV, an OEIS b-file, an ARC task, or a folder of .in/.out pairs.",
)
@click.option("--encoding", metavar="NAME", help="The case files' encoding, such as cp1251.")
@click.option("--compare", type=click.Choice(CHOICES["compare"]), help="What counts as right.")
@click.option("--tolerance", type=float, help="The error allowed. Implies --compare float.")
@click.option(
    "--sequence",
    type=click.Choice(CHOICES["sequence"]),
    help="Ask for the nth term, the first n terms, or endless output.",
)
@click.option(
    "--io",
    type=click.Choice(CHOICES["io"]),
    multiple=True,
    help="How an entry may take its input. Can be repeated.",
)
@click.option("--entry-point", metavar="NAME", help="The name that the function must have.")
@click.option("--python", metavar="2|3|3.12", help="The interpreter's version.")
@click.option("--seconds", type=float, help="CPU time for one case.")
@click.option("--memory", type=int, metavar="MIB", help="Memory for an entry.")
@click.option("--score", type=click.Choice(CHOICES["score"]), help="What is counted.")
@click.option("--free-order", is_flag=True, default=None, help="Allow any order of arguments.")
@common.json_option
def command(problem: str | None, paths: tuple[Path, ...], **options: Any) -> None:
    """Start PROBLEM, from a file of cases or as a problem.py to fill in.

    Without PROBLEM, each file after --cases, or in a folder after it, becomes a problem that is
    named after the file. Nothing is overwritten, and nothing is made unless all can be.
    """
    made = create(common.open_workspace(), problem, paths, **options)
    if paths:
        _report_cases(made)
    else:
        common.say(f"Made {made[0].path}. Write its oracle and inputs.")
        if options["sequence"]:
            common.say("Then uncomment its `sequence` line.")
        common.say(f"Next: `golf check FILE -p {made[0].problem}`")
    common.emit(results=[vars(each) for each in made])


def _report_cases(made: list[NewProblem]) -> None:
    cases = count(sum(each.cases for each in made), "case")
    if len(made) == 1:
        common.say(f"Made {made[0].path} with {cases} ({made[0].format}).")
        common.say(f"  first case: {made[0].first}")
    else:
        common.say(f"Made {count(len(made), 'problem')} with {cases} in all.")
    for each in made:
        for note in each.notes:
            common.say(f"  {each.problem if len(made) > 1 else 'note'}: {note}")
    next_step = f"FILE -p {made[0].problem}" if len(made) == 1 else "FILE..."
    common.say(f"Next: `golf submit {next_step}`")
