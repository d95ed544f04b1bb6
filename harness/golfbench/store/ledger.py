"""The records of `golf improve`: each search in `turns/`, and each stored gain in `gains/`."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from golfbench.store import records
from golfbench.store.workspace import Workspace


def _now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Turn:
    """A record in `turns/`: one search from one source, or the news that the source fails."""

    start: str  # the id of the source
    python: str
    unit: str
    fails: str = ""  # the digest of the problem's files, if the source does not pass
    seed: int = 0
    budget: float = 0.0  # in seconds of CPU
    seconds: float = 0.0  # of CPU, that it took
    ran_out: bool = False  # of guesses, long before the budget ended
    guesses: int = 0
    found: bytes = b""  # a shorter source, which is judged again before any use
    follows: str = ""  # whose work `found` builds on
    technique: str = ""
    edits: tuple[str, ...] = ()  # that saved bytes, in the notation of `shorten --tricks`
    date: str = field(default_factory=_now)


def turns(workspace: Workspace, problem: str) -> list[Turn]:
    def parse(record: dict[str, Any]) -> Turn:
        texts = ("start", "python", "unit", "fails", "follows", "technique", "date")
        fields = records.typed(record, **dict.fromkeys(texts, str))
        fields |= records.typed(record, seed=int, guesses=int, ran_out=bool)
        fields |= records.typed(record, budget=float, seconds=float)
        found, edits = records.typed(record, found=str, edits=list).values()
        return Turn(**fields, found=found.encode("latin-1"), edits=tuple(map(str, edits)))

    found = records.read(records.folder(workspace, problem, "turns"), parse).values()
    return sorted(found, key=lambda turn: turn.date)


def add_turn(workspace: Workspace, problem: str, turn: Turn) -> None:
    fields = vars(turn) | {"found": turn.found.decode("latin-1")}
    fields |= {name: round(float(fields[name]), 2) for name in ("budget", "seconds")}
    records.write(records.folder(workspace, problem, "turns"), fields)


@dataclass(frozen=True)
class Gain:
    """A record in `gains/`. It is written before its version, and counts only if that exists."""

    source: str  # its id
    python: str
    unit: str
    before: int  # the best length in that Python until then
    after: int
    follows: str


def gains(workspace: Workspace, problem: str, stored: Iterable[str]) -> list[Gain]:
    """Those whose source is among the ids in `stored`, longest first."""

    def parse(record: dict[str, Any]) -> Gain:
        texts = dict.fromkeys(("source", "python", "unit", "follows"), str)
        return Gain(**records.typed(record, **texts, before=int, after=int))

    found = records.read(records.folder(workspace, problem, "gains"), parse).values()
    ids = set(stored) if found else ()
    kept = {(each.source, each.unit): each for each in found if each.source in ids}
    return sorted(kept.values(), key=lambda gain: (gain.python, gain.unit, -gain.after))


def add_gain(workspace: Workspace, problem: str, gain: Gain) -> None:
    records.write(records.folder(workspace, problem, "gains"), vars(gain))
