"""Choose code lengths for the fewest bits in the text and the table together.

In a block of 200 bytes the table takes 30, so Huffman's lengths are not the best ones. The best are
a shortest path through runs of equal lengths, on which Kraft's sum must come to exactly one.
"""

import math

from golfbench.tools.pack.deflate.block import BIT, DISTANCES, LONGEST_CODE, NEVER, SIZE
from golfbench.tools.pack.deflate.kernels import (
    Array,
    Rows,
    Shorts,
    fill,
    fill_shorts,
    relax,
)
from golfbench.tools.pack.deflate.table import spell_run

_LONGEST_RUN = 13
MOST_RUNS = DISTANCES * (1 + 5 * _LONGEST_RUN)
_SLACK = 4 * BIT  # how far from the best path, with Kraft's sum priced in, a run may be
_UNREACHED = 20_000


def _list_runs(
    prices: Array, start: int, stop: int, total: int, longest: int, rows: Rows, runs: Array
) -> int:
    """The plausible runs of equal lengths, by their first symbol. Returns how many items they take.

    Each has five: its first symbol, its end, its length, its price, and its share of Kraft's sum.
    """
    counts, ideal, reached, known, whole = rows[0], rows[1], rows[2], rows[3], 1 << longest
    fill(reached, 0, SIZE, 0)
    fill(known, 0, SIZE, 0)
    rate = 1.44 * total / whole
    for symbol in range(start, stop):
        ideal[symbol] = 1 if counts[symbol] else longest
        while ideal[symbol] < longest and (counts[symbol] << ideal[symbol]) * 1.41 < total:
            ideal[symbol] += 1
    reached[start], at = 1, 0
    for first in range(start, stop):
        if not reached[first]:
            continue
        used = first
        while not counts[used]:
            used += 1
        if used > first:
            runs[at], runs[at + 1], runs[at + 2], runs[at + 4] = first, used, 0, 0
            runs[at + 3] = spell_run(0, used - first, prices)[0]
            reached[used], at = 1, at + 5
        if used - first > 2:
            continue
        # A long code for an unused symbol may spare the table its code for a lone zero.
        for length in range(max(ideal[used] + 3, longest - 2), (longest + 1) * (used > first)):
            runs[at], runs[at + 1], runs[at + 2] = first, first + 1, length
            runs[at + 3], runs[at + 4] = spell_run(length, 1, prices)[0], whole >> length
            reached[first + 1], at = 1, at + 5
        for length in range(max(1, ideal[used] - 2), min(longest, ideal[used] + 2) + 1):
            share, bits, surplus = whole >> length, 0, 0
            for end in range(first + 1, min(stop, first + _LONGEST_RUN) + 1):
                size, count, usual = end - first, counts[end - 1], ideal[end - 1]
                bits += count * (length - usual)
                surplus += share - (count > 0) * (whole >> usual)
                if bits + rate * surplus > 3 + 2 * size or size * share > whole:
                    break
                if size == 1 or size > 3:
                    if not known[16 * length + size]:
                        known[16 * length + size] = spell_run(length, size, prices)[0]
                    runs[at], runs[at + 1], runs[at + 2] = first, end, length
                    runs[at + 3] = BIT * bits + known[16 * length + size]
                    runs[at + 4] = size * share
                    reached[end], at = 1, at + 5
    return at


def _prune(
    rows: Rows, runs: Array, items: int, start: int, stop: int, rate: float, slack: float
) -> int:
    """Keep the runs that are nearly on the best path, at this price for a part of Kraft's sum."""
    before, after = rows[1], rows[2]
    fill(before, start, stop + 1, NEVER)
    fill(after, start, stop + 1, NEVER)
    before[start] = after[stop] = kept = 0
    for at in range(items - 5, -1, -5):
        price = runs[at + 3] + int(rate * runs[at + 4])
        after[runs[at]] = min(after[runs[at]], price + after[runs[at + 1]])
    for at in range(0, items, 5):
        price = before[runs[at]] + runs[at + 3] + int(rate * runs[at + 4])
        if price + after[runs[at + 1]] <= after[start] + slack:
            before[runs[at + 1]] = min(before[runs[at + 1]], price)
            for item in range(5):
                runs[kept + item] = runs[at + item]
            kept += 5
    return kept


def _share_bounds(
    least: Array, most: Array, origin: int, runs: Array, first: int, stop: int, step: int
) -> None:
    """The least and most of Kraft's sum between `origin` and each symbol, forwards or backwards."""
    fill(least, 0, SIZE, NEVER)
    fill(most, 0, SIZE, -NEVER)
    least[origin] = most[origin] = 0
    for at in range(first, stop, step):
        near, far = runs[at + (step < 0)], runs[at + (step > 0)]
        least[far] = min(least[far], least[near] + runs[at + 4])
        most[far] = max(most[far], most[near] + runs[at + 4])


def _complete(
    lengths: Array,
    start: int,
    stop: int,
    whole: int,
    items: int,
    rows: Rows,
    runs: Array,
    sums: Shorts,
) -> bool:
    """Take the lengths from the cheapest path whose shares come to `whole`, if there is one."""
    # For each symbol that a run ends before, a row of the least price for each sum so far.
    row, top = rows[3], whole + 1
    fill(row, start, stop + 1, 0)
    for at in range(0, items, 5):
        if not row[runs[at + 1]]:
            row[runs[at + 1]], top = top, top + whole + 1
    fill_shorts(sums, top, _UNREACHED)
    sums[0] = 0
    # Only the sums that the runs before a symbol can make, and those after it can complete.
    least_before, most_before, least_after, most_after = rows[1], rows[2], rows[4], rows[5]
    _share_bounds(least_before, most_before, start, runs, 0, items, 5)
    _share_bounds(least_after, most_after, stop, runs, items - 5, -1, -5)
    for at in range(0, items, 5):
        first, end, share = runs[at], runs[at + 1], runs[at + 4]
        low = max(least_before[first], whole - share - most_after[end])
        high = min(most_before[first], whole - share - least_after[end])
        if low <= high:
            relax(sums, row[first] + low, row[end] + low + share, high + 1 - low, runs[at + 3])
    end, part = stop, whole
    if not row[end] or sums[row[end] + part] > _UNREACHED // 2:
        return False
    for at in range(items - 5, -1, -5):
        first, before = runs[at], part - runs[at + 4]
        arrives = runs[at + 1] == end and before >= 0
        if arrives and sums[row[first] + before] + runs[at + 3] == sums[row[end] + part]:
            fill(lengths, first, end, runs[at + 2])
            end, part = first, before
    return end == start and part == 0


def fit(
    prices: Array, lengths: Array, start: int, stop: int, rows: Rows, runs: Array, sums: Shorts
) -> bool:
    """Set `lengths` from `start` to `stop`, for the counts in `rows[0]`. False if it fails."""
    counts, total, used = rows[0], 0, 0
    for symbol in range(start, stop):
        total, used = total + counts[symbol], used + (counts[symbol] > 0)
    if used < 2:
        lengths[stop - 1] = used
        return True
    longest = 2
    while longest < LONGEST_CODE and 1 << longest < total * 1.2:
        longest += 1
    whole = 1 << longest
    # Pruning is what makes it fast, but may leave no way for the sum to come to one.
    for slack in (_SLACK * max(1, total / 250) if used > 12 else math.inf, math.inf):
        items = _list_runs(prices, start, stop, total, longest, rows, runs)
        items = _prune(rows, runs, items, start, stop, BIT * 1.44 * total / whole, slack)
        if _complete(lengths, start, stop, whole, items, rows, runs, sums):
            return True
    return False
