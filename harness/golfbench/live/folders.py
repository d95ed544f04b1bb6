"""What a front needs of a workspace, with no judge loaded."""

from golfbench.store.workspace import MAX_SOURCE, Workspace, litter
from golfbench.workflow.filechanges import changes

__all__ = ["MAX_SOURCE", "Workspace", "changes", "litter"]
