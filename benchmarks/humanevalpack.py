"""Does the judge agree with HumanEvalPack's own tests, on its JavaScript problems?

Usage: humanevalpack.py CHECKOUT [--half tuning|held-out] [--jobs N]
CHECKOUT is bigcode-project/octopack. Even tasks are for tuning, and odd ones are held out.
A task's cases are the calls that its tests make of its right solution, under plain Node and
unconfined. Every right solution must pass, and no buggy one that the tests refute.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from common import workspace

from golfbench import api

DATA = "evaluation/create/humaneval-x/data/js/data/humanevalpack.jsonl"
SECONDS = 0.5
# For each task: why the tests refute each solution ("" if they do not), and the right one's calls.
RECORDER = """
const vm = require("vm");
const special = (_, v) => (typeof v === "number" && !isFinite(v) ? { $float: `${v}` } : v);
function run(task, solution) {
  const [calls, name] = [[], task.entry_point];
  let [fault, seed] = ["", 1];
  const recording = (f) => (...args) => {
    const given = JSON.stringify(args, special);
    const value = f(...args);
    calls.push([given, JSON.stringify(value, special) ?? "null"]);
    return value;
  };
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const console = { log() {}, assert: (ok) => void (fault ||= ok ? "" : "an assertion fails") };
  const tests = `((${name}) => {${task.test}\\n})(recording(${name}))`;
  const code = `Math.random = random;${task.declaration}${solution}\\n;${tests}`;
  try {
    vm.runInNewContext(code, { recording, random, console, require }, { timeout: TIMEOUT });
  } catch (error) {
    fault ||= `${error}`.split("\\n")[0];
  }
  return [fault, calls];
}
const results = JSON.parse(require("fs").readFileSync(0)).map((task) => {
  const [right, calls] = run(task, task.canonical_solution);
  return { right, calls, buggy: run(task, task.buggy_solution)[0] };
});
console.log(JSON.stringify(results));
""".replace("TIMEOUT", str(int(2000 * SECONDS)))


def recorded(tasks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    given = json.dumps(tasks).encode()
    run = subprocess.run(["node", "-e", RECORDER], input=given, capture_output=True, check=True)
    return [task | more for task, more in zip(tasks, json.loads(run.stdout), strict=True)]


def decoded(text: str) -> Any:
    return json.loads(text, object_hook=lambda o: float(o["$float"]) if "$float" in o else o)


def measure(task: dict[str, Any]) -> list[tuple[str, str]]:
    """What became of each solution, with a remark if that needs one."""
    if task["right"] or not task["calls"]:
        return [("left out", task["right"] or "its tests never call it")]
    cases = [(tuple(decoded(args)), decoded(value)) for args, value in dict(task["calls"]).items()]
    with workspace() as root:
        (folder := root / "solutions/task").mkdir()
        (folder / "problem.py").write_text(
            "from math import inf, nan\nfrom golfbench import Problem\n"
            f"problem = Problem(examples={cases!r}, complete=True, seconds={SECONDS},"
            f" entry_point={task['entry_point']!r})"
        )

        def judged(solution: str) -> Any:
            (file := root / "entry.js").write_text((task["declaration"] + task[solution]).strip())
            return api.check_files([file], workspace=root, record=False)[0]

        right = judged("canonical_solution")
        found = [("right, passed", "") if right.passed else ("MISSED: right", right.message or "?")]
        if not task["buggy"]:
            return [*found, ("buggy, but its tests pass", "")]
        passed = judged("buggy_solution").passed
        return [*found, ("MISSED: buggy", task["buggy"]) if passed else ("buggy, refuted", "")]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"))
    parser.add_argument("--jobs", type=int, default=2)
    options, start, tally = parser.parse_args(), time.monotonic(), Counter[str]()
    tasks = [*map(json.loads, (options.checkout / DATA).read_text().splitlines())]
    tasks = recorded(tasks[options.half == "held-out" :: 2] if options.half else tasks)
    with ProcessPoolExecutor(options.jobs) as pool:
        for task, results in zip(tasks, pool.map(measure, tasks), strict=True):
            for what, remark in results:
                tally[what] += 1
                if remark:
                    print(f"{task['task_id']}: {what}: {remark}", flush=True)
    counts = "; ".join(f"{what}: {count}" for what, count in tally.items())
    print(f"{len(tasks)} tasks in {time.monotonic() - start:.0f} s; {counts}")
    sys.exit(any(what.startswith("MISSED") for what in tally))


if __name__ == "__main__":
    main()
