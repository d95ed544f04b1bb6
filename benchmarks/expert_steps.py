"""Given a top team's answer, does `shorten` reach the length of that team's next version?

Usage: expert_steps.py CHECKOUT study|held-out [SECONDS]
CHECKOUT is a clone of xsot/google-code-golf-2025. Of its even tasks, the tricks were learnt from
2, 6, 10 and so on, and 4, 8, 12 and so on are held out. A run ends once it has reached the length.
"""

import contextlib
import os
import shutil
import sys
import time
from pathlib import Path

from common import GOLF, timed, workspace
from history_pairs import Pair, pairs

from golfbench.base import settings
from golfbench.store.workspace import Entry, Workspace
from golfbench.tools.gate import Gate
from golfbench.tools.shorten.shortening import Shortened, shorten
from golfbench.workflow.judging import Candidate

HALVES = {"study": range(2, 401, 4), "held-out": range(4, 401, 4)}


def make_problems(checkout: Path, tasks: set[int], root: Path) -> Workspace:
    (root / "tasks").mkdir()
    for task in tasks:
        shutil.copy(checkout / f"inputs/task{task:03}.json", root / "tasks")
    timed([*GOLF, "new", "--cases", "tasks", "--rules", "kaggle"], root)
    return Workspace.containing(root)


def draft(pair: Pair) -> Candidate:
    return Candidate(Entry(f"task{pair.task:03}", "a", "3"), pair.before, exact=True, draft=True)


def both_pass(home: Workspace, pair: Pair) -> bool:
    gate = Gate(home, draft(pair))
    return all(gate.verdict(source).verdict.passed for source in (pair.before, pair.after))


def attempt(home: Workspace, pair: Pair, seconds: float) -> Shortened:
    def stop(so_far: Shortened) -> None:
        if so_far.result.score <= len(pair.after):
            raise KeyboardInterrupt

    return shorten(home, draft(pair), seconds, settings.jobs(), stop)


def main() -> None:
    checkout, seconds = Path(sys.argv[1]).resolve(), float([*sys.argv, "10"][3])
    found = pairs(checkout, HALVES[sys.argv[2]])
    with workspace() as root, contextlib.chdir(root):
        home = make_problems(checkout, {pair.task for pair in found}, root)
        passing = [pair for pair in found if both_pass(home, pair)]
        reached = shorter = screened = 0
        before, screen_seconds = os.times(), 0.0
        for pair in passing:
            start = time.monotonic()
            outcome = attempt(home, pair, seconds)
            assert outcome.result.verdict.passed
            ours, took = outcome.result.score, time.monotonic() - start
            reached += ours <= len(pair.after)
            shorter += ours < len(pair.before)
            screened += outcome.screened
            screen_seconds += outcome.screen_seconds
            sizes = f"{len(pair.before)} bytes, expert {len(pair.after)}, ours {ours}"
            print(f"task {pair.task}: {sizes}; {outcome.screened:,} in {took:.1f} s", flush=True)
        used = [now - then for now, then in zip(os.times(), before, strict=True)]
    print(f"{len(found)} pairs, {len(passing)} with both passing; {settings.jobs()} core(s)")
    print(f"{reached} reach the expert's length ({reached / len(passing):.1%}); {shorter} shorten")
    print(f"{screened:,} candidates, {screened / screen_seconds:,.0f} a CPU-second of the screen")
    print(f"{screened / sum(used[:4]):,.0f} a CPU-second of all: making them, and the judge too")


if __name__ == "__main__":
    main()
