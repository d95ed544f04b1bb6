"""The worker, and a program's run, agree with a plain `python entry.py`."""

import subprocess
import sys

import pytest

from golfbench.base import values
from golfbench.run import confine, interpreters
from golfbench.run.confine import Limits
from golfbench.run.process import Script
from golfbench.run.program import run_program
from golfbench.run.worker import Worker
from support.awkward import SOURCES

OURS = "{}.{}".format(*sys.version_info)
# Takes no name and imports nothing, since the sources look at both.
CALL = b"\n\n(lambda v:v is None or __import__('sys').stdout.write('=%r'%(v,)))(f())\n"


def plain(interpreter, source, folder):
    (folder / "entry.py").write_bytes(source)
    run = subprocess.run(
        [interpreter.executable, "entry.py"],
        cwd=folder,
        env=confine.environment(interpreter, folder, 0),
        input=b"",
        capture_output=True,
    )
    return run.returncode == 0, run.stdout


def as_python_3(text):
    """The value that either version's repr spells."""
    return eval(text.removesuffix(b"L"), {"inf": 1e999})


def latin(value):
    if isinstance(value, values.ByteString):
        return value.raw().decode("latin-1")
    return type(value)(map(latin, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("version", sorted({"2.7", "3.8", "3.11", "3.12", "3.13", OURS}))
def test_awkward_sources_behave_as_they_do_in_plain_python(version, tmp_path):
    required = {"2.7": "2", OURS: "3"}.get(version)  # the two that the other tests run entries on
    interpreter = interpreters.find(required) if required else interpreters.installed(version)
    if interpreter is None:
        pytest.skip(f"Python {version} is not installed")
    assert len(SOURCES) >= 100
    differing, kinds = [], set()
    for source in SOURCES:
        ran, output = plain(interpreter, source + CALL, tmp_path)
        kinds.add(ran)
        program = run_program(Script(source + CALL, interpreter, Limits()))
        if (program.status == "ok", program.printed) != (ran, output):
            differing.append(("program", source, output, program))
        with Worker(Script(source + b"\n\n", interpreter, Limits()), None) as worker:
            loaded = worker.loaded.status == "ok" and worker.loaded.value
            (outcome,) = worker.calls([()]) if loaded else [None]
        printed, _, value = output.partition(b"=")
        expected = ran and (printed.rstrip(), as_python_3(value) if value else None)
        got = bool(outcome and outcome.status == "ok")
        if (got and (outcome.printed.rstrip(), latin(outcome.value))) != expected:
            differing.append(("function", source, expected, outcome))
    assert differing == []
    assert kinds == {True, False}
