"""`.golf/workbench/.problems.json` keeps each folder of drafts with its renamed problem.

Under `problems`, each name has a `key` that never changes, its `folder` (inode and birth time,
which `mv` keeps), and a fingerprint of its `files`, for a folder that git made anew. Failing those,
drafts go by name. Drafts that already had the new name move to `NAME~SUFFIX`.
"""

import contextlib
import ctypes
import functools
import json
import os
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from golfbench.base.errors import GolfError
from golfbench.base.files import digest, locked, write_atomic
from golfbench.live.folders import Workspace

_AT_FDCWD, _STATX_BTIME, _BTIME_FIELD = -100, 0x800, slice(80, 92)  # see statx(2)


@dataclass
class _Owner:
    key: str  # never changes; the browser's storage is keyed on it
    folder: str
    files: str


class DraftFolders:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.root = workspace.cache.ignored_folder("workbench")
        self._index = self.root / ".problems.json"
        self._owners: dict[str, _Owner] = {}  # by the problem's name

    def key(self, problem: str) -> str:
        if problem in self._owners:
            return self._owners[problem].key
        return _spare(problem) if self.problem(problem) else problem

    def problem(self, key: str) -> str | None:
        return next((name for name, each in self._owners.items() if each.key == key), None)

    def orphans(self) -> list[Path]:
        """Folders of drafts whose problem is gone, or was renamed beyond recognition."""
        folders = (each.parent for each in self.root.glob("*/draft.json"))
        return sorted(each for each in folders if not self._workspace.has_problem(each.name))

    def follow(self, opened: Collection[str] = ()) -> None:
        """Move the drafts of renamed problems. Note what those in `opened` look like now."""
        with contextlib.suppress(GolfError, OSError):  # saving a draft says what is wrong
            self.root.mkdir(parents=True, exist_ok=True)
            with locked(self.root):  # against a second server
                stored = self._read()
                self._move(self._renamed())
                unknown = {each.name for each in self.root.iterdir()} - self._owners.keys()
                for name in filter(self._workspace.has_problem, {*opened, *unknown}):
                    self._note(name)
                owners = {name: vars(each) for name, each in self._owners.items()}
                data = json.dumps({"format": 1, "problems": owners}, indent=1).encode()
                if data != stored:
                    write_atomic(self._index, data, durable=False)

    def _read(self) -> bytes:
        """A missing or damaged index is made again, from the names."""
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            owners = json.loads(data := self._index.read_bytes())["problems"].items()
            plain = ((name, each) for name, each in owners if Path(name).name == name.lstrip("."))
            self._owners = {name: _Owner(**each) for name, each in plain if name}
            return data
        return b""

    def _note(self, name: str) -> None:
        self._owners[name] = _Owner(self.key(name), self._folder(name), self._files(name))

    def _renamed(self) -> dict[str, str]:
        """New names, by old."""
        lost = {n: each for n, each in self._owners.items() if each.folder != self._folder(n)}
        if not lost:
            return {}
        names = [n for n in self._workspace.problems() if n in lost or n not in self._owners]
        folders, files = {self._folder(name): name for name in names}, functools.cache(self._files)
        moves = {n: folders.pop(each.folder) for n, each in lost.items() if each.folder in folders}
        for name, owner in lost.items():
            if name not in moves and files(name) != owner.files:
                free = (n for n in names if n not in lost and n not in moves.values())
                if len(alike := [n for n in free if files(n) == owner.files]) == 1:
                    moves[name] = alike[0]
        return moves

    def _move(self, moves: dict[str, str]) -> None:
        """Move folders through temporary names, so that two can swap.

        One in the way keeps that name.
        """
        spares = {name: _spare(name) for name in {*moves, *moves.values()}}
        for old, new in [*spares.items(), *((spares[old], new) for old, new in moves.items())]:
            with contextlib.suppress(FileNotFoundError):
                (self.root / old).rename(self.root / new)
            if old in self._owners:
                self._owners[new] = self._owners.pop(old)

    def _folder(self, name: str) -> str:
        """The birth time is needed, since the inode of a deleted folder is soon used again."""
        try:
            status = (path := self._workspace.solutions / name).lstat()
        except OSError:
            return ""
        return f"{status.st_ino} {getattr(status, 'st_birthtime', None) or _linux_birth(path)}"

    def _files(self, name: str) -> str:
        """A cheap fingerprint: problem.py, and the names and sizes of the files beside it."""
        try:
            sizes = (f"{p.name} {p.stat().st_size}" for p in self._workspace.own_files(name))
            return digest(self._workspace.problem_file(name).read_bytes(), *sizes)
        except OSError:
            return ""


def _spare(name: str) -> str:
    """A name that `golf new` gives to no problem."""
    return f"{name}~{secrets.token_hex(3)}"


def _linux_birth(path: Path) -> str:
    result = ctypes.create_string_buffer(256)
    if statx := getattr(ctypes.CDLL(None), "statx", None):
        statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, result)
    return result.raw[_BTIME_FIELD].hex()
