"""The options and output of: rank, report, and export as a zip."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from golfbench import api
from golfbench.api.display import count, visible
from golfbench.api.standings import Best, Comparison, Leaderboard
from golfbench.cli import common, results

_MOST_NAMED = 20

against_option = click.option(
    "--against",
    type=common.FILE,
    metavar="FILE-OR-FOLDER",
    help="Compare with a folder or zip of others' answers, or with a table of lengths.",
)


@click.command()
@click.option("--check", is_flag=True, help="Write nothing; fail if leaderboard.md is stale.")
@click.option("--fresh", is_flag=True, help="Trust no cached verdict.")
@against_option
def rank(check: bool, fresh: bool, against: Path | None) -> int:
    """Judge every entry and write leaderboard.md."""
    board = api.rank(workspace=common.workspace(), check=check, fresh=fresh, against=against)
    if board.against:
        _show_comparison(board.against)
        for result in board.results:
            if result.regression or not result.stands:
                results.report(result)
    else:
        _show_ranking(board)
    status = results.tally(board.results, ranking=True)
    if len(board.totals) > 1:
        common.say(f"Total: {_amounts(board.totals)}")
    if len(board.language_totals) > 1 and len({each.problem for each in board.best}) > 1:
        _show_language_totals(board)
    if board.stale:
        common.say("leaderboard.md is stale: run `golf rank` and commit what it writes")
    else:
        common.say("Wrote leaderboard.md" if board.written else "leaderboard.md is up to date")
    if common.wants_json():
        common.emit(**board.as_json())
    return int(status or board.stale)


def _show_ranking(board: Leaderboard) -> None:
    for problem, group in itertools.groupby(board.results, lambda result: result.problem):
        rows = list(group)
        languages = dict.fromkeys(row.language for row in rows if row.rank)
        mixed = len(languages) > 1
        for row in rows:
            tail = ""
            if mixed and row.rank:
                tail = f"  rank {row.language_rank} in {_title(board, row.language)}"
            line = results.describe(row, tail, both_scores=row.both_scores)
            common.show(f"{row.rank or '-':>3} {line}")
        if rows[0].both_scores and rows[0].stands:
            _show_best("best", (each for each in board.best if each.problem == problem))
        for language in languages if mixed else ():
            own = (b for b in board.language_best if (b.problem, b.language) == (problem, language))
            _show_best(f"best in {_title(board, language)}", own)


def _show_best(label: str, winners: Iterable[Best]) -> None:
    named = (f"{each.score} {each.unit} ({each.name})" for each in winners)
    common.say(f"    {label}: {', '.join(named)}")


def _title(board: Leaderboard, language: str) -> str:
    return visible(board.titles[language], keep="")


def _show_language_totals(board: Leaderboard) -> None:
    for language, totals in board.language_totals.items():
        solved = {each.problem for each in board.language_best if each.language == language}
        over = count(len(solved), "problem")
        common.say(f"Total in {_title(board, language)}: {_amounts(totals)}, over {over}")


def _show_comparison(compared: Comparison) -> None:
    common.say(f"Against {compared.name}. {compared.caveat}")
    common.show(
        common.paint(f"{'we are':>12} {'ours':>6} {'theirs':>6}  unit   problem", bold=True)
    )
    for gap in compared.gaps:
        ours = "none" if gap.ours is None else gap.ours
        language = f" ({gap.language})" if compared.names_languages else ""
        name = visible(gap.problem, keep="") + language
        common.say(f"{gap.standing:>12} {ours:>6} {gap.theirs:>6}  {gap.unit}  {name}")
    common.say(compared.summary)
    _name_some("Theirs that match no problem", compared.unmatched)
    _name_some("Ours that they lack", compared.missing)
    _name_some("Notes", compared.notes, "; ")


def _name_some(title: str, names: Sequence[str], between: str = ", ") -> None:
    if names:
        named = visible(between.join(names[:_MOST_NAMED]), keep="")
        rest = len(names) - _MOST_NAMED
        common.say(f"{title}: {named}" + f", and {rest:,} more (--json lists all)" * (rest > 0))


def _amounts(totals: Mapping[str, int]) -> str:
    return ", ".join(count(total, unit[:-1]) for unit, total in totals.items())


@click.command()
@click.option(
    "-o",
    "out",
    type=common.Destination(folder=True),
    required=True,
    metavar="DIR",
    help="The site's folder. Only an earlier report there is overwritten.",
)
@against_option
def report(out: Path, against: Path | None) -> None:
    """Write a static site of the ranking. It needs no server. The JSON has its `index`."""
    problems = api.report(out, workspace=common.workspace(), against=against)
    common.say(f"Wrote {count(len(problems), 'problem')} to {out / 'index.html'}")
    common.emit(index=str(out / "index.html"))


def export_zip(out: Path) -> int:
    made = api.export_zip(out, workspace=common.workspace())
    problems = count(len(made.results) + len(made.missing), "problem")
    common.say(f"Wrote {out} with answers to {len(made.results):,} of {problems}")
    points = "" if made.points is None else f", {count(made.points, 'point')}"
    common.say(f"Total: {_amounts(made.totals)}{points}")
    if made.missing:
        common.say(f"Missing: {visible(', '.join(made.missing), keep='')}")
    _name_some("Failing, so left out", made.failing)
    common.emit(**made.as_json())
    return 0
