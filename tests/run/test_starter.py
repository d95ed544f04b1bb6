"""An entry that a starter forks is like one that the judge forks."""

import dataclasses
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from golfbench.base.errors import JudgeError
from golfbench.run import confine, interpreters, selftest, starter
from golfbench.run.process import Process
from golfbench.run.program import run_program
from support.processes import script

pytestmark = pytest.mark.skipif(bool(confine.missing()), reason=confine.missing())
INHERITED = "PPid", "Umask", "SigBlk", "SigIgn", "NoNewPrivs", "Seccomp", "Cpus_allowed", "Cap"


@pytest.fixture(autouse=True)
def _at_once(monkeypatch):
    monkeypatch.setattr(starter, "FORKS_FIRST", 0)
    monkeypatch.setattr(Process, "_fork", None)


def hello():
    return run_program(script("print(1)")).printed


def state_of_an_entry():
    with Process(script("print(1, flush=True); import time; time.sleep(60)")) as entry:
        while not entry.stdout():
            assert not entry.ended()
            entry.wait()
        folder = Path(f"/proc/{entry.pid}")
        lines = (folder / "status").read_text().splitlines()
        return (
            [line for line in lines if line.startswith(INHERITED)],
            (folder / "limits").read_text(),
            sorted(each.name for each in (folder / "fd").iterdir()),
            os.getsid(entry.pid) == entry.pid,
            os.getpriority(os.PRIO_PROCESS, entry.pid),
        )


def test_every_guard_holds(python):
    assert [name for name, held in selftest.guards(interpreters.find(python)) if not held] == []


def test_an_entry_inherits_the_same_either_way_even_after_a_change(monkeypatch):
    def states():
        assert hello() == b"1\n"
        os.nice(1)  # on Linux, these two change only this thread
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        through_starter = state_of_an_entry()
        monkeypatch.undo()
        monkeypatch.setattr(starter, "for_next_entry", lambda: None)
        return through_starter, state_of_an_entry()

    before = psutil.Process().children()
    with ThreadPoolExecutor(1) as thread:
        through_starter, forked = thread.submit(states).result()
    assert through_starter == forked
    assert set(psutil.Process().children()) <= set(before)


def test_a_killed_starter_is_replaced_whatever_the_default_timeout():
    (old := starter.for_next_entry().process).kill()
    old.wait()
    socket.setdefaulttimeout(60)
    try:
        assert [hello(), hello()] == [b"1\n"] * 2
    finally:
        socket.setdefaulttimeout(None)


def test_a_fork_has_a_starter_of_its_own():
    ours = starter.for_next_entry()
    if not (child := os.fork()):
        try:
            os._exit(hello() != b"1\n" or starter.for_next_entry() is ours)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    assert hello() == b"1\n" and starter.for_next_entry() is ours


def test_a_failure_to_start_is_named(tmp_path):
    gone = dataclasses.replace(interpreters.find("3"), executable=tmp_path / "gone")
    with pytest.raises(JudgeError, match=r"cannot start .*gone in confinement"):
        run_program(dataclasses.replace(script(""), interpreter=gone))


def test_an_interrupted_start_leaves_no_entry(monkeypatch):
    def interrupted(*args, send=socket.send_fds):
        send(*args)
        raise KeyboardInterrupt

    assert hello() == b"1\n"
    before = psutil.Process().children()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(socket, "send_fds", interrupted)
        Process(script("import time; time.sleep(60)"))
    assert hello() == b"1\n"
    assert set(psutil.Process().children()) <= set(before)


ORPHANING = """
import time
from golfbench.run import confine, interpreters, process, starter
starter.FORKS_FIRST = 0
script = process.Script(b"import time; time.sleep(600)", interpreters.find("3"), confine.Limits())
entry = process.Process(script)
print(flush=True)
time.sleep(600)
"""


def test_a_killed_judge_leaves_neither_its_starter_nor_an_entry(tmp_path):
    command, variables = [sys.executable, "-c", ORPHANING], {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as judge:
        judge.stdout.readline()
        children = psutil.Process(judge.pid).children()
        judge.send_signal(signal.SIGKILL)
    assert len(children) == 2
    alive = psutil.wait_procs(children, 10)[1]
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
