"""A contest's worth of ARC tasks: agreement with Kaggle's rule, speed beside it, and scale.

Usage: arc_scale.py TASKS ANSWERS [--all]
TASKS holds taskNNN.json and ANSWERS holds taskNNN.py. The plain loop runs the answers
unconfined, so use answers that you trust. --all also compares every verdict.
"""

import copy
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy
from common import GOLF, timed, workspace


def contest_rule(task: Path, answer: Path) -> bool:
    examples = json.loads(task.read_bytes())
    space: dict = {"__name__": "task"}
    try:
        exec(compile(answer.read_bytes(), answer.name, "exec"), space)
        for example in examples["train"] + examples["test"] + examples["arc-gen"]:
            given = copy.deepcopy(example)
            text = json.dumps(space["p"](given["input"]))
            text = text.replace("true", "1").replace("false", "0")
            if re.search(r"[^\d\s,.\[\]]", text):
                return False
            if not numpy.array_equal(numpy.array(json.loads(text)), numpy.array(given["output"])):
                return False
    except Exception:
        return False
    return True


def fill(root: Path, tasks: list[Path], answers: Path) -> None:
    staging = root / "tasks"
    staging.mkdir()
    for task in tasks:
        shutil.copy(task, staging)
    timed([*GOLF, "new", "--cases", staging, "--seconds", "120"], root)
    for task in tasks:
        (root / "solutions" / task.stem / "python3").mkdir()
        shutil.copy(answers / f"{task.stem}.py", root / "solutions" / task.stem / "python3/a.py")


def rank(root: Path) -> tuple[float, dict]:
    start = time.perf_counter()
    run = subprocess.run([*GOLF, "rank", "--json"], cwd=root, capture_output=True)
    return time.perf_counter() - start, json.loads(run.stdout)


def check_one(root: Path, name: str) -> float:
    command = [*GOLF, "check", "--fresh", f"solutions/{name}/python3/a.py"]
    return statistics.median(timed(command, root)[0] for _ in range(9))


def loop(tasks: list[Path], answers: Path) -> tuple[float, dict[str, bool]]:
    start = time.perf_counter()
    passed = {task.stem: contest_rule(task, answers / f"{task.stem}.py") for task in tasks}
    return time.perf_counter() - start, passed


def main() -> None:
    warnings.simplefilter("ignore")
    tasks = sorted(Path(sys.argv[1]).resolve().glob("*.json"))
    answers = Path(sys.argv[2]).resolve()
    with workspace() as root:
        fill(root, tasks[9::10], answers)
        ours, plain = rank(root)[0], loop(tasks[9::10], answers)[0]
        print(f"every tenth, cold: {ours:.1f} s; the loop {plain:.1f} s; ratio {ours / plain:.2f}")
    if "--all" not in sys.argv:
        return
    with workspace() as root, workspace() as small:
        fill(root, tasks, answers)
        seconds, output = rank(root)
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"all {len(tasks)}, cold: {seconds:.0f} s; total {output['total']:,} bytes")
        print(f"largest process: {memory:.0f} MiB; nothing changed: {rank(root)[0]:.1f} s")
        fill(small, tasks[:1], answers)
        many, one = check_one(root, tasks[0].stem), check_one(small, tasks[0].stem)
        print(f"one answer: {many:.3f} s among all, {one:.3f} s alone; ratio {many / one:.2f}")
    verdicts = {each["problem"]: each["verdict"] == "pass" for each in output["results"]}
    passed = loop(tasks, answers)[1]
    differing = [name for name in passed if passed[name] != verdicts.get(name)]
    print(f"{sum(passed.values())} pass the rule; verdicts that differ: {differing}")


if __name__ == "__main__":
    main()
