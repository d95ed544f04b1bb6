"""Run a whole program on one input, in a process of its own."""

import re
from collections.abc import Sequence

from golfbench.base.text import from_bytes
from golfbench.run import building
from golfbench.run.languages import names
from golfbench.run.piping import Piping
from golfbench.run.process import Enough, Outcome, Process, Script

_LONGEST_WORD = (128 << 10) - 1  # of a command, on Linux


def run_program(
    script: Script,
    stdin: bytes = b"",
    argv: Sequence[bytes] = (),
    enough: Enough | None = None,
    piped: Piping | None = None,
) -> Outcome:
    """Run to the end or, for endless output, until `enough` is satisfied with it."""
    language = script.interpreter.language
    command = language.command
    variables = dict(language.unbuffered) if enough else {}
    if piped and piped.source and language.piped:
        command = language.piped
        variables |= piped.variables if language.native else {}
    if refusal := _refusal(script, command):
        return refusal
    program = building.built(script) if language.compile else None
    if isinstance(program, Outcome):
        return program
    with Process(
        script,
        stdin=stdin,
        argv=argv,
        variables=variables,
        command=command,
        program=program,
        pipes=bool(piped),
    ) as process:
        return process.outcome(enough)


def _refusal(script: Script, command: Sequence[str]) -> Outcome | None:
    """Why the source cannot even be started."""
    source, language = script.source, script.interpreter.language
    if language.lacks and (found := re.search(language.lacks.encode(), source)):
        message = f"the site's {language.title} does not have {from_bytes(found[0])}"
        line = source.count(b"\n", 0, found.start()) + 1
        return Outcome("error", message=message, place=(line, None))
    if names(command, "source") and (b"\0" in source or len(source) > _LONGEST_WORD):
        limit = f"at most {_LONGEST_WORD:,} bytes and no NUL"
        return Outcome("error", message=f"the source is given as an argument, which holds {limit}")
    return None
