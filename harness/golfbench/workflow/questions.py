"""Remember, in the local cache, which source differed from the reference on which input."""

import json
from typing import NamedTuple

from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.judge.verdict import Verdict
from golfbench.problem.case import key
from golfbench.store.workspace import Entry, Workspace


class Asker(NamedTuple):
    dialect: str
    verdict: Verdict


def _key(problem: str, args: Args) -> str:
    return f"question {problem} {digest(key(args))}"


def remember(workspace: Workspace, entry: Entry, verdict: Verdict) -> None:
    """Keep the source that differed. A ruling runs it to learn what kind of input is invalid."""
    assert verdict.disputed is not None
    text = json.dumps([entry.dialect, verdict.dumps()])
    if workspace.cache.get(place := _key(entry.problem, verdict.disputed[0])) != text:
        workspace.cache.put(place, text)


def asker(workspace: Workspace, problem: str, args: Args) -> Asker | None:
    """The last source that differed on this input."""
    if not (text := workspace.cache.get(_key(problem, args))):
        return None
    dialect, verdict = json.loads(text)
    return Asker(dialect, Verdict.loads(verdict))


def count_ruling(workspace: Workspace, asker: Asker) -> int:
    """Count one more input ruled invalid for this source, and return the total."""
    place = f"rulings {digest(asker.verdict.source)}"
    workspace.cache.put(place, str(rulings := 1 + int(workspace.cache.get(place) or 0)))
    return rulings
