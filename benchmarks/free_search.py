"""The free search beside pysearch: wall time to the end of the same length, start-up included.

Each program is a release build of pysearch with one table, its default operators and literals,
and MAX_LENGTH set to LENGTH, which should be no more than the length of the shortest hit.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import time
import warnings
from pathlib import Path

from common import GOLF


def measured(command: list[str], threads: int) -> tuple[float, float, float, str]:
    """Wall and processor seconds, peak megabytes, and what it printed."""
    counts = {"GOLF_JOBS": str(threads), "RAYON_NUM_THREADS": str(threads)}
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        env=os.environ | counts,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or not output:
        sys.exit(f"{command} failed:\n{output[-2000:]}")
    seconds = time.perf_counter() - start
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output


def shortest_valid(output: str, table: Path) -> int | None:
    """pysearch wraps at 32 bits, so its hits count only if Python agrees with them."""
    (*names, _), *rows = csv.reader(table.read_text().splitlines())

    def valid(text: str) -> bool:
        try:
            with warnings.catch_warnings(action="ignore"):
                function = eval(f"lambda {','.join(names)}:{text}")
            return all(function(*map(int, row[:-1])) == int(row[-1]) for row in rows)
        except (ArithmeticError, ValueError, MemoryError):
            return False

    chatter = ("sizeof", "Finding", "Cached", "Total")
    hits = (line for line in output.splitlines() if line and not line.startswith(chatter))
    return next((len(hit) for hit in sorted(hits, key=len) if valid(hit)), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", metavar="TABLE.csv PROGRAM LENGTH")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    ratios, processor_ratios, peaks, longer = [], [], [], False
    for table, program, length in zip(*[iter(options.cases)] * 3, strict=True):
        command = [*GOLF, "search", table, "--no-shapes", "--fresh", "--json", "--max-length"]
        measured([*command, "3"], 1)  # the kernels are compiled once, on first use
        seconds, processor, peak, output = measured([*command, length], options.threads)
        ours = next((result["bytes"] for result in json.loads(output)["results"]), None)
        peer, peer_processor, peer_peak, output = measured([program], options.threads)
        theirs = shortest_valid(output, Path(table))
        longer |= theirs is not None and (ours is None or ours > theirs)
        ratios.append(peer / seconds)
        processor_ratios.append(peer_processor / processor)
        peaks.append(peak)
        print(
            f"{Path(table).stem:14} ours {ours} in {seconds:.2f} s, {peak:.0f} MB; "
            f"pysearch {theirs} in {peer:.2f} s, {peer_peak:.0f} MB; {ratios[-1]:.2f} times",
            flush=True,
        )
    print(
        f"Geometric mean {statistics.geometric_mean(ratios):.2f} times "
        f"({statistics.geometric_mean(processor_ratios):.2f} by processor time); "
        f"our peak {max(peaks):.0f} MB; {'SOMETIMES' if longer else 'never'} longer."
    )
    sys.exit(longer)


if __name__ == "__main__":
    main()
