"""`golf shorten` on the best known ARC answers. Each byte that it finds is a new record.

Usage: records.py CHECKOUT [SECONDS] [FIRST LAST]
CHECKOUT is a clone of arc-code-golf/solutions. Its packed answers are left to packing.py.
"""

import shutil
import sys
from pathlib import Path

from common import GOLF, results, timed, workspace


def main() -> None:
    checkout, seconds = Path(sys.argv[1]).resolve(), [*sys.argv, "5"][2]
    first, last = map(int, sys.argv[3:5] or (1, 400))
    with workspace() as root:
        for folder in ("tasks", "plain"):
            (root / folder).mkdir()
        for name in (f"task{task:03}" for task in range(first, last + 1)):
            source, _, remarks = (checkout / f"solutions/{name}.py").read_bytes().partition(b"\n#")
            if b"compression:" not in remarks:
                (root / f"plain/{name}.py").write_bytes(source)
                shutil.copy(checkout / f"tasks/{name}.json", root / "tasks")
        timed([*GOLF, "new", "--cases", "tasks", "--rules", "kaggle"], root)
        every = results(root, "shorten", "plain", "-o", "out", "--budget", seconds, "--no-pack")
        found = [each for each in every if each["saved"] > 0]
        for each in found:
            (again,) = results(root, "check", "--fresh", "--exact", each["output"])
            tricks = "; ".join(trick for step in each["steps"] for trick in step["tricks"])
            print(f"{each['problem']}: {each['before']} > {each['bytes']}, {again['verdict']}")
            print(f"  {tricks}\n  {each['source']!r}")
    failing = [each["problem"] for each in every if each["verdict"] != "pass"]
    before, saved = (sum(each[key] for each in every) for key in ("before", "saved"))
    print(f"{len(every)} answers, {before:,} bytes: {saved} saved in {len(found)}")
    print("not passing:", *failing or ["none"])


if __name__ == "__main__":
    main()
