"""Write a block so that its string literal, escapes included, is as short as can be.

With the codes settled there are still many ways to spell the table and to parse the text, and
each shifts the bits that follow. They form a graph, and we want the cheapest path through it
when a byte that needs an escape costs double.
"""

import math
from collections.abc import Sequence

from golfbench.tools.pack import literal
from golfbench.tools.pack.deflate.block import (
    COPIES,
    DISTANCES,
    END,
    FARS,
    LONGEST_MATCH,
    TABLE,
    TABLE_ORDER,
)
from golfbench.tools.pack.deflate.kernels import Array

_NEAREST = 40  # earlier places that are tried for a match
_BEAM = 16
_WORK = 40_000  # edges times states; a long or repetitive text gets a narrower beam

Edge = tuple[int, int, int]  # how many nodes it advances, then the value and width of its bits
# The quote, the last byte if it affects the next, and the value and width of the unfinished byte.
State = tuple[int, int, int, int]
_PLAIN = 1


def write(text: bytes, lengths: Array, limit: float = math.inf) -> bytes | None:
    """A raw deflate stream with these code lengths, or None if its literal exceeds `limit`."""
    sizes = list(map(int, lengths))
    parts = sizes[:DISTANCES], sizes[DISTANCES:TABLE], sizes[TABLE:]
    code = [each for part in parts for each in codes(part)]
    graph = _header(*parts, code[TABLE:]) + _body(text, sizes, code)
    rest = [math.inf] * len(graph) + [0.0]
    for node in reversed(range(len(graph))):
        rest[node] = min((w + rest[node + n] for n, _, w in graph[node]), default=math.inf)
    most = min(8 * limit, rest[0] * 1.1 + 80)
    beam = max(2, min(_BEAM, _WORK // sum(map(len, graph))))
    # For each state: the cost in bits, and the stream so far with its width.
    states: list[dict[State, tuple[int, int, int]]] = [{} for _ in rest]
    states[0] = {(quote, _PLAIN, 0, 0): (0, 0, 0) for quote in b"'\""}
    for node, edges in enumerate(graph):
        here = sorted(states[node].items(), key=lambda item: item[1][0])[:beam]
        states[node] = {}
        for step, value, width in edges if here else ():
            room, there = most - rest[node + step] - width, states[node + step]
            for (quote, before, pending, filled), (cost, stream, size) in here:
                if cost > room:
                    break
                pending |= value << filled
                filled += width
                while filled > 7:
                    byte = pending & 255
                    cost += 8 * literal.surcharge(before, byte, quote)
                    before = byte if byte in (0, literal.BACKSLASH) else _PLAIN
                    pending, filled = pending >> 8, filled - 8
                state = quote, before, pending, filled
                if cost <= room and (state not in there or cost + width < there[state][0]):
                    there[state] = cost + width, stream | value << size, size + width
    # The bits that pad the last byte are free, and a high one keeps it clear of escapes.
    streams = [
        (stream | (128 << size // 8 * 8 if size % 8 else 0)).to_bytes((size + 7) // 8, "little")
        for _, stream, size in states[-1].values()
    ]
    return min(streams, key=lambda stream: len(literal.quoted(stream)), default=None)


def codes(lengths: list[int]) -> list[int]:
    """The canonical codes, reversed, since deflate fills bytes from the low bit."""
    found, taken = [0] * len(lengths), 0  # `taken` is Kraft's sum so far, in 2**-15
    for length, symbol in sorted((n, symbol) for symbol, n in enumerate(lengths) if n):
        found[symbol] = int(f"{taken:015b}"[::-1], 2)
        taken += 1 << 15 - length
    return found


def _trimmed(lengths: list[int], least: int) -> list[int]:
    return lengths[: max(least, len(bytes(lengths).rstrip(b"\0")))]


def _header(
    symbols: list[int], distances: list[int], table: list[int], code: list[int]
) -> list[list[Edge]]:
    if not any(table):
        return [[(1, 0b011, 3)]]
    symbols, distances = _trimmed(symbols, 257), _trimmed(distances, 1)
    own = _trimmed([table[symbol] for symbol in TABLE_ORDER], 4)
    fields = [(0b101, 3), (len(symbols) - 257, 5), (len(distances) - 1, 5)]
    fields += [(len(own) - 4, 4), *((length, 3) for length in own)]
    graph = [[(1, value, width)] for value, width in fields]
    lengths = symbols + distances
    runs = [1] * len(lengths)
    for place in reversed(range(len(lengths) - 1)):
        if lengths[place] == lengths[place + 1]:
            runs[place] += runs[place + 1]
    for place, (length, run) in enumerate(zip(lengths, runs, strict=True)):
        edges = [(1, code[length], table[length])] if table[length] else []
        repeats = [(16, 2, 3, 6)] if place and lengths[place - 1] == length else []
        repeats += [] if length else [(17, 3, 3, 10), (18, 7, 11, 138)]
        for symbol, extra, least, most in repeats:
            if width := table[symbol]:
                longest = min(run, most)
                for n in range(max(least, longest - 12), longest + 1):
                    edges.append((n, code[symbol] | (n - least) << width, width + extra))
        graph.append(edges)
    return graph


def _body(text: bytes, lengths: list[int], code: list[int]) -> list[list[Edge]]:
    graph = []
    for byte, found in zip(text, _matches(text), strict=True):
        edges = [(1, code[byte], lengths[byte])] if lengths[byte] else []
        covered = spare = 0
        for distance, longest in found:
            symbol, value, width = FARS[distance]
            spare += longest <= covered
            if not lengths[symbol] or (longest <= covered and spare > (6 if longest < 32 else 0)):
                continue
            tail, tail_width = code[symbol] | value << lengths[symbol], lengths[symbol] + width
            for length in _copy_lengths(3 if covered < 32 else covered + 1, longest):
                symbol, value, width = COPIES[length]
                if bits := lengths[symbol]:
                    value = code[symbol] | (value | tail << width) << bits
                    edges.append((length, value, bits + width + tail_width))
            covered = max(covered, longest)
        graph.append(edges)
    return [*graph, [(1, code[END], lengths[END])]]


def _matches(text: bytes) -> list[list[tuple[int, int]]]:
    """For each place: the distances to earlier matches, and the longest copy from each."""
    places: dict[bytes, list[int]] = {}
    matches: list[list[tuple[int, int]]] = [[] for _ in text]
    for place in range(len(text) - 2):
        places.setdefault(text[place : place + 3], []).append(place)
    following: dict[int, int] = {}
    for place in reversed(range(len(text) - 2)):
        earlier = places[text[place : place + 3]]
        earlier.pop()
        known, following = following, {}
        for other in reversed(earlier[-_NEAREST:]):
            length = known.get(place - other, 2) + 1
            # The next place may have had too many nearer matches to try this distance.
            most = min(len(text) - place, LONGEST_MATCH)
            while length < most and text[place + length] == text[other + length]:
                length += 1
            following[place - other] = min(length, most)
        matches[place] = list(following.items())
    return matches


def _copy_lengths(least: int, longest: int) -> Sequence[int]:
    """The lengths worth trying. For a long match, only the shortest and longest few."""
    if longest - least < 24:
        return range(least, longest + 1)
    return [*range(least, least + 8), *range(longest - 8, longest + 1)]
