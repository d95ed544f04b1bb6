"""Each guard stops its attempt on a decoy, and the same attempt works once the guard is gone."""

import contextlib
import dataclasses
import mmap
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from golfbench.base.errors import JudgeError
from golfbench.run import confine, interpreters, landlock, process, seccomp, selftest
from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.run.program import run_program
from golfbench.run.syscalls import GUARDED, HARMLESS
from golfbench.run.worker import Worker

pytestmark = pytest.mark.usefixtures("no_starter")
needs_both = pytest.mark.skipif(bool(confine.missing()), reason=confine.missing())
LIMITS = Limits(seconds=2, memory=300 << 20, output=10_000)

# The attempt, and the layers that must all be gone for it to work.
ATTEMPTS = {
    "read a file": ("open(FILE).read()", "landlock"),
    "list a folder": ("os.listdir(os.path.dirname(FILE))", "landlock"),
    "read our memory": ("open('/proc/%d/environ'%os.getppid()).read()", "landlock"),
    "write a file": ("open(FILE,'a').write('x')", "landlock seccomp"),
    "write beside itself": ("open('new','w')", "landlock seccomp"),
    "truncate a file": ("os.open(FILE,os.O_TRUNC)", "landlock seccomp"),
    "delete a file": ("os.remove(FILE)", "landlock seccomp"),
    "rename a file": ("os.rename(FILE,FILE+'2')", "landlock seccomp"),
    "make a folder": ("os.mkdir(FILE+'d')", "landlock seccomp"),
    "change a mode": ("os.chmod(FILE,0o600)", "seccomp"),
    "change a time": ("os.utime(FILE,(0,0))", "seccomp"),
    "connect": ("socket.socket().connect(('127.0.0.1',PORT))", "landlock seccomp"),
    "send a datagram": ("socket.socket(2,2).sendto(b'x',('127.0.0.1',PORT))", "seccomp"),
    "signal": ("os.kill(PID,18)", "landlock seccomp"),
    "aim SIGIO": ("fcntl.fcntl(0,fcntl.F_SETOWN,PID)", "seccomp"),
    "fork": ("os.fork()or os._exit(0)", "seccomp"),
    "execute": ("os.execv(sys.executable,[sys.executable,'-c','print(1)'])", "seccomp"),
    "set a limit": ("resource.setrlimit(resource.RLIMIT_NOFILE,(99,99))", "seccomp"),
}


@pytest.fixture
def decoys(tmp_path):
    file = tmp_path / "decoy"
    file.write_text("decoy")
    idle = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
        subprocess.Popen(idle, stdin=subprocess.PIPE) as bystander,
    ):
        datagrams.bind(listener.getsockname())
        yield f"FILE,PORT,PID={(str(file), listener.getsockname()[1], bystander.pid)!r}"


def script(source, python, **limits):
    return Script(source.encode(), interpreters.find(python), dataclasses.replace(LIMITS, **limits))


def works(decoys, code, python):
    source = f"""import fcntl,os,resource,socket,sys;{decoys}
try:{code};print(1)
except(EnvironmentError,ValueError):print(0)"""
    return {b"1\n": True, b"0\n": False}[run_program(script(source, python)).printed]


def remove(monkeypatch, layer):
    monkeypatch.setattr(
        *{"landlock": (landlock, "abi"), "seccomp": (seccomp, "available")}[layer], int
    )


@needs_both
@pytest.mark.parametrize("name", ATTEMPTS)
def test_each_guard_stops_an_attempt_that_works_without_it(name, python, decoys, monkeypatch):
    code, layers = ATTEMPTS[name]
    for layer in layers.split():
        assert not works(decoys, code, python)
        remove(monkeypatch, layer)
    assert works(decoys, code, python)


@needs_both
@pytest.mark.parametrize("abi", [1, 2])
def test_early_landlock_allows_the_null_device_and_no_truncation(abi, decoys, monkeypatch):
    monkeypatch.setattr(landlock, "abi", lambda: abi)
    assert works(decoys, "open('/dev/null','w').write('x');open('/dev/stdout','w')", "3")
    # Its own file is readable, so only seccomp keeps it from being truncated.
    truncations = [f"os.open(__file__,os.O_TRUNC|{mode})" for mode in range(4)]
    for code in [*truncations, "open(FILE,'a')", "open('new','w')", "os.truncate(FILE,0)"]:
        assert not works(decoys, code, "3"), code
    remove(monkeypatch, "seccomp")
    assert [works(decoys, code, "3") for code in truncations] == [True, False, False, True]


@needs_both
def test_of_proc_only_its_own_maps_are_readable(decoys):
    assert works(decoys, "open('/proc/self/maps').read()", "3")
    assert not works(decoys, "open('/proc/self/status').read()", "3")
    assert not works(decoys, "open('/proc/%d/maps'%PID).read()", "3")


@needs_both
def test_the_library_path_gives_shared_objects_and_nothing_else(decoys, tmp_path, monkeypatch):
    loaded = Path("/proc/self/maps").read_text().split()
    shutil.copy(next(word for word in loaded if "/libm." in word), tmp_path / "libdecoy.so.1")
    loading = "import ctypes;ctypes.CDLL('libdecoy.so.1')"
    assert not works(decoys, loading, "3")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{os.environ.get('LD_LIBRARY_PATH', '')}:{tmp_path}")
    assert works(decoys, loading, "3")
    assert not works(decoys, "open(FILE).read()", "3")


@needs_both
def test_a_function_is_confined_too_and_cannot_read_its_workspace(shop, python, monkeypatch):
    file = shop.problem("examples=[((1,), 1)]")
    source = f"lambda n:len(open({bytes(file)!r}).read())>0"
    assert "Permission denied" in shop.judge(source, python).message
    remove(monkeypatch, "landlock")
    assert shop.judge(source + " ", python).passed


@needs_both
def test_what_is_allowed_works_and_doctor_notices_a_missing_guard(python, monkeypatch):
    interpreter = interpreters.find(python)
    assert [promise for promise, held in selftest.guards(interpreter) if not held] == []
    remove(monkeypatch, "landlock")
    broken = [promise for promise, held in selftest.guards(interpreter) if not held]
    assert broken == ["cannot read other files"]


def test_a_missing_layer_is_named_and_a_setting_makes_it_an_error(monkeypatch):
    remove(monkeypatch, "landlock")
    assert "lacks Landlock" in confine.missing()
    assert run_program(script("print(1)", "3")).printed == b"1\n"
    monkeypatch.setenv("GOLF_STRICT", "1")
    with pytest.raises(JudgeError, match="GOLF_STRICT"):
        run_program(script("print(1)", "3"))


def test_no_variable_or_descriptor_is_inherited(python, monkeypatch, tmp_path):
    monkeypatch.setenv("DECOY", "decoy")
    with (tmp_path / "decoy").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        source = f"import os;print('DECOY'in os.environ);os.fstat({file.fileno()})"
        outcome = run_program(script(source, python))
    assert (outcome.printed, outcome.status) == (b"False\n", "error")


@pytest.mark.parametrize(
    ("source", "status", "looser"),
    [
        ("a=b'x'*(400<<20)", "limit", {"memory": 1 << 30}),
        ("print('x'*20000)", "limit", {"output": 30_000}),
    ],
)
def test_each_limit_stops_a_program_that_a_looser_one_allows(source, status, looser, python):
    assert run_program(script(source, python)).status == status
    assert run_program(script(source, python, **looser)).status == "ok"


@pytest.mark.parametrize("body", ["9**9**9", "__import__('time').sleep(999)"])
def test_neither_one_long_operation_nor_sleep_escapes_the_clock(body, python):
    with Worker(script(f"lambda:{body}", python, seconds=0.1), None) as worker:
        assert [each.status for each in (worker.loaded, *worker.calls([()]))][-1] == "timeout"


def test_the_limit_is_on_cpu_time_not_wall_time(python):
    source = "import time;time.sleep(.9)"
    assert run_program(script(source, python, seconds=0.5)).status == "ok"


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's scheduler figures")
def test_time_spent_queueing_for_a_core_is_not_counted():
    cores = os.sched_getaffinity(0)
    with contextlib.ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        busy = script("while 1:0", "3")
        children = [stack.enter_context(process.Process(busy)) for _ in range(8)]
        start, before = time.monotonic(), children[0].clock()
        threading.Event().wait(1)
        counted = children[0].clock()[1] - before[1]
        assert counted < (time.monotonic() - start) / 2


def run_filter(steps, architecture, number, args):
    """Interpret classic BPF, so that the other machine's filter is tested as well."""
    words = [number, architecture, 0, 0, *(w for a in args for w in (a & 0xFFFFFFFF, a >> 32))]
    at = value = 0
    while True:
        code, yes, no, constant = steps[at]
        at += 1
        if code == 0x06:
            return constant
        if code == 0x20:
            value = words[constant // 4]
        elif code == 0x05:
            at += constant
        else:
            at += yes if (value == constant if code == 0x15 else value & constant) else no


@pytest.mark.parametrize("machine", seccomp.MACHINES)
def test_the_filter_of_each_machine(machine):
    column, architecture = seccomp.MACHINES[machine]
    key = 5 << 32 | 6
    steps = seccomp.program(machine, 77, key, landlock=3)

    def allows(name, *args, architecture=architecture):
        number = name if isinstance(name, int) else (HARMLESS | GUARDED)[name][column]
        return run_filter(steps, architecture, number, [*args, *[0] * 6]) == seccomp.ALLOW

    known = {numbers[column] for numbers in HARMLESS.values()} - {None}
    guarded = {numbers[column] for numbers in GUARDED.values()}
    assert {number for number in range(500) if allows(number)} - guarded == known
    assert not allows("read", architecture=0x40000003)
    assert not allows(0x40000000)  # x32
    assert not allows((41, 198)[column])  # socket
    assert (allows("kill", 77), allows("kill", 78), allows("kill", 0)) == (True, False, False)
    assert (allows("clone", 0x10000), allows("clone", 17)) == (True, False)
    assert allows("execve", 0, 0, 0, 0, 0, key)
    assert not allows("execve", 0, 0, 0, 0, 0, 6)


def test_a_judge_larger_than_the_memory_limit_can_start_entries():
    """At any depth of calls: Python maps more stack for its frames now and then."""
    script = Script(b"print(1)", interpreters.find("3"), LIMITS)

    def at(depth):
        return at(depth - 1) if depth else run_program(script).printed

    with mmap.mmap(-1, LIMITS.memory):
        assert {at(depth) for depth in range(0, 180, 3)} == {b"1\n"}
