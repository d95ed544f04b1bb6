"""Keep leaderboard.md in step with the ranking."""

from collections.abc import Sequence

from golfbench.base.events import warn
from golfbench.base.files import write_atomic
from golfbench.board import markdown
from golfbench.store import history
from golfbench.store.workspace import Workspace
from golfbench.workflow.ranking import Ranking


def is_current(workspace: Workspace, tables: Sequence[Ranking]) -> bool:
    path = workspace.leaderboard
    return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == _text(tables)


def publish(workspace: Workspace, tables: Sequence[Ranking]) -> bool:
    """Write the leaderboard if it has changed, and say whether it had."""
    if is_current(workspace, tables):
        return False
    path = workspace.leaderboard
    if path.is_file() and markdown.SIGNATURE.encode() not in (old := path.read_bytes()):
        copy = history.set_aside(workspace, path, old)
        warn(f"{path} was not written by golf; it is kept as {copy}")
    write_atomic(path, _text(tables))
    return True


def _text(tables: Sequence[Ranking]) -> bytes:
    return markdown.render(tables).encode("utf-8", "backslashreplace")
