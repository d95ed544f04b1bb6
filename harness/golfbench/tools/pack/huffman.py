"""Code lengths that are cheap to use and cheap to describe.

In a block of 200 bytes the table of lengths takes 30, so Huffman's lengths are not the best ones.
"""

import heapq
import math
from collections.abc import Sequence
from itertools import accumulate

LONGEST = 15
_WHOLE = 1 << LONGEST  # Kraft's sum for a complete code
_LONGEST_RUN = 19

# A run of equal lengths: where it ends, the length, its bits, and its share of Kraft's sum.
LengthRun = tuple[int, int, float, int]


def huffman(counts: Sequence[int], longest: int = LONGEST) -> list[int]:
    """Huffman code lengths. The counts are halved until no length is over `longest`."""
    lengths = [0] * len(counts)
    heap = [(count, [symbol]) for symbol, count in enumerate(counts) if count]
    if len(heap) == 1:
        lengths[heap[0][1][0]] = 1
    heapq.heapify(heap)
    while len(heap) > 1:
        (a, left), (b, right) = heapq.heappop(heap), heapq.heappop(heap)
        for symbol in left + right:
            lengths[symbol] += 1
        heapq.heappush(heap, (a + b, left + right))
    if max(lengths) > longest:
        return huffman([(count + 1) // 2 for count in counts], longest)
    return lengths


def codes(lengths: Sequence[int]) -> list[int]:
    """The canonical codes, reversed, since deflate fills bytes from the low bit."""
    result, code, last = [0] * len(lengths), 0, 0
    for length, symbol in sorted((n, symbol) for symbol, n in enumerate(lengths) if n):
        code <<= length - last
        result[symbol] = int(f"{code:0{length}b}"[::-1], 2)
        code, last = code + 1, length
    return result


def spell_run(length: int, size: int, prices: Sequence[float]) -> tuple[float, list[int]]:
    """The cheapest symbols of the table's own alphabet for `size` equal lengths, and their bits."""
    one = prices[length]
    best = one * size, [length] * size
    repeats = [(16, 2, 3, 6, 1)] if length else [(17, 3, 3, 10, 0), (18, 7, 11, 138, 0)]
    for symbol, extra, least, most, lead in repeats:
        full = (size - lead) // most
        for times in (full, full + 1):
            if times and times * least <= size - lead:
                singles = max(lead, size - times * most)
                bits = times * (prices[symbol] + extra) + singles * one
                if bits < best[0]:
                    best = bits, [symbol] * times + [length] * singles
    return best


def fitted(counts: Sequence[int], prices: Sequence[float]) -> list[int]:
    """The complete code with the fewest bits in text and table together, or nearly.

    It is a shortest path through runs of equal lengths, on which Kraft's sum must come to one.
    A Lagrange multiplier for that sum gives a bound, which leaves few partial sums to follow.
    """
    if sum(map(bool, counts)) < 3:
        return huffman(counts)
    rate = sum(counts) / math.log(2) / _WHOLE
    runs = _runs(counts, prices, rate)
    step = 1.15
    for _ in range(4):
        rate *= step if _bounds(runs, rate, len(counts))[1] > _WHOLE else 1 / step
        step **= 0.6
    bounds = _bounds(runs, rate, len(counts))[0]
    for slack in (2, 5):
        if lengths := _complete(runs, bounds, rate, slack):
            return lengths
    return huffman(counts)


def _runs(
    counts: Sequence[int], prices: Sequence[float], rate: float
) -> dict[int, list[LengthRun]]:
    """The plausible runs from each place that one can reach."""
    size, total = len(counts), sum(counts)
    sums = [0, *accumulate(counts)]
    ideal = [math.log2(total / count) if count else 0.0 for count in counts]
    floor = [
        0.0,
        *accumulate(c * (n + 1 / math.log(2)) for c, n in zip(counts, ideal, strict=True)),
    ]
    tables: dict[int, list[float]] = {}
    runs: dict[int, list[LengthRun]] = {}
    reached = {0}
    for start in range(size):
        if start not in reached:
            continue
        used = start
        while not counts[used]:
            used += 1
        found: list[LengthRun] = []
        if used > start:
            found.append((used, 0, spell_run(0, used - start, prices)[0], 0))
        middle = round(ideal[used])
        lengths = range(max(1, middle - 2), min(LONGEST, middle + 2) + 1)
        for length in lengths if used - start < 3 else ():
            if length not in tables:
                tables[length] = [spell_run(length, n, prices)[0] for n in range(_LONGEST_RUN + 1)]
            table, share = tables[length], _WHOLE >> length
            for n in range(1, min(_LONGEST_RUN, size - start) + 1):
                end = start + n
                text = length * (sums[end] - sums[start])
                if text + rate * share * n - floor[end] + floor[start] > 6 + 2 * n:
                    break
                if n == 1 or n > 3:
                    found.append((end, length, text + table[n], share * n))
        runs[start] = found
        reached.update(run[0] for run in found)
    return runs


def _bounds(runs: dict[int, list[LengthRun]], rate: float, size: int) -> tuple[list[float], int]:
    """The least cost from each place on with Kraft's sum priced in, and that path's sum."""
    bounds, sums = [math.inf] * size + [0.0], [0] * (size + 1)
    for start in reversed(runs):
        best = math.inf
        for end, _, bits, share in runs[start]:
            if (cost := bits + rate * share + bounds[end]) < best:
                best, sums[start] = cost, share + sums[end]
        bounds[start] = best
    return bounds, sums[0]


def _complete(
    runs: dict[int, list[LengthRun]], bounds: list[float], rate: float, slack: float
) -> list[int] | None:
    size = len(bounds) - 1
    # For each place and partial sum: the cost above the bound, and the run that led there.
    states: dict[int, dict[int, tuple[float, int, int]]] = {0: {0: (0.0, 0, 0)}}
    for start, found in runs.items():
        here = states.get(start)
        for end, length, bits, share in found if here else ():
            loss = bits + rate * share + bounds[end] - bounds[start]
            if here and loss <= slack:
                there = states.setdefault(end, {})
                for total, state in here.items():
                    cost, total = state[0] + loss, total + share
                    if cost <= slack and (total not in there or cost < there[total][0]):
                        there[total] = cost, start, length
    if _WHOLE not in states.get(size, ()):
        return None
    lengths, end, total = [0] * size, size, _WHOLE
    while end:
        _, start, length = states[end][total]
        lengths[start:end] = [length] * (end - start)
        total -= (end - start) * (_WHOLE >> length) if length else 0
        end = start
    return lengths
