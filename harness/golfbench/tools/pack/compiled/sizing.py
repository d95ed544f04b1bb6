"""The bits of a text's deflate block."""

import math
from typing import NamedTuple

import numpy as np

from golfbench.tools.pack import block
from golfbench.tools.pack.compiled import LARGEST
from golfbench.tools.pack.compiled.escaping import escapes
from golfbench.tools.pack.compiled.fitting import MOST_RUNS, fit
from golfbench.tools.pack.compiled.kernels import (
    BIT,
    DISTANCES,
    LONGEST_CODE,
    NEVER,
    SIZE,
    TABLE,
    Array,
    Rows,
    Shorts,
    kernel,
)
from golfbench.tools.pack.compiled.parsing import count_symbols
from golfbench.tools.pack.compiled.table import table_bits

_DOUBT = 7  # bits by which the estimate of a change may be too high
_TIMES_LOG = np.array([n and n * math.log2(n) for n in range(LARGEST + 2)], np.float32)


@kernel
def _estimate(counts: Array, start: int, stop: int) -> float:
    """The bits of these symbols by their entropy, with a few for each in the table."""
    total, bits = 0, 0.0
    for symbol in range(start, stop):
        total += counts[symbol]
        bits += 2.5 * (counts[symbol] > 0) - _TIMES_LOG[counts[symbol]]
    return bits + float(_TIMES_LOG[total])


@kernel
def build(
    text: bytes, prices: Array, room: float, out: Array, rows: Rows, runs: Array, sums: Shorts
) -> int:
    """Parse at these prices and fit the codes. Returns the bits, or NEVER and more.

    `out` gets the next prices, an estimate of the bits, and the code lengths. It gives up if that
    estimate is more than `room` above the one that follows `prices`.
    """
    counts, lengths = rows[0], out[SIZE + 1 :]
    for symbol in range(SIZE):
        counts[symbol] = lengths[symbol] = 0
    bits = 17 + count_symbols(text, prices, counts, rows)
    symbols, distances = DISTANCES, TABLE - DISTANCES
    while not counts[symbols - 1]:
        symbols -= 1
    while distances > 1 and not counts[DISTANCES + distances - 1]:
        distances -= 1
    parts, estimate = ((0, symbols), (DISTANCES, DISTANCES + distances)), 1.0 * bits
    for start, stop in parts:
        estimate += _estimate(counts, start, stop)
    out[SIZE] = estimate
    if estimate > prices[SIZE] + room:
        return NEVER
    for start, stop in parts:
        bits += NEVER * (not fit(prices, lengths, start, stop, rows, runs, sums))
    bits += table_bits(prices, lengths, symbols, distances, rows)
    rarest = 0
    for symbol in range(TABLE):
        bits += counts[symbol] * lengths[symbol]
        rarest = max(rarest, lengths[symbol])
    for symbol in range(SIZE):
        unused = rarest + (3 if symbol < DISTANCES else -1)
        # A symbol that is used once also pays for its place in the table.
        out[symbol] = BIT * (lengths[symbol] or unused) + (counts[symbol] == 1) * BIT // 2
    return bits


class Sized(NamedTuple):
    """A text as it is packed, with the bits and the codes of its block."""

    text: bytes
    bits: int
    codes: Array  # as `build` writes them

    def key(self) -> tuple[bytes, bytes]:
        return self.text, self.codes[SIZE + 1 :].tobytes()

    def block(self) -> block.Block:
        lengths = self.codes[SIZE + 1 :].tolist()
        symbols, distances = lengths[:DISTANCES], lengths[DISTANCES:TABLE]
        for part in (symbols, distances):
            while len(part) > 1 and not part[-1]:
                part.pop()
        return block.Block(symbols, distances, lengths[TABLE:], self.bits)


class Sizer:
    """Measures texts, some 20,000 a second."""

    def __init__(self) -> None:
        self._out = np.zeros(2 * SIZE + 1, np.int32)
        self._rows = np.empty((9, LARGEST + 1), np.int32)
        self._runs = np.empty(5 * MOST_RUNS, np.int32)
        self._sums = np.empty((DISTANCES + 1) * (1 + (1 << LONGEST_CODE)), np.int16)

    def bits(self, text: bytes, codes: Array, room: float) -> int:
        """With codes like those of another text. NEVER if they are clearly `room` more than its."""
        if len(text) > LARGEST:
            return NEVER
        return build(text, codes, room + _DOUBT, self._out, self._rows, self._runs, self._sums)

    def escapes(self, text: bytes, codes: Array) -> int:
        """Of what `bits` has just worked out, from these arguments. The writer may avoid some."""
        return escapes(text, codes, self._out, self._rows, self._runs)

    def last(self, text: bytes, bits: int) -> Sized:
        """What `bits` has just worked out."""
        return Sized(text, bits, self._out.copy())

    def afresh(self, text: bytes, literal: float = 6, copy: float = 5) -> Sized:
        """Starting from these bits for each literal and each length of a copy."""
        parts = (literal, 256), (copy, DISTANCES - 256), (4, TABLE - DISTANCES), (3, 20)
        codes = np.concatenate([np.full(size, BIT * bits, np.int32) for bits, size in parts])
        found = []
        for _ in range(3):
            found.append(self.last(text, self.bits(text, codes, math.inf)))
            codes = found[-1].codes
        return min(found, key=lambda each: each.bits)
