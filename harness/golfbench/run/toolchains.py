"""Find the interpreter or compiler that a language's record names."""

import functools
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from golfbench.base.errors import JudgeError
from golfbench.run.interpreters import Interpreter
from golfbench.run.languages import Language


def find(language: Language) -> Interpreter:
    if found := installed(language):
        return found
    raise JudgeError(f"no {language.executable} was found for {language.title}")


def installed(language: Language) -> Interpreter | None:
    """Like `find`, but never fetches."""
    return next(filter(None, (probe(each, language) for each in _candidates(language))), None)


def _candidates(language: Language) -> Iterator[str]:
    for folder in filter(None, os.get_exec_path()):
        if found := shutil.which(language.executable, path=folder):
            yield found


@functools.cache
def probe(executable: str, language: Language) -> Interpreter | None:
    try:
        run = subprocess.run(
            [executable, *language.version],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=30,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    number = re.search(rb"[0-9]+(\.[0-9]+)+", run.stdout)
    real = Path(executable).resolve()
    version = number[0].decode() if number else "0.0"
    return Interpreter(real, version, real.parent.parent / "lib", language=language)
