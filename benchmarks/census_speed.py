"""The census beside a plain C loop. Target: 5 times faster, and linear in the bound.

Usage: census_speed.py PROGRAM
PROGRAM takes the bound, and prints each last square with its count.
"""

import resource
import sys

from common import ROOT, timed

CENSUS = [sys.executable, "-B", ROOT / "solutions/spiral-knight/census.py"]


def main() -> None:
    runs = {}
    for bound in (1_000_000, 10_000_000):
        runs[bound] = seconds, _ = sorted(timed([*CENSUS, str(bound)]) for _ in range(3))[1]
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"to {bound:,}: {seconds:.2f} s, {memory:.0f} MiB")
    (ours, output), (peer, counts) = runs[1_000_000], timed([sys.argv[1], "1000000"])
    same = [line for line in output.split("\n") if line[:1].isdigit()] == counts.splitlines()
    print(f"the C loop: {peer:.2f} s; ratio {peer / ours:.1f}; same counts: {same}")


if __name__ == "__main__":
    main()
