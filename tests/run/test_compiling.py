"""Compiling in the background. A stand-in takes the compiler's place, so nothing is compiled."""

import subprocess
import sys

import pytest

from golfbench.base import settings
from golfbench.run.compiling import CompiledPart

STAND_IN = """
import os, pathlib, time
here = pathlib.Path(__file__).parent
def compile():
    with (here / "starts").open("a") as file:
        print(os.nice(0), file=file)
    deadline = time.monotonic() + 60
    while not (here / "go").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (here / "go").read_text() != "fail"
"""
SHORT_COMMAND = """
from pathlib import Path
from golfbench.run.compiling import CompiledPart
print(CompiledPart("part", "stand_in:compile", [Path("stand_in.py")]).ready())
"""


@pytest.fixture
def part(tmp_path, monkeypatch):
    """Makes the part as a new process would see it. It compiles once the file `go` exists."""
    made = []

    def make():
        made.append(CompiledPart("part", "stand_in:compile", [tmp_path / "stand_in.py"]))
        return made[-1]

    (tmp_path / "stand_in.py").write_text(STAND_IN)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    yield make
    (tmp_path / "go").touch()
    for each in made:
        if each._compiler:
            each._compiler.wait()


def test_one_compiler_serves_all_who_ask(part, tmp_path):
    parts = [part() for _ in range(3)]
    assert not any(each.ready() for each in parts * 2)
    (tmp_path / "go").touch()
    assert parts[-1].wait()
    assert all(each.ready() for each in [*parts, part()])
    (niceness,) = (tmp_path / "starts").read_text().split()
    assert int(niceness) > 0


def test_the_compiler_outlives_a_short_command_and_holds_none_of_its_pipes(part, tmp_path):
    command = [sys.executable, "-c", SHORT_COMMAND]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).stdout == b"False\n"
    (tmp_path / "go").touch()
    assert part().wait()
    assert len((tmp_path / "starts").read_text().split()) == 1


def test_a_compiler_that_fails_is_started_again_only_by_another_process(part, tmp_path):
    (tmp_path / "go").write_text("fail")
    first = part()
    assert not first.wait() and not first.ready() and not first.compiling()
    assert "AssertionError" in (first.folder / "log").read_text()
    (tmp_path / "go").write_text("")
    assert part().wait()
    assert len((tmp_path / "starts").read_text().split()) == 2


def test_changed_code_is_compiled_again(part, tmp_path):
    (tmp_path / "go").touch()
    assert part().wait()
    (tmp_path / "stand_in.py").write_text(STAND_IN + "CONSTANT = 1\n")
    assert not part().cached()


def test_a_folder_that_cannot_be_written_is_passed_over(part, tmp_path, monkeypatch):
    (blocked := tmp_path / "a file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(blocked))
    monkeypatch.setattr(settings, "PACKAGE", blocked)
    monkeypatch.setenv("GOLF_CACHE", str(tmp_path / "own"))
    assert part().folder.is_relative_to(tmp_path / "own")
    monkeypatch.setenv("GOLF_CACHE", str(blocked))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    private = part().folder.parent
    assert private.parent == tmp_path
    private.chmod(0o777)  # somebody else could have put code there
    assert part().folder is None and not part().ready() and not part().wait()
