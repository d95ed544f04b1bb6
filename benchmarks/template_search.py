"""The magic-modulus search beside a plain C loop over the same range. Target: 5 times sooner.

Usage: template_search.py PROGRAM
PROGRAM takes the largest K, tries A to 999 and B to 63, and prints its shortest hit first.
"""

import json
import statistics
import sys

from common import GOLF, timed, workspace


def knight_moves() -> str:
    places = [divmod(key - 1 if key else 10, 3) for key in range(10)]
    rows = (
        f"{s},{i},{abs((a - c) * (b - d)) == 2:d}"
        for s, (a, b) in enumerate(places)
        for i, (c, d) in enumerate(places)
    )
    return "\n".join(["s,i,goal", *rows])


def main() -> None:
    ranges = [f"--range={span}" for span in ("K=1..9999", "A=2..999", "B=2..63")]
    search = [*GOLF, "search", "moves.csv", "--fresh", "--json"]
    with workspace() as root:
        (root / "moves.csv").write_text(knight_moves())
        runs = [
            timed([*search, "--template=$M>>(s*$K^i*$K)%$A%$B&1", *ranges], root) for _ in range(3)
        ]
    ours, hit = statistics.median(run[0] for run in runs), json.loads(runs[0][1])["results"][0]
    peer, output = timed([sys.argv[1], "9999"])
    print(f"golf search {ours:.2f} s, {hit['bytes']} characters")
    print(f"the C loop  {peer:.2f} s, {len(output.split()[0])} characters; ratio {peer / ours:.1f}")


if __name__ == "__main__":
    main()
