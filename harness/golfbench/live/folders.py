"""What a front needs of a workspace, with no judge loaded."""

import asyncio
import contextlib
from collections.abc import Callable

from golfbench.store.workspace import MAX_SOURCE, Workspace, litter
from golfbench.workflow.filechanges import changes

__all__ = ["MAX_SOURCE", "Workspace", "follow_disk", "litter"]


async def follow_disk(
    workspace: Workspace,
    on_change: Callable[[set[str]], None],
    warn: Callable[[str], None],
    stop: asyncio.Event,
) -> None:
    """Until `stop` is set, tell `on_change` the names of the problems that may have changed."""
    solutions = workspace.solutions.resolve()
    try:
        async for paths in changes(solutions, stop):
            places = (path.relative_to(solutions).parts for path in paths)
            names = {each[0] for each in places if each and not any(map(litter, each))}
            if any((solutions / name).is_file() for name in names):  # any problem may read it
                with contextlib.suppress(OSError):  # git may be half-way through a checkout
                    names.update(workspace.problems())
            if names:
                on_change(names)
    except (OSError, RuntimeError) as error:  # as when there are too many folders to watch
        remedy = "WATCHFILES_FORCE_POLLING=1 does without the system's events"
        warn(f"{solutions}: changes on disk will not show ({error}); {remedy}")
