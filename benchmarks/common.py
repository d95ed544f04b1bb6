"""What the benchmarks share: a scratch workspace and a stopwatch."""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NUMPAD = ROOT / "solutions/numpad-knight"
GOLF = [sys.executable, "-m", "golfbench"]


@contextlib.contextmanager
def workspace(*problems: str) -> Iterator[Path]:
    """An empty workspace, or one with these bundled problems and none of their entries."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        (root / "solutions").mkdir()
        for problem in problems:
            ignore = shutil.ignore_patterns("python*", "records")
            shutil.copytree(
                ROOT / "solutions" / problem, root / "solutions" / problem, ignore=ignore
            )
        yield root


def timed(command: Sequence[str | Path], folder: Path | None = None) -> tuple[float, str]:
    """Wall time from start to exit, and what it printed."""
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if run.returncode:
        sys.exit(f"{command} failed:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
    return seconds, run.stdout


def results(folder: Path, *words: str | Path) -> list[dict]:
    """The results of a `golf` command. An entry may fail, but the command must not."""
    run = subprocess.run([*GOLF, *words, "--json"], cwd=folder, capture_output=True, text=True)
    if run.returncode > 1:
        sys.exit(f"golf {words[0]} ended with status {run.returncode}:\n{run.stderr[-2000:]}")
    return json.loads(run.stdout)["results"]
