"""Write the folder of a new problem."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from golfbench.base.errors import InputError, JudgeError
from golfbench.base.files import TEMPORARY, locked
from golfbench.problem.casefiles import CaseFile
from golfbench.problem.casefiles.hole import HoleCases
from golfbench.store.problemfile import literal
from golfbench.store.workspace import Workspace, check_name, folded

Files = dict[str, bytes]

_FROM_CASES = """\
from golfbench import Problem

problem = Problem(
    title={title},
    statement={statement},
{keywords})
"""
_FROM_HOLE = """\
from pathlib import Path

from golfbench import Problem
{imports}
problem = Problem(
    title={title},
    statement=Path(__file__).with_name("statement.md").read_text("utf-8"),
{keywords})
"""
_MORE_CASES = """\
    # The site generates this hole's cases. To add some, save its replies to `POST /solution` as
    # .json files in cases/. Or give an oracle, from a run's arguments to its whole output:
    #   oracle=lambda *arguments: {separator}.join(map(solve, arguments)),
    #   inputs=st.lists(STRATEGY, min_size=1).map(tuple),
"""
_TO_FILL_IN = """\
from hypothesis import strategies as st

from golfbench import Problem


def oracle(n):
    \"""A simple, correct solution.\"""
    raise NotImplementedError("write the oracle")


problem = Problem(
    title={title},
    statement={statement},
    oracle=oracle,
    # Tuples of arguments.
    inputs=st.tuples(st.integers(0, 99)),
    # Pairs of arguments and answer, such as ((3,), 9). The oracle must agree.
    examples=[],
{keywords})
"""


def to_fill_in(name: str, keywords: Mapping[str, Any]) -> Files:
    """A problem that loads, but gives no verdict until its oracle is written."""
    words, keywords = _words(name, keywords)
    lines = _lines({key: value for key, value in keywords.items() if key != "sequence"})
    if "sequence" in keywords:  # that keyword calls the oracle when the problem loads
        lines += "    domain=[(n,) for n in range(100)],  # the indices of the known terms\n"
        lines += f"    # sequence={literal(keywords['sequence'])},  # once the oracle is written\n"
    return {"problem.py": _TO_FILL_IN.format(**words, keywords=lines).encode()}


def from_cases(name: str, keywords: Mapping[str, Any], source: Path, found: CaseFile) -> Files:
    """A problem with a copy of its case file or, for pasted cases, with their values as JSON."""
    if found.as_json:
        copy = "cases.json"
        files = {copy: _as_json(found)}
    else:
        copy = _copy_name(source) if "." in found.files else "cases"
        files = {str(Path(copy, path)): data for path, data in found.files.items()}
    words, keywords = _words(name, keywords)
    lines = _lines({"cases": copy, **keywords})
    return files | {"problem.py": _FROM_CASES.format(**words, keywords=lines).encode()}


def from_hole(
    title: str,
    statement: str,
    cases: HoleCases | None,
    keywords: Mapping[str, Any],
    imports: str = "",
) -> Files:
    lines = _lines({"rules": "code.golf", **({"cases": "cases"} if cases else {}), **keywords})
    if cases and cases.unfollowed:
        lines += _MORE_CASES.format(separator=literal(cases.separator))
    source = _FROM_HOLE.format(
        title=literal(title), keywords=lines, imports=imports and f"{imports}\n"
    )
    files = {"statement.md": statement.encode(), "problem.py": source.encode()}
    return files | ({"cases/hole.json": cases.dumps()} if cases else {})


def without_advice(source: str) -> str:
    """A hole's problem.py, without our comment on how to give it cases."""
    for separator in ("\n", "\n\n"):
        source = source.replace(_MORE_CASES.format(separator=literal(separator)), "")
    return source


def create(workspace: Workspace, names: Sequence[str], contents: Iterable[Files]) -> None:
    """Make these problems. None appears unless all of `contents` could be made and written."""
    staging = workspace.solutions / f".new{TEMPORARY}"
    with locked(workspace.solutions):
        _refuse_taken(workspace, names)
        shutil.rmtree(staging, ignore_errors=True)  # what a killed command left
        try:
            for name, files in zip(names, contents, strict=True):
                for path, data in files.items():
                    if (taken := workspace.solutions / name / Path(path).parts[0]).exists():
                        raise InputError(f"{taken} is in the way; move it, or choose another name")
                    (staging / name / path).parent.mkdir(parents=True, exist_ok=True)
                    (staging / name / path).write_bytes(data)
            for name in names:
                _move_in(staging / name, workspace.solutions / name)
        except OSError as error:
            raise JudgeError(f"cannot write in {workspace.solutions}: {error.strerror}") from None
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def free_name(workspace: Workspace, name: str, problem: str) -> str:
    """A checked new name for a problem. No other file in solutions/ may have it, in any case."""
    name = check_name(name, "a problem")
    for path in workspace.solutions.iterdir():
        if folded(path.name) == folded(name) and path.name != problem:
            raise InputError(f"{path} already exists, and nothing is overwritten")
    return name


def rename(workspace: Workspace, problem: str, name: str) -> None:
    """Call it within `history.writing`."""
    folder = workspace.solutions / problem
    folder.rename(folder.with_name(free_name(workspace, name, problem)))


def _refuse_taken(workspace: Workspace, names: Sequence[str]) -> None:
    """Names that differ only in case would be one folder on macOS and Windows."""
    existing = {path.name.casefold(): path for path in workspace.solutions.iterdir()}
    for name in names:
        path = existing.get(name.casefold())
        if path and (path.name != name or not path.is_dir() or workspace.has_problem(name)):
            hint = f"; `golf edit {name}` changes it" * workspace.has_problem(name)
            raise InputError(f"{path} already exists, and nothing is overwritten{hint}")


def _move_in(staged: Path, folder: Path) -> None:
    if not folder.exists():
        staged.rename(folder)
        return
    # The folder already has entries. `problem.py` goes last, since it makes the folder a problem.
    for path in sorted(staged.iterdir(), key=lambda path: path.name == "problem.py"):
        path.rename(folder / path.name)


def _as_json(found: CaseFile) -> bytes:
    cases = ({"args": args, "answer": answer} for args, answer in found.cases)
    lines = ",\n".join(f"  {json.dumps(case, ensure_ascii=False)}" for case in cases)
    return f"[\n{lines}\n]\n".encode(errors="backslashreplace")  # a lone surrogate as \udXXX


def _copy_name(source: Path) -> str:
    """The file's own name, unless that is unsafe or could be taken for problem.py or python3/."""
    try:
        if source.suffix and source.suffix != ".py" and not source.name.startswith("python"):
            return check_name(source.name, "a file")
    except InputError:
        pass
    return f"cases{source.suffix.lower()}" if source.suffix[1:].isalpha() else "cases.txt"


def _words(name: str, keywords: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, Any]]:
    """The title and the statement as source, and the other keywords."""
    others, defaults = dict(keywords), {"title": name, "statement": ""}
    return {key: literal(others.pop(key, text)) for key, text in defaults.items()}, others


def _lines(keywords: Mapping[str, Any]) -> str:
    return "".join(f"    {name}={literal(value)},\n" for name, value in keywords.items())
