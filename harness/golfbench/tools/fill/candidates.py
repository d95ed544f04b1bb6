"""The candidate expressions for each hole, by length."""

import random
from collections.abc import Callable, Mapping

import numpy as np

from golfbench.search.enumeration import FAILS, MOST_CELLS, Enumerator, Layer
from golfbench.search.expression import Node
from golfbench.search.templated import DEFAULT_RANGE
from golfbench.tools.fill.sieve import Sieve
from golfbench.tools.fill.solver import HoleOptions, Names, Solver

_MET_ROWS = 32
_BEYOND = (-1, 1, -2, 2, -3, 3, -4, 4, 5, -6, 7, -9, 11, 15, 27, 55)  # offsets past the values seen
_LONGEST = 12


class Candidates:
    """`largest` is the greatest literal in an expression."""

    def __init__(
        self, screen: Solver, ranges: Mapping[str, range], largest: int, tick: Callable[[], None]
    ) -> None:
        self.screen, self.shape, self.largest, self.tick = screen, screen.shape, largest, tick
        self._banks: dict[Names, Enumerator] = {}
        self._last: dict[tuple[int, Names], Layer | None] = {}  # sifted as it was built
        self._whole: dict[object, HoleOptions] = {}  # not sifted, so the same for many jobs
        self._numbers: dict[int, dict[int, list[int]]] = {}
        for hole, name in enumerate(self.shape.holes):
            if name[0] == "$":
                self._numbers[hole] = {}
                for value in ranges.get(name, DEFAULT_RANGE):
                    length = len(self.shape.spelled(hole, value))
                    self._numbers[hole].setdefault(length, []).append(value)

    def _bank(self, names: Names) -> Enumerator:
        if names not in self._banks:
            chance = random.Random(0)
            seen = (self.screen.rows(hole, names) for hole in range(len(self.shape.holes)))
            met = sorted(
                {row for rows in seen for row in rows if all(abs(v) < -FAILS for v in row)}
            )
            rows = sorted(chance.sample(met, min(len(met), _MET_ROWS)))
            columns = []
            for at in range(len(names)):
                column = [row[at] for row in met] or [0]
                beyond = [(min if step < 0 else max)(column) + step for step in _BEYOND]
                columns.append(chance.sample(beyond, len(beyond)))
            rows += zip(*columns, strict=True)
            self._banks[names] = Enumerator(names, rows or [()], self.shape.python, self.largest)
        return self._banks[names]

    def count(self, hole: int, names: Names, length: int) -> float | None:
        """Roughly how many candidates have this length. None if there are too many to list."""
        if hole in self._numbers:
            numbers = self._numbers[hole]
            return len(numbers.get(length, ())) if length <= max(numbers) else None
        bank = self._bank(names)
        fits = _fits(bank, length - 1) and length <= (_LONGEST if names else 5)
        return bank.size(length) if fits else None

    def choices(self, hole: int, names: Names, length: int, sieve: Sieve | None) -> HoleOptions:
        if sieve and hole not in self._numbers:
            return self._listed(hole, names, length, sieve)
        key = hole if hole in self._numbers else (names, self.shape.needs(hole)), length
        if key not in self._whole:
            self._whole[key] = self._listed(hole, names, length, None)
        return self._whole[key]

    def _listed(self, hole: int, names: Names, length: int, sieve: Sieve | None) -> HoleOptions:
        if hole in self._numbers:
            numbers = self._numbers[hole].get(length, [])
            return HoleOptions(len(numbers), numbers.__getitem__, {})
        bank, needs = self._bank(names), self.shape.needs(hole)
        while len(bank.layers) < length and _fits(bank, len(bank.layers) + 1):
            bank.reach(len(bank.layers) + 1, self.tick)
        parts = [(bank.layers[size], alive) for size, alive in bank.binding(length, needs)]
        if sieve and length == len(bank.layers) + 1:
            if (hole, names) not in self._last:
                self.choices(hole, names, length - 1, sieve)  # so the sieve has values to refute
                self._last[hole, names] = bank.next_layer(sieve.refuted(hole, bank.rows), self.tick)
            if last := self._last[hole, names]:
                parts.insert(0, (last, np.flatnonzero(last.levels >= needs)))
        for at, (layer, alive) in enumerate(parts):
            if sieve:
                columns = dict(zip(bank.rows, layer.values.T, strict=True))
                parts[at] = layer, sieve.sift(hole, columns, alive)

        def node(index: int) -> Node:
            for layer, alive in parts:
                if index < len(alive):
                    return bank.node(layer, int(alive[index]))
                index -= len(alive)
            raise IndexError(index)

        if not (parts and sieve):
            return HoleOptions(sum(len(alive) for _, alive in parts), node, {})
        values = np.concatenate([layer.values[alive] for layer, alive in parts])
        return HoleOptions(len(values), node, dict(zip(bank.rows, values.T, strict=True)))


def _fits(bank: Enumerator, length: int) -> bool:
    return length in bank.layers or bank.size(length) * len(bank.rows) < MOST_CELLS
