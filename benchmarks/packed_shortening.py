"""`golf shorten` on the packed answers of arc-code-golf/solutions, one at a time.

Usage: packed_shortening.py CHECKOUT OUT [SECONDS] [TASK...]
An answer's source is its text before the first line that starts with #. The results are written to
the folder OUT. Task 157 is left out.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from common import GOLF, timed, workspace

TUNING = {18, 66, 89, 118, 173, 233, 361}  # the search was tuned on these alone


def packed_sources(checkout: Path) -> dict[int, bytes]:
    files = {int(file.stem[4:]): file.read_bytes() for file in checkout.glob("solutions/task*.py")}
    packed = (task for task in sorted(files) if b"\n# compression:" in files[task] and task != 157)
    return {task: files[task].split(b"\n#")[0] for task in packed}


def cpu_seconds() -> float:
    return sum(os.times()[2:4])


def main() -> None:
    checkout, out = (Path(word).resolve() for word in sys.argv[1:3])
    budget, sources = [*sys.argv, "60"][3], packed_sources(checkout)
    tasks = list(map(int, sys.argv[4:])) or list(sources)
    sizes = {}
    with workspace() as root:
        (root / "tasks").mkdir()
        for task in tasks:
            shutil.copy(checkout / f"tasks/task{task:03}.json", root / "tasks")
        timed([*GOLF, "new", "--cases", "tasks", "--rules", "kaggle"], root)
        print("task   plain packed seconds  of CPU")
        for task in tasks:
            name, before = f"task{task:03}.py", cpu_seconds()
            (root / name).write_bytes(sources[task])
            command = [*GOLF, "shorten", name, "-o", out / name, "--budget", budget, "--json"]
            seconds, output = timed(command, root)
            assert json.loads(output)["results"][0]["verdict"] == "pass"
            sizes[task] = (out / name).stat().st_size
            times = f"{seconds:7.0f} {cpu_seconds() - before:7.0f}"
            print(f"{task:4} {len(sources[task]):7} {sizes[task]:6} {times}", flush=True)
    for label, group in (("tuning", sizes.keys() & TUNING), ("held out", sizes.keys() - TUNING)):
        print(f"{label}: {len(group)} answers, {sum(sizes[task] for task in group):,} bytes")
    print(f"in all: {sum(sizes.values()):,} bytes")


if __name__ == "__main__":
    main()
