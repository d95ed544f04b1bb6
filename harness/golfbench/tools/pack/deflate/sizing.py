"""Choose the codes of a text's deflate block, and count its bits."""

import math
from types import ModuleType
from typing import NamedTuple

from golfbench.tools.pack.deflate import ENCODER, LARGEST, kernels
from golfbench.tools.pack.deflate.block import BIT, DISTANCES, LONGEST_CODE, NEVER, SIZE, TABLE
from golfbench.tools.pack.deflate.code_lengths import MOST_RUNS, fit
from golfbench.tools.pack.deflate.kernels import Array, Rows, Shorts, array, fill
from golfbench.tools.pack.deflate.parsing import count_symbols
from golfbench.tools.pack.deflate.table import table_bits

_DOUBT = 7  # bits by which the estimate of a change may be too high
_UNUSED = 40  # bits; the price of a symbol that is to stay without a code
_TIMES_LOG = array(round(256 * n * math.log2(n or 1)) for n in range(LARGEST + 2))  # in 256ths


def _used_end(items: Array, start: int, stop: int) -> int:
    """Where this part of an array ends without its trailing zeros. It keeps at least one item."""
    while stop > start + 1 and not items[stop - 1]:
        stop -= 1
    return stop


def _estimate(counts: Array, start: int, stop: int) -> float:
    """The bits of these symbols by their entropy, plus 2.5 for each one's place in the table."""
    total = bits = 0
    for symbol in range(start, stop):
        total += counts[symbol]
        bits += 640 * (counts[symbol] > 0) - _TIMES_LOG[counts[symbol]]
    return float(bits + _TIMES_LOG[total]) / 256


def build(
    text: bytes,
    prices: Array,
    room: float,
    next_prices: Array,
    lengths: Array,
    rows: Rows,
    runs: Array,
    sums: Shorts,
) -> int:
    """Parse at these prices, and fit the code lengths. Returns the bits, or NEVER and more.

    An array of prices ends with one more item: an estimate of the bits of the block that it came
    from. It gives up before fitting if this block's estimate is more than `room` above that.
    """
    counts = rows[0]
    fill(counts, 0, SIZE, 0)
    fill(lengths, 0, SIZE, 0)
    bits = 17 + count_symbols(text, prices, counts, rows)
    symbols, distances = _used_end(counts, 0, DISTANCES), _used_end(counts, DISTANCES, TABLE)
    parts, estimate = ((0, symbols), (DISTANCES, distances)), 1.0 * bits
    for start, stop in parts:
        estimate += _estimate(counts, start, stop)
    next_prices[SIZE] = int(estimate)
    if estimate > prices[SIZE] + room:
        return NEVER
    for start, stop in parts:
        bits += NEVER * (not fit(prices, lengths, start, stop, rows, runs, sums))
    bits += table_bits(prices, lengths, symbols, distances - DISTANCES, rows)
    rarest = 0
    for symbol in range(TABLE):
        bits += counts[symbol] * lengths[symbol]
        rarest = max(rarest, lengths[symbol])
    for symbol in range(SIZE):
        unused = rarest + (3 if symbol < DISTANCES else -1)
        # A symbol that is used once also pays for its place in the table.
        next_prices[symbol] = BIT * (lengths[symbol] or unused) + (counts[symbol] == 1) * BIT // 2
    return bits


class Sized(NamedTuple):
    """A text, with the size and the codes of its block."""

    text: bytes
    bits: int
    prices: Array  # what each symbol costs in this block: the start for measuring a similar text
    lengths: Array  # of its codes

    def key(self) -> tuple[bytes, bytes]:
        return self.text, bytes(self.lengths)


class Sizer:
    """Measures texts, with the compiled kernels if they are ready. It holds their scratch space."""

    def __init__(self) -> None:
        arrays: ModuleType = kernels
        self._build, self.is_compiled = build, ENCODER.ready()
        if self.is_compiled:
            from golfbench.tools.pack.deflate import compiled

            arrays, self._build = compiled, compiled.load()
        self._array = arrays.array
        self._prices, self._lengths = arrays.scratch(SIZE + 1), arrays.scratch(SIZE)
        self._rows = arrays.scratch_rows(9, LARGEST + 1)
        self._runs = arrays.scratch(5 * MOST_RUNS)
        self._sums = arrays.scratch_shorts((DISTANCES + 1) * (1 + (1 << LONGEST_CODE)))

    def bits(self, text: bytes, prices: Array, room: float) -> int:
        """Start from another text's prices. NEVER if this text is clearly `room` bits longer."""
        if len(text) > LARGEST:
            return NEVER
        if type(prices) is not type(self._prices):
            prices = self._array(prices)
        out = self._prices, self._lengths
        return self._build(text, prices, room + _DOUBT, *out, self._rows, self._runs, self._sums)

    def last(self, text: bytes, bits: int) -> Sized:
        """The block that `bits` just measured."""
        return Sized(text, bits, self._prices.copy(), self._lengths.copy())

    def afresh(self, text: bytes, literal: float = 6, copy: float = 5) -> Sized:
        """Measure a text, at first assuming these bits for each literal and each copy length."""
        guess = [literal] * 256 + [copy] * (DISTANCES - 256) + [4] * (TABLE - DISTANCES) + [3] * 20
        return self._settled(text, array(int(BIT * bits) for bits in guess))

    def with_codes(self, text: bytes, lengths: Array) -> Sized:
        """Measure a text, starting from the code lengths of a block that holds it."""
        return self._settled(text, array(BIT * (bits or _UNUSED) for bits in [*lengths, 0]))

    def _settled(self, text: bytes, prices: Array) -> Sized:
        found = []
        for _ in range(3):
            found.append(self.last(text, self.bits(text, prices, math.inf)))
            prices = found[-1].prices
        return min(found, key=lambda each: each.bits)
