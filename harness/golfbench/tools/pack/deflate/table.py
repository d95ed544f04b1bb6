"""The table of code lengths at the head of a block, and its own code."""

from golfbench.tools.pack.deflate.block import (
    BIT,
    DISTANCES,
    NEVER,
    TABLE,
    TABLE_EXTRA,
    TABLE_ORDER,
)
from golfbench.tools.pack.deflate.kernels import Array, Rows, fill


def spell_run(length: int, size: int, prices: Array) -> tuple[int, int, int, int]:
    """The cheapest way to write `size` equal lengths in the table.

    Returns its price, the repeat symbol, how often that is used, and how many lengths stay single.
    """
    one = prices[TABLE + length]
    best = one * size, 16, 0, size
    if size < 3:
        return best
    for symbol in range(16 if length else 17, 17 if length else 19):
        least, most = (3, 6) if symbol == 16 else (3, 10) if symbol == 17 else (11, 138)
        lead = 1 if length else 0
        for times in range((size - lead) // most, (size - lead) // most + 2):
            if times and times * least <= size - lead:
                singles = max(lead, size - times * most)
                price = times * (prices[TABLE + symbol] + BIT * TABLE_EXTRA[symbol]) + singles * one
                if price < best[0]:
                    best = price, symbol, times, singles
    return best


def _table_cost(counts: Array, table: Array) -> tuple[int, int]:
    """The bits of the table, and the escapes in the list of its own lengths, which count as bytes.

    No other way of writing the block can move that list, which starts one bit into a byte.
    """
    bits = head = escapes = 0
    listed = 4
    for at in range(19):
        symbol = TABLE_ORDER[at]
        bits += counts[TABLE + symbol] * (table[symbol] + TABLE_EXTRA[symbol])
        bits += NEVER * (table[symbol] > 7)
        head |= table[symbol] << 3 * at + 1
        listed = max(listed, (at + 1) * (table[symbol] > 0))
    head |= listed - 4 >> 3
    for at in range(3 * listed + 1 >> 3):
        byte = head >> 8 * at & 255
        escapes += byte == 0 or byte == 10 or byte == 13
    return bits + 3 * listed + 8 * escapes, escapes


def table_bits(prices: Array, lengths: Array, symbols: int, distances: int, rows: Rows) -> int:
    """Spell the code lengths, and give their own alphabet Huffman's code."""
    counts, last, size = rows[0], -1, 0
    for at in range(symbols + distances + 1):
        length = lengths[at if at < symbols else DISTANCES + at - symbols]
        if size and (length != last or at == symbols + distances):
            _, symbol, times, singles = spell_run(last, size, prices)
            counts[TABLE + symbol] += times
            counts[TABLE + last] += singles
            size = 0
        last, size = length, size + 1
    weights, parents = rows[1], rows[2]
    for node in range(38):
        weights[node], parents[node] = counts[TABLE + node] if node < 19 else 0, 0
    for node in range(19, 38):
        one = other = -1
        for each in range(node):
            if weights[each] and not parents[each]:
                if one < 0 or weights[each] < weights[one]:
                    one, other = each, one
                elif other < 0 or weights[each] < weights[other]:
                    other = each
        if other < 0:
            break
        weights[node], parents[one], parents[other] = weights[one] + weights[other], node, node
    table = rows[3]
    fill(table, 0, 19, 0)
    for symbol in range(19):
        node = symbol
        while parents[node]:
            table[symbol], node = table[symbol] + 1, parents[node]
    bits, escapes = _table_cost(counts, table)
    for _ in range(2):
        if not escapes:
            break
        # Exchange two lengths, or let an unused symbol share a code, to get rid of an escape.
        best = 0, 0, int(table[0]), int(table[0])
        for one in range(19):
            for other in range(19 if table[one] else 0):
                first, second = table[one], table[other]
                if (
                    first != second
                    and (second - first)
                    * (counts[TABLE + one] - counts[TABLE + other])
                    * (second > 0)
                    < 8
                ):
                    table[one], table[other] = (second, first) if second else (first + 1, first + 1)
                    cost = _table_cost(counts, table)
                    if cost[0] < bits:
                        best = one, other, int(table[one]), int(table[other])
                        bits, escapes = cost
                    table[one], table[other] = first, second
        table[best[0]], table[best[1]] = best[2], best[3]
    for symbol in range(19):
        lengths[TABLE + symbol] = table[symbol]
    return bits
