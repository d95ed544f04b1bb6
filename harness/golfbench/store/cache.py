"""Results that can be computed again, kept in a workspace's ignored `.golf` folder."""

import contextlib
import functools
import os
from collections import OrderedDict
from pathlib import Path

from golfbench.base.errors import GolfError
from golfbench.base.files import digest, write_atomic
from golfbench.base.settings import PACKAGE


@functools.cache
def judge_version() -> str:
    """A digest of golfbench's own code.

    It is in every cache key, so an upgrade empties the cache.
    """
    texts = []
    # Every command pays for this, and `Path` would make it slower.
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith((".py", ".toml")) or folder.endswith("drivers"):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    texts.append(file.read())
    return digest(*texts)


class Cache:
    """Stores text by key. Any error counts as a miss."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @functools.cached_property
    def _seal(self) -> str | None:
        """A value that git cannot copy, so that a cache which arrives through git is ignored."""
        marker = self.folder / ".gitignore"
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with marker.open("x") as file:
                file.write("*\n")
        try:
            status = marker.stat()
        except OSError:
            return None
        return f"{status.st_ino} {status.st_ctime_ns}"

    def ignored_folder(self, name: str) -> Path:
        """A folder for other files that git should ignore."""
        _ = self._seal
        return self.folder / name

    def _path(self, key: str) -> Path:
        return self.folder.joinpath("cache", digest(judge_version(), key))

    def get(self, key: str) -> str | None:
        try:
            check, _, text = self._path(key).read_text("utf-8").partition("\n")
        except (OSError, ValueError):
            return None
        return text if self._seal and check == digest(self._seal, key, text) else None

    def put(self, key: str, text: str) -> None:
        if self._seal:
            with contextlib.suppress(GolfError):
                data = f"{digest(self._seal, key, text)}\n{text}".encode()
                write_atomic(self._path(key), data, durable=False)

    def forget(self, key: str) -> None:
        with contextlib.suppress(OSError):
            self._path(key).unlink()


class MemoryCache(Cache):
    """It writes no file, and keeps only the latest `size` texts."""

    def __init__(self, size: int) -> None:
        self._texts, self._size = OrderedDict[str, str](), size

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def put(self, key: str, text: str) -> None:
        self._texts[key] = text
        if len(self._texts) > self._size:
            self._texts.popitem(last=False)
