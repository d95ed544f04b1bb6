"""What a front needs of a workspace, with no judge loaded."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from golfbench.base.errors import InputError
from golfbench.run import languages
from golfbench.store.workspace import MAX_SOURCE, Workspace, litter
from golfbench.workflow.filechanges import changes

__all__ = ["MAX_SOURCE", "Workspace", "follow_disk", "litter", "problem_names"]


def problem_names(workspace: Workspace) -> list[str]:
    """They are listed even while languages.toml is broken. Judging one says what is wrong."""
    try:
        return workspace.problems()
    except InputError:
        names = (each.name for each in workspace.solutions.iterdir())
        return sorted(filter(workspace.has_problem, names))


async def follow_disk(
    workspace: Workspace,
    on_change: Callable[[set[str]], None],
    warn: Callable[[str], None],
    stop: asyncio.Event,
) -> None:
    """Until `stop` is set, tell `on_change` the names of the problems that may have changed."""
    solutions = workspace.solutions.resolve()

    def every_problem() -> set[str]:
        with contextlib.suppress(OSError):  # git may be half-way through a checkout
            return set(problem_names(workspace))
        return set()

    async def in_solutions() -> AsyncIterator[set[str]]:
        async for paths in changes(solutions, stop):
            places = (path.relative_to(solutions).parts for path in paths)
            names = {each[0] for each in places if each and not any(map(litter, each))}
            is_shared = any((solutions / name).is_file() for name in names)  # any may read it
            yield names | every_problem() if is_shared else names

    async def in_languages() -> AsyncIterator[set[str]]:
        async for paths in changes(workspace.root, stop, recursive=False):
            if any(path.name == languages.FILE for path in paths):
                yield every_problem()

    async def follow(folder: Path, batches: AsyncIterator[set[str]]) -> None:
        try:
            async for names in batches:
                if names:
                    on_change(names)
        except (OSError, RuntimeError) as error:  # as when there are too many folders to watch
            remedy = "WATCHFILES_FORCE_POLLING=1 does without the system's events"
            warn(f"{folder}: changes on disk will not show ({error}); {remedy}")

    await asyncio.gather(follow(solutions, in_solutions()), follow(workspace.root, in_languages()))
