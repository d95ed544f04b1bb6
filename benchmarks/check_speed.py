"""`golf check` beside pytest + Hypothesis with 100 examples. Target: 0.6 of its time.

A numpad entry is checked with no cache. An entry to a problem in the plain style is new, but the
problem's inputs have been built; the time that building took is given too, and should be about 1 s.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path

import plain_problems
from common import GOLF, NUMPAD, timed, workspace

from golfbench.store.workspace import Workspace
from golfbench.workflow import problems

PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:xdist", "-p", "no:golfbench"]
ROUNDS, PLAIN_ROUNDS = 7, 3
PEER = """\
import runpy
from hypothesis import given, settings
from golfbench.rules.compare import matches

problem = runpy.run_path("solutions/{problem}/problem.py")["problem"]
head, _, last = open({entry!r}).read().rpartition("\\n")
exec(head + "\\n" + "f=" * last.startswith("lambda") + last)


@settings(max_examples=100, deadline=None, database=None)
@given(problem.inputs)
def test_entry(args):
    got, expected = f(*args), problem.oracle(*args)
    assert got == expected or matches(problem.compare, expected, got, problem.tolerance)
"""


def race(root: Path, problem: str, entry: Path, cold: bool) -> float:
    (root / "test_entry.py").write_text(PEER.format(problem=problem, entry=str(entry)))
    ours, peer = [], []
    for turn in range(ROUNDS if cold else PLAIN_ROUNDS):
        if cold:
            shutil.rmtree(root / ".golf", ignore_errors=True)
        # A comment makes it a source that the cache has not seen.
        (root / "new.py").write_bytes(entry.read_bytes() + b" #" * (turn + 1) * (not cold))
        ours.append(timed([*GOLF, "check", "new.py", "-p", problem], root)[0])
        peer.append(timed([*PYTEST, "test_entry.py"], root)[0])
    a, b = statistics.median(ours), statistics.median(peer)
    print(f"{entry.stem}: golf check {a:.2f} s, pytest + Hypothesis {b:.2f} s, ratio {a / b:.2f}")
    return a / b


def main() -> None:
    for name in ("magic-modulus", "matrix-power"):
        with workspace("numpad-knight") as root:
            race(root, "numpad-knight", NUMPAD / f"python3/{name}.py", cold=True)
    ratios, builds = [], []
    for plain in plain_problems.load("tuning"):
        with workspace() as root:
            plain_problems.install([plain], root)
            start = time.perf_counter()
            inputs = len(problems.plan(Workspace(root), plain.name).input_source.corpus.keys)
            builds.append(time.perf_counter() - start)
            print(f"{inputs:,} inputs built in {builds[-1]:.1f} s; ", end="")
            (entry := root / f"{plain.name}.py").write_bytes(plain.right[0])
            ratios.append(race(root, plain.name, entry, cold=False))
    for name, figures in (("ratio", ratios), ("seconds to build", builds)):
        print(f"{name}: median {statistics.median(figures):.2f}, worst {max(figures):.2f}")


if __name__ == "__main__":
    main()
