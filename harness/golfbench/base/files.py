"""Reading, atomic writing, locking and hashing of files."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from golfbench.base.errors import NO_WINDOWS, InputError, JudgeError

try:
    import fcntl
except ImportError:  # for pytest and scripts, which do not come through the command
    raise JudgeError(NO_WINDOWS) from None

TEMPORARY = ".golf-tmp"


def digest(*parts: bytes | str) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        total.update(b"%d:" % len(data))
        total.update(data)
    return total.hexdigest()[:24]


def from_here(path: Path) -> str:
    """The path from the current folder, or the whole path if that folder has been deleted."""
    try:
        return os.path.relpath(path)
    except FileNotFoundError:
        return str(path)


def read_limited(path: Path, limit: int) -> bytes:
    """The bytes of a file that the user named. A larger file is refused unread."""
    try:
        size = path.stat().st_size
        if size <= limit:
            with path.open("rb") as file:
                data = file.read(size + 1 if size else limit + 1)
                if size and len(data) > size:  # it is still being written
                    data += file.read(limit + 1 - len(data))
            if len(data) <= limit:
                return data
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB")


def read_standard_input(limit: int) -> bytes:
    try:
        data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    except OSError as error:
        raise InputError(f"standard input: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"standard input: larger than the limit of {limit >> 20} MiB")
    return data


def write_atomic(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace `path` whole, or leave it as it was."""
    temporary = path.with_name(f".{os.urandom(6).hex()}{TEMPORARY}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise JudgeError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold a lock on a folder. It needs no file, and ends with the process."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
