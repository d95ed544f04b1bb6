"""What keeps an assistant's code confined, and the server inside its workspace."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from golfbench.base.dialects import DEFAULT_LANGUAGE, is_other_language
from golfbench.base.errors import InputError, JudgeError
from golfbench.live.folders import Workspace, problem_names
from golfbench.run import confine, languages

# No `import` statement can name a module with a hyphen. So an assistant's entry never stands in
# for a module, and is never an entry of the user's that a problem.py imports or reads.
PREFIX = "ai-"
# What the test runners of other languages load for its name alone, as `node --test` does.
_TEST = re.compile(r"(?i)[._-](test|spec)(\.|$)")


def own_name(name: str, dialect: str) -> str:
    name = PREFIX + name.removeprefix(PREFIX)
    if is_other_language(dialect) and _TEST.search(name):
        raise InputError(f"name: a test runner would run {name!r} unconfined; choose another")
    return name


def dialect(workspace: Workspace, language: str | None, python: str | None) -> str:
    """What an assistant's two arguments mean. Empty for a Python whose version is to be guessed.

    `language` is never a version, since any version would be downloaded.
    """
    _refuse_outside(workspace, _shared(workspace))
    known = workspace.languages
    if not (found := known.spelt(language or DEFAULT_LANGUAGE)):
        raise InputError(f"language: {language!r} is not one of {', '.join(known.by_name)}")
    if python and not found.native:
        raise InputError(f"python: it is a version of Python, so leave it out for {found.title}")
    return (python or "") if found.native else found.name


def require_confinement() -> None:
    """A golfer's own code may run with a warning, but nobody has read an assistant's."""
    if (lack := confine.missing()) and "GOLF_STRICT" not in os.environ:
        raise JudgeError(f"{lack}, so an assistant's code is not confined; GOLF_STRICT=0 allows it")
    confine.require()


def problems(workspace: Workspace) -> list[str]:
    _refuse_outside(workspace, _shared(workspace))
    return problem_names(workspace)


def require_inside(workspace: Workspace, problem: str | None = None) -> None:
    """Refuse a problem that has a link out of the workspace. By default, look at all of them."""
    _refuse_outside(workspace, _shared(workspace))
    name = "" if problem is None else workspace.require_problem(problem)
    _refuse_outside(workspace, _links(workspace.solutions / name))


def _refuse_outside(workspace: Workspace, paths: Iterator[Path]) -> None:
    for path in paths:
        if not Path(os.path.realpath(path)).is_relative_to(workspace.root):
            raise InputError(f"{path} is a link out of the workspace, which is not followed")


def _shared(workspace: Workspace) -> Iterator[Path]:
    """What is read or written for any problem."""
    yield from (workspace.solutions, workspace.leaderboard, workspace.cache.folder)
    yield workspace.root / languages.FILE
    yield from workspace.cache.folder.glob("*")


def _links(folder: Path) -> Iterator[Path]:
    """The folder, and the links under it. Each is followed only after it has been yielded."""
    yield folder
    waiting, seen = [folder], set[str]()
    while waiting:
        place = waiting.pop()
        if (real := os.path.realpath(place)) in seen:
            continue
        seen.add(real)
        for each in list(os.scandir(place)):
            if each.is_symlink():
                yield Path(each)
            if each.is_dir():
                waiting.append(Path(each))
