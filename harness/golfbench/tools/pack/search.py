"""The search for the shortest wrapped stream. It knows nothing of the judge."""

import math
import random
import time
import zlib
from collections.abc import Iterator

import zopfli.zlib

from golfbench.tools.pack import block, writer
from golfbench.tools.pack.block import Block, Matches, Prices
from golfbench.tools.pack.names import Renaming
from golfbench.tools.pack.wrapper import ZlibWrapper

_STRATEGIES = (zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED, zlib.Z_HUFFMAN_ONLY, zlib.Z_FIXED)
_ZOPFLI_LIMIT = 1 << 16  # bytes; zopfli cannot be interrupted, so longer texts skip it
_BYTE_SECONDS = 5e-5  # that zopfli and the other streams take
_ALWAYS_SECONDS = 0.25  # that they may take even past a deadline
_ROUND = 150  # annealing steps, from hot to cold
_HOT = 1.5  # the starting temperature, in bits


def _deflate(text: bytes, level: int = 9, memory: int = 9, strategy: int = 0) -> bytes:
    compressor = zlib.compressobj(level, zlib.DEFLATED, -15, memory, strategy)
    return compressor.compress(text) + compressor.flush()


def stock(wrapper: ZlibWrapper, text: bytes, deadline: float = math.inf) -> bytes:
    """The shortest wrapped program that zlib or zopfli gives, or zlib's best if time is short."""
    left = max(deadline - time.monotonic(), _ALWAYS_SECONDS)
    if len(text) > _ZOPFLI_LIMIT or len(text) * _BYTE_SECONDS > left:
        return wrapper.wrap(_deflate(text), text)
    streams = [_deflate(text, n, m, s) for n in (4, 9) for m in (4, 9) for s in _STRATEGIES]
    streams.append(zopfli.zlib.compress(text)[2:-4])
    return min((wrapper.wrap(stream, text) for stream in dict.fromkeys(streams)), key=len)


def improvements(
    wrapper: ZlibWrapper, text: bytes, names: Renaming, deadline: float, steps: float = math.inf
) -> Iterator[bytes]:
    """Ever shorter programs, until `deadline` (on `time.monotonic`) or for so many steps."""
    shortest = math.inf
    for program in _programs(wrapper, text, names, deadline, steps):
        if len(program) < shortest:
            shortest = len(program)
            yield program


def _programs(
    wrapper: ZlibWrapper, text: bytes, names: Renaming, deadline: float, steps: float
) -> Iterator[bytes]:
    yield (best := stock(wrapper, text, deadline))
    chance = random.Random(0)
    starts = [text]
    if names:
        share = time.monotonic() + (deadline - time.monotonic()) / 6
        starts.append(_climb(text, names, chance, share))
        yield (renamed := stock(wrapper, starts[-1], deadline))
        best = min(best, renamed, key=len)
    if not 0 < len(text) <= block.LARGEST:
        return
    overhead = wrapper.overhead(text)
    overhead -= wrapper.python2  # the checksum's escapes change with the names
    if stream := writer.write(text, block.find_matches(text), block.FIXED, len(best) - overhead):
        yield wrapper.wrap(stream, text)
    written = set()
    for step, (text, matches, found) in enumerate(_anneal(starts, names, chance)):
        if step >= steps or time.monotonic() > deadline:
            return
        limit = len(best) - overhead - 1
        if found.bits > 8 * limit:
            continue
        key = hash((text, *found.symbols, *found.distances, *found.table))
        if key not in written and (stream := writer.write(text, matches, found, limit)):
            yield (program := wrapper.wrap(stream, text))
            best = min(best, program, key=len)
        written.add(key)


def _climb(text: bytes, names: Renaming, chance: random.Random, deadline: float) -> bytes:
    """Rename with zlib as the measure, which is rough but a hundred times faster than ours."""
    size = len(_deflate(text, memory=5))
    for _ in range(600 * len(names.groups) + 2):
        if time.monotonic() > deadline:
            break
        changed = names.change(text, chance)
        if (new := len(_deflate(changed, memory=5))) <= size:
            text, size = changed, new
    return text


def _anneal(
    starts: list[bytes], names: Renaming, chance: random.Random
) -> Iterator[tuple[bytes, Matches, Block]]:
    """Every block tried, in an endless walk over names and prices."""
    tried = []
    for text in starts:
        matches = block.find_matches(text)
        for literal in (5.0, 6.0, 7.0):
            prices = Prices([literal] * 256 + [5.0] * 32, [4.0] * 30, [3.0] * 19)
            for _ in range(3):
                found = block.build(text, matches, prices)
                prices = Prices.of(found, 10)
                tried.append((text, matches, found))
                yield tried[-1]
    best = min(tried, key=lambda each: each[2].bits)
    while True:
        current = best
        for step in range(_ROUND):
            yield (new := _neighbour(*current, names, chance))
            heat = _HOT * (1 - step / _ROUND)
            if new[2].bits <= current[2].bits + heat * chance.expovariate(1):
                current = new
                best = min(current, best, key=lambda each: each[2].bits)


def _neighbour(
    text: bytes, matches: Matches, old: Block, names: Renaming, chance: random.Random
) -> tuple[bytes, Matches, Block]:
    prices = Prices.of(old, chance.uniform(8, 13))
    move = chance.random()
    if names and move < 0.4:
        changed = names.change(text, chance)
        before = list(prices.symbols)
        for was, now in sorted(set(zip(text, changed, strict=True))):
            if was != now:
                prices.symbols[now] = min(before[was], before[now])
        text, matches = changed, block.find_matches(changed)
    elif move < 0.6:
        for _ in range(chance.randint(1, 3)):
            prices.table[chance.choice(block.TABLE_ORDER[:16])] += chance.choice((-2, -1, 1, 2, 9))
    elif move < 0.8:
        # Do without a copy length or a distance, or try a new one.
        family, first, end = chance.choice(
            [(prices.symbols, 257, len(old.symbols)), (prices.distances, 0, len(old.distances))]
        )
        family[chance.randint(first, min(end, len(family) - 1))] += chance.choice((-4, 3, 20))
    else:
        for family in (prices.symbols, prices.distances, prices.table):
            family[:] = [price + chance.uniform(-1, 1) for price in family]
    found = block.build(text, matches, prices)
    if old.bits < found.bits <= old.bits + 6:  # the parse has yet to adapt to the new codes
        again = block.build(text, matches, Prices.of(found, 12))
        found = min(found, again, key=lambda each: each.bits)
    return text, matches, found
