"""The open questions of this machine: which source differed from the reference, and where."""

import json

from golfbench.base.files import digest
from golfbench.base.values import Args
from golfbench.judge.verdict import Verdict
from golfbench.problem.case import key
from golfbench.store.workspace import Entry, Workspace


def _key(problem: str, args: Args) -> str:
    return f"question {problem} {digest(key(args))}"


def remember(workspace: Workspace, entry: Entry, verdict: Verdict) -> None:
    """A ruling learns from the source what kind of input is meant."""
    assert verdict.disputed is not None
    text = json.dumps([entry.python, verdict.dumps()])
    if workspace.cache.get(place := _key(entry.problem, verdict.disputed[0])) != text:
        workspace.cache.put(place, text)


def asker(workspace: Workspace, problem: str, args: Args) -> tuple[str, Verdict] | None:
    """The Python and the verdict of the last source that differed on this input."""
    if not (text := workspace.cache.get(_key(problem, args))):
        return None
    python, verdict = json.loads(text)
    return python, Verdict.loads(verdict)
