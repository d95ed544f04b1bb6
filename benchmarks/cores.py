"""How many guesses `shorten` and `improve` screen on one core and on two, and on a Dask cluster.

Usage: cores.py TASKS ANSWERS [SECONDS]
TASKS holds taskNNN.json and ANSWERS taskNNN.py; every 32nd task from 2 is used. `shorten` gets four
of them, and `improve` two, for SECONDS in all. CPU time is that of every process, judging included.
The cluster gets them all. It has four local workers, and one that is busy is killed halfway.
"""

import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import distributed
from common import workspace

from golfbench import api
from golfbench.store import ledger
from golfbench.store.workspace import Workspace
from golfbench.tools.shorten.shortening import shorten
from golfbench.workflow.status import Histories

NAMES = [f"task{task:03}" for task in range(2, 401, 32)]


def set_up(root: Path, tasks: Path, answers: Path) -> None:
    api.new(cases=[tasks / f"{name}.json" for name in NAMES], workspace=root, rules="kaggle")
    for name in NAMES:
        (root / "solutions" / name / "python3").mkdir()
        shutil.copy(answers / f"{name}.py", root / "solutions" / name / "python3/a.py")


def reset(root: Path) -> None:
    for path in root.glob("solutions/*/python3/improved.py"):
        path.unlink()
    for folder in root.glob("solutions/*/records"):
        shutil.rmtree(folder)


def compare(title: str, root: Path, run: Callable[[int], int]) -> None:
    counts = []
    for cores in (1, 2):
        os.environ["GOLF_JOBS"], used = str(cores), sum(os.times()[:4])
        counts.append(run(cores))
        rate = counts[-1] / (sum(os.times()[:4]) - used)
        print(f"{title}, {cores} core(s): {counts[-1]:,} guesses, {rate:,.0f} a CPU-second")
        reset(root)
    print(f"{title}: two cores screen {counts[1] / counts[0]:.2f} times what one does", flush=True)


def on_cluster(root: Path, seconds: float) -> None:
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=4, **options) as local:

        def kill() -> None:
            time.sleep(seconds / 2)
            busy = {w.address for w in list(local.scheduler.workers.values()) if w.processing}
            victim = next(each for each in local.workers.values() if each.worker_address in busy)
            os.kill(victim.pid, signal.SIGKILL)
            print("killed a busy worker", flush=True)

        threading.Thread(target=kill).start()
        done = api.improve(workspace=root, budget=seconds, scheduler=local.scheduler_address)
        log = local.scheduler.transition_log
        rerun = {each[0] for each in log if each[1:3] == ("processing", "released")}
        finished = {each[0] for each in log if each[2] == "memory"}
    turns = [(n, t.start, t.seed) for n in NAMES for t in ledger.turns(Workspace(root), n)]
    print(f"cluster: {done.turns} turns, {len(turns)} in the ledger, {len(set(turns))} distinct")
    print(f"{len(rerun & finished)} lost with the worker and run again; faults: {done.faults}")


def main() -> None:
    tasks, answers = map(Path, sys.argv[1:3])
    seconds = float([*sys.argv, "40"][3])
    with workspace() as root:
        set_up(root := root.resolve(), tasks, answers)
        api.check_files([], workspace=root, record=False)  # so that no measure has a cold cache
        home = Workspace(root)
        four = Histories(home).candidates(NAMES[:4])
        compare(
            "shorten",
            root,
            lambda cores: sum(shorten(home, each, seconds / 4, cores).screened for each in four),
        )
        compare(
            "improve",
            root,
            lambda _: api.improve(NAMES[:2], workspace=root, budget=seconds).guesses,
        )
        on_cluster(root, 2 * seconds)


if __name__ == "__main__":
    main()
