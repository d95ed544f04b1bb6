"""Faults that end a command with one message and an exit status."""

import os
import re

_LINE = re.compile(r"[:,] line ([0-9]+)(?:[:,] | \((.*?)\): |(?= could ))")

NO_WINDOWS = "Windows is not supported; use WSL 2, which `wsl --install` sets up"


class GolfError(Exception):
    """A fault whose message is written for the user. `status` is the command's exit status."""

    status = 3


class InputError(GolfError):
    """Bad usage or a bad input file."""

    status = 2


class JudgeError(GolfError):
    """The judge could not do its job. Never the entry's fault."""


def bad_line(origin: object, line: int, cause: str) -> InputError:
    return InputError(f"{origin}: line {line}: {cause}")


def for_editors(message: str) -> str | None:
    """A message that says `FILE: line N`, as `FILE:N: cause`. None if it names no line of a file.

    Editors jump only to that form, and only at the start of a line, so any words before the file
    are moved after it. Pasted text has lines too, but is no file.
    """
    if not (line := _LINE.search(message)):
        return None
    before, cause = message[: line.start()], message[line.end() :]
    if cause.startswith(" could "):
        cause = f"this line{cause}"
    elif line[2]:  # a path within JSON
        cause = f"at {line[2]}: {cause}"
    for start in (0, *(colon.end() for colon in re.finditer(": ", before))):
        if os.path.isfile(before[start:]):  # noqa: PTH113 (`Path` raises if it is too long)
            return f"{before[start:]}:{line[1]}: {before[:start]}{cause}"
    return None


def described(error: Exception) -> str:
    """Any exception, as one message for the user."""
    if isinstance(error, GolfError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, MemoryError):
        return "out of memory; free some, or raise `ulimit -v`"
    return f"internal error: {error!r}. GOLF_DEBUG=1 shows the traceback."
