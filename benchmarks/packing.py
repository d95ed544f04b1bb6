"""Unpack a contest's packed answers, pack them again, and compare the totals.

Usage: packing.py TASKS ANSWERS [SECONDS] [--plain-names] [--judge-once]
TASKS holds taskNNN.json and ANSWERS holds taskNNN.py; only answers that mention zlib are used.
--plain-names first replaces the authors' names, which they chose to compress well, by A, B, C...
--judge-once calls the search directly and has `golf check` judge its result. That halves the
judging, which for a few answers takes far longer than the search.
"""

import json
import shutil
import string
import sys
import time
from pathlib import Path

from common import GOLF, timed, workspace

from golfbench.tools.pack import bodies, names, search


def plainly_named(source: bytes) -> bytes:
    plain = bytearray(source)
    for group, letter in zip(
        names.readings(source)[0].groups, string.ascii_uppercase, strict=False
    ):
        for offset in group:
            plain[offset] = ord(letter)
    return bytes(plain)


def searched(source: bytes, seconds: float) -> bytes:
    wrapper, body = min(bodies.divisions(source, False), key=lambda each: len(search.stock(*each)))
    reading = [*names.readings(body), names.Renaming()][0]
    return list(search.improvements(wrapper, body, reading, time.monotonic() + seconds))[-1]


def main() -> None:
    tasks, folder, *rest = (word for word in sys.argv[1:] if not word.startswith("--"))
    budget = rest[0] if rest else "5"
    answers = [p for p in sorted(Path(folder).resolve().glob("*.py")) if b"zlib" in p.read_bytes()]
    rows = []
    with workspace() as root:
        (root / "tasks").mkdir()
        for answer in answers:
            shutil.copy(Path(tasks) / f"{answer.stem}.json", root / "tasks")
        timed([*GOLF, "new", "--cases", "tasks", "--seconds", "120"], root)
        print("task     unpacked  theirs   stock    ours seconds")
        for answer in answers:
            draft, out = root / answer.name, root / "packed.py"
            timed([*GOLF, "unpack", answer, "-o", draft], root)
            source = draft.read_bytes()
            if "--plain-names" in sys.argv:
                draft.write_bytes(source := plainly_named(source))
            command = [*GOLF, "pack", draft, "-o", out, "--budget", budget, "--json"]
            if "--judge-once" in sys.argv:
                out.write_bytes(searched(source, float(budget)))
                command = [*GOLF, "check", out, "-p", answer.stem, "--exact", "--json"]
            seconds, output = timed(command, root)
            assert json.loads(output)["results"][0]["verdict"] == "pass"
            stock = min(len(search.stock(*each)) for each in bodies.divisions(source, False))
            rows.append((len(source), answer.stat().st_size, stock, out.stat().st_size))
            print(f"{answer.stem:9}", *(f"{n:7}" for n in rows[-1]), f"{seconds:7.1f}", flush=True)
    print(f"{'total':9}", *(f"{sum(column):7}" for column in zip(*rows, strict=True)))
    shorter, longer = sum(r[3] < r[1] for r in rows), sum(r[3] > r[1] for r in rows)
    print(f"of {len(rows)}, ours is shorter in {shorter} and longer in {longer}")


if __name__ == "__main__":
    main()
