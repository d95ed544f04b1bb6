"""`golf improve` on teams' answers to the ARC contest, killed on the way, and then a plain run.

Usage: improving.py WORKSPACE TASKS ANSWERS... [--budget SECONDS] [--kills N]
TASKS holds taskNNN.json, and each folder of ANSWERS one team's taskNNN.py. The first team's answers
are all entered; another's only where it is another source at most a quarter longer. WORKSPACE is
kept, so the script can go on with it. The budget is split among N + 1 runs, N of them ended by
SIGKILL. Each answer of `improve` is then run on all its cases, unconfined, by the contest's rule.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import time
from pathlib import Path

import psutil
from common import GOLF, timed

_NEAR = 1.25
PLAIN_RUN = """
import copy, importlib.util, json, sys, warnings
warnings.simplefilter("ignore")
spec = importlib.util.spec_from_file_location("task_with_imports", sys.argv[1])
spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
for case in sum(json.load(open(sys.argv[2])).values(), []):
    text = json.dumps(module.p(copy.deepcopy(case["input"])))
    assert json.loads(text.replace("true", "1").replace("false", "0")) == case["output"]
"""


def set_up(root: Path, tasks: Path, teams: list[Path]) -> None:
    (root / "solutions").mkdir(parents=True)
    timed([*GOLF, "new", "--cases", tasks, "--rules", "kaggle"], root)
    for first in teams[0].glob("task*.py"):
        (folder := root / "solutions" / first.stem / "python3").mkdir()
        answers = [team / first.name for team in teams[::-1]]
        sources = {path.read_bytes(): path.parent.name for path in answers if path.exists()}
        for source, team in sources.items():
            if len(source) <= _NEAR * first.stat().st_size:
                (folder / f"{team}.py").write_bytes(source)


def memory(process: psutil.Process) -> int:
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            total += each.memory_info().rss
    return total >> 20


def run(root: Path, seconds: float, kill: bool) -> None:
    budget, end, sizes = seconds * (1 + kill), time.monotonic() + seconds, []
    with psutil.Popen([*GOLF, "improve", "--budget", str(budget)], cwd=root) as process:
        while process.poll() is None and not (kill and time.monotonic() > end):
            with contextlib.suppress(psutil.Error):
                sizes.append(memory(process))
            time.sleep(2)
        if process.poll() is None:
            process.kill()
    quarters = [sorted(sizes[len(sizes) * n // 4 : len(sizes) * (n + 1) // 4]) for n in range(4)]
    medians = ", ".join(str(each[len(each) // 2]) for each in quarters if each)
    ending = "killed" if kill else "ended"
    print(
        f"{ending} after {seconds:.0f} s; MiB by quarter: {medians}; most {max(sizes)}", flush=True
    )


def report(root: Path, tasks: Path, team: Path) -> None:
    before = after = wrong = 0
    for first in sorted(team.glob("task*.py")):
        size, ours = first.stat().st_size, root / "solutions" / first.stem / "python3/improved.py"
        before += size
        if ours.exists():
            command = [sys.executable, "-c", PLAIN_RUN, ours, tasks / f"{first.stem}.json"]
            if subprocess.run(command, env={"PYTHONDONTWRITEBYTECODE": "1"}).returncode:
                wrong += 1
            else:
                size = min(size, ours.stat().st_size)
        after += size
    files = root.glob("solutions/*/records/turns/*")
    turns = [json.loads(each.read_text()) | {"ledger": each.parent} for each in files]
    keys = [(e["ledger"], e["start"], e["unit"], e["seed"]) for e in turns if not e["fails"]]
    guesses, seconds = (sum(each[key] for each in turns) for key in ("guesses", "seconds"))
    improved = len([*root.glob("solutions/*/python3/improved.py")])
    print(f"{before:,} bytes become {after:,}; {improved} answers improved, {wrong} wrong")
    print(f"{len(keys):,} turns, {len(keys) - len(set(keys))} of them done twice")
    print(f"{guesses:,} guesses in {seconds:,.0f} CPU-seconds of turns")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("workspace", "tasks"):
        parser.add_argument(name, type=lambda text: Path(text).resolve())
    parser.add_argument("teams", type=Path, nargs="+")
    parser.add_argument("--budget", type=float, default=7200)
    parser.add_argument("--kills", type=int, default=3)
    options = parser.parse_args()
    if not options.workspace.exists():
        set_up(options.workspace, options.tasks, options.teams)
    for kills_left in range(options.kills, -1, -1) if options.budget else ():
        run(options.workspace, options.budget / (options.kills + 1), kills_left > 0)
    report(options.workspace, options.tasks, options.teams[0])


if __name__ == "__main__":
    main()
