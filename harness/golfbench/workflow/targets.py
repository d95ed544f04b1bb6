"""Work out what the user named: a file or a source, its problem and interpreter, a version.

A parameter `asked` is what the options say of the language: see `asking.py`.
"""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path

from golfbench.base import dialects
from golfbench.base.errors import InputError
from golfbench.base.events import warn
from golfbench.base.files import read_limited, read_standard_input
from golfbench.base.text import source_encoding
from golfbench.problem.model import Problem
from golfbench.run import suffixes
from golfbench.run.languages import Languages, known
from golfbench.store.history import Version
from golfbench.store.workspace import MAX_SOURCE, Entry, NoWorkspace, Workspace
from golfbench.workflow import asking, problems
from golfbench.workflow.asking import ANY_PYTHON
from golfbench.workflow.judging import Candidate
from golfbench.workflow.names import ProblemNames, original
from golfbench.workflow.status import Histories
from golfbench.workflow.versions import python_by_syntax

_STANDARD_INPUT = Path("<stdin>")  # as a draft in the current folder


def without_workspace(
    source: bytes | str,
    problem: Problem | os.PathLike[str] | str,
    asked: str | None,
    exact: bool = False,
) -> tuple[Workspace, Candidate]:
    if isinstance(problem, Problem):
        workspace = NoWorkspace(Path(os.devnull, "problem"), problem)
    else:
        folder = Path(problem).resolve()
        workspace = NoWorkspace(folder.parent if folder.name == "problem.py" else folder)
        if not workspace.has_problem(workspace.root.name):
            raise InputError(f"{problem}: not a folder with a problem.py in it")
    source = encoded(source)
    name = workspace.root.name
    dialect = _given(workspace.languages, asked) or guess_python(workspace, name, source)
    return workspace, Candidate(Entry(name, "source", dialect), source, exact, draft=True)


def without_problem(source: bytes | str, asked: str | None) -> Candidate:
    data = encoded(source)
    dialect = _given(known(), asked) or python_by_syntax(data)
    return Candidate(Entry("", "source", dialect), data, draft=True)


def _given(languages: Languages, asked: str | None) -> str:
    """The dialect that the options give. If that is empty, it is some Python."""
    word = asking.resolved(languages, asked)
    return word if word and word != ANY_PYTHON else ""


def languages_near(folder: Path) -> Languages:
    """Those of the workspace that the folder is in, if there is one."""
    try:
        workspace = Workspace.containing(folder)
    except InputError:
        return known()
    return workspace.languages


def encoded(source: bytes | str) -> bytes:
    if isinstance(source, str):
        try:
            source = source.encode(
                source_encoding(source.encode(errors="replace")), "surrogateescape"
            )
        except UnicodeEncodeError as error:
            raise InputError(f"the source cannot be saved in its encoding: {error}") from None
    if len(source) > MAX_SOURCE:
        raise InputError(f"the source is larger than the limit of {MAX_SOURCE >> 20} MiB")
    return source


def draft_for(
    folder: Path, path: Path, problem: str | None, asked: str | None
) -> tuple[Workspace | None, Candidate]:
    """Like `candidate_for`, but the workspace is None if no problem is named or implied."""
    workspace = None
    try:
        workspace = Workspace.containing(folder)
        path = locate(workspace, path)
        problem = problem or problem_for(workspace, path)
    except InputError:
        if problem or not folder.is_dir():
            raise
    if workspace and problem:
        return workspace, candidate_for(Histories(workspace), path, problem, asked)
    data = read_limited(path, MAX_SOURCE)
    dialect = _by_file(languages_near(folder), path, asked) or python_by_syntax(data)
    return None, Candidate(Entry("", "source", dialect), data, draft=True, filename=str(path))


def paths(files: Iterable[os.PathLike[str] | str]) -> list[Path]:
    """A lone path is taken as a list of one."""
    return [Path(files)] if isinstance(files, str | os.PathLike) else list(map(Path, files))


def expand(
    workspace: Workspace, files: Iterable[os.PathLike[str] | str], asked: str | None = None
) -> list[Path]:
    """The files, with each folder replaced by its sources: all, or those of the asked language."""
    found = []
    for path in (locate(workspace, each) for each in paths(files)):
        found += _sources_in(workspace.languages, path, asked) if path.is_dir() else [path]
    return found


def _sources_in(languages: Languages, folder: Path, asked: str | None) -> list[Path]:
    word, files = asking.resolved(languages, asked), sorted(folder.glob("[!.]*"))
    wanted = [languages.of(word)] if word else list(languages.by_name.values())
    found = [each for each in files if languages.with_suffix(each.suffix) in wanted]
    for path in () if word else files:
        try:
            suffixes.language_of(languages, path)
        except InputError as error:
            if not found:
                raise
            warn(f"passed over {error}")
    if not found:
        first, *others = (f"*{each.suffix}" for each in wanted)
        more = f", nor {', '.join(others)}" if others else ""
        raise InputError(f"{folder}: the folder has no {first} files{more}")
    return found


def in_folders(
    workspace: Workspace, files: Iterable[os.PathLike[str] | str], asked: str | None = None
) -> dict[Path, bool]:
    """As `expand`, with whether each file was given through its folder."""
    return {
        path: locate(workspace, given).is_dir()
        for given in paths(files)
        for path in expand(workspace, [given], asked)
    }


def candidate_for(
    histories: Histories,
    path: Path,
    problem: str | None,
    asked: str | None,
    exact: bool = False,
    name: str | None = None,
) -> Candidate:
    """An entry, if the file is one and the options agree with its place; else a draft."""
    workspace = histories.workspace
    path = locate(workspace, path)
    if path.resolve() == workspace.problem_file(home := path.resolve().parent.name):
        raise InputError(
            f"{path}: that is the problem, not an entry; `-p {home}` checks its entries"
        )
    data = read_limited(path, MAX_SOURCE)
    placed, dialect = workspace.entry_at(path), _by_file(workspace.languages, path, asked)
    problem = problem or (placed.problem if placed else problem_for(workspace, path))
    workspace.require_problem(problem)
    name = name or path.stem
    dialect = dialect or _python_for(workspace, path, problem, name, data)
    entry = Entry(problem, name, dialect)
    if entry == placed:
        return dataclasses.replace(histories.candidate(entry, data, exact), filename=str(path))
    return Candidate(entry, data, exact, draft=True, filename=str(path))


def candidates_for(
    histories: Histories,
    files: Iterable[os.PathLike[str] | str],
    problem: str | None,
    asked: str | None,
    exact: bool,
) -> list[Candidate]:
    """One for each file, for each source in a folder, and for "-", which is standard input."""
    # Not through `Path`, which would turn "./-" into "-".
    given = [files] if isinstance(files, str | os.PathLike) else files
    names = [os.fspath(each) for each in given]
    if names.count("-") > 1:
        raise InputError("-: it is given twice, but standard input holds only one source")
    found = []
    for name in names:
        if name == "-":
            found.append(_from_standard_input(histories.workspace, problem, asked, exact))
        else:
            inside = expand(histories.workspace, [name], asked)
            found += [candidate_for(histories, each, problem, asked, exact) for each in inside]
    return found


def _from_standard_input(
    workspace: Workspace, problem: str | None, asked: str | None, exact: bool
) -> Candidate:
    """Bad options are refused before the read, which may wait for a terminal."""
    path, name = _STANDARD_INPUT, _STANDARD_INPUT.name
    problem = workspace.require_problem(problem or problem_for(workspace, path))
    dialect = _given(workspace.languages, asked)
    if not (data := read_standard_input(MAX_SOURCE)):
        raise InputError("standard input is empty; pipe a source in, as in `golf check - < FILE`")
    dialect = dialect or _python_for(workspace, path, problem, name, data)
    return Candidate(Entry(problem, name, dialect), data, exact, draft=True, filename=name)


def locate(workspace: Workspace, path: Path) -> Path:
    """A relative path is tried in the current folder, then in the workspace."""
    return path if path.exists() or not (workspace.root / path).exists() else workspace.root / path


def problem_for(workspace: Workspace, path: Path) -> str:
    within = path.resolve().is_relative_to(workspace.solutions)
    home = path.resolve().relative_to(workspace.solutions).parts[:1] if within else ()
    for hint in (*home, path.stem, *reversed(path.absolute().parent.parts[-2:])):
        if workspace.has_problem(hint):
            return hint
    names = workspace.problems()
    if len(names) == 1:
        return names[0]
    if found := ProblemNames(names).find(path.stem):
        return found
    known = ", ".join(names[:5]) + ", ..." * (len(names) > 5) or "none yet; `golf new` starts one"
    raise InputError(f"{path}: say which problem it answers, with -p ({known})")


def name_for(path: Path, problem: str) -> str:
    """The entry name for a file: its stem, or the problem's name for one like `Task1 (2).py`."""
    is_namesake = ProblemNames([problem]).find(path.stem) and not path.stem.isdigit()
    return problem if is_namesake else original(path.stem)


def _python_for(workspace: Workspace, path: Path, problem: str, name: str, data: bytes) -> str:
    """The version, from an entry of its name, the problem, or else its syntax."""
    return _by_namesake(workspace, path, problem, name) or guess_python(workspace, problem, data)


def dialect_by_place(workspace: Workspace, path: Path, problem: str, name: str) -> str:
    """From its suffix, its folder or an entry of its name, or else empty."""
    return _by_file(workspace.languages, path, None) or _by_namesake(workspace, path, problem, name)


def _by_namesake(workspace: Workspace, path: Path, problem: str, name: str) -> str:
    namesakes = [e.python for e in workspace.entries(problem) if e.name == name and e.python]
    if len(namesakes) > 1:
        options = " and ".join(namesakes)
        raise InputError(f"{path}: {name} exists for Python {options}; say which with --python")
    return namesakes[0] if namesakes else ""


def _by_file(languages: Languages, path: Path, asked: str | None) -> str:
    """From the options, the suffix or the folder. If it is empty, it is some Python."""
    if not (language := asking.language_for(languages, path, asked)).native:
        return language.name
    by_folder = dialects.version_of(languages.in_folder(path.absolute().parent.name))
    return _given(languages, asked) or by_folder


def guess_python(workspace: Workspace, problem: str, data: bytes) -> str:
    if pinned := problems.info(workspace, problem).python:
        return pinned[0]
    return python_by_syntax(data)


def entries_named(histories: Histories, text: str, asked: str | None = None) -> list[Entry]:
    """The entries, past or present, that PROBLEM, NAME, PROBLEM/NAME or a path stands for."""
    workspace = histories.workspace
    placed = workspace.entry_at(locate(workspace, Path(text))) if text else None
    wanted = str(placed) if placed else text.removeprefix("solutions/").rstrip("/")
    first = wanted.partition("/")[0]
    names = [first] if workspace.has_problem(first) else workspace.problems()
    word = asking.resolved(languages := workspace.languages, asked)
    every = [entry for problem in names for entry in histories.entries(problem)]
    named = [each for each in every if wanted in ("", each.problem, *_names(each))] or [
        each for each in every if wanted in _names(each, languages.of(each.dialect).suffix)
    ]
    found = [entry for entry in named if asking.admits(word, entry.dialect)]
    if not found and wanted and not workspace.has_problem(wanted):
        if named and word:
            own, other = languages.title(named[0].dialect), languages.title(word)
            raise InputError(f"{text!r} is an entry in {own}, not in {other}")
        raise InputError(f"there is no problem or entry {text!r}; `golf log` lists them")
    return found


def _names(entry: Entry, suffix: str = "") -> list[str]:
    return [each + suffix for each in (entry.name, f"{entry.problem}/{entry.name}", str(entry))]


def entry_named(histories: Histories, text: str, asked: str | None = None) -> Entry:
    found = entries_named(histories, text, asked)
    if len(found) != 1:
        options = " or ".join(map(str, found[:4])) or "none yet"
        raise InputError(f"{text!r} does not name one entry ({options})")
    return found[0]


def version_named(
    histories: Histories, text: str, number: int | None, length: int | None, asked: str | None
) -> Version:
    entry = entry_named(histories, text, asked)
    versions = dict(enumerate(histories.of(entry), 1))
    for each, version in reversed(versions.items()):
        if number in (None, each) and length in (None, len(version.source)):
            return version
    known = ", ".join(f"{n} ({len(each.source)} bytes)" for n, each in versions.items())
    raise InputError(f"{entry} has no such version; it has {known or 'none'}")
