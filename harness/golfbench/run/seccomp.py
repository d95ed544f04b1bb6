"""Seccomp: an allow-list of system calls, as a classic BPF program."""

import ctypes
import errno
import functools
import os
import struct
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence

from golfbench.run.parallel import LIBC
from golfbench.run.syscalls import CLONE3, COMPILING, GUARDED, HARMLESS

# The column in the tables of numbers, and the kernel's name for the architecture.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _JUMP, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x05, 0x15, 0x45, 0x06
ALLOW, DENY, MISSING = 0x7FFF0000, 0x50000 | errno.EPERM, 0x50000 | errno.ENOSYS
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_PR_GET_SECCOMP, _PR_SET_SECCOMP, _FILTER = 21, 22, 2
_CLONE_THREAD = 0x10000
_CLONE_ELSEWHERE = 0x7E028000  # into any new namespace, or as a sibling
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# Duplicating, and descriptor and status flags. Not F_SETOWN, which aims signals, nor locks.
_FCNTLS = (0, 1, 2, 3, 4, 1030)
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX.
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)

Instruction = tuple[int, int, int, int]


@functools.cache
def available() -> bool:
    return (
        sys.platform == "linux"
        and os.uname().machine in MACHINES
        and sys.maxsize > 1 << 32
        and LIBC.prctl(_PR_GET_SECCOMP, 0, 0, 0, 0) >= 0
    )


def _give(action: int) -> Instruction:
    return (_RETURN, 0, 0, action)


def _load(argument: int, high: bool = False) -> Instruction:
    return (_LOAD, 0, 0, _ARGUMENTS + 8 * argument + 4 * high)


def _one_of(argument: int, allowed: Iterable[int]) -> list[Instruction]:
    tests = [step for value in allowed for step in ((_IF_EQUAL, 0, 1, value), _give(ALLOW))]
    return [_load(argument), *tests, _give(DENY)]


def _exactly(argument: int, value: int) -> list[Instruction]:
    high = [_load(argument, high=True), (_IF_EQUAL, 1, 0, value >> 32), _give(DENY)]
    return high + _one_of(argument, [value & 0xFFFFFFFF])


def _flags(argument: int, bits: int, if_set: int, otherwise: int) -> list[Instruction]:
    return [_load(argument), (_IF_ANY_BIT, 0, 1, bits), _give(if_set), _give(otherwise)]


def _opening(flags: int, landlock: int) -> list[Instruction]:
    """Refuse the ways of opening a file that this version of Landlock, or none, lets change it."""
    if not landlock:
        return _flags(flags, _WRITING, DENY, ALLOW)
    if landlock >= 3:
        return [_give(ALLOW)]
    # It checks opening to write, but not O_TRUNC in the two other access modes, 0 and 3.
    odd, even = _flags(flags, os.O_RDWR, DENY, ALLOW), _flags(flags, os.O_RDWR, ALLOW, DENY)
    truncating = [(_IF_ANY_BIT, 0, len(odd), os.O_WRONLY), *odd, *even]
    return [_load(flags), (_IF_ANY_BIT, 1, 0, os.O_TRUNC), _give(ALLOW), *truncating]


def program(
    machine: str, pid: int, key: int, landlock: int, compiler: bool = False
) -> list[Instruction]:
    """The filter for process `pid`. `execve` needs `key` as a sixth argument, so it works once."""
    more = _compiler_steps(machine, landlock) if compiler else []
    return [*_common_steps(machine), *more, *_guarded_steps(machine, pid, key, landlock)]


def _compiler_steps(machine: str, landlock: int) -> list[Instruction]:
    guards = {name: [_give(ALLOW)] for name in COMPILING}
    guards["clone"] = _flags(0, _CLONE_ELSEWHERE, DENY, ALLOW)
    if not landlock:  # it must write its program, and nothing can say where
        guards["open"] = guards["openat"] = [_give(ALLOW)]
    return _by_number(machine, guards)


def _by_number(machine: str, guards: Mapping[str, list[Instruction]]) -> list[Instruction]:
    steps = []
    for name, guard in guards.items():
        if (number := (GUARDED.get(name) or COMPILING[name])[MACHINES[machine][0]]) is not None:
            steps += [(_IF_EQUAL, 0, len(guard), number), *guard]
    return steps


def _guarded_steps(machine: str, pid: int, key: int, landlock: int) -> list[Instruction]:
    guards = {
        "open": _opening(1, landlock),
        "openat": _opening(2, landlock),
        "clone": _flags(0, _CLONE_THREAD, ALLOW, DENY),
        "kill": _one_of(0, [pid]),
        "tgkill": _one_of(0, [pid]),
        "prlimit64": _exactly(2, 0),  # reading a limit, not setting one
        "fcntl": _one_of(1, _FCNTLS),
        "ioctl": _one_of(1, _IOCTLS),
        "execve": _exactly(5, key),
    }
    return [*_by_number(machine, guards), _give(DENY)]


def _common_steps(machine: str) -> list[Instruction]:
    column, architecture = MACHINES[machine]
    steps = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_IF_EQUAL, 1, 0, architecture),
        _give(DENY),
        (_LOAD, 0, 0, _NUMBER),
        (_IF_EQUAL, 0, 1, CLONE3),
        _give(MISSING),
    ]
    harmless = [number for each in HARMLESS.values() if (number := each[column]) is not None]
    # Each test jumps to the one ALLOW, since the kernel compiles the filter at every start.
    for place, number in enumerate(harmless):
        steps.append((_IF_EQUAL, len(harmless) - place, 0, number))
    return [*steps, (_JUMP, 0, 0, 1), _give(ALLOW)]


def execute(
    command: Sequence[bytes],
    environment: Mapping[str, str],
    landlock: int,
    last: Callable[[], None],
    compiler: bool = False,
) -> None:
    """Call `last`, install the filter and become `command`. Returns only by raising OSError."""
    machine, key = os.uname().machine, int.from_bytes(os.urandom(8))
    steps = program(machine, os.getpid(), key, landlock, compiler)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    header = struct.pack("HP", len(steps), ctypes.addressof(code))
    variables = [os.fsencode(f"{name}={value}") for name, value in environment.items()]
    argv = (ctypes.c_char_p * (len(command) + 1))(*command)
    envp = (ctypes.c_char_p * (len(variables) + 1))(*variables)
    execve = ctypes.c_long(GUARDED["execve"][MACHINES[machine][0]] or 0)
    prctl, syscall, proof = LIBC.prctl, LIBC.syscall, ctypes.c_uint64(key)
    last()
    if prctl(_PR_SET_SECCOMP, _FILTER, header, 0, 0) == 0:
        syscall(execve, command[0], argv, envp, None, None, proof)
    raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
