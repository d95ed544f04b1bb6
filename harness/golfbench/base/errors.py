"""Faults that end a command with one message and an exit status."""

NO_WINDOWS = "Windows is not supported; use WSL 2, which `wsl --install` sets up"


class GolfError(Exception):
    """A fault whose message is written for the user."""

    status = 3


class InputError(GolfError):
    """Bad usage or a bad input file."""

    status = 2


class JudgeError(GolfError):
    """The judge could not do its job. Never the entry's fault."""
