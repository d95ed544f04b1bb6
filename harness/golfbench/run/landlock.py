"""Landlock: which files a child may open."""

import ctypes
import functools
import os
import stat
import struct
import sys
from collections.abc import Iterable
from pathlib import Path

from golfbench.run.parallel import LIBC

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE, _TRUNCATE = 16, 32, 128, 256, 1 << 14
_CHANGE = _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _TRUNCATE
_PATH_BENEATH = 1


def _call(number: int, *args: int | bytes | None) -> int:
    wide = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in (number, *args)]
    result: int = LIBC.syscall(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


@functools.cache
def abi() -> int:
    """The kernel's Landlock version, or 0 if it has none."""
    try:
        return _call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def ruleset(readable: Iterable[Path], scratch: Path | None = None) -> int:
    """A descriptor for rules that allow reading these paths, and writing /dev/null and scratch."""
    rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(abi(), 16)
    tcp = 0b11 if abi() >= 4 else 0
    scopes = 0b11 if abi() >= 6 else 0  # abstract sockets and signals
    attributes = struct.pack("QQQ", (1 << rights) - 1, tcp, scopes)
    rules = _call(_CREATE_RULESET, attributes, len(attributes), 0)
    _allow(rules, Path(os.devnull), _READ_FILE | _WRITE_FILE)
    for path in readable:
        _allow(rules, path, _EXECUTE | _READ_FILE | _READ_DIR)
    if scratch:
        _allow(rules, scratch, _CHANGE & (1 << rights) - 1)
    return rules


def _allow(rules: int, path: Path, access: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return  # not every system has every library folder
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            access &= ~_READ_DIR
        _call(_ADD_RULE, rules, _PATH_BENEATH, struct.pack("=Qi", access, descriptor), 0)
    finally:
        os.close(descriptor)


def restrict(rules: int) -> None:
    _call(_RESTRICT_SELF, rules, 0)
