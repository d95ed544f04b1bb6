"""Run a whole program on one input, in a process of its own."""

from collections.abc import Callable, Sequence

from golfbench.run import piping
from golfbench.run.process import Outcome, Process, Script

Enough = Callable[[bytes], bool]


def _started(
    script: Script,
    stdin: bytes,
    argv: Sequence[bytes],
    variables: dict[str, str],
    piped: piping.Piping | None,
) -> Process:
    if not piped or not piped.source or not script.interpreter.language.native:
        return Process(script, stdin=stdin, argv=argv, variables=variables, pipes=bool(piped))
    given = variables | piped.variables
    return Process(
        script, stdin=script.source, argv=argv, variables=given, options=piping.OPTIONS, pipes=True
    )


def run_program(
    script: Script,
    stdin: bytes = b"",
    argv: Sequence[bytes] = (),
    enough: Enough | None = None,
    piped: piping.Piping | None = None,
) -> Outcome:
    """Run to the end or, for endless output, until `enough` is satisfied with it."""
    variables = {"PYTHONUNBUFFERED": "1"} if enough else {}
    with _started(script, stdin, argv, variables, piped) as process:
        start = process.clock()
        while True:
            ended = process.ended()
            if enough and enough(printed := process.stdout()):
                return Outcome("ok", printed=printed)
            if ended:
                break
            if process.overdue(start, script.limits.seconds):
                return process.with_output(script.too_slow())
            if piped and (process.loud() or process.noisy()):  # only a file has a limit of its own
                break
            process.wait()
        if process.noisy():
            return process.with_output(script.too_noisy())
        if process.loud():
            return process.with_output(script.too_loud())
        if process.seconds > script.limits.seconds:
            return process.with_output(script.too_slow())
        if process.status:
            return process.crash()
        return process.with_output(Outcome("ok", seconds=process.seconds, code=0))
