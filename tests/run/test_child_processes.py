"""No child process outlives the command that started it."""

import multiprocessing
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from golfbench.run import descriptors, parallel
from golfbench.run.process import Process
from support.helpers import DOUBLE, GOLF
from support.processes import linux, script


def start(shop, *words):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return subprocess.Popen([*GOLF, *words], cwd=shop.root, **quiet)


def descendants(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(word) for file in files for word in file.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


def proc(pid, name):
    try:
        return Path(f"/proc/{pid}/{name}").read_bytes()
    except OSError:
        return b""


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@linux
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_child_outlives_the_command(shop, python, sent, monkeypatch):
    monkeypatch.setenv("GOLF_JOBS", "2")
    shop.problem(DOUBLE + ", seconds=600")
    for name in "ab":
        shop.entry(name, "import time\nlambda n:time.sleep(600)", python)
    before = shop.snapshot()
    with start(shop, "rank") as process:
        eventually(
            lambda: sum(b"entry.py" in proc(p, "cmdline") for p in descendants(process.pid)) == 2
        )
        children = descendants(process.pid)
        process.send_signal(sent)
        assert process.communicate()[1].strip() == (b"" if sent == 9 else b"golf: interrupted")
    eventually(lambda: not any(proc(pid, "cmdline") for pid in children))
    assert shop.snapshot() == before


def deaf_to_signals(marker):
    if marker.name == "deaf":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        marker.touch()
        time.sleep(600)
    eventually(marker.with_name("deaf").exists)


@linux
def test_a_judging_process_that_misses_its_signal_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("GOLF_JOBS", "2")
    monkeypatch.setattr(parallel, "_GRACE_SECONDS", 0.1)
    monkeypatch.setattr(parallel, "may_fork", lambda: True)
    jobs = parallel.spread(deaf_to_signals, [tmp_path / "quick", tmp_path / "deaf"])
    assert next(jobs) == (0, None)
    jobs.close()
    assert multiprocessing.active_children() == []


ORPHANING = """
import os, sys, time
from golfbench.run import parallel
from golfbench.run import interpreters
from golfbench.run.confine import Limits
from golfbench.run.process import Process, Script
parallel.has_death_signal = lambda: False
script = Script(b"import time; time.sleep(60)", interpreters.find("3"), Limits())
Process(script).close()
parent = os.getpid()
if not os.fork():  # as a process of the pool
    parallel.die_with(parent)
entry = Process(script, descriptors={9: 1})
os.write(1, b"%d\\n" % entry.pid)
time.sleep(60)
"""


def test_without_a_death_signal_a_kill_leaves_no_orphan(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", ORPHANING],
        stdout=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    ) as golf:
        entries = [int(golf.stdout.readline()) for _ in range(2)]
        assert all(map(psutil.pid_exists, entries))
        golf.send_signal(signal.SIGKILL)
        # Both entries and the fork hold this pipe, so it ends only when all have ended.
        assert select.select([golf.stdout], [], [], 30)[0]
        assert golf.stdout.read() == b""


@linux
def test_an_ended_child_is_noticed_without_polling():
    with Process(script("")) as process:
        descriptor = descriptors.on_exit(process.pid)
        assert select.select([descriptor], [], [], 30)[0]
        os.close(descriptor)
        assert process.ended()
