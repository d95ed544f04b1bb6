"""Split a text into the literals and copies that cost the fewest bits."""

from golfbench.tools.pack.deflate.block import (
    BIT,
    COPY_EXTRA,
    COPY_SYMBOL,
    END,
    FAR_EXTRA,
    FAR_SYMBOL,
    LONGEST_MATCH,
    NEVER,
)
from golfbench.tools.pack.deflate.kernels import Array, Rows, fill, least_sum

_NEAREST = 16  # earlier places that are tried for a match


def count_symbols(text: bytes, prices: Array, counts: Array, rows: Rows) -> int:
    """Count the symbols of the cheapest parse. Returns its extra bits."""
    size = len(text)
    earlier, rest, far, reach, copy, latest = rows[1], rows[2], rows[3], rows[4], rows[5], rows[6]
    matched, matched_at = rows[7], rows[8]  # for each distance: the last match, and its place
    fill(latest, 0, 2048, 0)
    for row in earlier, rest, far, matched_at:
        fill(row, 0, size + 1, 0)
    for place in range(size - 2):
        mark = (text[place] * 961 + text[place + 1] * 97 + text[place + 2]) & 2047
        earlier[place], latest[mark] = latest[mark], place + 1
    for length in range(3, LONGEST_MATCH + 1):
        copy[length] = prices[COPY_SYMBOL[length]] + BIT * COPY_EXTRA[length]
    for place in range(size - 1, -1, -1):
        best = prices[text[place]] + rest[place + 1]
        other, covered, cheapest = earlier[place] - 1, 2, NEVER
        for _ in range(_NEAREST):
            if other < 0:
                break
            distance, longest = place - other, 0
            if matched_at[distance] == place + 1 and text[place] == text[other]:
                longest = min(matched[distance] + 1, LONGEST_MATCH)
            else:
                most = min(size - place, LONGEST_MATCH)
                while longest < most and text[place + longest] == text[other + longest]:
                    longest += 1
            matched[distance], matched_at[distance] = longest, place
            price = prices[FAR_SYMBOL[distance]] + BIT * FAR_EXTRA[distance]
            first = 3 if price < cheapest else covered + 1
            if first <= longest:
                least = least_sum(copy, rest, place, first, longest + 1)
                if least + price < best:
                    best, far[place], reach[place] = least + price, distance, least
                if longest >= covered:
                    covered, cheapest = longest, price
            other = earlier[other] - 1
        rest[place] = best
    counts[END], extra, place = 1, 0, 0
    while place < size:
        length, distance = 1, far[place]
        if distance:
            length = 3
            while copy[length] + rest[place + length] != reach[place]:
                length += 1
            counts[COPY_SYMBOL[length]] += 1
            counts[FAR_SYMBOL[distance]] += 1
            extra += COPY_EXTRA[length] + FAR_EXTRA[distance]
        else:
            counts[text[place]] += 1
        place += length
    return extra
