"""The verb improve."""

import contextlib
import functools
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.api.calls import StrPath, verb
from golfbench.api.results import Data, Result
from golfbench.base import extras, settings
from golfbench.base.errors import GolfError
from golfbench.base.events import Event, emit, note
from golfbench.base.text import amounts, count
from golfbench.board import publish
from golfbench.run.isolation import Isolation
from golfbench.search.free import KERNELS
from golfbench.store import history
from golfbench.store.workspace import Workspace
from golfbench.tools.improve.driver import Driver, Tally
from golfbench.tools.improve.storing import Stored
from golfbench.tools.pack.deflate import ENCODER
from golfbench.workflow import ranking
from golfbench.workflow.judging import Judge, warn_if_unconfined

__all__ = ["improve"]

_STATUS_EVERY = 0.5  # seconds
_RANKING_SECONDS, _RANKING_SHARE = 5, 0.02  # of the budget; the larger is the leaderboard's limit


@dataclass(frozen=True, kw_only=True)
class GainResult(Result):
    shows_source = True
    before: int  # the best length in its Python until then, in `unit`
    saved: int
    follows: str  # the entry that it came from, and any that gave it a part


@dataclass(frozen=True, kw_only=True)
class Improvements(Data):
    results: list[GainResult]  # each gain, in the order in which they were stored
    saved: dict[str, int]  # in all, by unit
    turns: int  # how many searches ran
    guesses: int
    seconds: float
    reached: list[str]  # the problems that had a turn
    unsolved: list[str]  # those with no passing entry in Python
    faults: dict[str, str]  # the problems that were left out, each with the cause
    interrupted: bool
    problems: int = field(repr=False)


@verb
def improve(
    problems: Iterable[str] = (),
    *,
    workspace: StrPath = ".",
    budget: float = 600,
    scheduler: str | None = None,
) -> Improvements:
    """Shorten the Python entries of these problems, or of all, and store each gain at once.

    Each gain is also a "result" event. Cancelling returns what has been stored.
    """
    began, home = time.monotonic(), Workspace.containing(Path(workspace))
    given = [problems] if isinstance(problems, str) else problems
    names = [*dict.fromkeys(map(home.require_problem, given))] or home.problems()
    warn_if_unconfined()
    if not extras.has_extra("search"):
        note('the search pass is off; `pip install ".[search]"` adds it')
    for part in (ENCODER, KERNELS):  # so that they are ready for the later turns
        part.compiling()
    results, shown = list[GainResult](), began

    def on_gain(stored: Stored) -> None:
        results.append(result := _gained(stored))
        emit(Event("result", result.verdict, result))

    def on_wait(tally: Tally) -> None:
        nonlocal shown
        if (now := time.monotonic()) > shown + _STATUS_EVERY:
            shown, saved = now, amounts(_saved(results)) or "nothing"
            text = f"{saved} saved in {count(tally.turns, 'turn')}"
            emit(Event("status", text, (min(now - began, budget), budget)))

    tally = (driver := Driver(home, budget, _write_leaderboard, on_gain, on_wait)).tally
    try:
        driver.run(names, scheduler)
    finally:
        if tally.stored and not tally.stored[-1].published:
            share = 0 if tally.interrupted else _RANKING_SHARE * budget
            _publish(home, max(_RANKING_SECONDS, share))
    return Improvements(
        results=results,
        saved=_saved(results),
        turns=tally.turns,
        guesses=tally.guesses,
        seconds=round(time.monotonic() - began, 1),
        reached=sorted(tally.reached),
        unsolved=tally.unsolved,
        faults=tally.faults,
        interrupted=tally.interrupted,
        problems=len(names),
    )


def _gained(stored: Stored) -> GainResult:
    assert stored.gain and stored.receipt
    gain = stored.gain
    return GainResult.of(
        stored.receipt.status.result.counted_in(gain.unit),
        before=gain.before,
        saved=gain.before - gain.after,
        follows=gain.follows,
    )


def _saved(results: Iterable[GainResult]) -> dict[str, int]:
    saved = Counter[str]()
    for result in results:
        saved[result.unit] += result.saved
    return dict(saved)


def _publish(home: Workspace, seconds: float) -> None:
    """Ranking judges every entry, which in a large workspace may take longer than the budget."""
    try:
        with contextlib.closing(Isolation()) as isolation:
            work = functools.partial(_write_leaderboard, home)
            isolation.call(work, settings.jobs(), seconds).opened()
    except (GolfError, KeyboardInterrupt):
        note("the gains are stored, but leaderboard.md lacks them until you run `golf rank`")


def _write_leaderboard(home: Workspace) -> None:
    with history.writing(home):
        publish.publish(home, ranking.rank(Judge(home)))
