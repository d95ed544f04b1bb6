"""Thin out a large job before the join, by asking what values the holes may take on each row.

This is a heuristic. While one or two values are in question, all others come from a small pool.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from golfbench.search.enumeration import FAILS, Array
from golfbench.tools.fill.solver import Columns, HoleValue, Names, Row, Solver

_FEW = 20  # fewer candidates than this are not worth sifting
_BATCH = 24
_NODES_ALONE, _NODES_PAIRED, _NODES_NAMES = 200, 20, 2000  # search steps for one question
_COMMON, _SAMPLES = 4, 3
_PAIRED_ROWS = 12


class Sieve:
    """Filters candidates over one choice of names. Call `screen.use` with those names first."""

    def __init__(self, screen: Solver, names: Sequence[Names], tick: Callable[[], None]) -> None:
        self.screen, self.tick = screen, tick
        self._met = [screen.rows(hole, each) for hole, each in enumerate(names)]
        inputs = Counter(a for case in screen.cases for a in case.args if type(a) is int)
        common = sorted({0, 1, 2, *(value for value, _ in inputs.most_common(14))})
        self._pool = [*common, -1, max(common) + 1]
        self._alone: dict[tuple[int, Row], dict[int, bool]] = {}
        self._paired: dict[tuple[HoleValue, ...], bool] = {}
        self._others: dict[tuple[int, Row], tuple[list[int], list[int]]] = {}

    def promising(self) -> bool:
        """Could any functions of these names pass, however long their expressions?"""
        cases = list(range(len(self.screen.cases)))
        return self.screen.admits([()], cases, self._pool, _NODES_NAMES)[0]

    def _admits(self, trials: Sequence[tuple[HoleValue, ...]], nodes: int) -> list[bool]:
        self.tick()
        cases = sorted({case for hole, row, _ in trials[0] for case in self._met[hole][row]})
        raising = [[(h, r, None if v == FAILS else v) for h, r, v in each] for each in trials]
        return self.screen.admits(raising, cases, self._pool, nodes)

    def _strictest(self, hole: int, rows: Iterable[Row]) -> list[Row]:
        def leniency(row: Row) -> float:
            verdicts = self._alone.get((hole, row), {})
            return (sum(verdicts.values()) + 1) / (len(verdicts) + 2)

        return sorted((row for row in rows if row in self._met[hole]), key=leniency)

    def refuted(self, hole: int, rows: Sequence[Row]) -> list[tuple[int, Array]]:
        """What sifting has ruled out so far: the index of each row, and its values."""
        found = []
        for row in self._strictest(hole, rows):
            verdicts = self._alone.get((hole, row), {})
            if values := [value for value, admitted in verdicts.items() if not admitted]:
                found.append((rows.index(row), np.array(values)))
        return found

    def sift(self, hole: int, columns: Columns, alive: Array) -> Array:
        """The indices in `alive` that no row refutes. Commonest values are tested first."""
        for row in self._strictest(hole, columns):
            if len(alive) < _FEW:
                break
            verdicts, values = self._alone.setdefault((hole, row), {}), columns[row][alive]
            unknown = [value for value in _commonest(values) if value not in verdicts]
            settled = len(verdicts) >= _BATCH and all(list(verdicts.values())[-_BATCH:])
            for start in range(0, 0 if settled else len(unknown), _BATCH):
                batch = unknown[start : start + _BATCH]
                answers = self._admits([((hole, row, value),) for value in batch], _NODES_ALONE)
                verdicts.update(zip(batch, answers, strict=True))
                if all(answers):
                    break
            refuted = [value for value, admitted in verdicts.items() if not admitted]
            alive = alive[~np.isin(values, refuted)]
        return alive

    def blocks(
        self, holes: tuple[int, int], left: Columns, right: Columns
    ) -> Iterator[tuple[Array, Array]]:
        """Groups of one hole's candidates, each with those of the other that agree with them."""
        rows = [row for row in self._strictest(holes[0], left) if row in self._met[holes[1]]]
        codes, fits = [], []
        for row in [row for row in rows if row in right][:_PAIRED_ROWS]:
            ours, our_codes = self._classes(holes[0], row, left[row])
            theirs, their_codes = self._classes(holes[1], row, right[row])
            table = self._fits(holes, row, ours, theirs)
            distinct, same = np.unique(table, axis=0, return_inverse=True)
            codes.append(same.ravel()[our_codes])
            fits.append(distinct[:, their_codes])
        if not codes:
            yield (
                np.arange(len(next(iter(left.values())))),
                np.arange(len(next(iter(right.values())))),
            )
            return
        kinds, kind_of = np.unique(np.stack(codes, 1), axis=0, return_inverse=True)
        groups: dict[bytes, list[int]] = {}
        for index, kind in enumerate(kinds):
            self.tick()
            mask = np.logical_and.reduce([fit[code] for fit, code in zip(fits, kind, strict=True)])
            if mask.any():
                groups.setdefault(np.packbits(mask).tobytes(), []).append(index)
        for packed, members in groups.items():
            partners = np.flatnonzero(np.unpackbits(np.frombuffer(packed, np.uint8)))
            yield np.flatnonzero(np.isin(kind_of.ravel(), members)), partners

    def _classes(self, hole: int, row: Row, values: Array) -> tuple[list[list[int]], Array]:
        """Group values: one group for each pool or common value, and samples for all the rest."""
        commonest = _commonest(values)
        rest = [value for value in commonest if value not in self._pool]
        if (hole, row) not in self._others and len(rest) > _COMMON + _SAMPLES:
            rare = rest[_COMMON:]
            self._others[hole, row] = rest[:_COMMON], rare[:: len(rare) // _SAMPLES][:_SAMPLES]
        common, samples = self._others.get((hole, row), (rest, []))
        alone = [value for value in commonest if value in self._pool or value in common]
        codes = np.full(len(values), len(alone))
        for code, value in enumerate(alone):
            codes[values == value] = code
        return [*([value] for value in alone), samples], codes

    def _fits(
        self, holes: tuple[int, int], row: Row, ours: list[list[int]], theirs: list[list[int]]
    ) -> Array:
        """For each pair of groups, whether any pair of their values is admitted."""
        cells = [
            [tuple(sorted([(holes[0], row, a), (holes[1], row, b)])) for a in left for b in right]
            for left in ours
            for right in theirs
        ]
        while True:
            # Each cell's first trial that is not refuted. They are asked together, for all cores.
            firsts = [next((t for t in cell if self._paired.get(t, True)), None) for cell in cells]
            unknown = [trial for trial in firsts if trial and trial not in self._paired]
            if not unknown:
                return np.array([*map(bool, firsts)]).reshape(len(ours), len(theirs))
            self._paired.update(zip(unknown, self._admits(unknown, _NODES_PAIRED), strict=True))


def _commonest(values: Array) -> list[int]:
    taken, counts = np.unique(values, return_counts=True)
    ordered: list[int] = taken[np.argsort(-counts, kind="stable")].tolist()
    return ordered
