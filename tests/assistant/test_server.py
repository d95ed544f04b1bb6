"""How `golf mcp` starts and ends."""

import json
import os
import signal
import subprocess

import psutil
import pytest

from golfbench.base.errors import JudgeError
from golfbench.run import landlock
from support.assisting import assisting, running
from support.browsers import until
from support.helpers import GOLF
from support.processes import golf_after


def test_a_problem_that_hangs_blocks_no_list_and_a_closed_pipe_leaves_no_process(shop):
    for number in range(400):
        shop.problem(name=f"task{number:03}")
    shop.write("solutions/broken/problem.py", "1/0")
    shop.write("solutions/hangs/problem.py", "import time\ntime.sleep(1000)")
    shop.entry("mine", "lambda n:n*2", problem="task001")
    with assisting(shop, mode="legacy") as ai:  # the handshake of older clients
        ai("ranking", "task001")
        assert "ZeroDivisionError" in ai.error("ranking", "broken")
        ai.start("shorten", problem="task001", source="lambda n:n*2", seconds=300)
        lines = ai("list_problems").splitlines()
        assert lines[0] == "402 problems; start=51 gives more." and len(lines) == 51
        assert lines[1].startswith("broken: ")
        assert lines[2].startswith("hangs: not judged yet")
        assert lines[4] == "task001: 12 bytes"
        assert ai("list_problems", start=402).splitlines()[1].startswith("task399: ")
        processes = [ai.process, *ai.process.children(recursive=True)]
        assert len(processes) > 3
    until(lambda: not running(processes))


@pytest.mark.parametrize("ending", ["closed", "signal"])
def test_it_ends_by_itself_and_prints_only_the_protocol(shop, tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "TMPDIR": str(scratch)}
    with subprocess.Popen(
        [*GOLF, "mcp", "--json"], cwd=shop.root, env=environment, **pipes
    ) as golf:
        golf.stdin.write(b'no JSON\n{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        golf.stdin.flush()
        assert json.loads(golf.stdout.readline()) == {"jsonrpc": "2.0", "id": 1, "result": {}}
        workers = psutil.Process(golf.pid).children()
        golf.stdin.close() if ending == "closed" else golf.send_signal(signal.SIGHUP)
        assert golf.wait(60) == 0
        assert golf.stdout.read() == golf.stderr.read() == b""
    assert workers and not running(workers)
    assert not list(scratch.iterdir())


def test_without_the_extra_one_message_says_how_to_install_it(shop):
    run = golf_after("sys.modules['mcp'] = None", "mcp", "--json", cwd=shop.root)
    assert (run.returncode, run.stdout) == (3, "")
    assert run.stderr.endswith('run pip install ".[editors]"\n') and run.stderr.count("\n") == 1


def test_it_does_not_start_where_sources_cannot_be_confined(shop, monkeypatch):
    from golfbench.mcp import bounds, server

    monkeypatch.setattr(landlock, "abi", lambda: 0)
    monkeypatch.delenv("GOLF_STRICT", raising=False)
    with pytest.raises(JudgeError, match=r"lacks Landlock.*GOLF_STRICT=0 allows it"):
        server.run(shop.root)
    monkeypatch.setenv("GOLF_STRICT", "0")
    bounds.require_confinement()
