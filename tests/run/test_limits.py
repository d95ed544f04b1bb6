"""Limits on recursion, threads, open files, time and memory, also where there is no /proc."""

import contextlib
import fcntl
import os
import subprocess
import sys
import types

import pytest

from golfbench.run import confine, descriptors, usage
from golfbench.run.program import run_program
from golfbench.run.worker import Worker
from support.processes import linux, script

pytestmark = pytest.mark.usefixtures("no_starter")


def test_deep_recursion_through_a_cache():
    source = (
        "import functools,sys;sys.setrecursionlimit(99999)\n"
        "f=functools.cache(lambda n:n and f(n-1)+1)"
    )
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        pytest.skip("this CPython has a fixed limit on recursion through C")
    with Worker(script(source), None) as worker:
        assert [each.value for each in worker.calls([(5000,)])] == [5000]


@linux
def test_numpy_starts_no_threads_of_its_own(tmp_path):
    code = "import numpy, os; print(len(os.listdir('/proc/self/task')))"
    environment = confine.environment(script("").interpreter, tmp_path, 0)
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"1\n"


@pytest.mark.parametrize("close_range", [True, False])
def test_a_high_open_file_limit_is_not_walked(close_range, monkeypatch):
    monkeypatch.setattr(os, "closerange", None)
    if not close_range:
        monkeypatch.setattr(descriptors, "_linux", lambda *_: -1)
    with contextlib.ExitStack() as stack:
        decoys = [fcntl.fcntl(2, fcntl.F_DUPFD, lowest) for lowest in (3, 200, 250)]
        for decoy in decoys:
            stack.callback(os.close, decoy)
        source = f"import os\nfor n in {[0, *decoys]}:\n try:os.fstat(n);print(n)\n except:0"
        assert run_program(script(source)).printed == b"0\n"


@pytest.fixture
def like_macos(monkeypatch):
    monkeypatch.setattr(usage, "_cpu_clock", lambda pid: None)
    monkeypatch.setattr(usage, "_queued", lambda pid: None)
    monkeypatch.setattr(confine, "limits_memory", lambda: False)


@pytest.mark.parametrize("cpu_clock", [True, False])
def test_without_proc_a_loop_is_stopped_by_its_cpu_time(cpu_clock, monkeypatch):
    monkeypatch.setattr(usage, "_queued", lambda pid: None)
    if not cpu_clock:
        monkeypatch.setattr(usage, "_cpu_clock", lambda pid: None)
    source = "import time\nwhile time.process_time()<1:0\nprint(1,flush=1)\nwhile 1:0"
    outcome = run_program(script(source, seconds=0.1))
    assert (outcome.status, outcome.printed) == ("timeout", b"")


@pytest.mark.parametrize(("share", "counted"), [(0, 30), (0.1, 10)])
def test_without_proc_sleep_counts_in_full_and_queueing_does_not(
    share, counted, like_macos, monkeypatch
):
    clock = types.SimpleNamespace(now=100, monotonic=lambda: clock.now)
    monkeypatch.setattr(usage, "time", clock)
    child = usage.Usage(0)
    child.cpu = lambda: share * clock.now
    start = child.clocks()[1]
    for _ in range(240):
        clock.now += 1 / 8
        wall = child.clocks()[1]
    assert wall - start == pytest.approx(counted)


def test_memory_is_watched_where_the_kernel_will_not_limit_it(like_macos):
    holding = "(b'x'*(80<<20),__import__('time').sleep(%s))"
    assert run_program(script(holding % 0.05, memory=200 << 20)).status == "ok"
    tight = script(holding % 99, memory=50 << 20)
    assert run_program(tight) == tight.too_hungry()
    with Worker(script("lambda:" + holding % 99, memory=50 << 20), None) as worker:
        assert list(worker.calls([()])) == [tight.too_hungry()]


def test_the_widest_limits_work(shop):
    shop.problem(f"examples=[((1,), 2)], memory={1 << 42}, output={1 << 60}, seconds=1e300")
    assert shop.judge("lambda n:2").passed
