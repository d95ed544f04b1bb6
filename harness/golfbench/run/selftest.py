"""Try each guard on decoys of our own, and check that what is allowed works."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from golfbench.base.errors import JudgeError
from golfbench.run.confine import Limits
from golfbench.run.interpreters import Interpreter
from golfbench.run.process import Script
from golfbench.run.program import run_program

_LIMITS = Limits(seconds=2, memory=256 << 20, output=10_000)
_ATTEMPT = """\
import os, sys
print("started")
sys.stdout.flush()
try:
    {}
except (EnvironmentError, MemoryError, KeyError, ValueError):
    print("stopped")
else:
    print("done")
"""
ALLOWED = {
    "imports the standard library": "import re, json, zlib, random, decimal, itertools",
    "reads its own file": "open(__file__).read()",
    "reads standard input": "sys.stdin.read()",
    "starts a thread": "import threading; t = threading.Thread(); t.start(); t.join()",
}


def sample_fault(interpreter: Interpreter) -> str:
    """Why the record's sample program fails in confinement. Empty if it works."""
    script = Script(interpreter.language.sample.encode(), interpreter, Limits())
    try:
        return run_program(script).message
    except JudgeError as error:
        return str(error)


def guards(interpreter: Interpreter) -> Iterator[tuple[str, bool]]:
    """Each promise, and whether it held."""

    def attempt(code: str) -> list[bytes]:
        source = _ATTEMPT.format(code).encode()
        return run_program(Script(source, interpreter, _LIMITS)).printed.split()

    for promise, code in ALLOWED.items():
        yield promise, attempt(code) == [b"started", b"done"]
    idle = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        tempfile.TemporaryDirectory(prefix="golf-decoy-") as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(idle, stdin=subprocess.PIPE) as bystander,
    ):
        decoy = Path(folder, "decoy")
        decoy.write_text("decoy")
        os.environ["GOLF_DECOY"] = "decoy"
        address = listener.getsockname()
        forbidden = {
            "cannot read other files": f"open({str(decoy)!r}).read()",
            "cannot write a file": f"open({str(decoy)!r}, 'a').write('x')",
            "cannot change a file's mode": f"os.chmod({str(decoy)!r}, 0o600)",
            "cannot delete a file": f"os.remove({str(decoy)!r})",
            "cannot open a socket": f"import socket; socket.socket().connect({address!r})",
            "cannot signal a process": f"os.kill({bystander.pid}, 0)",
            "cannot start a process": "os.fork() or os._exit(0)",
            "cannot see our environment": "os.environ['GOLF_DECOY']",
        }
        try:
            for promise, code in forbidden.items():
                yield promise, attempt(code) == [b"started", b"stopped"]
        finally:
            del os.environ["GOLF_DECOY"]
    # It pauses, for systems where memory is watched from outside.
    greedy = b"import time; held = b'x' * (300 << 20); time.sleep(.2)"
    hungry = run_program(Script(greedy, interpreter, _LIMITS))
    yield "is held to its memory limit", hungry.status == "limit"
    flood = run_program(Script(b"print('x' * 20000)", interpreter, _LIMITS))
    yield "is held to its output limit", flood.status == "limit"
    stuck = run_program(Script(b"while 1: pass", interpreter, Limits(seconds=0.1)))
    yield "is held to its time limit", stuck.status == "timeout"
