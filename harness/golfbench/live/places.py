"""The task that tells what a file in an editor is. The file need not be saved."""

import contextlib
import re
from pathlib import Path

from golfbench.base.errors import InputError
from golfbench.live.messages import Place
from golfbench.live.session import Session
from golfbench.store.workspace import Workspace, runs_by_name
from golfbench.workflow import targets

_NO_GOLF = ("problem.py", "picture.py")


def place(live: Session, path: str) -> Place:
    """`path` is relative to the workspace. None of a problem's code is run."""
    home, file = live.home, live.home.root / path
    languages = home.languages
    if not (language := languages.with_suffix(file.suffix)):
        return _nowhere()
    dialect = languages.in_folder(file.parent.name)
    match Path(path).parts:
        case "solutions", problem, _, _ if dialect and languages.of(dialect) == language:
            return Place(problem=problem, name=file.stem, dialect=dialect, hint="")
        case _ if file.name in _NO_GOLF or file.stem == "reference" or runs_by_name(file.stem):
            return _nowhere()
        case _ if not home.problems():
            return _nowhere()
        case "solutions", problem, *_ if not home.has_problem(problem) or _is_used(home, file):
            return _nowhere()
    try:
        problem = targets.problem_for(home, file)
    except InputError:
        example = home.problems()[0] + language.suffix
        return _nowhere(
            f"To have this judged, name it or its folder after its problem, as in {example}"
        )
    dialect = ""
    with contextlib.suppress(InputError):  # as when entries of its name are in two Pythons
        dialect = targets.dialect_by_place(home, file, problem, file.stem)
    return Place(problem=problem, name=targets.name_for(file, problem), dialect=dialect, hint="")


def _nowhere(hint: str = "") -> Place:
    return Place(problem="", name="", dialect="", hint=hint)


def _is_used(home: Workspace, file: Path) -> bool:
    """Does the code of the problem in whose folder it lies import this file, or name it?"""
    problem, *inside = file.relative_to(home.solutions).parts
    module, name = re.escape(Path(inside[0]).stem), re.escape(file.name)
    imported = rf"|^\s*(from|import)\b.*\b{module}\b" if file.suffix.lower() == ".py" else ""
    mention = re.compile(rf"(?m)\b{name}['\"]{imported}")
    code = (each for each in home.own_files(problem) if each.suffix == ".py" and each != file)
    return any(mention.search(each.read_text(errors="replace")) for each in code)
