"""A small process that forks entries for a thread that starts many. Linux only.

A fork costs in proportion to the parent's memory: from a judge of 400 MB, more than the start of
the entry's interpreter. With CLONE_PARENT, the entry is still that thread's own child.
"""

import contextlib
import ctypes
import functools
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import weakref
from collections.abc import Mapping
from typing import IO

from golfbench.base.errors import JudgeError
from golfbench.base.settings import PACKAGE
from golfbench.run import parallel, seccomp
from golfbench.run.descriptors import scratch
from golfbench.run.launch import Launch
from golfbench.run.syscalls import GUARDED

FORKS_FIRST = 20  # a short command would not win back the time that a starter takes to start
_CLONE_PARENT = 0x8000
_MOST_DESCRIPTORS = 32
_MAIN = """\
import sys
sys.path.append(sys.argv[1])
from golfbench.run.starter import serve
serve(int(sys.argv[2]))
"""


class Starter:
    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-B", "-c", _MAIN, PACKAGE.parent, str(os.getpid())],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd="/",
                process_group=0,  # out of reach of Ctrl-C
            )
        weakref.finalize(self, _dismiss, self._socket, self.process, os.getpid())

    def start(self, launch: Launch, given: Mapping[int, int], report: int) -> int:
        """Returns the id of a new child, which calls `launch.run`."""
        # Each request has a pipe for its reply, so an interrupted one cannot confuse the next.
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as replies:
            try:
                with os.fdopen(writing, "wb"), scratch(pickle.dumps((launch, [*given]))) as request:
                    descriptors = [request.fileno(), writing, report, *given.values()]
                    socket.send_fds(self._socket, [b"."], descriptors)
                reply = replies.read()
            except BaseException:
                _abandon(replies)
                raise
        if not reply:
            raise JudgeError("the process that starts entries has ended; is memory short?")
        if (pid := int(reply)) < 0:
            raise OSError(-pid, os.strerror(-pid))
        return pid


def _abandon(replies: IO[bytes]) -> None:
    if (pid := int(replies.read() or 0)) > 0:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _dismiss(ours: socket.socket, process: subprocess.Popen[bytes], owner: int) -> None:
    ours.close()
    if os.getpid() == owner:  # and not a fork of it
        process.kill()
        process.wait()


class _OfThread(threading.local):
    """A starter ends with its thread, as the thread's entries do."""

    starter: Starter | None = None
    forks = 0
    circumstances: object = None


_own = _OfThread()


def for_next_entry() -> Starter | None:
    """None if this thread should fork the entry itself."""
    if not (parallel.has_death_signal() and seccomp.available()):
        return None
    # Entries inherit these from the starter, so a change calls for a new one.
    circumstances = os.getpid(), os.nice(0), os.sched_getaffinity(0)
    has_ended = _own.starter and _own.starter.process.poll() is not None
    if has_ended or _own.circumstances != circumstances:
        _own.starter, _own.forks, _own.circumstances = None, 0, circumstances
    if _own.forks < FORKS_FIRST:
        _own.forks += 1
        return None
    _own.starter = _own.starter or Starter()
    return _own.starter


def serve(judge: int) -> None:
    """The starter's own loop. Its standard input is the socket."""
    parallel.die_with(judge)
    tether = functools.partial(parallel.die_with, judge)
    number = GUARDED["clone"][seccomp.MACHINES[os.uname().machine][0]] or 0
    # Python is not told of this fork. It has no need to be, since there is no other thread.
    words = map(ctypes.c_long, (number, _CLONE_PARENT | signal.SIGCHLD, 0, 0, 0, 0))
    fork = functools.partial(parallel.LIBC.syscall, *words)
    requests = socket.socket(fileno=0)
    requests.setblocking(True)  # the judge may have a default timeout
    while descriptors := socket.recv_fds(requests, 1, _MOST_DESCRIPTORS)[1]:
        request, reply, report, *given = descriptors
        launch, targets = pickle.loads(os.read(request, os.fstat(request).st_size))
        mapped = dict(zip(targets, given, strict=True))
        if not (pid := fork()):
            launch.run(mapped, report, tether)
        with contextlib.suppress(BrokenPipeError):
            os.write(reply, b"%d" % (pid if pid > 0 else -ctypes.get_errno()))
        for each in descriptors:
            os.close(each)
