"""From readable drafts of classic problems, how near does `shorten` come to our own golf?

Usage: classics.py tuning|second|held-out [SECONDS [NAME...]]
The tricks were tuned on the first draft of each problem in classic/tuning. `second` runs the other
draft of each, and `held-out` the problems of classic/held-out. A run ends once it equals the golf.

A problem is a TOML file, all model-written: the `python`, the text of `problem`.py, the `best`
golf reached without the tool, and the `drafts`.
"""

import contextlib
import sys
import time
import tomllib
from pathlib import Path

from common import workspace

from golfbench.base import settings
from golfbench.store.workspace import Entry, Workspace
from golfbench.tools.gate import Gate
from golfbench.tools.shorten.shortening import Shortened, shorten
from golfbench.workflow.judging import Candidate

FOLDER = Path(__file__).resolve().parent / "classic"
SETS = {"tuning": ("tuning", 0), "second": ("tuning", 1), "held-out": ("held-out", 0)}
NEAR = 1.15


def attempt(root: Path, file: Path, which: int, seconds: float) -> bool:
    data = tomllib.loads(file.read_text())
    (root / "solutions" / file.stem).mkdir()
    (root / "solutions" / file.stem / "problem.py").write_text(data["problem"])
    home, best, draft = Workspace.containing(root), data["best"], data["drafts"][which]
    candidate = Candidate(Entry(file.stem, "a", data["python"]), draft.encode(), draft=True)
    for source in (best, draft):
        verdict = Gate(home, candidate).verdict(source.encode()).verdict
        assert verdict.passed, (file.stem, source, verdict)

    def stop(so_far: Shortened) -> None:
        if so_far.result.score <= len(best):
            raise KeyboardInterrupt

    start = time.monotonic()
    result = shorten(home, candidate, seconds, settings.jobs(), stop).result
    assert result.verdict.passed
    sizes = f"{len(draft)} bytes, best {len(best)}, ours {result.score}"
    excess = f"{result.score / len(best) - 1:+.0%}"
    print(f"{file.stem}: {sizes} ({excess}) in {time.monotonic() - start:.0f} s")
    print(f"    {result.verdict.source.decode()!r}", flush=True)
    return result.score <= NEAR * len(best)


def main() -> None:
    (half, which), seconds = SETS[sys.argv[1]], float([*sys.argv, "60"][2])
    files = sorted((FOLDER / half).glob("*.toml"))
    files = [file for file in files if file.stem in sys.argv[3:]] or files
    with workspace() as root, contextlib.chdir(root):
        near = sum(attempt(root, file, which, seconds) for file in files)
    print(f"{near} of {len(files)} within {NEAR - 1:.0%}; {settings.jobs()} core(s)")


if __name__ == "__main__":
    main()
