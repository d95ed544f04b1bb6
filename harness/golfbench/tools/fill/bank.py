"""Every short expression over some names, with its values on some rows.

Unlike a table's search, this keeps an expression that fails on a row, which the program may never
reach; and some rows lie outside the inputs, to keep apart expressions that differ only there.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfbench.search import expression
from golfbench.search.expression import PRECEDENCE, UNARY, Node

Array = NDArray[Any]
Refuted = Sequence[tuple[int, Array]]  # rows by their index, with values not to be kept

FAILS = -(1 << 31)  # in place of a value that raises, or does not fit
MOST_CELLS = 100_000_000  # in one layer
_CELLS = 1 << 20  # computed at once


def _power(base: Array, exponent: Array) -> Array:
    size = np.log2(np.maximum(np.abs(base), 1)) * exponent
    good = (exponent >= 0) & (size < 31)
    return np.where(good, base ** np.where(good, exponent, 0), FAILS)


_BINARY: dict[str, Callable[[Array, Array], Array]] = {
    **{"*": np.multiply, "+": np.add, "-": np.subtract},
    "%": lambda a, b: np.where(b == 0, FAILS, a % (b + (b == 0))),
    "//": lambda a, b: np.where(b == 0, FAILS, a // (b + (b == 0))),
    **{"&": np.bitwise_and, "^": np.bitwise_xor, "|": np.bitwise_or},
    ">>": lambda a, b: np.where(b < 0, FAILS, a >> b.clip(0, 32)),
    "<<": lambda a, b: np.where(b < 0, FAILS, a << b.clip(0, 31)),
    "**": _power,
    **{"<": np.less, "<=": np.less_equal, "==": np.equal, "!=": np.not_equal},
}
_SYMBOLS = ("atom", "u-", "u~", *_BINARY)
_LEVELS = np.array([PRECEDENCE[symbol] for symbol in _SYMBOLS])


@dataclass(frozen=True)
class Layer:
    """The expressions of one length."""

    values: Array  # a line for each, a column for each row
    recipes: Array  # the operator, then the length and the index of each operand
    levels: Array

    def __len__(self) -> int:
        return len(self.levels)


class Bank:
    """Of two expressions with the same values, the later stays only if it binds more tightly."""

    def __init__(self, names: Sequence[str], rows: Sequence[tuple[int, ...]], python: int) -> None:
        self.rows, self.python = rows, python
        self.layers: dict[int, Layer] = {}
        self._atoms: list[str | int] = [*names, *range(1000)]
        columns = [[row[at] for row in rows] for at in range(len(names))]
        self._columns = np.array(columns + [[n] * len(rows) for n in range(1000)], np.int64)
        self._salt = np.random.default_rng(0).integers(1 << 62, size=len(rows)) * 2 + 1
        self._hashes = np.zeros(0, np.int64)
        self._tightest = np.zeros(0, np.int64)

    def size(self, length: int) -> float:
        """Of a layer; a guess if it is not built yet."""
        if length in self.layers:
            return len(self.layers[length])
        built = len(self.layers)
        return float(max(12, len(self.layers.get(built, ()))) * 9 ** (length - built))

    def node(self, layer: Layer, index: int) -> Node:
        code, *places = layer.recipes[index].tolist()
        if not code:
            return self._atoms[int(places[1])]
        operands = (
            self.node(self.layers[places[at]], places[at + 1]) for at in (0, 2) if places[at]
        )
        return _SYMBOLS[code], *operands

    def binding(self, length: int, needs: int) -> Iterator[tuple[int, Array]]:
        """The layers and indices of what takes `length` characters, counting needed brackets."""
        if length in self.layers:
            yield length, np.flatnonzero(self.layers[length].levels >= needs)
        if length - 2 in self.layers:
            yield length - 2, np.flatnonzero(self.layers[length - 2].levels < needs)

    def reach(self, length: int, tick: Callable[[], None]) -> None:
        while len(self.layers) < length:
            layer, hashes = self._build(tick, ())
            self.layers[len(self.layers) + 1] = layer
            hashes = np.concatenate([self._hashes, hashes])
            levels = np.concatenate([self._tightest, layer.levels])
            keep = _tightest(hashes, levels)
            self._hashes, self._tightest = hashes[keep], levels[keep]

    def next_layer(self, refuted: Refuted, tick: Callable[[], None]) -> Layer | None:
        """Part of a layer that is too large to keep whole. None if even that is too large."""
        try:
            return self._build(tick, refuted, MOST_CELLS)[0]
        except MemoryError:
            return None

    def _build(
        self, tick: Callable[[], None], refuted: Refuted, room: float = math.inf
    ) -> tuple[Layer, Array]:
        parts = []
        for computed, recipes in self._candidates(len(self.layers) + 1, refuted):
            tick()
            values = _fitted(computed)
            hashes, first = np.unique(values @ self._salt, return_index=True)
            new = self._is_new(hashes, _LEVELS[recipes[first, 0]])
            first = first[new]
            parts.append((values[first].astype(np.int32), recipes[first], hashes[new]))
            if (room := room - parts[-1][0].size) < 0:
                raise MemoryError
        values, recipes, hashes = (np.concatenate(each) for each in zip(*parts, strict=True))
        parts.clear()
        levels = _LEVELS[recipes[:, 0]]
        keep = np.sort(_tightest(hashes, levels))
        return Layer(values[keep], recipes[keep], levels[keep]), hashes[keep]

    def _is_new(self, hashes: Array, levels: Array) -> Array:
        if not len(self._hashes):
            return np.ones(len(hashes), bool)
        at = np.searchsorted(self._hashes, hashes).clip(0, len(self._hashes) - 1)
        new: Array = (self._hashes[at] != hashes) | (self._tightest[at] < levels)
        return new

    def _candidates(self, length: int, refuted: Refuted) -> Iterator[tuple[Array, Array]]:
        atoms = np.flatnonzero([len(str(atom)) == length for atom in self._atoms])
        yield self._columns[atoms], _recipes("atom", 0, atoms, 0, 0)
        for layer, indices in self.binding(length - 1, UNARY):
            for symbol, function in (("u-", np.negative), ("u~", np.invert)):
                table, kept = self.layers[layer].values, indices
                for row, banned in refuted:
                    kept = kept[~np.isin(_unary(function, table[kept, row]), banned)]
                yield _unary(function, table[kept]), _recipes(symbol, layer, kept, 0, 0)
        for symbol in _BINARY:
            room = length - len(expression.symbol(symbol, self.python))
            needs = expression.operand_levels(symbol)
            for size in range(1, room):
                for left in self.binding(size, needs[0]):
                    for right in self.binding(room - size, needs[1]):
                        yield from self._pairs(symbol, left, right, refuted)

    def _pairs(
        self, symbol: str, left: tuple[int, Array], right: tuple[int, Array], refuted: Refuted
    ) -> Iterator[tuple[Array, Array]]:
        total, step = len(left[1]) * len(right[1]), max(1, _CELLS // len(self.rows))
        for start in range(0, total, step):
            i, j = np.divmod(np.arange(start, min(total, start + step)), len(right[1]))
            i, j = left[1][i], right[1][j]
            a, b = self.layers[left[0]].values, self.layers[right[0]].values
            for row, banned in refuted:
                keep = ~np.isin(_fitted(_binary(symbol, a[i, row], b[j, row])), banned)
                i, j = i[keep], j[keep]
            a, b = a[i], b[j]
            # Constants are left to the literals; but `9**9` and `1<<20` are shorter than theirs.
            keep = (a != a[:, :1]).any(1) | (b != b[:, :1]).any(1) | (symbol in ("**", "<<"))
            recipes = _recipes(symbol, left[0], i[keep], right[0], j[keep])
            yield _binary(symbol, a[keep], b[keep]), recipes


def _unary(function: Callable[[Array], Array], a: Array) -> Array:
    return np.where(a == FAILS, FAILS, function(a.astype(np.int64)))


def _binary(symbol: str, a: Array, b: Array) -> Array:
    computed = _BINARY[symbol](a.astype(np.int64), b.astype(np.int64))
    return np.where((a == FAILS) | (b == FAILS), FAILS, computed)


def _fitted(values: Array) -> Array:
    return np.where(np.abs(values) < -FAILS, values, FAILS)


def _recipes(symbol: str, *columns: int | Array) -> Array:
    return np.stack(np.broadcast_arrays(_SYMBOLS.index(symbol), *columns), 1).astype(np.int32)


def _tightest(hashes: Array, levels: Array) -> Array:
    """For each hash in rising order, the index of the first that binds most tightly."""
    order = np.lexsort((-levels, hashes))
    first: Array = order[np.unique(hashes[order], return_index=True)[1]]
    return first
