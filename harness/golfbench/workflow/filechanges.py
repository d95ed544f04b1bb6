"""Wake up when a file in a folder may have changed."""

import os
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import psutil
import watchfiles

if TYPE_CHECKING:
    import asyncio

_SETTLE_MS = 5  # a save is often several writes
_POLL_MS = 300  # for edits to the problem, and for events that are lost
_SILENT_POLL_MS = 15
# File systems that send no event when another system writes to them, such as Windows drives under
# WSL and shared folders.
_SILENT = {"9p", "drvfs", "virtiofs", "vboxsf", "cifs", "smb3", "nfs", "nfs4", "fuse.sshfs"}


def wakeups(folder: Path) -> Iterator[object]:
    """Yields at each change, and every so often anyway. The caller reads the file to be sure."""
    return watchfiles.watch(
        folder,
        watch_filter=None,
        step=_SETTLE_MS,
        debounce=10 * _SETTLE_MS,
        rust_timeout=_SILENT_POLL_MS if _file_system(folder) in _SILENT else _POLL_MS,
        yield_on_timeout=True,
        recursive=False,
        force_polling=_polling(),
    )


async def changes(
    folder: Path, stop: "asyncio.Event", recursive: bool = True
) -> AsyncIterator[set[Path]]:
    """The paths that have changed under the folder, until `stop` is set."""
    polling = _file_system(folder) in _SILENT or _polling()
    batches = watchfiles.awatch(
        folder,
        watch_filter=None,  # the default filter also tests the names of parent folders
        step=20,
        stop_event=stop,
        recursive=recursive,
        force_polling=polling,
        ignore_permission_denied=True,
    )
    async for batch in batches:
        yield {Path(name) for _, name in batch}


def _polling() -> bool | None:
    """Turn polling off unless the user asks. watchfiles would poll slowly everywhere under WSL."""
    return None if os.environ.get("WATCHFILES_FORCE_POLLING") else False


def _file_system(folder: Path) -> str:
    """The type of the file system that holds a folder, or "" if that is not known."""
    try:
        kinds = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    except OSError:
        return ""
    folder = folder.resolve()
    return next((kinds[each] for each in (folder, *folder.parents) if each in kinds), "")
