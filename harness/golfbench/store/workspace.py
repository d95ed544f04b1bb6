"""Where a workspace keeps its problems and entries."""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.files import read_limited
from golfbench.problem.model import Problem
from golfbench.run.languages import Languages, known
from golfbench.store.cache import Cache, MemoryCache

MAX_SOURCE = 1 << 20
# Names that were surely meant for entries, including misspelt ones.
_MEANT_FOLDER = re.compile(r"(?i)c?python.*|py[ _-]?[0-9.]+|pypy[0-9.]*")
_MEANT_FILE = re.compile(r"(?i)[^.].*\.py([23w]|\.txt)?")
_LITTER = re.compile(r"\..*|#.*#|__pycache__|.*(~|\.(bak|orig|rej|swp|tmp))")

# Files that pytest or Python loads for their name alone.
_RUN_BY_NAME = re.compile(r"(?s)conftest|test_.*|.*_test|__init__|__main__|(site|user)customize")


def check_name(name: str, what: str) -> str:
    """A name that is one harmless path component on every system."""
    name = unicodedata.normalize("NFC", name)
    # A mathematical sign outside ASCII, as in √2, counts as a letter.
    plain = "".join("_" if c > "~" and unicodedata.category(c) == "Sm" else c for c in name)
    if not re.fullmatch(r"\w(?:[\w .+-]*[\w+-])?", plain) or len(name.encode()) > 100:
        rule = "use up to 100 letters, digits, spaces and _ . + -, starting with a letter or digit"
        raise InputError(f"{name!r} cannot be the name of {what}: {rule}")
    return name


def entry_name(name: str, suffix: str = ".py") -> str:
    """A checked name for an entry. It may be typed as its file's name, with its own `suffix`."""
    return check_name(re.sub(rf"(?i){re.escape(suffix)}$", "", name), "an entry")


def runs_by_name(name: str) -> bool:
    """Might a Python file of this name be run unconfined, though nobody asked for it?"""
    return bool(_RUN_BY_NAME.fullmatch(folded(name)))


def name_from(title: str) -> str:
    """The name for a problem of this title: what `check_name` would refuse is left out."""
    with contextlib.suppress(InputError):
        return check_name(title, "a problem")
    words = re.findall(r"\w+(?:[.+-]+\w+)*\+*", unicodedata.normalize("NFC", title))
    name = " ".join(words).encode()[:100].decode(errors="ignore").rstrip(" .")
    return check_name(name or title, "a problem")


def folded(name: str) -> str:
    """A name as a file system that ignores case and Unicode normalisation sees it."""
    return unicodedata.normalize("NFC", name).casefold()


@dataclass(frozen=True, order=True)
class Entry:
    """An entry's place, whether or not it has a file."""

    problem: str
    name: str
    dialect: str  # see `base/dialects.py`

    @property
    def language(self) -> str:
        return dialects.language_of(self.dialect)

    @property
    def python(self) -> str:
        """The version, or empty for another language."""
        return dialects.version_of(self.dialect)

    @property
    def folder(self) -> str:
        return dialects.folder_of(self.dialect)

    @property
    def fields(self) -> dict[str, Any]:
        """As results give it."""
        return {"problem": self.problem, "name": self.name, **dialects.fields(self.dialect)}

    def __str__(self) -> str:
        return f"{self.problem}/{self.folder}/{self.name}"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @staticmethod
    def containing(folder: Path) -> "Workspace":
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder")
        for root in (folder.resolve(), *folder.resolve().parents):
            if (root / "solutions").is_dir():
                return Workspace(root)
        raise InputError(f"{folder.resolve()} is not in a workspace; `golf init` makes one")

    @functools.cached_property
    def solutions(self) -> Path:
        return self.root / "solutions"

    @property
    def leaderboard(self) -> Path:
        return self.root / "leaderboard.md"

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(self.root / ".golf")

    @property
    def inputs_cache(self) -> Cache:
        return self.cache

    @property
    def languages_folder(self) -> Path:
        return self.root

    @property
    def languages(self) -> Languages:
        return known(self.languages_folder)

    def problem_file(self, problem: str) -> Path:
        return self.solutions / problem / "problem.py"

    def path(self, entry: Entry) -> Path:
        suffix = self.languages.of(entry.dialect).suffix
        return self.solutions.joinpath(entry.problem, entry.folder, entry.name + suffix)

    def read(self, entry: Entry) -> bytes | None:
        path = self.path(entry)
        if path.is_symlink():  # its target would end up in the leaderboard
            raise InputError(f"{path}: an entry must be a file, not a link")
        return read_limited(path, MAX_SOURCE) if path.exists() else None

    def problems(self) -> list[str]:
        """A folder with entries counts even without `problem.py`, so that they are not skipped."""
        return sorted(
            folder.name
            for folder in self.solutions.iterdir()
            if (folder / "problem.py").is_file() or any(_meant(folder, self.languages))
        )

    def has_problem(self, name: str) -> bool:
        is_name = Path(name).name == name and name not in ("", "..")
        return is_name and self.problem_file(name).is_file()

    def require_problem(self, name: str) -> str:
        if self.has_problem(name):
            return name
        import difflib

        near = difflib.get_close_matches(name, self.problems(), 3, 0.4)
        hint = f"did you mean {' or '.join(near)}?" if near else "`golf new` starts one"
        raise InputError(f"there is no problem named {name!r} in {self.solutions}; {hint}")

    def entries(self, problem: str) -> list[Entry]:
        found, languages = [], self.languages
        for path in _meant(self.solutions / problem, languages):
            if not (dialect := languages.in_folder(path.parent.name)):
                rule = "name it python2, python3, or with a version such as python3.12"
                raise InputError(f"{path.parent}: not a known interpreter; {rule}")
            if path.suffix != (suffix := languages.of(dialect).suffix):
                raise InputError(f"{path}: the name of an entry must end in {suffix}")
            found.append(Entry(problem, path.stem, dialect))
        return sorted(found)

    def clash(self, entry: Entry) -> Entry | None:
        """The entry, if any, that a new file of this name would replace on some systems."""
        own = self.path(entry)
        names = [path.stem for path in own.parent.glob(f"*{own.suffix}")]
        twins = (name for name in names if folded(name) == folded(entry.name))
        twin = None if entry.name in names else next(twins, None)
        return Entry(entry.problem, twin, entry.dialect) if twin else None

    def entry_at(self, path: Path) -> Entry | None:
        path = path.parent.resolve() / path.name
        if path.parent.parent.parent != self.solutions:
            return None
        dialect = self.languages.in_folder(path.parent.name)
        if dialect and path.suffix == self.languages.of(dialect).suffix:
            return Entry(path.parent.parent.name, path.stem, dialect)
        return None

    def own_files(self, problem: str) -> list[Path]:
        """The files that make up a problem: all in its folder but entries and records."""
        found = []
        folder, languages = self.solutions / problem, self.languages
        for path in folder.iterdir():
            dialect = languages.in_folder(path.name)
            if path.name == "records" or dialects.version_of(dialect) or litter(path.name):
                continue
            files = [each for each in (path, *path.rglob("*")) if each.is_file()]
            # A folder called `c` may also hold a problem's data.
            found += [each for each in files if not (dialect and self.entry_at(each))]
        return sorted(
            path for path in found if not any(map(litter, path.relative_to(folder).parts))
        )


@dataclass(frozen=True)
class NoWorkspace(Workspace):
    """Stands in for a workspace during one call on one problem, and writes nothing.

    `root` is the problem's folder, or a path that does not exist if the problem is `given`.
    """

    given: Problem | None = None
    inputs_cache = MemoryCache(16)  # shared by all calls, since inputs take a second to build

    @functools.cached_property
    def solutions(self) -> Path:
        return self.root.parent

    @functools.cached_property
    def cache(self) -> Cache:
        return MemoryCache(10_000)

    @property
    def languages_folder(self) -> Path:
        """A problem that lies in a workspace has that workspace's languages."""
        return self.solutions.parent if self.solutions.name == "solutions" else self.root

    def own_files(self, problem: str) -> list[Path]:
        return [self.problem_file(problem)]


def litter(name: str) -> bool:
    """Is this the name of a backup, swap or other temporary file?"""
    return bool(_LITTER.fullmatch(name))


def _meant(folder: Path, languages: Languages) -> Iterator[Path]:
    for inner in folder.iterdir() if folder.is_dir() else ():
        if _MEANT_FOLDER.fullmatch(inner.name) and inner.is_dir():
            yield from (path for path in inner.iterdir() if _MEANT_FILE.fullmatch(path.name))
        elif (language := languages.by_name.get(inner.name)) and inner.is_dir():
            files = (path for path in inner.iterdir() if not path.name.startswith("."))
            yield from (path for path in files if path.suffix == language.suffix)
