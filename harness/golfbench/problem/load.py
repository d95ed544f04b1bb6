"""Run a `problem.py`, and note which other files it depends on."""

import ast
import contextlib
import functools
import importlib.util
import os
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from golfbench.decoding import decode, wide_or_marked
from golfbench.errors import InputError, JudgeError
from golfbench.files import read_limited
from golfbench.problem.case import Case
from golfbench.problem.casefiles import read_cases
from golfbench.problem.casefiles.casefile import MAX_BYTES
from golfbench.problem.model import Problem
from golfbench.problem.spec import Spec, blame, fault
from golfbench.problem.validate import mistakes
from golfbench.text import source_encoding

_opened: list[set[str]] = []


def load(path: Path) -> tuple[Spec, set[Path]]:
    """The problem, and the user's files that were read in making it."""
    with _watching() as opened:
        source = _source(path)
        with blame(path), importing_from(path.parent):
            module = types.ModuleType("golfbench_problem")
            module.__file__ = str(path)
            sys.modules[module.__name__] = module  # dataclasses look for it
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
        problem = getattr(module, "problem", None)
        if not isinstance(problem, Problem):
            raise fault(path, "it must assign a golfbench.Problem to the name `problem`")
        for mistake in mistakes(problem):
            raise fault(path, mistake)
        problem, table = _table(problem, path, source)
        spec = Spec(problem, path, table)
    return spec, {file for name in opened if (file := _users_file(name))}


def _source(path: Path) -> str:
    """The text in the encoding that a coding line names, unless an editor has since changed it."""
    with _problems_fault():
        data = read_limited(path, MAX_BYTES)
        encoding = source_encoding(data)
        if encoding != "utf-8" and not wide_or_marked(data):
            with contextlib.suppress(ValueError):
                return data.decode(encoding)
        return decode(data, path)


def _table(problem: Problem, path: Path, source: str) -> tuple[Problem, list[Case]]:
    """The cases in the problem's file, and the problem with what their format implies."""
    if problem.cases is None:
        return problem, []
    given = _written_keywords(source)
    with _problems_fault():
        found = read_cases(path.parent / problem.cases, problem, given)
    return found.complete(problem, given), found.cases


def _written_keywords(source: str) -> set[str]:
    """Those beside `cases=`. Only the source tells `compare="exact"` from the default."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    written = ({keyword.arg or "" for keyword in call.keywords} for call in calls)
    return {name for names in written if "cases" in names for name in names}


@contextlib.contextmanager
def _problems_fault() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JudgeError(f"{error} (the problem's fault, not an entry's)") from None


@contextlib.contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Let the problem import its neighbours, and keep them from the next problem."""
    before, bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = bytecode
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None)
            if name != "golfbench_problem" and isinstance(file, str) and _users_file(file):
                del sys.modules[name]


def _note(event: str, args: tuple[Any, ...]) -> None:
    if _opened and event == "open" and isinstance(args[0], str | os.PathLike):
        _opened[-1].add(os.fsdecode(args[0]))


@functools.cache
def _install_hook() -> None:
    sys.addaudithook(_note)


@contextlib.contextmanager
def _watching() -> Iterator[set[str]]:
    _install_hook()
    _opened.append(set())
    try:
        yield _opened[-1]
    finally:
        _opened.pop()


def _users_file(name: str) -> Path | None:
    installed = (str(Path(os.__file__).parent), str(Path(__file__).parents[1]), "/proc", "/sys")
    if name.startswith(tuple(f"{each}/" for each in installed)) or "-packages/" in name:
        return None
    if name.endswith(".pyc"):
        with contextlib.suppress(ValueError):
            name = importlib.util.source_from_cache(name)
    path = Path(name).absolute()
    return path if path.is_file() and not {".golf", ".hypothesis"} & set(path.parts) else None
