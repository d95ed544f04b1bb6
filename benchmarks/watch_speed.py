"""From a save to `golf watch`'s verdict.

Targets: 50 ms for a wrong edit, and 150 ms for a right one, over what its own cases take.
Usage: watch_speed.py [PROBLEM...], of the tuning half of the plain problems, or numpad-knight.
"""

import contextlib
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import plain_problems
from common import GOLF, NUMPAD, timed, workspace

from golfbench.run import interpreters

SAVES = 5
TARGETS = {"wrong": 0.05, "right": 0.15}
ALONE = (
    "import time\nt=time.time()\n[f(s,n)for s in range(10)for n in range(13)]\nprint(time.time()-t)"
)


def waits(root: Path, python: str, right: str, wrong: Sequence[str]) -> dict[str, float]:
    """The median wait for each kind of edit."""
    found: dict[str, list[float]] = {"wrong": [], "right": []}
    draft = root / "draft.py"
    draft.write_text(right)
    command = [*GOLF, "watch", "draft.py", "--python", python, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=root, **pipes) as watcher, contextlib.ExitStack() as stack:
        stack.callback(watcher.terminate)
        watcher.stdout.readline()
        for save in range(SAVES):
            for kind, source in (("wrong", wrong[save % len(wrong)]), ("right", right)):
                time.sleep(1)
                start = time.perf_counter()
                # Each text is new, so none comes from the cache, and ends as editors end it.
                draft.write_text(f"{source}\n#{save}\n")
                (result,) = json.loads(watcher.stdout.readline())["results"]
                found[kind].append(time.perf_counter() - start)
                if kind == "right":
                    assert result["verdict"] == "pass", result
                elif result["verdict"] == "pass":
                    print(f"false pass, timed as a wrong edit: {source!r}")
    return {kind: statistics.median(each) for kind, each in found.items()}


def show(name: str, found: dict[str, float], own: float = 0) -> None:
    allowed = TARGETS | {"right": TARGETS["right"] + own}
    figures = (
        f"{kind} {wait * 1000:.0f} ms ({wait / allowed[kind]:.2f} of the target)"
        for kind, wait in found.items()
    )
    print(f"{name}: {', '.join(figures)}", flush=True)


def numpad() -> None:
    for python, name in (("2", "magic-modulus"), ("3", "magic-modulus"), ("3", "matrix-power")):
        right = (NUMPAD / f"python{python}/{name}.py").read_text()
        plain = [interpreters.find(python).executable, "-c", f"{right}\n{ALONE}"]
        own = statistics.median(float(timed(plain)[1]) for _ in range(5))
        wrong = [f"{right}\ng=f\nlambda s,n:g(s,n)+(s+n*10=={40 - save})" for save in range(SAVES)]
        with workspace("numpad-knight") as root:
            title = f"python{python}/{name}, whose own 130 cases take {own * 1000:.0f} ms"
            show(title, waits(root, python, right, wrong), own)


def main() -> None:
    chosen, every = sys.argv[1:], []
    if not chosen or "numpad-knight" in chosen:
        numpad()
    for plain in plain_problems.load("tuning"):
        if not chosen or plain.name in chosen:
            with workspace() as root:
                plain_problems.install([plain], root)
                wrong = [each.source.decode() for each in plain.wrong]
                every.append(waits(root, "3", plain.right[0].decode(), wrong))
                show(plain.name, every[-1])
    for name, summary in (("median", statistics.median), ("worst", max)) if every else ():
        show(f"plain problems, {name}", {k: summary(each[k] for each in every) for k in TARGETS})


if __name__ == "__main__":
    main()
