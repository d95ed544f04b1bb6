"""Find the interpreter or compiler that a language's record names, and fetch it if need be."""

import functools
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from golfbench.base import settings
from golfbench.base.errors import JudgeError
from golfbench.run import confine, fetch
from golfbench.run.interpreters import Interpreter
from golfbench.run.languages import Language
from golfbench.run.process import Script
from golfbench.run.program import run_program

_PROBE_LIMITS = confine.Limits(seconds=15)
_NOT_LOADED = 127  # the exit status of a program that lacks a shared library


def find(language: Language) -> Interpreter:
    """The language's interpreter or compiler, fetched if it has to be."""
    if found := installed(language):
        return found
    if not language.package:
        why = "its record names no `package` to fetch"
    elif not settings.may_fetch():
        why = "fetching is turned off by GOLF_NO_FETCH"
    else:
        try:
            prefix = fetch.toolchain(language.package)
            probed = _probe(prefix / "bin" / language.executable, language)
            if isinstance(probed, Interpreter):
                return probed
            why = f"the copy in {prefix} does not start ({probed}); delete it to fetch anew"
        except JudgeError as error:
            why = str(error)
    missing = f"no {language.executable} was found for {language.title}"
    if unfit := next(_on_path(language), None):
        missing = f"{unfit} cannot run {language.title} ({_probe(unfit, language)})"
    advice = f"Install it on PATH, or set {language.setting} to its executable"
    raise JudgeError(f"{missing}, and {why}. {advice}.")


def installed(language: Language) -> Interpreter | None:
    """Like `find`, but never fetches."""
    if named := os.environ.get(language.setting):
        probed = _probe(Path(shutil.which(named) or named).absolute(), language)
        if isinstance(probed, str):
            raise JudgeError(
                f"{language.setting} is {named}, which cannot run {language.title} ({probed})"
            )
        return probed
    probes = (_probe(each, language) for each in _candidates(language))
    return next((each for each in probes if isinstance(each, Interpreter)), None)


def _on_path(language: Language) -> Iterator[Path]:
    for folder in filter(None, os.get_exec_path()):
        if found := shutil.which(language.executable, path=folder):
            yield Path(found).absolute()


def _candidates(language: Language) -> Iterator[Path]:
    yield from _on_path(language)
    if language.package and (prefix := fetch.fetched_toolchain(language.package)):
        yield prefix / "bin" / language.executable


def _probe(executable: Path, language: Language) -> Interpreter | str:
    """The interpreter, or why it is of no use."""
    if not os.path.isfile(executable):  # noqa: PTH113
        return "there is no such file"
    return _probe_once(executable, executable.stat().st_mtime_ns, language)


@functools.cache
def _probe_once(executable: Path, _changed: int, language: Language) -> Interpreter | str:
    """It is asked for its version in confinement, where a version manager's shim fails.

    The path is not resolved, since a program such as busybox goes by the name that it is run under.
    """
    confine.require()
    found = Interpreter(executable, "0.0", executable.resolve().parent.parent / "lib")
    asking = Language(
        language.name,
        language.suffix,
        language.executable,
        command=("{executable}", *(language.version or ["--version"])),
        readable=language.readable,
        variables=language.variables,
        reserves=language.reserves,
    )
    try:
        outcome = run_program(Script(b"", replace(found, language=asking), _PROBE_LIMITS))
    except JudgeError as error:
        if os.access(executable, os.R_OK):
            with executable.open("rb") as file:
                if file.read(2) == b"#!":
                    return "it is a script, and an entry may start no second program"
        return str(error)
    # A record that gives no `version` may be for a program that refuses `--version`.
    refused = not language.version and 0 < (outcome.code or 0) < _NOT_LOADED
    if outcome.status != "ok" and not refused:
        return f"asked for its version: {outcome.message}"
    number = re.search(rb"[0-9]+(\.[0-9]+)+", outcome.printed + b" " + outcome.errors)
    return replace(found, version=number[0].decode() if number else "0.0", language=language)
