"""The compile stage, which is confined too. `compiling.py` is about golfbench's own code."""

import functools
import re
from dataclasses import replace

from golfbench.base.errors import JudgeError
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.languages import PROGRAM
from golfbench.run.process import Outcome, Process, Script

# The compiler's own, whatever the problem's are. `errors` also bounds each file that it writes.
LIMITS = Limits(seconds=10, errors=32 << 20, compiler=True)


def built(script: Script) -> bytes | Outcome:
    """The program that the source compiles to, or else the failure."""
    interpreter, language = script.interpreter, script.interpreter.language
    made = _built(_with_escaped_newlines(script.source, language.multiline), interpreter, LIMITS)
    if isinstance(made, bytes):
        return made
    # A compiler that lacks its headers or its linker is no fault of the entry's.
    sample = _built(language.sample.encode(), interpreter, LIMITS) if language.sample else None
    if isinstance(sample, Outcome):
        raise JudgeError(
            f"{interpreter.executable} cannot compile any {language.title} here "
            f"({sample.message}). Repair it, or set {language.setting} to another compiler."
        )
    return replace(made)


def _with_escaped_newlines(source: bytes, pattern: str) -> bytes:
    """For a site whose compiler lets a string span lines. Lines keep their numbers."""

    def escaped(token: re.Match[bytes]) -> bytes:
        if not token.lastindex:
            return token[0]
        parts = re.findall(rb"(?s)\\?.", token[0])
        return b"".join(b"\\n\\\n" if part == b"\n" else part for part in parts)

    return re.sub(pattern.encode(), escaped, source) if pattern else source


@functools.lru_cache(32)
def _built(source: bytes, interpreter: Interpreter, limits: Limits) -> bytes | Outcome:
    script = Script(source, interpreter, limits)
    with Process(script, command=interpreter.language.compile, pipes=True) as process:
        outcome = process.outcome()
        process.kill()
        if outcome.status == "ok":
            try:
                return (process.folder / PROGRAM).read_bytes()
            except OSError:
                return Outcome("error", message="the compiler wrote no program")
    if outcome.status != "error":
        return Outcome("limit", message=f"while compiling: {outcome.message}")
    # Neither what the compiler printed nor its exit status may count as the entry's answer.
    return replace(outcome, printed=b"", code=None)
