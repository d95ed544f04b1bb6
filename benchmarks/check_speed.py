"""`golf check` of one numpad entry, with no cache, beside pytest + Hypothesis. Target: 1.5."""

import shutil
import statistics
import sys

from common import GOLF, NUMPAD, timed, workspace

ROUNDS = 7
PEER = """\
import runpy
from hypothesis import given, settings

problem = runpy.run_path("solutions/numpad-knight/problem.py")["problem"]
source = open({entry!r}).read()
if source.startswith("lambda"):
    source = "f=" + source
exec(source)


@settings(max_examples=100, deadline=None, database=None)
@given(problem.inputs)
def test_entry(args):
    assert f(*args) == problem.oracle(*args)
"""


def main() -> None:
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:xdist", "-p", "no:golfbench"]
    for name in ("magic-modulus", "matrix-power"):
        entry = NUMPAD / f"python3/{name}.py"
        ours, peer = [], []
        with workspace("numpad-knight") as root:
            (root / "test_entry.py").write_text(PEER.format(entry=str(entry)))
            for _ in range(ROUNDS):
                shutil.rmtree(root / ".golf", ignore_errors=True)
                ours.append(timed([*GOLF, "check", entry], root)[0])
                peer.append(timed([*pytest, "test_entry.py"], root)[0])
        a, b = statistics.median(ours), statistics.median(peer)
        print(f"{name}: golf check {a:.2f} s, pytest + Hypothesis {b:.2f} s, ratio {a / b:.2f}")


if __name__ == "__main__":
    main()
