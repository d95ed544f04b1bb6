"""Runs `golf` in a fork of a process that has imported it and has done little else.

Each command still has a process of its own, but skips the imports that take most of its time.
"""

import atexit
import faulthandler
import functools
import gc
import importlib
import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from golfbench import cli
from golfbench.run import interpreters
from golfbench.store import cache


def environment():
    return {name: text for name, text in os.environ.items() if name != "PYTEST_CURRENT_TEST"}


# What many commands import only once they need it. Not numba, which would slow every fork.
LATE_IMPORTS = """bs4 concurrent.futures.process golfbench.inputs.strategies hypothesis.strategies
multiprocessing.popen_fork multiprocessing.synchronize platformdirs psutil""".split()
PATIENCE = 150  # seconds
ENVIRONMENT = {}  # at the start of the session; conftest.py fills it


class Launcher:
    def __init__(self):
        self.lock = threading.Lock()
        command = [sys.executable, "-P", __file__]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=ENVIRONMENT, text=True, **pipes)
        atexit.register(self.process.communicate)

    def run(self, words, cwd, settings):
        with self.lock, tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, name) for name in ("stdout", "stderr")]
            request = json.dumps([words, str(cwd), list(map(str, files)), settings])
            print(request, file=self.process.stdin, flush=True)
            status = int(self.process.stdout.readline())
            return subprocess.CompletedProcess(words, status, *map(Path.read_text, files))


@functools.cache
def launcher(number):
    return Launcher()


# Two take turns, so that one command and the next have different hash seeds, as real ones do.
TURNS = itertools.cycle(range(2))


def run(words, cwd, added):
    """None if a test has changed the environment in a way that may matter at an import.

    Our own settings do not, since they are read when they are used.
    """
    wanted = environment() | added
    settings = {name: text for name, text in wanted.items() if name.startswith("GOLF_")}
    if wanted != ENVIRONMENT | settings:
        return None
    return launcher(next(TURNS)).run(words, cwd, settings)


def import_commands():
    for verb in cli.VERBS:
        cli.golf.get_command(None, verb)
    for name in ("workflow.ranking", "workflow.submitting", "board.publish"):
        importlib.import_module(f"golfbench.{name}")
    cache.judge_version()  # reads every module


def probe_interpreters():
    """Otherwise each command starts its interpreter once more, to ask for the version."""
    for found in filter(None, map(interpreters.installed, "23")):
        interpreters.probe(str(found.executable))


def leave(statuses):
    """A command's last exit handler. Python would next free every module, and so copy its pages."""
    for status in statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def serve():
    atexit.register(leave, statuses := [])
    import_commands()
    for name in LATE_IMPORTS:
        importlib.import_module(name)
    probe_interpreters()
    gc.freeze()
    while line := sys.stdin.readline():
        words, cwd, files, settings = json.loads(line)
        if not (child := os.fork()):
            os.environ.update(settings)
            os.chdir(cwd)
            for descriptor, file in enumerate([os.devnull, *files]):
                opened = os.open(file, os.O_RDWR | os.O_CREAT | os.O_APPEND)
                os.dup2(opened, descriptor)
                os.close(opened)
            faulthandler.register(signal.SIGALRM, chain=True)  # a hang fails, and says where
            signal.alarm(PATIENCE)
            sys.argv = ["golf", *words]
            try:
                cli.main()
            except SystemExit as end:
                statuses.append(end.code)
                raise
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    serve()
