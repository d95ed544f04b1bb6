"""Find a real CPython of the version that an entry asks for."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from golfbench.base import settings
from golfbench.base.errors import InputError, JudgeError
from golfbench.run import fetch, languages

# A virtual environment's packages are not the golfer's, so report the interpreter behind it.
_PROBE = """\
import os, sys
print(getattr(sys, "subversion", None) and sys.subversion[0] or sys.implementation.name)
print("%d.%d.%d" % sys.version_info[:3])
print(getattr(sys, "_base_executable", sys.executable))
print(os.path.dirname(os.__file__))
"""


@dataclass(frozen=True)
class Interpreter:
    executable: Path
    version: str
    library: Path  # the standard library's folder
    packages_stamp: str = ""  # changes with its installed packages, for a problem that names some
    language: languages.Language = field(default_factory=languages.default)

    @property
    def is_python2(self) -> bool:
        return self.language.native and self.major == 2

    def filled(self, templates: Iterable[str], **more: str) -> list[str]:
        """A record's words, with each name in braces replaced."""
        names = {
            "executable": str(self.executable),
            "prefix": str(self.library.parent),
            "file": self.language.file,
            "program": f"./{languages.PROGRAM}",
            "drivers": str(languages.DRIVERS),
            **more,
        }
        return [languages.filled(each, **names) for each in templates]

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def series(self) -> str:
        """Such as "3.12"."""
        return ".".join(self.version.split(".")[:2])

    def satisfies(self, wanted: str) -> bool:
        return f"{self.version}.".startswith("2.7." if wanted == "2" else f"{wanted}.")


def check_version(version: str) -> str:
    if not settings.PYTHON_VERSION.fullmatch(version):
        raise InputError(f"{version!r} is not a Python version: use 2, 3, or one such as 3.12")
    return version


def find(version: str) -> Interpreter:
    """The interpreter for a version such as "2" or "3.12", fetched if it has to be."""
    if found := installed(version):
        return found
    why = "fetching is turned off by GOLF_NO_FETCH"
    if settings.may_fetch():
        try:
            if found := probe(str(fetch.fetch(version))):
                return found
            why = f"the copy in {fetch.prefix(version)} does not start; delete it to fetch anew"
            if fetch.needs_intel_build(version):
                why = (
                    f"the Intel build in {fetch.prefix(version)} does not start; on Apple silicon "
                    "it needs Rosetta 2, which `softwareupdate --install-rosetta` installs"
                )
        except JudgeError as error:
            why = str(error)
    raise JudgeError(
        f"no Python {version} was found, and {why}. Install CPython {version} on PATH or with "
        f"pyenv, or set {settings.interpreter_setting(version)} to its executable."
    )


def installed(version: str) -> Interpreter | None:
    """Like `find`, but never fetches."""
    setting = settings.interpreter_setting(check_version(version))
    if version == "2.7" and not os.environ.get(setting):
        setting = settings.interpreter_setting("2")
    if named := os.environ.get(setting):
        found = probe(named)
        if not found or not found.satisfies(version):
            raise JudgeError(f"{setting} is {named}, which is not a working CPython {version}")
        return found
    ours = Interpreter(
        Path(getattr(sys, "_base_executable", sys.executable)).resolve(),
        "{}.{}.{}".format(*sys.version_info[:3]),
        Path(os.__file__).resolve().parent,
    )
    if sys.implementation.name == "cpython" and ours.satisfies(version):
        return ours
    for candidate in _candidates(version):
        if (found := probe(candidate)) and found.satisfies(version):
            return found
    return None


def _candidates(version: str) -> Iterator[str]:
    names = ["python2.7", "python2"] if version[0] == "2" else [f"python{version}"]
    on_path = [
        found
        for name in names
        for folder in os.get_exec_path()
        if folder and (found := shutil.which(name, path=folder))
    ]
    # Shims are slow to start and often dead, so they go after what they point to.
    shims = [found for found in on_path if Path(found).parent.name == "shims"]
    yield from (found for found in on_path if found not in shims)
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path("~/.pyenv").expanduser())
    builds = pyenv.glob(f"versions/{version}.*/bin/python")
    yield from sorted(map(str, builds), key=_numbers, reverse=True)
    if (fetched := fetch.fetched(version)) is not None:
        yield str(fetched)
    yield from shims


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", text)]


@functools.cache
def probe(executable: str) -> Interpreter | None:
    try:
        run = subprocess.run(
            [executable, "-E", "-s", "-B", "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            check=True,
        )
        implementation, version, real, library = os.fsdecode(run.stdout).splitlines()
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    if implementation.lower() != "cpython":
        return None
    return Interpreter(Path(real).resolve(), version, Path(library).resolve())
