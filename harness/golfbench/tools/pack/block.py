"""One deflate block (RFC 1951): its symbols, its codes, and improving each given the other."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from golfbench.tools.pack.huffman import fitted, huffman, spell_run

END = 256
TABLE_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
TABLE_EXTRA = (0,) * 16 + (2, 3, 7)
_NEAREST = 40  # earlier places tried for a match
_LONGEST_MATCH = 258

# A symbol, then the value and the width of the bits that follow it.
Spelling = tuple[int, int, int]
Matches = list[list[tuple[int, int]]]  # at each place: distances, and the longest copy from each


def _spellings(widths: list[int], least: int, first: int) -> list[Spelling]:
    bases = list(accumulate((1 << width for width in widths), initial=least))
    symbols = [max(0, bisect_right(bases, n) - 1) for n in range(bases[-1])]
    return [(first + s, n - bases[s], widths[s]) for n, s in enumerate(symbols)]


LENGTHS = [*_spellings([max(0, s // 4 - 1) for s in range(28)], 3, 257)[:258], (285, 0, 0)]
DISTANCES = _spellings([max(0, s // 2 - 1) for s in range(26)], 1, 0)
LARGEST = len(DISTANCES) - 1  # the longest text that this module can handle


@dataclass(frozen=True)
class Block:
    """Code lengths for literals and copy lengths, for distances, and for the table of those."""

    symbols: list[int]
    distances: list[int]
    table: list[int]  # empty for the fixed codes
    bits: int = 0


@dataclass(frozen=True)
class Prices:
    """The cost in bits of each symbol, as assumed when building the next block."""

    symbols: list[float]
    distances: list[float]
    table: list[float]

    @classmethod
    def of(cls, block: Block, unused: float) -> "Prices":
        def priced(lengths: list[int], size: int, unused: float) -> list[float]:
            return [n or unused for n in lengths] + [unused] * (size - len(lengths))

        return cls(
            priced(block.symbols, 288, unused),
            priced(block.distances, 30, unused - 3),
            priced(block.table, 19, unused - 3),
        )


FIXED = Block([8] * 144 + [9] * 112 + [7] * 24 + [8] * 8, [5] * 30, [])


def find_matches(text: bytes) -> Matches:
    places: dict[bytes, list[int]] = {}
    matches: Matches = [[] for _ in text]
    for place in range(len(text) - 2):
        places.setdefault(text[place : place + 3], []).append(place)
    following: dict[int, int] = {}
    for place in reversed(range(len(text) - 2)):
        earlier = places[text[place : place + 3]]
        earlier.pop()
        following = {
            place - other: min(following.get(place - other, 2) + 1, _LONGEST_MATCH)
            for other in reversed(earlier[-_NEAREST:])
        }
        matches[place] = list(following.items())
    return matches


def copy_lengths(longest: int, least: int = 3) -> Sequence[int]:
    """The lengths worth trying. For a long match, only the shortest and longest few."""
    if longest - least < 24:
        return range(least, longest + 1)
    return [*range(least, least + 8), *range(longest - 8, longest + 1)]


def count_symbols(
    text: bytes, matches: Matches, prices: Prices
) -> tuple[list[int], list[int], int]:
    """For the cheapest parse: how often each symbol and distance occurs, and the extra bits."""
    price, far = prices.symbols, prices.distances
    copy = [price[symbol] + width for symbol, _, width in LENGTHS]
    rest, steps = [0.0] * (len(text) + 1), [(1, 0)] * len(text)
    for place in reversed(range(len(text))):
        best = price[text[place]] + rest[place + 1]
        if found := matches[place]:
            covered = 2
            for bits, distance, longest in sorted(
                [(far[DISTANCES[d][0]] + DISTANCES[d][2], d, n) for d, n in found]
            ):
                if longest > covered:
                    for length in copy_lengths(longest, covered + 1):
                        if (cost := bits + copy[length] + rest[place + length]) < best:
                            best, steps[place] = cost, (length, distance)
                    covered = longest
        rest[place] = best
    symbols, distances, extra, place = [0] * 286, [0] * 30, 0, 0
    symbols[END] = 1
    while place < len(text):
        length, distance = steps[place]
        if distance:
            symbols[LENGTHS[length][0]] += 1
            distances[DISTANCES[distance][0]] += 1
            extra += LENGTHS[length][2] + DISTANCES[distance][2]
        else:
            symbols[text[place]] += 1
        place += length
    for counts in (symbols, distances):
        while len(counts) > 1 and not counts[-1]:
            counts.pop()
    return symbols, distances, extra


def build(text: bytes, matches: Matches, prices: Prices) -> Block:
    """Parse at these prices, then fit the codes to the parse."""
    symbol_counts, distance_counts, bits = count_symbols(text, matches, prices)
    symbols, distances = fitted(symbol_counts, prices.table), fitted(distance_counts, prices.table)
    lengths = symbols + distances
    bits += sum(n * c for n, c in zip(lengths, symbol_counts + distance_counts, strict=True))
    runs = [(length, len(list(run))) for length, run in groupby(lengths)]
    table, table_bits = _table(runs, prices.table)
    table, table_bits = _table(runs, [n or math.inf for n in table])
    return Block(symbols, distances, table, 17 + table_bits + bits)


def _table(runs: list[tuple[int, int]], prices: Sequence[float]) -> tuple[list[int], int]:
    counts = [0] * 19
    prices = [min(price, 99) for price in prices]
    for length, size in runs:
        for symbol in spell_run(length, size, prices)[1] if size > 1 else (length,):
            counts[symbol] += 1
    table = huffman(counts, 7)
    bits = sum(c * (n + extra) for c, n, extra in zip(counts, table, TABLE_EXTRA, strict=True))
    return table, bits + 3 * len(listed(table))


def listed(table: list[int]) -> list[int]:
    """The table's own code lengths, as the header lists them."""
    lengths = [table[symbol] for symbol in TABLE_ORDER]
    while len(lengths) > 4 and not lengths[-1]:
        lengths.pop()
    return lengths
