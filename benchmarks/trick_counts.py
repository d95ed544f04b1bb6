"""Which tricks earn their place? Add up the tries and the bytes won that `shorten` has logged.

Usage: trick_counts.py LOG... [--write]
Make a log by running drafts.py on `tuning`, or expert_steps.py on `study`, with GOLF_TRICK_LOG=LOG.
`--write` replaces the table that orders the search.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from golfbench.tools.shorten import counts, moves
from golfbench.tools.shorten.catalogue.applying import bundled
from golfbench.tools.shorten.passes import CODED


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    tally = counts.Tally()
    for log in options.logs:
        tally.read(log.read_text().splitlines())
    totals = defaultdict(Counter)
    for (_, name), row in tally.counts.items():
        totals[name].update(row)
    every = [*bundled(), *(each.trick for each in CODED), *moves.BLIND.values()]
    print(*(f"{column:>9}" for column in counts.COLUMNS), " trick")
    for name, row in sorted(totals.items(), key=lambda each: (-each[1]["bytes"], each[1]["tries"])):
        print(*(f"{row[column]:9,}" for column in counts.COLUMNS), "", name)
    print("Never tried:", "; ".join(each.name for each in every if each.name not in totals))
    if options.write:
        tally.write(counts.TABLE, "w")


if __name__ == "__main__":
    main()
