"""How often each trick is tried, and the bytes that it wins. The counts order the search.

With GOLF_TRICK_LOG=FILE, each search appends its counts to that file. benchmarks/trick_counts.py
adds them up into counts.tsv, beside this module.
"""

import csv
import functools
import itertools
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from golfbench.tools.shorten.forms import Form, Guess

TABLE = Path(__file__).with_name("counts.tsv")
COLUMNS = "tries", "passes", "wins", "bytes"
_PRIOR_BYTES = 4  # every trick is taken to have also won so many, just as its prior foretells
_WEIGHT, _LIMIT = 0.4, 1.2  # the cost of half the bytes a try; the most that counts add or take

# A guess is shorter than its parent, or is not, or its parent is wrong.
Role = Literal["saving", "side", "repair"]
Counts = dict[tuple[str, str], Counter[str]]  # by role and trick, the COLUMNS


def role(step: Guess | Form) -> Role:
    assert step.parent
    if step.parent.broken:
        return "repair"
    return "saving" if len(step.source) < len(step.parent.source) else "side"


def log_file() -> str | None:
    return os.environ.get("GOLF_TRICK_LOG")


class Tally:
    def __init__(self) -> None:
        self.counts: Counts = defaultdict(Counter)

    def tried(self, guess: Guess, passed: bool) -> None:
        for trick in guess.tricks:
            row = self.counts[role(guess), trick.name]
            row["tries"] += 1
            row["passes"] += passed

    def won(self, result: Form) -> None:
        """Share each saving on the way to the result equally among the steps that led to it."""
        first, *later = result.lineage()
        least, steps = first.size, []
        for form in later:
            steps += [(role(form), trick.name) for trick in form.tricks]
            if form.size < least and not form.broken:
                for place, step in enumerate(steps):
                    share = (int(least - form.size) + place) // len(steps)
                    self.counts[step].update(wins=1, bytes=share)
                least, steps = form.size, []

    def add(self, counts: Counts) -> None:
        for key, row in counts.items():
            self.counts[key].update(row)

    def read(self, lines: Iterable[str]) -> None:
        for kind, name, *numbers in csv.reader(lines, "excel-tab"):
            if numbers[0].isdigit():  # or it is the heading
                self.counts[kind, name].update(dict(zip(COLUMNS, map(int, numbers), strict=True)))

    def write(self, file: Path, mode: Literal["w", "a"]) -> None:
        rows = [(*key, *(row[each] for each in COLUMNS)) for key, row in self.counts.items()]
        heading = [("role", "trick", *COLUMNS)] * (mode == "w")
        with file.open(mode, encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream, "excel-tab", lineterminator="\n")
            writer.writerows(itertools.chain(heading, sorted(rows)))


@functools.cache
def _table() -> Counts:
    (tally := Tally()).read(TABLE.read_text("utf-8").splitlines())
    return dict(tally.counts)


def costs(kind: Role, priors: Mapping[str, float]) -> dict[str, float]:
    """These tricks' costs, each raised if it wins fewer bytes a try than its prior foretells.

    A prior that is 1 higher foretells half as many. A trick with no counts keeps its prior.
    """
    rows = {name: row for name in priors if (row := _table().get((kind, name)))}
    shares = {name: row["tries"] / 2 ** priors[name] for name, row in rows.items()}
    rate = sum(row["bytes"] for row in rows.values()) / (sum(shares.values()) or 1)
    found = dict(priors)
    for name, row in rows.items():
        odds = (shares[name] * rate + _PRIOR_BYTES) / (row["bytes"] + _PRIOR_BYTES)
        found[name] += max(-_LIMIT, min(_WEIGHT * math.log2(odds), _LIMIT))
    return found
