"""golf new"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from golfbench.base import values
from golfbench.base.errors import InputError, JudgeError
from golfbench.base.events import progress
from golfbench.base.text import count
from golfbench.cli import common
from golfbench.problem.casefiles import SUFFIXES, CaseFile, case_sets, read_cases
from golfbench.problem.environment import ProblemEnvironment
from golfbench.problem.model import Problem
from golfbench.problem.spec import Spec
from golfbench.problem.tolerance import tolerance_warning
from golfbench.problem.validate import CHOICES, conflicts, mistakes
from golfbench.store import newproblem
from golfbench.store.workspace import Workspace, check_name

Keywords = dict[str, Any]


def _is_path(word: str) -> bool:
    return word.lower().endswith((*SUFFIXES, ".txt")) or "/" in word


class _New(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Let a shell's glob follow --cases: each further path gets a --cases of its own."""
        words: list[str] = []
        for word in args:
            follows = words[-2:-1] == ["--cases"] and not word.startswith("-")
            more = follows and (_is_path(word) or (len(word) < 256 and Path(word).exists()))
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
    workspace = common.open_workspace()
    keywords = _keywords(options)
    if problem is not None and _is_path(problem) and Path(problem).is_file():
        raise InputError(f"{problem} is a file; write `golf new [PROBLEM] --cases {problem}`")
    if paths:
        made = _from_cases(workspace, _named(problem, paths), keywords)
    elif problem is not None:
        made = [_to_fill_in(workspace, check_name(problem, "a problem"), keywords)]
    else:
        raise click.UsageError("Give a PROBLEM, or --cases FILE.")
    common.emit(results=made)


def _keywords(options: Keywords) -> Keywords:
    keywords = {name: value for name, value in sorted(options.items()) if value not in (None, ())}
    if len(keywords.get("io", ())) == 1:
        (keywords["io"],) = keywords["io"]
    if "tolerance" in keywords and keywords.setdefault("compare", "float") != "float":
        raise InputError("--tolerance goes only with --compare float")
    for mistake in mistakes(Problem(**keywords)):
        name, _, cause = mistake.partition(" ")
        raise InputError(f"--{name.replace('_', '-')} {cause}")
    return keywords


def _refuse_conflicts(problem: Problem) -> None:
    for conflict in conflicts(problem):
        raise InputError(conflict)


def _named(problem: str | None, paths: Sequence[Path]) -> dict[str, Path]:
    sources = [source for path in paths for source in case_sets(path)]
    if problem is not None:
        if len(sources) > 1:
            remedy = "leave the name out, and each becomes a problem"
            raise InputError(f"{problem!r} is one name for {len(sources):,} case files; {remedy}")
        return {check_name(problem, "a problem"): sources[0]}
    named: dict[str, Path] = {}
    taken: dict[str, Path] = {}
    for source in sources:
        stem = source.resolve().name if source.is_dir() else source.stem
        name = check_name(stem, f"the problem in {source}")
        if taken.setdefault(name.casefold(), source) != source:
            raise InputError(f"{source}: {taken[name.casefold()]} would also be named {name!r}")
        named[name] = source
    return named


def _to_fill_in(workspace: Workspace, name: str, keywords: Keywords) -> Keywords:
    _refuse_conflicts(Problem(**keywords))
    newproblem.create(workspace, [name], [newproblem.to_fill_in(name, keywords)])
    result = _result(workspace, name, None)
    common.say(f"Made {result['path']}. Write its oracle and inputs.")
    if "sequence" in keywords:
        common.say("Then uncomment its `sequence` line.")
    common.say(f"Next: `golf check FILE -p {name}`")
    return result


def _from_cases(workspace: Workspace, named: dict[str, Path], keywords: Keywords) -> list[Keywords]:
    made: list[Keywords] = []

    def contents() -> Iterator[newproblem.Files]:  # one at a time, as there may be hundreds
        for name, source in progress(named.items(), "reading", len(named)):
            found = _read(source, keywords)
            made.append(_result(workspace, name, found))
            yield newproblem.from_cases(name, keywords, source, found)

    newproblem.create(workspace, list(named), contents())
    cases = count(sum(result["cases"] for result in made), "case")
    if len(made) == 1:
        common.say(f"Made {made[0]['path']} with {cases} ({made[0]['format']}).")
        common.say(f"  first case: {made[0]['first']}")
    else:
        common.say(f"Made {count(len(made), 'problem')} with {cases} in all.")
    for result in made:
        for note in result["notes"]:
            common.say(f"  {result['problem'] if len(made) > 1 else 'note'}: {note}")
    next_step = f"FILE -p {made[0]['problem']}" if len(made) == 1 else "FILE..."
    common.say(f"Next: `golf submit {next_step}`")
    return made


def _read(source: Path, keywords: Keywords) -> CaseFile:
    """The cases, if they make a problem that will load."""
    found = read_cases(source, Problem(**keywords))
    problem = Problem(**found.implied | keywords)
    _refuse_conflicts(problem)
    if problem.sequence != "nth":
        try:
            Spec(problem, source, found.cases, ProblemEnvironment(source.parent))
        except JudgeError:
            cause = "--sequence needs cases whose inputs are consecutive integers"
            raise InputError(f"{source}: {cause}") from None
    if warning := tolerance_warning(problem, found.cases):
        found.notes.append(warning)
    return found


def _result(workspace: Workspace, name: str, found: CaseFile | None) -> Keywords:
    result = {
        "problem": name,
        "path": str(workspace.problem_file(name).relative_to(workspace.root)),
    }
    if found is None:
        return result | {"format": None, "cases": 0, "first": None, "notes": []}
    args, expected = found.cases[0]
    first = f"{values.show_call('f', args, 40)} → {values.show(expected, 40)}"
    more = {"format": found.format, "cases": len(found.cases), "first": first, "notes": found.notes}
    return result | more
