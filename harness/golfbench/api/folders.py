"""What the server of `golf serve` needs of a workspace, with no judge loaded. Internal."""

from golfbench.judge import tidy
from golfbench.judge.verdict import score
from golfbench.store.workspace import MAX_SOURCE, Workspace, litter
from golfbench.workflow.filechanges import changes

__all__ = ["MAX_SOURCE", "Workspace", "changes", "litter", "score", "tidied"]


def tidied(source: bytes) -> tuple[bytes, str]:
    """The source without what editors add, and that in words."""
    return tidy.forms(source)[0]
