"""The options and output of: improve."""

import datetime
import itertools
from typing import Any

import click

from golfbench import api
from golfbench.api.display import amounts, count, visible
from golfbench.api.improving import GainResult, Improvements
from golfbench.cli import common

_BAR = 20  # characters
_MOST_NAMED = 10


@click.command()
@click.argument("problems", nargs=-1)
@common.budget_option(600)
@common.scheduler_option
def improve(problems: tuple[str, ...], **options: Any) -> int:
    """Shorten the Python entries of PROBLEMS, or of all, within the budget, and store each gain.

    A gain becomes a version of the entry `improved`; your own files are left alone. It is safe to
    kill, and the next run goes on from there.
    """
    with api.monitor(_on_event):
        done = api.improve(problems, workspace=common.workspace(), **options)
    _summarise(done)
    common.emit(**done.as_json())
    return 130 if done.interrupted else 3 if done.faults else 0


def _clock(seconds: float) -> str:
    return str(datetime.timedelta(seconds=round(seconds)))


def _on_event(event: api.Event) -> None:
    if isinstance(gain := event.data, GainResult):
        change = common.paint(f"{gain.before} → {gain.score} {gain.unit}", "green", bold=True)
        where = visible(f"{gain.problem}/python{gain.python}/{gain.name}", keep="")
        common.show(f"{change}  {where}, follows {visible(gain.follows, keep='')}")
    elif event.kind == "status" and event.data:
        used, budget = event.data
        bar = ("█" * round(_BAR * used / budget)).ljust(_BAR, "░")
        common.set_status(f"{bar} {_clock(budget - used)} left; {event.text}")
    else:
        common.print_event(event)


def _summarise(done: Improvements) -> None:
    def board(gain: GainResult) -> tuple[str, str, str]:
        return gain.problem, gain.python, gain.unit

    work = f"{count(done.turns, 'turn')} on {len(done.reached):,} of "
    work += f"{count(done.problems, 'problem')} in {_clock(done.seconds)}"
    common.say(f"{'Interrupted after ' * done.interrupted}{work}.")
    for (problem, python, unit), group in itertools.groupby(sorted(done.results, key=board), board):
        gains = list(group)
        change = f"{gains[0].before:>6} → {gains[-1].score:<5} {unit}"
        common.say(f"{change}  {visible(problem, keep='')}, Python {python}")
    improved = count(len({gain.problem for gain in done.results}), "problem")
    common.say(f"Saved {amounts(done.saved)} on {improved}." if done.saved else "Nothing saved.")
    if names := done.unsolved:
        rest = f", and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        common.say(f"No passing Python entry to start from: {', '.join(names[:_MOST_NAMED])}{rest}")
    for problem, cause in done.faults.items():
        common.say(f"Left out: {problem}: {cause}")
